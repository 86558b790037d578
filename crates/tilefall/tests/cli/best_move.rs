//! `tilefall solve tsu`.

use serde_json::json;

use crate::folder_with;

const TWO_STEPS: &str = "G.....\nRRR...\nGGGB..\n";

#[test]
fn a_chain_that_reaches_the_target_is_fired() {
    let folder = folder_with(&[("field", TWO_STEPS)]);
    let line = "solve tsu field --pairs ry --target 300";
    let answer = folder.json(&format!("{line} --json"));
    assert_eq!([&answer["chains"], &answer["score"], &answer["guessed"]], [2, 360, 0]);
    assert_eq!(answer["moves"], json!([answer["best"]]));
    let text = folder.out(&format!("{line} --html page.html"));
    assert!(text.contains("a chain of 2 for 360 points, with the given pairs alone"), "{text}");
    assert!(folder.read("page.html").contains("best move: field"));
}

#[test]
fn the_link_plays_the_planned_chain() {
    let folder = folder_with(&[("field", TWO_STEPS)]);
    let line = "solve tsu field --pairs RG,BY --nodes 20000";
    let answer = folder.json(&format!("{line} --json"));
    let played = folder.json(&format!("chain {} --json", answer["link"].as_str().unwrap()));
    assert!(answer["chains"].as_u64() > Some(4), "{answer}");
    assert_eq!(played["chains"], answer["chains"]);
    let text = folder.out(line);
    assert_eq!(answer["guessed"], text.matches("(guessed)").count());
    assert_eq!(answer["guessed"], answer["moves"].as_array().unwrap().len() - 2);
}

#[test]
fn a_url_gives_its_moves_and_its_last_pairs() {
    let answer = folder_with(&[]).json("solve tsu https://www.puyop.com/s/_1od0 --nodes 9 --json");
    assert!(answer["field"].as_str().unwrap().ends_with("..G.....R..."), "{answer}");
    assert_eq!(answer["best"]["pair"], json!([3, 4]));
}

#[test]
fn a_filled_row_14_bars_the_placement() {
    // Only the upright pair in column 1 leaves the start free for the next pair.
    let field = format!("...O..\nOO.O..\n{}", "OOOO..\n".repeat(11));
    let folder = folder_with(&[("field", &field)]);
    let open = folder.json("solve tsu field --pairs RG,BY --nodes 900 --json");
    let barred = folder.json("solve tsu field --pairs RG,BY --nodes 900 --row-14 1 --json");
    assert_eq!(open["best"], json!({ "pair": [1, 2], "column": 0, "rotation": "up" }));
    assert_ne!(barred["best"], open["best"]);
    assert_eq!([&open["doomed"], &barred["doomed"]], [false, true]);
}

#[test]
fn bad_input_is_named() {
    let folder = folder_with(&[("field", TWO_STEPS), ("lost", &"..O...\n".repeat(12))]);
    folder.says("solve tsu field", 2, "--pairs RG,BY");
    folder.says("solve tsu field --pairs RG,BO", 2, "two of the letters");
    folder.says("solve tsu lost --pairs RG", 2, "field 1: the game is lost");
}
