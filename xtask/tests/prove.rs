//! The options, exit codes and JSON of `cargo xtask prove`.

use std::process::Command;

use serde_json::{Value, json};

fn prove(arguments: &str) -> (Option<i32>, Value) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    let output = command.args(["prove", "--json"]).args(arguments.split(' ')).output().unwrap();
    (output.status.code(), serde_json::from_slice(&output.stdout).unwrap_or_default())
}

#[test]
fn one_theorem_passes_and_names_what_it_left_out() {
    let (code, report) = prove("--only equal-neighbours");
    assert_eq!(
        (code, &report["passed"], &report["failure"]),
        (Some(0), &json!(true), &Value::Null)
    );
    let [row] = &report["checks"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!([&row["name"], &row["result"]], ["equal-neighbours", "proved"]);
    assert!(report["skipped"][0].as_str().unwrap().contains("tsu-step"));
}

#[test]
fn running_out_of_time_fails_and_a_theorem_brings_its_lemma() {
    let (code, report) = prove("--only flood-fill --timeout 0.000001");
    assert_eq!((code, &report["passed"]), (Some(1), &json!(false)));
    assert_eq!(
        [&report["failure"]["check"], &report["checks"][0]["result"]],
        ["fill-round", "timeout"]
    );
}

#[test]
fn an_unknown_name_cannot_run() {
    assert_eq!(prove("--only everything"), (Some(2), Value::Null));
}
