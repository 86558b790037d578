//! `cargo xtask compat`, as far as it goes without cargo-semver-checks.

use std::process::Command;

#[test]
fn a_repository_without_the_release_exits_with_2() {
    let empty = tempfile::tempdir().unwrap();
    let git = Command::new("git").args(["init", "--bare"]).env("GIT_DIR", empty.path()).output();
    assert!(git.unwrap().status.success());

    let mut compat = Command::new(env!("CARGO_BIN_EXE_xtask"));
    let output = compat.arg("compat").env("GIT_DIR", empty.path()).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2), "{errors}");
    assert!(errors.contains("git fetch --unshallow"), "{errors}");
}
