//! The options, exit codes and JSON of `cargo xtask prove`.

use serde_json::Value;
use tilefall_testkit::Folder;

fn folder() -> Folder {
    Folder::new(env!("CARGO_BIN_EXE_xtask"), &[])
}

#[test]
fn one_theorem_passes_and_names_what_it_left_out() {
    let report = folder().report("prove --json --only equal-neighbours", 0);
    assert_eq!(report["passed"], true);
    assert_eq!(report["failure"], Value::Null);
    let [row] = &report["checks"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!([&row["name"], &row["result"]], ["equal-neighbours", "proved"]);
    assert!(report["skipped"][0].as_str().unwrap().contains("tsu-step"));
}

#[test]
fn running_out_of_time_fails_and_a_theorem_brings_its_lemma() {
    let report = folder().report("prove --json --only flood-fill --timeout 0.000001", 1);
    assert_eq!(report["passed"], false);
    assert_eq!(report["failure"]["check"], "fill-round");
    assert_eq!(report["checks"][0]["result"], "timeout");
}

#[test]
fn an_unknown_name_cannot_run() {
    assert_eq!(folder().exits("prove --json --only everything", 2).out, "");
}

#[test]
fn the_reports_for_ci_have_the_failure_and_what_did_not_run() {
    let folder = folder();
    folder.exits("prove --only flood-fill --timeout 0.000001 --junit a.xml --summary a.md", 1);
    let xml = folder.read("a.xml");
    assert!(xml.contains(r#"<failure message="timeout">"#) && xml.contains("<skipped"), "{xml}");
    for report in [xml, folder.read("a.md")] {
        assert!(report.contains("reproduce: cargo xtask prove --only fill-round"), "{report}");
        assert!(report.contains("tsu-step"), "{report}");
    }
}
