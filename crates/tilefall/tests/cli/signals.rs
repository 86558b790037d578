//! A signal ends a command cleanly and as no success, unless it is ignored.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::folder_with;
use crate::stress::is_running;

#[test]
fn each_signal_ends_a_stress_test_with_nothing_left() {
    for (signal, code) in [("HUP", 129), ("QUIT", 131), ("TERM", 143)] {
        let script = format!("sleep 600 & echo $! > \"$1/child\"; kill -{signal} $PPID; wait");
        let folder = folder_with(&[("program.sh", &script)]);
        let temporary = folder.path("tmp");
        fs::create_dir(&temporary).unwrap();
        let mut stress = folder.command("stress puyo --threads 1 --files a -- sh program.sh .");
        let output = stress.env("TMPDIR", &temporary).output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{output:?}");
        assert!(!is_running(&folder.read("child")), "{signal}");
        assert_eq!(fs::read_dir(&temporary).unwrap().count(), 0, "{signal}");
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let folder = folder_with(&[("program.sh", "kill -HUP $PPID; \"$TILEFALL\" run puyo")]);
    let script = "trap '' HUP; exec \"$TILEFALL\" stress puyo --cases 5 -- sh program.sh";
    let output = folder.shell(script).output().unwrap();
    assert!(output.status.success() && output.stdout.starts_with(b"AC"), "{output:?}");
}

#[test]
fn a_stopped_search_succeeds_only_after_ctrl_c_on_its_last_board() {
    let folder = folder_with(&[]);
    let board = folder.out("deal samegame");
    folder.write("one", &board);
    folder.write("two", &format!("{board}\n{board}"));
    for (file, signal, code) in [("one", "INT", 0), ("two", "INT", 130), ("one", "TERM", 143)] {
        let mut solve = folder.command(&format!("solve samegame {file} --time 600 --threads 1"));
        let mut running = solve.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // It says what it has read just before it searches.
        BufReader::new(running.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        let kill = format!("kill -{signal} {}", running.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        let output = running.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{file} {signal}");
        assert!(String::from_utf8(output.stdout).unwrap().contains("moves: "));
    }
}
