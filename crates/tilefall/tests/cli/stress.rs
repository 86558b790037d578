//! `stress`, on shell scripts that go wrong in each way.

use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

use crate::Desk;

fn stress(desk: &Desk, options: &str, script: &str) -> Value {
    desk.write("program.sh", script);
    let ran = desk.run(&format!("stress {options} --json -- sh program.sh"));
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
            &Desk::with(&[]),
            &format!("{game} --cases 20 --small"),
            &format!("\"$TILEFALL\" run {game}"),
        );
        assert_eq!(report["passed"], 20);
    }
}

#[test]
fn a_wrong_answer_is_shrunk_and_saved_beside_what_is_there() {
    let desk = Desk::with(&[("popstar-1.in", "mine")]);
    let report = stress(&desk, "popstar --save .", "\"$TILEFALL\" run popstar --engine literal");
    assert_eq!(report["verdict"], "WA");
    assert!(desk.read("popstar-2.in").starts_with("2 2\n"), "{report}");
    assert_eq!(desk.out("run popstar popstar-2.in"), desk.read("popstar-2.out"));
    assert_eq!(desk.read("popstar-1.in"), "mine");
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
        let report = stress(&Desk::with(&[]), &format!("puyo --small {options}"), script);
        assert_eq!(report["verdict"], verdict, "{script}: {report}");
        assert!(report["failure"]["message"].as_str().unwrap().contains(message), "{report}");
    }
    Desk::with(&[]).says("stress link -- ./absent", 2, "cannot run `./absent`");
}

#[test]
fn no_process_outlives_the_run() {
    let desk = Desk::with(&[]);
    let report =
        stress(&desk, "puyo --cases 1", "sleep 60 & echo $! > child; \"$TILEFALL\" run puyo");
    assert_eq!((&report["verdict"], &report["left_processes"]), (&"AC".into(), &true.into()));
    assert!(!is_running(&desk.read("child")));

    let desk = Desk::with(&[("program.sh", "sleep 60 & echo $! > child; wait"), ("child", "")]);
    let mut running =
        desk.command("stress puyo --cases 1 --time-limit 60 -- sh program.sh").spawn().unwrap();
    while desk.read("child").is_empty() && running.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", "kill -INT $0", &running.id().to_string()]).status().unwrap();
    assert_eq!(running.wait().unwrap().code(), Some(130));
    assert!(!is_running(&desk.read("child")));
}
