//! `run`, `check`, `validate`, `gen` and `show`.

use crate::folder_with;

const LINK: &str = "1 3\n1 1 2\n2\n1 1 1 2\n1 2 1 3\n0 0\n";

#[test]
fn generated_inputs_are_valid_and_both_engines_pass_the_checker() {
    let folder = folder_with(&[]);
    for game in ["popstar", "samegame", "puyo", "link", "boj11559", "mooyo", "uva710"] {
        folder.write("in", &folder.out(&format!("gen {game} --seed 3")));
        assert_eq!(folder.out(&format!("validate {game} in")), "valid\n");
        for engine in ["fast", "reference"] {
            folder.write("out", &folder.out(&format!("run {game} in --engine {engine}")));
            folder.says(&format!("check {game} in out"), 0, "ok");
        }
    }
}

#[test]
fn the_judges_own_names_are_taken() {
    let folder = folder_with(&[]);
    for (alias, name) in [
        ("poj1027", "samegame"),
        ("uva758", "samegame"),
        ("hdu1175", "link"),
        ("boj15769", "puyo"),
        ("boj16768", "mooyo"),
        ("poj1101", "uva710"),
    ] {
        assert_eq!(folder.out(&format!("gen {alias}")), folder.out(&format!("gen {name}")));
    }
    folder.says("run poj1101 --engine literal", 2, "uva710 has no original program");
}

#[test]
fn a_pasted_output_is_left_out_with_a_note() {
    for game in ["boj11559", "mooyo", "uva710"] {
        let folder = folder_with(&[]);
        folder.write("in", &folder.out(&format!("gen {game}")));
        let input = folder.read("in");
        let answer = folder.out(&format!("run {game} in"));
        folder.write("pasted", &format!("예제 입력 1\n{input}예제 출력 1\n{answer}"));
        let ran = folder.run(&format!("run {game} pasted"));
        assert!(ran.out == answer && ran.err.contains("the rest is left out"), "{ran:?}");
    }
}

#[test]
fn check_exits_as_testlib_does() {
    let folder = folder_with(&[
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
        folder_with(&[("empty", ""), ("zeros", "0 0\n"), ("zero", "0\n"), ("idle", "1 0\n5\n")]);
    for words in ["link empty", "link zeros", "popstar empty", "samegame zero"] {
        folder.says(&format!("check {words} empty"), 3, "expected at least one case");
    }
    folder.says("check popstar idle empty", 0, "ok");
}

#[test]
fn check_speaks_the_icpc_protocol() {
    let folder = folder_with(&[("in", LINK), ("answer", "YES\nNO\n"), ("stdin", "YES\nNO\n")]);
    assert_eq!(folder.run("check link --protocol icpc in answer .").code, 42);
    folder.write("stdin", "NO\nNO\n");
    assert_eq!(folder.run("check link --protocol icpc in answer .").code, 43);
    assert!(folder.read("judgemessage.txt").contains("wrong answer"));
}

#[test]
fn run_forgives_what_validate_does_not() {
    let folder = folder_with(&[("stdin", &LINK.replace('\n', " \r\n"))]);
    assert_eq!(folder.out("run link"), "YES\nNO\n");
    folder.says("validate link", 1, "line 1");
    folder.says("run link missing", 2, "missing");
}

#[test]
fn no_file_of_the_users_is_overwritten() {
    let folder = folder_with(&[("in", LINK)]);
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
    let folder = folder_with(&[("<img src=x>", LINK)]);
    folder.out("show link '<img src=x>' --html page.html");
    assert!(!folder.read("page.html").contains("<img"));
    folder.says("run link '\x1b[2J'", 2, "\\u{1b}[2J");
}

#[test]
fn gen_goes_beyond_the_statement_only_when_told_to() {
    let folder = folder_with(&[]);
    for options in ["popstar --size 299", "puyo --size 5", "puyo --colours 7", "link --moves 50"] {
        folder.says(&format!("gen {options}"), 2, "without --wide");
        folder.out(&format!("gen {options} --wide"));
    }
    assert!(folder.out("gen popstar").starts_with("10 15\n"));
}

#[test]
fn show_says_what_it_read_and_joins_its_batches() {
    let board = format!("1 2\n7 7\n1000\n{}", "1 1 1 2\n".repeat(1000));
    let folder = folder_with(&[("in", &format!("{board}{board}0 0\n"))]);
    folder.says("show link in", 0, "read board 1 of 2: 2 wide, 1 high, 1 colour");
    let first = folder.out("show link in --from 1");
    let second = folder.out("show link in --from 1001");
    let both = folder.out("show link in --limit 5000");
    assert_eq!(both, format!("{first}\n== next board ==\n\n{second}"));
    folder.says("show link in --from 2001", 2, "past the last of the 2000 moves");
    folder.says("show puyo --plan -", 2, "only one file");
}

/// The rectangle around this plan's field would take more than 1 GB, and its tiles take 4 MB.
#[test]
#[cfg(target_os = "linux")]
fn a_very_tall_plan_is_judged_within_little_memory() {
    let target = format!("1 256 2\n{}\n", "0 ".repeat(256));
    let plan = format!("600000\n{}", "1 1 2 1\n".repeat(600_000));
    let folder = folder_with(&[("in", &target), ("plan", &plan)]);
    for (words, code, message) in [
        ("check puyo in plan", 1, "drop 1 (drop 2 over 1 on column 1) leaves a tile"),
        ("show puyo in --plan plan --limit 1", 0, "drew moves 1 to 1 of 600000"),
        ("show puyo in --plan plan --from 600000", 0, "drew moves 600000 to 600000"),
    ] {
        let script = format!("ulimit -v 500000; \"$TILEFALL\" {words}");
        let ran = tilefall_testkit::Ran::of(folder.shell(&script));
        assert!(ran.code == code && ran.err.contains(message), "{words}: {}", ran.err);
    }
}
