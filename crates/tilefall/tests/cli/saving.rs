//! Nothing that a command should save is lost, and no file is left half written.

use std::fs;

use crate::folder_with;
use crate::stress::stress;

#[test]
fn a_failure_is_saved_though_its_folder_cannot_be_made() {
    let folder = folder_with(&[("test", "a program")]);
    let report = stress(&folder, "link", "exit 3");
    assert_eq!(report["failure"]["input_file"], "tilefall-failures/link-1.in");
    assert_eq!(report["failure"]["input"], folder.read("tilefall-failures/link-1.in"));
    folder.says("verify tsu -- false", 1, "saved as tilefall-failures/tsu-1.jsonl");
    assert_eq!(folder.read("test"), "a program");
}

#[test]
fn a_printed_input_is_the_saved_one_to_the_byte() {
    // This fails only where a row ends in a space.
    let script = "cat > in.$$; ! grep -q ' $' in.$$ && \"$TILEFALL\" run uva710 in.$$";
    let folder = folder_with(&[("program.sh", script)]);
    let report = folder.run("stress uva710 -- sh program.sh").out;
    let input = folder.read("test/uva710-1.in");
    assert!(input.contains(" \n") && report.contains(&format!("input\n{input}\n")), "{report}");
}

#[test]
fn a_failed_write_leaves_nothing_behind() {
    let folder = folder_with(&[("link.in", "1 2\n1 1\n1\n1 1 1 2\n0 0\n")]);
    folder.out("show link link.in --html page.html");
    let page = folder.read("page.html");
    for words in
        ["gen puyo --suite a/b", "gen puyo --package c", "show link link.in --html page.html"]
    {
        let script = format!("ulimit -f 1; exec \"$TILEFALL\" {words}");
        assert_eq!(folder.shell(&script).output().unwrap().status.code(), Some(2), "{words}");
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2, "{words}");
    }
    assert_eq!(folder.read("page.html"), page);
    folder.out("gen puyo --suite a/b");
}
