//! `stress`, on shell scripts that go wrong in each way.

use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

use crate::{Folder, folder_with};

pub fn stress(folder: &Folder, options: &str, script: &str) -> Value {
    folder.write("program.sh", script);
    let ran = folder.run(&format!("stress {options} --json -- sh program.sh"));
    let report = ran.json();
    assert_eq!(ran.code, i32::from(report["verdict"] != "AC"));
    report
}

pub fn is_running(id: &str) -> bool {
    Command::new("sh").args(["-c", "kill -0 $0 2>&-", id.trim()]).status().unwrap().success()
}

/// Presses Ctrl-C once the script has written to the file `waiting`, and returns the report.
fn interrupt(folder: &Folder, options: &str, script: &str) -> Value {
    folder.write("program.sh", script);
    folder.write("waiting", "");
    let words = format!("stress {options} --time-limit 600 --json -- sh program.sh");
    let mut running = folder.command(&words).stdout(Stdio::piped()).spawn().unwrap();
    while folder.read("waiting").is_empty() && running.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", "kill -INT $0", &running.id().to_string()]).status().unwrap();
    let output = running.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &report["interrupted"]), (Some(130), &true.into()));
    report
}

/// Makes a script that is right twice, then runs `third`, and from then on runs `later`.
fn going_wrong(third: &str, later: &str) -> String {
    let count = "echo >> runs; case $(($(wc -l < runs))) in";
    format!("{count} 1|2) \"$TILEFALL\" run link;; 3) {third};; *) {later};; esac")
}

const HANG: &str = "echo > waiting; sleep 600";

#[test]
fn an_interrupted_run_is_no_pass_and_counts_only_finished_inputs() {
    let report = interrupt(&folder_with(&[]), "link --threads 1", &going_wrong(HANG, HANG));
    assert_eq!((&report["verdict"], &report["passed"]), (&Value::Null, &2.into()));
}

#[test]
fn a_failure_is_saved_though_its_shrinking_is_interrupted() {
    let folder = folder_with(&[]);
    let report = interrupt(&folder, "link --threads 1", &going_wrong("exit 3", HANG));
    assert_eq!((&report["verdict"], &report["passed"]), (&"RE".into(), &2.into()));
    assert_eq!(report["failure"]["input"], folder.read("test/link-1.in"));
}

