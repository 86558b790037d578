//! Checks that a program still accepts the commands, flags and values that a release did.

use std::process::Command;

/// clap reads arguments from the left, and checks each value as it goes. So a closing `--help`
/// succeeds only if all before it is accepted, and nothing is run.
fn accepts(program: &str, line: &str) -> bool {
    Command::new(program).args(line.split(' ')).arg("--help").output().unwrap().status.success()
}

/// Checks each line of `saved`.
///
/// The `refused` lines show that the check can fail: give a bad command, a bad flag and a bad value.
#[track_caller]
pub fn assert_accepted(program: &str, saved: &str, refused: [&str; 3]) {
    assert!(!saved.is_empty(), "no lines are saved");
    let lost: Vec<_> = saved.lines().filter(|line| !accepts(program, line)).collect();
    assert!(lost.is_empty(), "these are refused: {lost:#?}");
    for line in refused {
        assert!(!accepts(program, line), "`{line}` is accepted, so this check shows nothing");
    }
}
