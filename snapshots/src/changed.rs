//! What a changed snapshot leaves behind.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// Runs one snapshot's test again, in a copy of the workspace where its file differs.
#[test]
fn it_leaves_its_new_file_and_a_diff_in_ci_too() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let copy = tempfile::tempdir().unwrap();
    let copy = copy.path();
    for folder in [".config", "snapshots/src", "snapshots/shisen"] {
        fs::create_dir_all(copy.join(folder)).unwrap();
    }
    fs::copy(root.join(".config/insta.yaml"), copy.join(".config/insta.yaml")).unwrap();
    let snapshot = copy.join("snapshots/shisen/no_margin.snap");
    fs::write(&snapshot, "---\nsource: snapshots/src/shisen.rs\n---\nan older story\n").unwrap();

    let mut test = Command::new(env::current_exe().unwrap());
    test.args(["--exact", "shisen::no_margin"]).env_clear();
    let output = test.env("CI", "true").env("INSTA_WORKSPACE_ROOT", copy).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(!output.status.success(), "{printed}");
    assert!(printed.contains("-an older story") && printed.contains("+board 1 3"), "{printed}");
    assert!(fs::read_to_string(snapshot.with_extension("snap.new")).unwrap().contains("board 1 3"));
}
