//! What was saved while the margin was off by default keeps its rules, and unmarked hints still replay.

use serde_json::Value;

use crate::Saved;
use crate::json::{Same, assert_kept};

#[test]
fn every_saved_line_replays_as_it_did() {
    let saved = Saved::copy_of("v2");
    for (board, name) in [
        ("link deal.txt", "solve-link"),
        ("link deal.txt", "hint-link"),
        ("link row.txt", "unsolvable"),
        ("samegame board.txt", "solve-samegame"),
        ("samegame board.txt", "hint-samegame"),
    ] {
        for form in ["txt", "json"] {
            let today = saved.run_json(&format!("replay {board} {name}.{form} --json"), 0);
            assert_kept(&saved.json(&format!("replay-{name}.json")), &today, Same::Values);
        }
    }
}

#[test]
fn a_line_that_names_no_rules_has_the_margin_only_if_it_needs_it() {
    let saved = Saved::copy_of("v2");
    for name in ["solve-link", "hint-link"] {
        // The first release wrote the same lines without their rules.
        let text = saved.text(&format!("{name}.txt"));
        saved.write("old.txt", &text.replace(" (margin off, gravity off)", ""));
        let mut object = saved.json(&format!("{name}.json"));
        let is_old = |key: &str| ["version", "status", "moves"].contains(&key);
        object.as_object_mut().unwrap().retain(|key, _| is_old(key));
        saved.write("old.json", &object.to_string());
        for file in ["old.txt", "old.json"] {
            let today = saved.run_json(&format!("replay link deal.txt {file} --json"), 0);
            assert_kept(&saved.json(&format!("replay-{name}.json")), &today, Same::Values);
        }
    }
}

#[test]
fn the_vectors_have_their_saved_replies() {
    let saved = Saved::copy_of("v2");
    let parse =
        |text: String| Vec::from_iter(text.lines().map(|line| line.parse::<Value>().unwrap()));
    let vectors = parse(saved.text("vectors-link.jsonl"));
    let requests: String = vectors.iter().map(|line| format!("{}\n", line["request"])).collect();
    saved.write("requests", &requests);
    let replies = parse(saved.run("serve < requests", 0));
    assert_eq!(replies.len(), vectors.len());
    for (vector, reply) in vectors.iter().zip(&replies) {
        assert_kept(&vector["reply"], reply, Same::Values);
    }
}

#[cfg(unix)]
#[test]
fn the_saved_requests_still_catch_an_engine_that_leaves_the_board() {
    let saved = Saved::copy_of("v2");
    saved.write("engine", r#"sed -u 's/"margin":false/"margin":true/' | "$1" serve"#);
    let replay = "verify link --replay requests-link.jsonl --json --";
    saved.run_json(&format!("{replay} $TILEFALL serve"), 0);
    let report = saved.run_json(&format!("{replay} sh engine $TILEFALL"), 1);
    assert_eq!([&report["failure"]["expected"], &report["failure"]["actual"]], [2, 3]);
}
