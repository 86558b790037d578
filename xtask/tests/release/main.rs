//! What users of a release's tasks rely on: regressions, verify's JSON, exit codes and flags.
//!
//! The files in `v1` come from the first release, and are never changed to make a test pass.

#[path = "../../../crates/tilefall/tests/release/json.rs"]
mod json;
#[path = "../../../crates/tilefall/tests/release/usage.rs"]
mod usage;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Map, Value, json};
use tilefall_engine::Backend;
use tilefall_verify::{Oracle, Session};

use crate::json::{Same, assert_kept};

const XTASK: &str = env!("CARGO_BIN_EXE_xtask");

fn saved(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/v1").join(name)
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// Runs a task among the saved files. It must exit with `code`.
#[track_caller]
fn run(line: &str, code: i32) -> Vec<u8> {
    let output = Command::new(XTASK).args(line.split(' ')).current_dir(saved("")).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(code), "cargo xtask {line}\n{errors}");
    output.stdout
}

/// Turns the list of jobs into an object, so that their names are compared as keys.
fn with_jobs_by_name(mut report: Value) -> Value {
    let jobs = report["jobs"].as_array().unwrap().iter();
    let named = jobs.map(|job| (job["name"].as_str().unwrap().to_owned(), job.clone()));
    report["jobs"] = named.collect::<Map<_, _>>().into();
    report
}

fn events_by_job(report: &mut Value) -> impl Iterator<Item = (&String, &mut Map<String, Value>)> {
    let jobs = report["jobs"].as_object_mut().unwrap().iter_mut();
    jobs.map(|(name, job)| (name, job["events"].as_object_mut().unwrap()))
}

/// A saved report. Its processor had AVX2, and a report names only the back ends that can run.
fn saved_report(name: &str) -> Value {
    let mut report = with_jobs_by_name(read_json(&saved(name)));
    if Backend::available().all(|backend| backend != Backend::Avx2) {
        events_by_job(&mut report).for_each(|(_, events)| drop(events.remove("avx2")));
    }
    report
}

fn verify(options: &str, code: i32) -> Value {
    let report = run(&format!("verify --json {options}"), code);
    let report: Value = serde_json::from_slice(&report).unwrap();
    assert_eq!((&report["version"], &report["passed"]), (&json!(1), &json!(code == 0)));
    with_jobs_by_name(report)
}

#[test]
fn a_passing_verify_exits_with_0_and_keeps_its_keys_jobs_and_events() {
    let mut today = verify("--shard 1/100", 0);
    // The saved run is a full one, and a shard may miss events. This sweep is small enough to run
    // whole, and a property lists the events that a full run is bound to report.
    today["jobs"]["all-puyo"] = verify("--only all-puyo", 0)["jobs"]["all-puyo"].take();
    for (job, events) in events_by_job(&mut today) {
        for event in Oracle::named(job).iter().flat_map(|oracle| (oracle.reach)()) {
            events.entry(event).or_insert(json!(0));
        }
    }
    assert_kept(&saved_report("verify-passed.json"), &today, Same::Types);
}

#[test]
fn a_failing_verify_exits_with_1_and_keeps_its_keys_jobs_and_events() {
    let today = verify("--cases cases --tsu tsu --original link=true", 1);
    assert_kept(&saved_report("verify-failed.json"), &today, Same::Types);
}

#[test]
fn a_task_that_cannot_run_exits_with_2() {
    for line in ["verify --cases absent", "regression absent", "absent"] {
        run(line, 2);
    }
}

#[test]
fn every_task_flag_and_value_is_accepted() {
    let refused = ["absent", "verify --absent", "verify --only absent"];
    usage::assert_accepted(XTASK, include_str!("v1/usage.txt"), refused);
}

/// The counts of moves and events show that a case still means what it did.
#[test]
fn a_regression_of_each_property_opens_and_plays_as_it_did() {
    let paths = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut replayed = 0;
    for folder in paths(&saved("regressions")) {
        let name = folder.file_name().unwrap().to_str().unwrap();
        let oracle = Oracle::named(name).unwrap_or_else(|| panic!("no property is named {name}"));
        for path in paths(&folder).filter(|path| path.extension().is_some_and(|end| end == "txt")) {
            let mut session = Session::default();
            match (oracle.written)(&fs::read(&path).unwrap(), &mut session) {
                Ok(Ok(())) => {}
                Ok(Err(failure)) => panic!("{}: {failure}", path.display()),
                Err(error) => panic!("{}: {error}", path.display()),
            }
            let tally = session.tally;
            let today = json!({ "file": path, "moves": tally.moves, "events": tally.events });
            let mut expected = read_json(&path.with_extension("json"));
            // A playout counts once on each back end, and the files' processor had three.
            if let Some(playouts) = expected["events"].get_mut("playout") {
                *playouts =
                    json!(playouts.as_u64().unwrap() / 3 * Backend::available().count() as u64);
            }
            assert_kept(&expected, &today, Same::Values);
            replayed += 1;
        }
    }
    assert_eq!(replayed, 13);
}
