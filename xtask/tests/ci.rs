//! The scripts in `.ci`. `run` is tried in a folder of its own, on stand-ins for the tools that it calls.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;
use tilefall_testkit::{Folder, Ran};

/// It logs each call, runs a little of the real verify and prove, and fails the tests on a changed snapshot.
const CARGO: &str = r#"echo "$*" >>calls
case "$1 $2" in
"xtask verify") shift 2; exec "$TILEFALL" verify --only link --case 0 "$@" ;;
"xtask prove") shift 2; exec "$TILEFALL" prove --only colours "$@" ;;
test*) ! ls snapshots/*/*.new ;;
esac"#;

fn checkout() -> Folder {
    let folder = Folder::new(env!("CARGO_BIN_EXE_xtask"), &[]);
    let program = |name: &str, text: &str| {
        folder.write(&format!("work/{name}"), text);
        let path = folder.path(&format!("work/{name}"));
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    };
    program(".ci/run", include_str!("../../.ci/run"));
    program("bin/cargo", &format!("#!/bin/sh\n{CARGO}\n"));
    let tools = ["c++", "python3", "jq", "node", "javac"].map(|tool| format!("bin/{tool}"));
    for name in
        tools.iter().map(String::as_str).chain([".ci/python", ".ci/browser", "target/tasks/xtask"])
    {
        program(name, "#!/bin/sh\n");
    }
    folder
}

fn run(folder: &Folder, variables: &str) -> Ran {
    let script = format!("PATH=\"$PWD/work/bin:$PATH\" {variables} bash work/.ci/run");
    let mut command = folder.shell(&script);
    command.env_remove("TILEFALL_MATERIAL").env("GITHUB_STEP_SUMMARY", folder.path("summary"));
    Ran::of(command)
}

#[test]
fn material_that_is_named_and_missing_stops_the_run_before_any_build() {
    let folder = checkout();
    for material in ["absent", "''", "bin"] {
        let ran = run(&folder, &format!("TILEFALL_MATERIAL={material}"));
        assert!(ran.code == 2 && ran.err.contains("TILEFALL_MATERIAL"), "{ran:?}");
        assert!(!folder.path("work/calls").exists());
    }
}

#[test]
fn the_last_line_names_what_was_skipped() {
    let folder = checkout();
    folder.write("known/cases/link/a.in", "1 2\n7 7\n1\n1 1 1 2\n0 0\n");
    folder.write("known/cases/link/a.out", "YES\n");
    for (variables, lacks_cases) in [("", true), ("TILEFALL_MATERIAL=../known", false)] {
        let ran = run(&folder, variables);
        assert_eq!(ran.code, 0, "{ran:?}");
        let last = ran.out.lines().last().unwrap();
        assert_eq!(last.contains("/cases, which is not there"), lacks_cases, "{last}");
        for skipped in ["/originals, which", "; popstar;", "; tsu-step;", "back end, which"] {
            assert!(last.contains(skipped), "{skipped}: {last}");
        }
    }
    assert_eq!(folder.read("summary").matches("**Passed**").count(), 4);
}

#[test]
fn a_changed_snapshot_leaves_a_diff() {
    let folder = checkout();
    folder.write("work/snapshots/link/a.snap", "---\n---\nsame\nold\n");
    folder.write("work/snapshots/link/a.snap.new", "---\nassertion_line: 1\n---\nsame\nnew\n");
    folder.write("work/snapshots/link/b.snap.new", "first\n");
    let ran = run(&folder, "");
    assert_eq!(ran.code, 1, "{ran:?}");
    for text in [ran.out, folder.read("work/target/reports/snapshots.diff"), folder.read("summary")]
    {
        assert!(text.contains("\n same\n-old\n+new\n") && text.contains("\n+first\n"), "{text}");
        assert!(!text.contains("assertion_line"), "{text}");
    }
}

#[test]
fn shards_must_reach_every_point_between_them() {
    use std::io::Write;
    let script = ("shards", include_str!("../../.ci/shards"));
    let folder = Folder::new(env!("CARGO_BIN_EXE_xtask"), &[script, ("empty", "")]);
    if Ran::of(folder.shell("jq --version")).code != 0 {
        assert!(std::env::var_os("CI").is_none(), "jq is not installed");
        // The test harness would hide `eprintln!`.
        writeln!(std::io::stderr(), "SKIPPED: a test that needs jq").unwrap();
        return;
    }
    // The fourth case has gravity, under which some shapes of path cannot occur.
    for (name, shard) in [("1", 1), ("2", 4)] {
        let line = format!("verify --json --only directed-link --shard {shard}/100");
        folder.write(name, &folder.out(&line));
    }
    folder.write("failed", &json!({ "passed": false, "jobs": [] }).to_string());
    for (files, code, message) in [
        ("1 2", 0, "reach every coverage point"),
        ("2 2", 1, "NEVER REACHED in directed-link: "),
        ("1 2 failed", 1, "has failed"),
        ("1 2 empty", 1, "no report"),
        ("", 1, "no report"),
    ] {
        let ran = Ran::of(folder.shell(&format!("bash shards {files}")));
        assert!(ran.code == code && ran.out.contains(message), "{files}: {ran:?}");
    }
}
