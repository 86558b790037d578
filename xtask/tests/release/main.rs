//! What users of a release's tasks rely on: regressions, verify's JSON, exit codes and flags.
//!
//! The files in `v1` come from the first release, and are never changed to make a test pass.

use std::fs;
use std::path::Path;

use serde_json::{Map, Value};
use tilefall_lockstep::harness::Session;
use tilefall_testkit::{Folder, Same, assert_accepted, assert_kept};

const XTASK: &str = env!("CARGO_BIN_EXE_xtask");
/// The one flag of a release that has been renamed, and its name today.
const RENAMED: (&str, &str) = ("verify --cases", "verify --answers");

/// Makes a temporary copy of the saved files, in which tasks run.
fn saved() -> Folder {
    Folder::copy_of(XTASK, &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/v1"))
}

/// Turns the list of jobs into an object, so that their names are compared as keys. The coverage
/// points are left out, since they may change in any release.
fn with_jobs_by_name(mut report: Value) -> Value {
    let mut jobs = Map::new();
    for job in report["jobs"].as_array_mut().unwrap() {
        job["events"].as_object_mut().unwrap().clear();
        jobs.insert(job["name"].as_str().unwrap().to_owned(), job.take());
    }
    report["jobs"] = jobs.into();
    report
}

#[test]
fn verify_keeps_its_exit_codes_keys_and_jobs() {
    let saved = saved();
    for (file, options, code) in [
        ("verify-passed.json", "--shard 1/100", 0),
        ("verify-failed.json", "--answers cases --tsu tsu --original link=true", 1),
    ] {
        let today = saved.report(&format!("verify --json {options}"), code);
        assert_eq!(today["passed"], code == 0);
        let release = with_jobs_by_name(saved.read_json(file));
        assert_kept(&release, &with_jobs_by_name(today), Same::Types);
    }
}

#[test]
fn a_task_that_cannot_run_exits_with_2() {
    for line in ["verify --answers absent", "regression absent", "absent"] {
        saved().exits(line, 2);
    }
}

#[test]
fn every_task_flag_and_value_is_accepted_or_names_its_successor() {
    let (old, new) = RENAMED;
    let refused = ["absent", "verify --absent", "verify --only absent"];
    assert_accepted(XTASK, &include_str!("v1/usage.txt").replace(old, new), refused);
    saved().says(&format!("{old} cases"), 2, "`--answers DIR`");
}

/// The count of moves shows that a case still means what it did.
#[test]
fn a_regression_of_each_property_opens_and_plays_as_it_did() {
    let saved = saved();
    let paths = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut replayed = 0;
    for folder in paths(&saved.path("regressions")) {
        let name = folder.file_name().unwrap().to_str().unwrap();
        let property = tilefall_verify::property_named(name)
            .unwrap_or_else(|| panic!("no property is named {name}"));
        for path in paths(&folder).filter(|path| path.extension().is_some_and(|end| end == "txt")) {
            let mut session = Session::default();
            match (property.written)(&fs::read(&path).unwrap(), &mut session) {
                Ok(Ok(())) => {}
                Ok(Err(failure)) => panic!("{}: {failure}", path.display()),
                Err(error) => panic!("{}: {error}", path.display()),
            }
            let release = saved.read_json(path.with_extension("json").to_str().unwrap());
            assert_eq!(release["moves"], session.tally.moves, "{}", path.display());
            replayed += 1;
        }
    }
    assert_eq!(replayed, 13);
}
