//! `run`, `check`, `validate`, `gen` and `show`.

use crate::Desk;

const LINK: &str = "1 3\n1 1 2\n2\n1 1 1 2\n1 2 1 3\n0 0\n";

#[test]
fn generated_inputs_are_valid_and_both_engines_pass_the_checker() {
    let desk = Desk::with(&[]);
    for game in ["popstar", "samegame", "puyo", "link"] {
        desk.write("in", &desk.out(&format!("gen {game} --seed 3")));
        assert_eq!(desk.out(&format!("validate {game} in")), "valid\n");
        for engine in ["fast", "reference"] {
            desk.write("out", &desk.out(&format!("run {game} in --engine {engine}")));
            desk.says(&format!("check {game} in out"), 0, "ok");
        }
    }
}

#[test]
fn check_exits_as_testlib_does() {
    let desk = Desk::with(&[
        ("in", LINK),
        ("right", "YES  NO"),
        ("wrong", "YES\nYES\n"),
        ("junk", "maybe\n"),
    ]);
    desk.says("check link in right right", 0, "ok");
    desk.says("check link in wrong", 1, "line 2");
    desk.says("check link in junk", 2, "wrong output format");
    desk.says("check link junk right", 3, "junk: line 1");
    desk.says("check link in right wrong", 3, "itself wrong");
    desk.says("check link in", 3, "OUTPUT");
}

#[test]
fn check_speaks_the_icpc_protocol() {
    let desk = Desk::with(&[("in", LINK), ("answer", "YES\nNO\n"), ("stdin", "YES\nNO\n")]);
    assert_eq!(desk.run("check link --protocol icpc in answer .").code, 42);
    desk.write("stdin", "NO\nNO\n");
    assert_eq!(desk.run("check link --protocol icpc in answer .").code, 43);
    assert!(desk.read("judgemessage.txt").contains("wrong answer"));
}

#[test]
fn run_forgives_what_validate_does_not() {
    let desk = Desk::with(&[("stdin", &LINK.replace('\n', " \r\n"))]);
    assert_eq!(desk.out("run link"), "YES\nNO\n");
    desk.says("validate link", 1, "line 1");
    desk.says("run link missing", 2, "missing");
}

#[test]
fn no_file_of_the_users_is_overwritten() {
    let desk = Desk::with(&[("in", LINK)]);
    desk.out("gen puyo --suite tests");
    desk.says("gen puyo --suite tests", 2, "nothing was written");
    desk.says("show link in --html in", 2, "left alone");
    assert_eq!(desk.read("in"), LINK);
    for _ in 0..2 {
        desk.says("show link in --html page.html", 0, "wrote page.html");
    }
}

#[test]
#[cfg(unix)]
fn a_files_name_stays_text() {
    let desk = Desk::with(&[("<img src=x>", LINK)]);
    desk.out("show link '<img src=x>' --html page.html");
    assert!(!desk.read("page.html").contains("<img"));
    desk.says("run link '\x1b[2J'", 2, "\\u{1b}[2J");
}
