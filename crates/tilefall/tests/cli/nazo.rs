//! `solve nazo`, `replay nazo`, and `chain` on a puzzle.

use serde_json::json;
use tilefall_testkit::json_lines;

use crate::folder_with;

/// `RR....`, with the pair RR, to clear. It has six answers.
const SIX: &str = "https://ishikawapuyo.net/simu/pn.html?900_01__200";
/// `RRRR..`, with RR standing in column 5, for a group of 6.
const WAITS: &str = "https://ishikawapuyo.net/simu/pn.html?990_08__Q06";
const ENDLESS: &str =
    "solve nazo empty --pairs RG,BY,RG,BY,RG,BY,RG,BY,RG,BY,RG,BY --goal '24 at once'";

#[test]
fn what_solve_prints_replays() {
    let pon2 =
        "https://24ik.github.io/pon2/stable/studio/?field=0_rrr...&steps=o0_0_0_0_0_1org&goal=_3";
    let folder = folder_with(&[("links", &format!("My puzzles\n{SIX}\n{pon2}\n"))]);
    let text = folder.out("solve nazo links");
    assert!(
        text.contains("goal: clear all puyos\nanswers: 6\nanswer 1: 1N  https://ishi"),
        "{text}"
    );
    assert!(text.contains("answer 1: .. 1N  https://24ik"), "{text}");
    for printed in [text, folder.out("solve nazo links --json")] {
        folder.write("printed", &printed);
        let replays = json_lines(&folder.out("replay nazo printed --json"));
        assert!(replays.len() == 10 && replays.iter().all(|replay| replay["solved"] == true));
    }
}

#[test]
fn only_a_search_that_ended_is_complete() {
    let folder = folder_with(&[("field", "RR....\n"), ("empty", "......\n")]);
    for (line, count, complete, unique, listed) in [
        (format!("solve nazo {SIX}"), 6, true, json!(false), 5),
        ("solve nazo field --pairs RR --goal clear --solutions 9".into(), 6, true, json!(false), 6),
        (format!("solve nazo {SIX} --unique"), 2, false, json!(false), 2),
        (format!("solve nazo {SIX} --hint"), 1, false, json!(null), 1),
        (format!("solve nazo {SIX} --goal 2-chain --unique"), 0, true, json!(false), 0),
        (format!("{ENDLESS} --nodes 1"), 0, false, json!(null), 0),
    ] {
        let found = folder.json(&format!("{line} --json"));
        let counts = json!([found["count"], found["complete"], found["unique"]]);
        assert_eq!(counts, json!([count, complete, unique]), "{line}");
        assert_eq!(found["solutions"].as_array().unwrap().len(), listed, "{line}");
        assert_eq!(folder.out(&line).contains(&format!("answers: {count}\n")), complete, "{line}");
    }
    let hint = folder.out("solve nazo empty --pairs o1_0_0_0_0_0o,RR,RR --goal clear --hint");
    assert!(hint.contains("hint: .. 1N  https"), "{hint}");
}

#[test]
fn replay_says_where_an_answer_fails() {
    let folder =
        folder_with(&[("wall", &".O....\n".repeat(13)), ("tower", &"..O...\n".repeat(10))]);
    for (rest, status, step) in [
        (SIX.to_owned(), "unplaced", 1),
        (format!("{SIX} 6N"), "missed", 1),
        ("wall --pairs RR,RR --goal clear 3N 1N".into(), "unreachable", 2),
        ("tower --pairs RR,RR --goal clear 3N 1N".into(), "lost", 1),
    ] {
        let line = format!("replay nazo {rest}");
        let found = folder.exits(&format!("{line} --json"), 1).json();
        assert_eq!(json!([found["status"], found["step"]]), json!([status, step]), "{line}");
        assert!(folder.exits(&line, 1).out.contains("not solved: "));
    }
    let text = folder.out(&format!("replay nazo {WAITS}"));
    assert!(text.ends_with("RR 5N; chain: 1; group sizes: 6\nsolved: the goal is met at step 1\n"));
    folder.says(&format!("replay nazo {SIX} 1N 2N"), 2, "1 too many");
}

#[test]
fn a_field_needs_its_pairs_and_its_goal() {
    let folder = folder_with(&[("field", "RR....\n"), ("two", &format!("{SIX}\n{SIX}\n"))]);
    folder.says("solve nazo field", 2, "a field that is given pairs and a goal");
    folder.says("solve nazo field --pairs RR", 2, "no goal");
    folder.says("solve nazo field --goal clear", 2, "no pairs");
    folder.says("solve nazo field --goal clear --pairs RX", 2, "--pairs");
    folder.says("solve nazo field --goal win --pairs RR", 2, "which is no goal");
    folder.says("solve nazo two --html page.html", 2, "--html draws one game");
    folder.says("replay nazo two 1N", 2, "one puzzle");
    folder.says("solve nozo", 2, "nazo");
}

#[test]
fn a_puzzle_waits_for_its_first_pair_in_chain_and_on_pages() {
    let folder = folder_with(&[]);
    let ran = folder.exits(&format!("chain {WAITS} --json"), 0);
    assert!(ran.err.contains("goal is ignored: pop a group of exactly 6"), "{ran:?}");
    assert_eq!(ran.json()["steps"][0]["puyos"], 6);
    assert_eq!(
        folder.json(&format!("chain --json {}", WAITS.replace("_08_", "_01_")))["chains"],
        0
    );
    assert_eq!(
        folder.json(&format!("chain --json {}", WAITS.replace("__Q06", "")))["steps"][0]["puyos"],
        4
    );
    for command in ["chain", "solve nazo", "replay nazo"] {
        folder.out(&format!("{command} {WAITS} --html page.html"));
        let page = folder.read("page.html");
        assert!(page.contains("pops 6 puyos") && !page.contains("pops 4 puyos"), "{command}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_a_count_that_is_not_complete() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let folder = folder_with(&[("empty", "......\n")]);
    let mut solve = folder.command(&format!("{ENDLESS} --threads 2"));
    let mut running = solve.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // It says what it has read just before it searches.
    BufReader::new(running.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", running.id())]).status().unwrap();
    let output = running.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert!(String::from_utf8(output.stdout).unwrap().contains("the search stopped before"));
}