#[test]
fn a_page_plays_the_failure_beside_both_outputs() {
    let folder = folder_with(&[]);
    stress(&folder, "link --html page.html", "\"$TILEFALL\" run link | sed 's/YES/<b>/'");
    let page = folder.read("page.html");
    assert!(
        page.contains(r#""outputs":["YES\n","\u003cb>\n"]"#)
            && page.contains("so the answer is YES.")
    );
}

#[test]
fn a_failure_is_saved_though_an_earlier_input_is_still_running() {
    // The first input is the only one with one row. The second fails, and is then reaped.
    let script = "read rows rest; if [ $rows != 1 ]; then echo $$ > failed; exit 3; fi
        until [ -s failed ] && ! kill -0 $(cat failed) 2>&-; do sleep 0.01; done; sleep 0.3\n";
    let folder = folder_with(&[]);
    let report = interrupt(&folder, "link --threads 2", &format!("{script}{HANG}"));
    assert_eq!((&report["verdict"], &report["passed"]), (&"RE".into(), &0.into()));
    assert_eq!(report["failure"]["input"], folder.read("test/link-1.in"));
}

#[test]
fn an_unusable_temporary_folder_is_named_and_loses_no_failure() {
    let folder = folder_with(&[("program.sh", &going_wrong("rmdir tmp; exit 3", "exit 3"))]);
    let run = || {
        let mut command = folder.command("stress link --threads 1 -- sh program.sh");
        let output = command.env("TMPDIR", "tmp").output().unwrap();
        let err = String::from_utf8(output.stderr).unwrap();
        assert!(err.contains("temporary folder tmp") && !err.contains("cannot run"), "{err}");
        output.status.code()
    };
    assert_eq!(run(), Some(2));
    std::fs::create_dir(folder.path("tmp")).unwrap();
    assert_eq!(run(), Some(1));
    assert_eq!(folder.out("run link test/link-1.in"), folder.read("test/link-1.out"));
}

#[test]
fn a_script_that_cannot_start_is_told_why() {
    let folder = folder_with(&[("script", "#!/bin/sh\r\n")]);
    folder.says("stress link -- ./script", 2, "make it executable");
    Command::new("chmod").arg("+x").arg(folder.path("script")).status().unwrap();
    folder.says("stress link -- ./script", 2, "check its #! line");
}

#[test]
#[cfg(target_os = "linux")]
fn memory_is_added_up_over_processes_with_shared_pages_once() {
    // This makes a string of 8 MB. Each subshell is a fork, and `:` keeps it from becoming `sleep`.
    let fill = "text=x; while [ ${#text} -lt 8000000 ]; do text=$text$text; done";
    let forks = |child: &str| format!("for n in $(seq 16); do ({child}; :) & done; wait");
    let options = "puyo --cases 1 --memory-limit 80";
    let shared = format!("{fill}; {}; \"$TILEFALL\" run puyo", forks("sleep 0.3"));
    assert_eq!(stress(&folder_with(&[]), options, &shared)["verdict"], "AC");
    // Only the first run fills its memory, so that shrinking is quick.
    let own = format!("mkdir once || exit; {}", forks(&format!("{fill}; sleep 600")));
    let report = stress(&folder_with(&[]), &format!("{options} --time-limit 60"), &own);
    assert_eq!(report["verdict"], "MLE");
}

#[test]
fn a_jvm_is_told_the_memory_limit() {
    let script = "echo $JAVA_TOOL_OPTIONS java.lang.OutOfMemoryError: Java heap space >&2; exit 1";
    let report = stress(&folder_with(&[]), "puyo --small --memory-limit 400", script);
    assert_eq!(report["verdict"], "MLE");
    assert!(report["failure"]["stderr"].as_str().unwrap().starts_with("-Xmx300m"), "{report}");
}

#[test]
fn a_right_program_passes() {
    for game in ["popstar", "samegame", "puyo", "link"] {
        let report = stress(
            &folder_with(&[]),
            &format!("{game} --cases 20 --small"),
            &format!("\"$TILEFALL\" run {game}"),
        );
        assert_eq!(report["passed"], 20);
    }
}

#[test]
fn a_wrong_answer_is_shrunk_and_saved_beside_what_is_there() {
    let folder = folder_with(&[("popstar-1.in", "mine")]);
    let report = stress(&folder, "popstar --save .", "\"$TILEFALL\" run popstar --engine literal");
    assert_eq!(report["verdict"], "WA");
    assert!(folder.read("popstar-2.in").starts_with("2 2\n"), "{report}");
    assert_eq!(folder.out("run popstar popstar-2.in"), folder.read("popstar-2.out"));
    assert_eq!(folder.read("popstar-1.in"), "mine");
}

#[test]
fn the_report_draws_the_earlier_move_that_explains_a_failure() {
    // The original goes wrong on a click only after an earlier one has closed a column.
    let folder = folder_with(&[("program.sh", "\"$TILEFALL\" run popstar --engine literal")]);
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
        ("--time-limit 0.1", "sleep 60", "TLE", "slept"),
        ("--time-limit 0.1", "while :; do :; done", "TLE", "processor time"),
        ("", "yes", "OLE", ""),
        ("--memory-limit 20", "text=x; while :; do text=$text$text; done", "MLE", ""),
        ("", "true", "WA", ""),
    ] {
        let report = stress(&folder_with(&[]), &format!("puyo --small {options}"), script);
        assert_eq!(report["verdict"], verdict, "{script}: {report}");
        assert!(report["failure"]["message"].as_str().unwrap().contains(message), "{report}");
    }
    folder_with(&[]).says("stress link -- ./absent", 2, "cannot run `./absent`");
}

#[test]
fn no_process_outlives_the_run() {
    let folder = folder_with(&[]);
    let report =
        stress(&folder, "puyo --cases 1", "sleep 60 & echo $! > child; \"$TILEFALL\" run puyo");
    assert_eq!((&report["verdict"], &report["left_processes"]), (&"AC".into(), &true.into()));
    assert!(!is_running(&folder.read("child")));

    let folder = folder_with(&[("program.sh", "sleep 60 & echo $! > child; wait"), ("child", "")]);
    let mut running =
        folder.command("stress puyo --cases 1 --time-limit 60 -- sh program.sh").spawn().unwrap();
    while folder.read("child").is_empty() && running.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", "kill -INT $0", &running.id().to_string()]).status().unwrap();
    assert_eq!(running.wait().unwrap().code(), Some(130));
    assert!(!is_running(&folder.read("child")));
}
