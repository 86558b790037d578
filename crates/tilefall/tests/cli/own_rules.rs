//! SameGame's formulas and Shisen-Sho's directions and walls, in each command that takes them.

use serde_json::json;

use crate::folder_with;

#[test]
fn a_samegame_line_is_saved_with_its_formulas() {
    let folder = folder_with(&[("board", "RRRRG\n")]);
    // Two pairs cannot be made of the four, so it is 16 - 12 + 4 less 3 for the tile left.
    let solve = "solve samegame board --score (n-2)^2+n --clear-bonus -1 --leftover-penalty 3n";
    let rules = "standard --score n^2-3n+4 --clear-bonus -1 --leftover-penalty 3n";
    for format in ["", " --json"] {
        folder.write("line", &folder.out(&format!("{solve}{format}")));
        let replayed = folder.json("replay samegame board line --json");
        assert_eq!((&replayed["score"], &replayed["rules"]), (&json!(5), &json!(rules)));
        assert_eq!(folder.json("replay samegame board line --json --score -n")["score"], -7);
        assert_eq!(folder.json("replay samegame board line --json --rules standard")["score"], 4);
    }
    folder.write("line", &folder.out("solve popstar board --score n"));
    assert_eq!(folder.json("replay popstar board line --json")["score"], 4 + 1980);
}

#[test]
fn a_formula_that_is_wrong_or_could_overflow_is_refused() {
    let folder = folder_with(&[("large", &("R".repeat(256) + "\n").repeat(256))]);
    folder.says("solve samegame large --score 32767n^3", 2, "could overflow");
    folder.says("replay samegame large 0,0 --leftover-penalty 32767n^3", 2, "could overflow");
    folder.says("vectors samegame --size 256x256 --score 32767n^3", 2, "could overflow");
    folder.says("vectors samegame --score n^4", 2, "up to n^3");
    folder.says("vectors samegame --score x^2", 2, "at character 1");
    folder.says("vectors tsu --score n", 2, "--score does not apply to tsu");
}

#[test]
fn a_load_has_the_keys_of_its_variant() {
    let folder = folder_with(&[]);
    let load = |options: &str| folder.out(&format!("vectors {options} --cases 1"));
    let keys = r#""rules":"popstar","score":"n^2","clear_bonus":3,"leftover_penalty":"2n","board""#;
    assert!(load("popstar --score n*n --clear-bonus 3 --leftover-penalty 2n").contains(keys));
    assert!(load("link --gravity=down").contains(r#""margin":true,"gravity":true,"board""#));
    let keys = r#""gravity":true,"direction":"left","wall":10,"board""#;
    assert!(load("link --gravity=left --walls --colours 9").contains(keys));
}

#[test]
fn a_shisen_line_is_saved_with_its_direction_and_its_walls() {
    // Every row starts with a wall, which is no comment here.
    let folder =
        folder_with(&[("board", "# 1 2 2 1\n# 3 # 3 .\n"), ("open", "# 1 1 2\n# 3 3 2\n")]);
    for format in ["", " --json"] {
        folder.write(
            "line",
            &folder.out(&format!("solve link board --walls --gravity=left{format}")),
        );
        let replayed = folder.json("replay link board line --json");
        let keys = ["remaining", "direction", "walls", "colours"].map(|key| &replayed[key]);
        assert_eq!(keys, [&json!(0), &json!("left"), &json!(true), &json!(3)]);
    }
    folder.says("solve link board --walls --gravity=right", 2, "floats");
    folder.says("replay link board --walls 1 1 2 1", 1, "a cell is a wall");
    assert_eq!(folder.json("solve link open --json")["width"], 3);
    assert_eq!(folder.json("solve link open --walls --json")["width"], 4);
}

#[test]
fn a_wall_blocks_a_path_and_needs_its_option() {
    let folder = folder_with(&[("board", "A#A\nB#B\nC#C\n")]);
    assert!(folder.out("solve link board --walls --no-margin").starts_with("unsolvable"));
    for engine in ["fast", "reference"] {
        let counted =
            folder.json(&format!("perft link board --walls --depth 3 --engine {engine} --json"));
        assert_eq!(counted["nodes"], 4, "{counted}");
    }
    folder.says("solve link board", 2, "--walls");
}

#[test]
fn a_deal_can_be_won_in_each_direction() {
    let folder = folder_with(&[]);
    for side in ["up", "left", "right"] {
        folder.write(
            "deal",
            &folder.out(&format!("deal link --size 6x4 --no-margin --gravity={side}")),
        );
        let solved = folder.out(&format!("solve link deal --no-margin --gravity={side}"));
        assert!(solved.starts_with(&format!(
            "solved: these moves clear the board (margin off, gravity {side})"
        )));
    }
}
