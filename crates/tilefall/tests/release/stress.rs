//! The JSON and the exit codes of `stress`.

use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use tilefall_testkit::{Same, assert_kept};

use crate::saved_by;

#[test]
fn a_pass_exits_with_0_and_a_failure_with_1_and_both_keep_their_keys() {
    let saved = saved_by("v1");
    for (file, line, code) in [
        ("stress-passed.json", "stress link --small --cases 3 --json -- $TILEFALL run link", 0),
        (
            "stress-failed.json",
            "stress popstar --small --json -- $TILEFALL run popstar --engine literal",
            1,
        ),
    ] {
        let release = saved.read_json(file);
        let today = saved.report(line, code);
        assert_kept(&release, &today, Same::Types);
        assert_eq!((&today["game"], &today["verdict"]), (&release["game"], &release["verdict"]));
    }
}

#[test]
fn a_program_that_cannot_run_exits_with_2() {
    saved_by("v1").exits("stress link -- ./absent", 2);
}

#[test]
fn ctrl_c_exits_with_130() {
    let saved = saved_by("v1");
    saved.write("program.sh", ": > started; sleep 60");
    let line = "stress link --cases 1 --time-limit 60 -- sh program.sh";
    let mut stress = saved.command(line).stderr(Stdio::null()).spawn().unwrap();
    while !saved.path("started").exists() {
        assert_eq!(stress.try_wait().unwrap(), None, "the program was never started");
        sleep(Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", "kill -INT $0", &stress.id().to_string()]).status().unwrap();
    assert_eq!(stress.wait().unwrap().code(), Some(130));
}
