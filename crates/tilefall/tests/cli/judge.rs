//! `run`, `check`, `validate`, `gen` and `show`.

use crate::Folder;

const LINK: &str = "1 3\n1 1 2\n2\n1 1 1 2\n1 2 1 3\n0 0\n";

#[test]
fn generated_inputs_are_valid_and_both_engines_pass_the_checker() {
    let folder = Folder::with(&[]);
    for game in ["popstar", "samegame", "puyo", "link"] {
        folder.write("in", &folder.out(&format!("gen {game} --seed 3")));
        assert_eq!(folder.out(&format!("validate {game} in")), "valid\n");
        for engine in ["fast", "reference"] {
            folder.write("out", &folder.out(&format!("run {game} in --engine {engine}")));
            folder.says(&format!("check {game} in out"), 0, "ok");
        }
    }
}

#[test]
fn check_exits_as_testlib_does() {
    let folder = Folder::with(&[
        ("in", LINK),
        ("right", "YES  NO"),
        ("wrong", "YES\nYES\n"),
        ("junk", "maybe\n"),
    ]);
    folder.says("check link in right right", 0, "ok");
    folder.says("check link in wrong", 1, "line 2");
    folder.says("check link in junk", 2, "wrong output format");
    folder.says("check link junk right", 3, "junk: line 1");
    folder.says("check link in right wrong", 3, "itself wrong");
    folder.says("check link in", 3, "OUTPUT");
}

#[test]
fn check_refuses_an_input_with_no_case() {
    let folder =
        Folder::with(&[("empty", ""), ("zeros", "0 0\n"), ("zero", "0\n"), ("idle", "1 0\n5\n")]);
    for words in ["link empty", "link zeros", "popstar empty", "samegame zero"] {
        folder.says(&format!("check {words} empty"), 3, "expected at least one case");
    }
    folder.says("check popstar idle empty", 0, "ok");
}

#[test]
fn check_speaks_the_icpc_protocol() {
    let folder = Folder::with(&[("in", LINK), ("answer", "YES\nNO\n"), ("stdin", "YES\nNO\n")]);
    assert_eq!(folder.run("check link --protocol icpc in answer .").code, 42);
    folder.write("stdin", "NO\nNO\n");
    assert_eq!(folder.run("check link --protocol icpc in answer .").code, 43);
    assert!(folder.read("judgemessage.txt").contains("wrong answer"));
}

#[test]
fn run_forgives_what_validate_does_not() {
    let folder = Folder::with(&[("stdin", &LINK.replace('\n', " \r\n"))]);
    assert_eq!(folder.out("run link"), "YES\nNO\n");
    folder.says("validate link", 1, "line 1");
    folder.says("run link missing", 2, "missing");
}

#[test]
fn no_file_of_the_users_is_overwritten() {
    let folder = Folder::with(&[("in", LINK)]);
    folder.out("gen puyo --suite tests");
    folder.says("gen puyo --suite tests", 2, "nothing was written");
    folder.says("show link in --html in", 2, "left alone");
    assert_eq!(folder.read("in"), LINK);
    for _ in 0..2 {
        folder.says("show link in --html page.html", 0, "wrote page.html");
    }
}

#[test]
#[cfg(unix)]
fn a_files_name_stays_text() {
    let folder = Folder::with(&[("<img src=x>", LINK)]);
    folder.out("show link '<img src=x>' --html page.html");
    assert!(!folder.read("page.html").contains("<img"));
    folder.says("run link '\x1b[2J'", 2, "\\u{1b}[2J");
}
