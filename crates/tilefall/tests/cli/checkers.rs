//! `check` and `validate`, as testlib's callers and ICPC judges use them.

use crate::{Folder, folder_with};

const LINK: &str = "1 3\n1 1 2\n2\n1 1 1 2\n1 2 1 3\n0 0\n";

fn folder() -> Folder {
    folder_with(&[
        ("1.in", LINK),
        ("1.ans", "YES\nNO\n"),
        ("wrong", "YES\nYES\n"),
        ("junk", "<\"é&>\n"),
    ])
}

#[test]
fn check_writes_testlib_s_report() {
    let folder = folder();
    for (files, code, start, outcome) in [
        ("1.in 1.ans", 0, "ok\n", "accepted"),
        ("1.in wrong", 1, "wrong answer: line 2", "wrong-answer"),
        ("1.in absent", 2, "wrong output format: there is no output file", "presentation-error"),
        ("junk absent", 3, "FAIL: junk: line 1", "fail"),
    ] {
        let words = format!("check link --testset tests {files} 1.ans report.out");
        assert_eq!(folder.run(&words).code, code, "{words}");
        assert!(folder.read("report.out").starts_with(start), "{words}");
        assert_eq!(folder.run(&format!("{words} -appes --group ''")).code, code, "{words}");
        assert!(folder.read("report.out").contains(&format!("<result outcome = \"{outcome}\">")));
    }
    folder.run("check link 1.in junk 1.ans report -APPES");
    assert_eq!(
        folder.read("report"),
        "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"presentation-error\">\
        line 1: expected `YES` for query 1, found `&lt;&quot;&#233;&amp;&gt;`</result>\n"
    );
    folder.says("check link 1.in 1.ans absent", 3, "absent");
    for extra in ["--bogus", "-appes", "report more", "report -appes more"] {
        folder.says(&format!("check link 1.in 1.ans 1.ans {extra}"), 3, "unexpected argument");
    }
}

#[test]
fn a_report_replaces_only_a_report() {
    let folder = folder();
    folder.write("2.in", LINK);
    folder.says("check link 1.in 1.ans 1.ans 2.in", 3, "left alone");
    folder.says("check link 1.in wrong 1.ans ./wrong", 3, "left alone");
    for text in ["int main() {}\n", "okay\n", "ok\nok\n", "<?xml version=\"1.0\"?><a/>\n"] {
        folder.write("mine.txt", text);
        folder.says("check link 1.in 1.ans 1.ans mine.txt", 3, "left alone");
        assert_eq!(folder.read("mine.txt"), text);
    }
    assert_eq!([folder.read("2.in"), folder.read("wrong")], [LINK, "YES\nYES\n"]);
}

#[test]
fn check_takes_an_icpc_validator_s_flags() {
    let folder = folder();
    let check =
        |flags| folder.run(&format!("check link --protocol icpc 1.in 1.ans ./ {flags}")).code;
    folder.write("stdin", "YES NO\n");
    assert_eq!(check("case_sensitive float_tolerance 1e-6 --own -x"), 42);
    assert!(folder.read("judgemessage.txt").contains("no effect: float_tolerance 1e-6 --own -x"));
    assert_eq!(check("space_change_sensitive"), 43);
    folder.write("stdin", "YES\nNO\n");
    assert_eq!(check("space_change_sensitive"), 42);
}

#[test]
fn validate_takes_many_files_and_both_protocols() {
    let folder = folder();
    folder.write("stdin", LINK);
    let both =
        folder.out("validate link --testset tests --group 1 --testOverviewLogFileName log 1.in -");
    assert_eq!((&*both, &*folder.read("log")), ("1.in: valid\nstandard input: valid\n", ""));
    folder.says("validate link junk 1.in wrong", 1, "2 of 3 files are invalid");
    folder.says("validate link absent junk", 2, "1 could not be read and 1 are invalid");
    for (file, code) in [("", 42), ("junk", 43), ("absent", 2)] {
        assert_eq!(folder.run(&format!("validate link --protocol icpc {file}")).code, code);
    }
}
