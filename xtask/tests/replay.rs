//! Replays what the fuzzers start from and what they have found, on stable Rust.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use tilefall_lockstep::harness::Session;
use tilefall_verify::PROPERTIES;

fn entries(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fuzz").join(folder);
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.filter(|path| !name(path).starts_with('.')).collect()
}

fn name(path: &Path) -> String {
    path.file_stem().unwrap().to_string_lossy().into_owned()
}

#[test]
fn every_oracle_has_a_fuzz_target() {
    let targets: BTreeSet<String> = entries("fuzz_targets").iter().map(|path| name(path)).collect();
    assert_eq!(targets, PROPERTIES.iter().map(|property| property.name.to_owned()).collect());
}

#[test]
fn the_seeds_pass_and_reach_every_coverage_point() {
    for property in PROPERTIES {
        let mut session = Session::default();
        for path in entries(&format!("seeds/{}", property.name)) {
            if let Err(failure) = (property.fuzzed)(&fs::read(&path).unwrap(), &mut session) {
                panic!("{}: {failure}", path.display());
            }
        }
        let mut unmet = (property.coverage_points)();
        unmet.retain(|point| !session.tally.coverage.contains_key(point));
        assert!(unmet.is_empty(), "{} misses {unmet:?}: run `cargo xtask corpus`", property.name);
    }
}

#[test]
fn the_regressions_pass() {
    let mut session = Session::default();
    for folder in entries("regressions") {
        let property = tilefall_verify::property_named(&name(&folder))
            .expect("each folder is named for a target");
        for path in entries(&format!("regressions/{}", property.name)) {
            match (property.written)(&fs::read(&path).unwrap(), &mut session) {
                Ok(Ok(())) => {}
                Ok(Err(failure)) => panic!("{}: {failure}", path.display()),
                Err(error) => panic!("{}: {error}", path.display()),
            }
        }
    }
    assert!(session.tally.cases > 0);
}
