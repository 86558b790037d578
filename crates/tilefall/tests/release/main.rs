//! What users of a release rely on: their saved files, the JSON keys, the exit codes and the flags.
//!
//! The files in `v1` and `v2` were written by the first two releases, and are never changed to make a
//! test pass.

mod exit_codes;
mod saved_files;
mod saved_rules;
#[cfg(unix)]
mod stress;

use std::path::Path;

use tilefall_testkit::{Folder, assert_accepted};

const TILEFALL: &str = env!("CARGO_BIN_EXE_tilefall");

/// Makes a temporary copy of a release's saved files, in which commands run.
fn saved_by(release: &str) -> Folder {
    let releases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release");
    Folder::copy_of(TILEFALL, &releases.join(release))
}

#[test]
fn every_command_flag_and_value_is_accepted() {
    let refused = ["solve absent", "run --absent", "run --engine absent"];
    assert_accepted(TILEFALL, include_str!("v1/usage.txt"), refused);
}
