//! Shisen-Sho for level authors and players: shapes, difficulty, reshuffling and hints.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use tilefall_testkit::json_lines;

use crate::folder_with;

const SHAPE: &str = ".XXXXXX.\nXXX##XXX\nXXXXXXXX\n.XXXXXX.\n";

fn sorted_tokens(text: &str) -> Vec<&str> {
    let mut tokens: Vec<&str> = text.split_whitespace().collect();
    tokens.sort_unstable();
    tokens
}

/// Writes each tile of a printed board as `X`.
fn outline(board: &str) -> String {
    let mark = |token| if matches!(token, "." | "#") { token } else { "X" };
    board.lines().map(|row| row.split(' ').map(mark).collect::<String>() + "\n").collect()
}

#[test]
fn the_manuals_command_deals_100_hard_levels() {
    let manual = include_str!("../../../../docs/shisen.md");
    let line = manual.lines().find(|line| line.contains("--count 100")).unwrap();
    let command = line.strip_prefix("tilefall ").unwrap().split(" >").next().unwrap();
    let folder = folder_with(&[]);
    folder.write("levels", &folder.out(command));
    let levels = json_lines(&folder.read("levels"));
    let boards = BTreeSet::from_iter(levels.iter().map(|level| level["board"].to_string()));
    assert_eq!(boards.len(), 100);
    for (seed, level) in (1..).zip(&levels) {
        assert_eq!([&level["seed"], &level["difficulty"]], [&json!(seed), &json!("hard")]);
        assert!(level["random_wins"].as_u64().unwrap() < 100 && level["random_games"] == 1000);
    }
    let replayed = json_lines(&folder.out("replay shisen levels levels --json"));
    assert_eq!(replayed.iter().filter(|end| end["remaining"] == 0).count(), 100);
}

#[test]
fn a_level_is_the_board_of_its_seed_and_keeps_its_rules() {
    let folder = folder_with(&[("shape", SHAPE)]);
    let deal = "deal shisen --shape shape --kinds 5 --no-margin --gravity=up";
    folder.says(deal, 2, "floats");
    let deal = "deal shisen --shape shape --kinds 5 --no-margin --difficulty medium";
    let boards = folder.out(&format!("{deal} --count 3 --seed 4"));
    assert_eq!(boards.split("---\n").nth(2).unwrap(), folder.out(&format!("{deal} --seed 6")));
    folder.write("boards", &boards);
    folder.write("levels", &folder.out(&format!("{deal} --count 3 --seed 4 --json")));
    folder.out("replay shisen boards levels");

    let levels = json_lines(&folder.read("levels"));
    for solve in ["solve shisen levels", "solve shisen boards --walls --no-margin"] {
        let answers = json_lines(&folder.out(&format!("{solve} --difficulty --json")));
        assert_eq!(answers.len(), 3);
        for (answer, level) in answers.iter().zip(&levels) {
            assert_eq!([&answer["colours"], &answer["difficulty"]], [&json!(5), &json!("medium")]);
            for key in ["status", "margin", "walls", "random_wins"] {
                assert_eq!(answer[key], level[key], "{key}");
            }
        }
    }
    let listed = serde_json::to_string_pretty(&levels).unwrap();
    folder.write("pasted", &format!("# my levels\n```json\n{listed}\n```\n"));
    assert_eq!(
        folder.out("replay shisen pasted pasted"),
        folder.out("replay shisen levels levels")
    );
    folder.write("cut", &folder.read("levels")[..folder.read("levels").len() - 30]);
    folder.says("solve shisen cut", 2, "line 3");
}

#[test]
fn a_shape_keeps_its_holes_and_walls_however_it_is_typed() {
    let numbers = "0 1 1 1 1 1 1 0\r\n1 1 1 # # 1 1 1\r\n1 1 1 1 1 1 1 1\r\n0 1 1 1 1 1 1 0";
    let folder = folder_with(&[("letters", SHAPE), ("numbers", numbers)]);
    let board = folder.out("deal shisen --shape letters");
    assert_eq!(outline(&board), SHAPE);
    assert_eq!(folder.out("deal shisen --shape numbers"), board);
}

#[test]
fn what_cannot_be_dealt_is_refused_with_its_cause() {
    let folder = folder_with(&[
        ("walls", "####\n####\n"),
        ("odd", "XXX\nXX.\n"),
        ("islands", "X###X\nX#X#X\nX###X\nXXXXX\n"),
        ("spiral", "X..\n##.\nX#.\n.#.\n...\n"),
        ("lone", "A B\nB C\n"),
    ]);
    for (options, cause) in [
        ("--shape walls", "no tile"),
        ("--shape odd", "5, is odd"),
        ("--shape islands", "odd number of tiles around"),
        ("--shape spiral --no-margin", "the walls keep apart, such as the one at row"),
        ("--reshuffle lone", "`A` tiles is odd"),
        ("--size 4x4 --kinds 9", "1 to 8 kinds"),
        ("--kinds 0", "1 to 72 kinds"),
        ("--size 2x2 --difficulty hard", "no hard board"),
        ("--size 4x4 --shape odd", "cannot be used with"),
        ("--reshuffle lone --kinds 2", "cannot be used with"),
        ("--walls", "--shape"),
        ("--zero empty", "--reshuffle"),
    ] {
        folder.says(&format!("deal shisen {options}"), 2, cause);
    }
}

#[test]
fn a_stuck_board_is_reshuffled_in_its_own_tokens() {
    for (stuck, rules) in [
        ("東 南 . 白\n南 東 . 白\n", "--no-margin"),
        ("east west #\nwest east #\n", "--walls --gravity"),
        ("7 9\n9 7\n", ""),
        ("0 9\n9 0\n", "--zero colour"),
    ] {
        let folder = folder_with(&[("stuck", stuck)]);
        let refuted = folder.run(&format!("solve shisen stuck --hint {rules}"));
        assert!(refuted.out.starts_with("unsolvable"));
        let advice = refuted.err.split('`').nth(1).unwrap();
        assert_eq!(advice, format!("tilefall deal link --reshuffle FILE {rules}").trim_end());
        let board = folder.out(&format!("deal shisen --reshuffle stuck {rules}"));
        assert_eq!(outline(&board), outline(stuck));
        assert_eq!(sorted_tokens(&board), sorted_tokens(stuck));
        folder.write("board", &board);
        assert!(folder.out(&format!("solve shisen board {rules}")).starts_with("solved"));
    }
}

#[test]
fn a_hint_is_drawn_with_its_tile_and_its_path() {
    let folder = folder_with(&[("board", "東 南 東 南\n"), ("crossed", "AB\nBA\n")]);
    let hint = folder.json("solve shisen board --hint --json");
    assert_eq!(hint["tile"], "東");
    assert_eq!(hint["path"], json!([[1, 1], [2, 1], [2, 3], [1, 3]]));
    assert_eq!(folder.json("solve shisen crossed --hint --json")["path"], Value::Null);

    let ran = folder.run("solve shisen board --hint");
    assert_eq!(ran.out.lines().nth(1), Some("1 1 1 3"));
    let picture = "remove `東` at row 1, column 1 and at row 1, column 3\n \
        1 [東]南[東]南\n 2   └─────┘\n     1  2  3  4\n";
    assert!(ran.err.ends_with(picture), "{}", ran.err);
}
