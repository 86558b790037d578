//! What was saved while the margin was off by default keeps its rules, and unmarked hints still replay.

use tilefall_testkit::{Same, assert_kept, json_lines};

use crate::saved_by;

#[test]
fn every_saved_line_replays_as_it_did() {
    let saved = saved_by("v2");
    for (board, name) in [
        ("link deal.txt", "solve-link"),
        ("link deal.txt", "hint-link"),
        ("link row.txt", "unsolvable"),
        ("samegame board.txt", "solve-samegame"),
        ("samegame board.txt", "hint-samegame"),
    ] {
        for form in ["txt", "json"] {
            let today = saved.report(&format!("replay {board} {name}.{form} --json"), 0);
            assert_kept(&saved.read_json(&format!("replay-{name}.json")), &today, Same::Values);
        }
    }
}

#[test]
fn a_line_that_names_no_rules_has_the_margin_only_if_it_needs_it() {
    let saved = saved_by("v2");
    for name in ["solve-link", "hint-link"] {
        // The first release wrote the same lines without their rules.
        let text = saved.read(&format!("{name}.txt"));
        saved.write("old.txt", &text.replace(" (margin off, gravity off)", ""));
        let mut object = saved.read_json(&format!("{name}.json"));
        let is_old = |key: &str| ["version", "status", "moves"].contains(&key);
        object.as_object_mut().unwrap().retain(|key, _| is_old(key));
        saved.write("old.json", &object.to_string());
        for file in ["old.txt", "old.json"] {
            let today = saved.report(&format!("replay link deal.txt {file} --json"), 0);
            assert_kept(&saved.read_json(&format!("replay-{name}.json")), &today, Same::Values);
        }
    }
}

#[test]
fn the_vectors_have_their_saved_replies() {
    let saved = saved_by("v2");
    let vectors = json_lines(&saved.read("vectors-link.jsonl"));
    let requests: String = vectors.iter().map(|line| format!("{}\n", line["request"])).collect();
    saved.write("requests", &requests);
    let replies = json_lines(&saved.out("serve < requests"));
    assert_eq!(replies.len(), vectors.len());
    for (vector, reply) in vectors.iter().zip(&replies) {
        assert_kept(&vector["reply"], reply, Same::Values);
    }
}

#[cfg(unix)]
#[test]
fn the_saved_requests_still_catch_an_engine_that_leaves_the_board() {
    let saved = saved_by("v2");
    saved.write("engine", r#"sed -u 's/"margin":false/"margin":true/' | "$1" serve"#);
    let replay = "verify link --replay requests-link.jsonl --json --";
    saved.report(&format!("{replay} $TILEFALL serve"), 0);
    let report = saved.report(&format!("{replay} sh engine $TILEFALL"), 1);
    assert_eq!([&report["failure"]["expected"], &report["failure"]["actual"]], [2, 3]);
}
