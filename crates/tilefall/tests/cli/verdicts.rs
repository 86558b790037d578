//! `verify` passes no engine that keeps a key back, and fails none for a game that is not real.

use serde_json::json;

use crate::verify::{SAMEGAME, verify};
use crate::{Folder, folder_with, has};

/// Makes an engine that is `serve` with its replies edited.
fn edited(script: &str) -> Folder {
    folder_with(&[("engine", &format!(r#""$TILEFALL" serve | sed -u '{script}'"#))])
}

#[test]
fn a_key_that_comes_only_sometimes_fails_whichever_comes_first() {
    for (game, script, key) in [
        ("link", r#"s/"linked":false//"#, "linked"),
        ("link", r#"s/"linked":true,//"#, "linked"),
        ("link", r#"s/"path":\[[^"]*-1[^"]*\]/"path":null/"#, "path"),
        ("samegame", r#"s/"score":0,//"#, "score"),
        ("samegame", r#"s/"score":[1-9][0-9]*,//"#, "score"),
    ] {
        let folder = edited(script);
        let failure = &verify(&folder, game, "sh engine")["failure"];
        assert!(failure["cause"] == "missing-key" && failure["key"] == key, "{script}: {failure}");
        assert!(failure["requests"].as_array().unwrap().len() <= 4, "{script}: {failure}");

        let replay = format!("{game} --replay {}", failure["requests_file"].as_str().unwrap());
        assert_eq!(verify(&folder, &replay, "sh engine")["failure"]["message"], failure["message"]);
        let ignored = verify(&folder, &format!("{replay} --ignore {key}"), "sh engine");
        assert!(ignored["passed"] == true && ignored["compared"][key].is_null(), "{ignored}");
    }
}

#[test]
fn cells_that_are_not_linked_owe_no_path() {
    for path in ["null", "[]"] {
        let folder = edited(&format!(r#"s/"linked":false/&,"path":{path}/"#));
        let report = verify(&folder, "link --cases 10 --max-size 2x2", "sh engine");
        assert!(
            report["passed"] == true && report["coverage"]["refused pair"].is_u64(),
            "{report}"
        );
    }
}

#[test]
fn a_near_miss_of_a_key_fails_unless_it_is_ignored() {
    let folder = edited("s/total/Total/");
    let failure = &verify(&folder, "samegame", "sh engine")["failure"];
    assert!(failure["message"].as_str().unwrap().contains("nearly `total`"), "{failure}");
    let report = verify(&folder, "samegame --cases 3 --ignore Total", "sh engine");
    assert!(report["passed"] == true && report["warnings"] == json!([]), "{report}");
}

#[test]
fn an_ignored_key_may_have_any_form_and_is_in_the_printed_command() {
    let folder = edited(r#"s/"moves":[0-9]*/"moves":[]/; s/"removed":3/"removed":4/"#);
    let failure = &verify(&folder, "samegame --ignore moves", "sh engine")["failure"];
    assert_eq!(failure["key"], "removed");
    assert!(failure["reproduce"].as_str().unwrap().contains(" --ignore moves "), "{failure}");
}

#[test]
fn a_crash_at_the_end_of_the_input_fails() {
    for ending in ["exit 3", "echo bye; kill -SEGV $$"] {
        let folder = folder_with(&[("engine", &format!(r#""$TILEFALL" serve; {ending}"#))]);
        assert_eq!(verify(&folder, "tsu --cases 2", "sh engine")["failure"]["cause"], "crash");
    }
}

#[test]
fn a_board_that_is_finished_when_loaded_owes_no_bonus() {
    let load = r#"{"op":"load","game":"popstar","board":[[1,2]]}"#;
    for (total, passes) in [(0, true), (1920, true), (1, false)] {
        let folder = edited(&format!(r#"s/"total":[0-9]*/"total":{total}/"#));
        folder.write("requests", load);
        assert_eq!(verify(&folder, "popstar --replay requests", "sh engine")["passed"], passes);
    }
}

#[test]
fn the_limit_that_avoids_a_failure_is_named() {
    if !has(SAMEGAME.0) {
        return;
    }
    for (right, wrong, flags) in [
        ("len(group) > 1 else 0", "len(group) > 1 else 1", &["--legal"][..]),
        (
            r#"game = Game(request["board"])"#,
            r#"game = Game(request["board"]); request["board"][1]"#,
            &["--min-size 2x2"],
        ),
        ("(removed - 2) ** 2", "(removed - 2) ** 3", &[]),
    ] {
        let folder = folder_with(&[("engine", &SAMEGAME.1.replace(right, wrong))]);
        let failure = &verify(&folder, "samegame", "python3 engine")["failure"];
        assert_eq!(failure["avoided_by"], json!(flags), "{failure}");
        for flag in flags {
            let report = verify(&folder, &format!("samegame --cases 150 {flag}"), "python3 engine");
            assert_eq!(report["passed"], true, "{report}");
        }
    }
}

#[test]
fn a_wrong_score_is_shown_as_a_sum_and_not_as_two_boards() {
    let ran = edited(r#"s/"score":360/"score":361/"#).run("verify tsu -- sh engine");
    let step = "step 2: 10 x 4 puyos x (chain power 8 + colour bonus 0 + group bonus 0) = 320";
    assert!(ran.out.contains(step) && ran.out.contains("in all: 360"), "{ran:?}");
    assert!(!ran.out.contains("on the left"), "{ran:?}");
    let names = ["R (colour 1)", "G (colour 2)", "B (colour 3)", "Y (colour 4)", "P (colour 5)"];
    assert!(names.iter().any(|name| ran.out.contains(&format!("{name} drops"))), "{ran:?}");

    let ran = edited(r#"s/"total":1001/"total":1/"#).run("verify samegame -- sh engine");
    for term in ["(3 tiles - 2)^2 = 1\n", "0 tiles left, under the standard rules = 1000"] {
        assert!(ran.out.contains(term), "{ran:?}");
    }
}

#[test]
fn a_pass_says_what_was_reached_and_what_was_left_out() {
    let folder = edited("");
    let ran = folder.run("verify tsu --cases 12 -- sh engine");
    for line in ["reached: longest chain 12, largest group ", "left out: chain length 13 to 19, "] {
        assert!(ran.out.contains(line), "{ran:?}");
    }
    let report = verify(&folder, "tsu --cases 60 --colours 4", "sh engine");
    assert_eq!(
        report["reached"],
        json!({ "longest_chain": 19, "largest_group": 28, "longest_game": 300 })
    );
    let left_out = report["left_out"].as_array().unwrap();
    assert!(left_out.contains(&json!("5 colours")) && !left_out.contains(&json!("4 colours")));
}
