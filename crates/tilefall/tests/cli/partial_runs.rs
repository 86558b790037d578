//! A pass says what it left out, and a run that is too short passes only if that was asked for.

use std::collections::BTreeSet;

use serde_json::Value;
use tilefall_verify::campaign::Campaign;

use crate::folder_with;

fn job_names(report: &Value) -> BTreeSet<&str> {
    report["jobs"].as_array().unwrap().iter().map(|job| job["name"].as_str().unwrap()).collect()
}

#[test]
fn every_job_is_run_or_listed_as_left_out() {
    let folder = folder_with(&[]);
    let whole = folder.report("verify --json --shard 1/100000", 0);
    assert_eq!(whole["left_out"], serde_json::json!([]));
    assert!(job_names(&whole).len() > Campaign::job_names().len() / 2);
    for filter in ["--game link", "--only tsu", "--game puyo --only tsu"] {
        let line = format!("verify --shard 1/100000 {filter}");
        let part = folder.report(&format!("{line} --json"), 0);
        let left_out = part["left_out"].as_array().unwrap();
        let left_out = Vec::from_iter(left_out.iter().map(|name| name.as_str().unwrap()));
        assert_eq!(BTreeSet::from_iter(left_out.clone()), &job_names(&whole) - &job_names(&part));
        let listed = format!("{}, because of {filter}", left_out.join(", "));
        assert_eq!(part["skipped"][0], listed);
        let text = folder.out(&line);
        assert!(text.contains(&format!("\nNOT CHECKED: {listed}\n")), "{text}");
        assert!(text.contains("The engines agree on this part of a run:"), "{text}");
    }
}

/// The shard keeps the run short on any machine.
#[test]
fn a_timed_run_that_misses_a_point_passes_only_with_partial() {
    let folder = folder_with(&[]);
    let line = "verify --only directed-link --shard 2/100000 --time 600";
    let ran = folder.exits(line, 1);
    assert!(ran.out.contains("NEVER REACHED in directed-link: "), "{ran:?}");
    assert!(ran.out.contains("Too little was reached") && ran.err.contains("--partial"), "{ran:?}");
    let report = folder.report(&format!("{line} --partial --json"), 0);
    assert!(!report["jobs"][0]["unmet"].as_array().unwrap().is_empty(), "{report}");
    assert!(report["skipped"].to_string().contains("which --partial lets a run miss"), "{report}");

    let enough = folder.report("verify --only directed-link --time 600 --json", 0);
    assert_eq!(enough["jobs"][0]["unmet"], serde_json::json!([]));
    folder.says("verify --partial", 2, "--time");
}

#[cfg(unix)]
#[test]
fn so_does_one_with_an_engine() {
    let folder = folder_with(&[]);
    let line = |options| format!("verify tsu {options} -- $TILEFALL serve");
    let ran = folder.exits(&line("--time 0.000001 --junit out.xml"), 1);
    assert!(ran.out.starts_with("Too little was reached: 1 games"), "{ran:?}");
    assert!(ran.out.contains("left out: ") && ran.err.contains("--partial"), "{ran:?}");
    assert!(folder.read("out.xml").contains("<failure"));
    assert_eq!(folder.report(&line("--time 0.000001 --json"), 1)["passed"], false);
    folder.out(&line("--time 0.000001 --partial"));
    folder.out(&line("--time 600 --cases 3"));
}
