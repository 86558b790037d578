//! `stress`, on shell scripts that go wrong in each way.

use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

use crate::Folder;

fn stress(folder: &Folder, options: &str, script: &str) -> Value {
    folder.write("program.sh", script);
    let ran = folder.run(&format!("stress {options} --json -- sh program.sh"));
    let report: Value = serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{ran:?}"));
    assert_eq!(ran.code, i32::from(report["verdict"] != "AC"));
    report
}

fn is_running(id: &str) -> bool {
    Command::new("sh").args(["-c", "kill -0 $0 2>&-", id.trim()]).status().unwrap().success()
}

#[test]
fn a_right_program_passes() {
    for game in ["popstar", "samegame", "puyo", "link"] {
        let report = stress(
            &Folder::with(&[]),
            &format!("{game} --cases 20 --small"),
            &format!("\"$TILEFALL\" run {game}"),
        );
        assert_eq!(report["passed"], 20);
    }
}

#[test]
fn a_wrong_answer_is_shrunk_and_saved_beside_what_is_there() {
    let folder = Folder::with(&[("popstar-1.in", "mine")]);
    let report = stress(&folder, "popstar --save .", "\"$TILEFALL\" run popstar --engine literal");
    assert_eq!(report["verdict"], "WA");
    assert!(folder.read("popstar-2.in").starts_with("2 2\n"), "{report}");
    assert_eq!(folder.out("run popstar popstar-2.in"), folder.read("popstar-2.out"));
    assert_eq!(folder.read("popstar-1.in"), "mine");
}

#[test]
fn the_report_draws_the_earlier_move_that_explains_a_failure() {
    // The original goes wrong on a click only after an earlier one has closed a column.
    let folder = Folder::with(&[("program.sh", "\"$TILEFALL\" run popstar --engine literal")]);
    let report = folder.run("stress popstar -- sh program.sh").out;
    let (earlier, last) = report.split_once("the right move\n2. click").expect(&report);
    assert!(
        earlier.contains("what comes before it\n1. click") && earlier.contains("fall"),
        "{report}"
    );
    assert!(!last.contains("1. click"), "{report}");
}

#[test]
fn each_way_to_fail_has_its_verdict() {
    for (options, script, verdict, message) in [
        ("", "echo oh dear >&2; exit 3", "RE", "3"),
        ("", "kill -SEGV $$", "RE", "SIGSEGV"),
        ("--time-limit 0.1", "sleep 60", "TLE", ""),
        ("", "yes", "OLE", ""),
        ("--memory-limit 20", "text=x; while :; do text=$text$text; done", "MLE", ""),
        ("", "true", "WA", ""),
    ] {
        let report = stress(&Folder::with(&[]), &format!("puyo --small {options}"), script);
        assert_eq!(report["verdict"], verdict, "{script}: {report}");
        assert!(report["failure"]["message"].as_str().unwrap().contains(message), "{report}");
    }
    Folder::with(&[]).says("stress link -- ./absent", 2, "cannot run `./absent`");
}

#[test]
fn no_process_outlives_the_run() {
    let folder = Folder::with(&[]);
    let report =
        stress(&folder, "puyo --cases 1", "sleep 60 & echo $! > child; \"$TILEFALL\" run puyo");
    assert_eq!((&report["verdict"], &report["left_processes"]), (&"AC".into(), &true.into()));
    assert!(!is_running(&folder.read("child")));

    let folder = Folder::with(&[("program.sh", "sleep 60 & echo $! > child; wait"), ("child", "")]);
    let mut running =
        folder.command("stress puyo --cases 1 --time-limit 60 -- sh program.sh").spawn().unwrap();
    while folder.read("child").is_empty() && running.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", "kill -INT $0", &running.id().to_string()]).status().unwrap();
    assert_eq!(running.wait().unwrap().code(), Some(130));
    assert!(!is_running(&folder.read("child")));
}
