//! The commands, run as a user runs them.

mod best_move;
mod checkers;
#[cfg(unix)]
mod ci_reports;
mod claims;
mod costs;
mod game_names;
mod games;
mod judge;
mod levels;
#[cfg(unix)]
mod limits;
mod nazo;
mod own_rules;
#[cfg(unix)]
mod packages;
mod partial_runs;
mod protocol;
mod reading;
#[cfg(unix)]
mod saving;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod solutions;
#[cfg(unix)]
mod stress;
mod tsu_rules;
mod unused_options;
#[cfg(unix)]
mod verdicts;
#[cfg(unix)]
mod verify;
mod version;

use tilefall_testkit::Folder;

const TILEFALL: &str = env!("CARGO_BIN_EXE_tilefall");

/// Makes a folder with these files, in which `tilefall` runs.
fn folder_with(files: &[(&str, &str)]) -> Folder {
    Folder::new(TILEFALL, files)
}

#[cfg(unix)]
/// Only CI must have every interpreter. Elsewhere their tests say that they are skipped.
#[expect(clippy::explicit_write, reason = "the test harness would hide `eprintln!`")]
fn has(interpreter: &str) -> bool {
    use std::io::Write;
    let found = std::process::Command::new(interpreter).arg("--version").output().is_ok();
    assert!(found || std::env::var_os("CI").is_none(), "{interpreter} is not installed");
    if !found {
        writeln!(
            std::io::stderr(),
            "SKIPPED: a test that needs {interpreter}, which is not installed"
        )
        .unwrap();
    }
    found
}
