//! `replay` holds what was saved about a line against what its moves give.

use crate::folder_with;

/// Each case is a file of moves, the exit code of its replay, and a part of the message.
#[track_caller]
fn assert_replays(game: &str, board: &str, cases: &[(&str, i32, &str)]) {
    for &(line, code, message) in cases {
        let folder = folder_with(&[("board", board), ("line", line)]);
        let ran = folder.run(&format!("replay {game} board line"));
        assert!(ran.code == code && ran.err.contains(message), "{line}: {ran:?}");
    }
}

#[test]
fn a_false_samegame_claim_in_text_is_refused() {
    let too_high = "the saved score is 99999, but the moves give 1001";
    assert_replays(
        "samegame",
        "RRRGG",
        &[
            ("score: 1,001\ntiles left: 0\nmoves: 0,0 0,0", 0, ""),
            ("score: 1\ntiles left: 2\nmoves: 0,0", 0, "not over"),
            ("score: 99999\nmoves: 0,0 0,0", 1, too_high),
            ("moves: 0,0 0,0\nscore: 99999", 1, too_high),
            ("score: 1001\nmoves: 0,0 0,0\nscore: 99999", 1, too_high),
            ("hint: yes\nscore: 99999\nmoves: 0,0 0,0", 1, too_high),
            ("score: 1001\nrules: popstar\nmoves: 0,0 0,0", 1, "the moves give 2065"),
            ("score: 1001 (greedy: 1001)\nmoves: 0,0", 1, "the moves give 1"),
            ("tiles left: 0\nmoves: 0,0", 1, "tiles left is 0, but the moves give 2"),
            ("\nscore: lots\nmoves: 0,0", 2, "line 2: expected a whole number after `score:`"),
        ],
    );
}

#[test]
fn a_false_samegame_claim_in_json_is_refused() {
    assert_replays(
        "samegame",
        "RRRGG",
        &[
            (r#"{"moves":[[0,0],[0,0]],"score":1001,"remaining":0,"finished":true}"#, 0, ""),
            (r#"{"moves":[[0,0],[0,0]],"score":99999}"#, 1, "score is 99999"),
            (r#"{"moves":[[0,0]],"score":1001}"#, 1, "score is 1001"),
            (r#"{"moves":[[0,0]],"score":1001,"greedy_score":1001,"hint":false}"#, 1, "score is"),
            (r#"{"moves":[[0,0]],"remaining":0}"#, 1, "tiles left is 0"),
            (r#"{"moves":[[0,0]],"finished":true}"#, 1, "`finished` is true"),
            (r#"{"moves":[[0,0]],"score":"99999"}"#, 2, "cannot read `score`"),
        ],
    );
}

#[test]
fn a_score_is_checked_under_the_rules_that_it_was_saved_with() {
    assert_replays(
        "samegame --rules standard",
        "RRRGG",
        &[
            ("score: 2065\nrules: popstar\nmoves: 0,0 0,0", 0, "overrides"),
            ("score: 1001\nrules: popstar\nmoves: 0,0 0,0", 1, "the moves give 2065"),
            ("score: 2065 (greedy: 2065)\nmoves: 0,0 0,0", 0, "overrides"),
            ("score: 2065\nmoves: 0,0 0,0", 1, "the moves give 1001"),
        ],
    );
}

#[test]
fn each_game_of_several_has_its_own_claims() {
    assert_replays(
        "samegame",
        "RRR\nGGG\n\nRRR\nRRR",
        &[
            ("moves: 0,0 0,0\nscore: 1002\nmoves: 0,0\nscore: 1016", 0, ""),
            ("score: 7\nmoves: 0,0 0,0\nscore: 1016\nmoves: 0,0", 1, "game 1: the saved score"),
            ("score: 1002\nmoves: 0,0 0,0\nhint: x\nscore: 7\nmoves: 0,0", 1, "game 2: the saved"),
        ],
    );
}

#[test]
fn a_false_shisen_claim_is_refused() {
    let not_solved = "saved as `solved`, but they leave 2 tile(s)";
    assert_replays(
        "link",
        "1 2 1 2",
        &[
            ("solved: these moves clear the board (margin on)\n1 1 1 3", 1, not_solved),
            ("solved: these moves clear the board\n1 1 1 3", 1, not_solved),
            ("solved: the board is empty", 1, "leave 4 tile(s)"),
            ("unsolvable: no order does (margin on)\n1 1 1 3\n1 2 1 4", 1, "the moves clear it"),
            ("unknown: out of time (margin on)\n1 1 1 3", 0, ""),
            (r#"{"status":"solved","moves":[[1,1,1,3]]}"#, 1, not_solved),
            (r#"{"version":1,"status":"solved","hint":false,"moves":[[1,1,1,3]]}"#, 1, not_solved),
            (r#"{"version":1,"status":"solved","moves":[]}"#, 1, "leave 4 tile(s)"),
            (r#"{"moves":[[1,1,1,3]],"remaining":2,"pairs":1,"finished":false}"#, 0, ""),
            (r#"{"moves":[[1,1,1,3]],"remaining":0}"#, 1, "tiles left is 0"),
            (r#"{"moves":[[1,1,1,3]],"pairs":0}"#, 1, "pairs is 0"),
            (r#"{"moves":[[1,1,1,3]],"finished":true}"#, 1, "`finished` is true"),
            (r#"{"status":"won","moves":[]}"#, 2, "found `won`"),
        ],
    );
}

#[test]
fn a_shisen_hint_that_ends_the_game_is_refused_if_its_rules_are_known() {
    assert_replays(
        "link",
        "1 1 2 3 2 3",
        &[
            ("solved: this move keeps the game winnable (margin off)\n1 1 1 2", 1, "no pair"),
            ("solved: this move keeps the game winnable (margin on)\n1 1 1 2", 0, ""),
            ("solved: this move keeps the game winnable\n1 1 1 2", 0, "legal with margin off"),
        ],
    );
}

#[test]
fn a_hint_is_marked_and_replays() {
    let folder = folder_with(&[("board", "RRRRGG")]);
    for game in ["samegame", "link"] {
        assert_eq!(folder.json(&format!("solve {game} board --json"))["hint"], false);
        assert_eq!(folder.json(&format!("solve {game} board --json --hint"))["hint"], true);
        for form in ["", "--json"] {
            folder.write("line", &folder.out(&format!("solve {game} board --hint {form}")));
            assert_eq!(folder.json(&format!("replay {game} board line --json"))["finished"], false);
        }
    }
}
