//! Every exit code in the docs, except those of `stress`.

use crate::saved_by;

const INPUT: &str = "stress/popstar-1.in";
const ANSWER: &str = "stress/popstar-1.out";

#[test]
fn check_exits_as_testlib_and_icpc_checkers_do() {
    let saved = saved_by("v1");
    saved.write("wrong.out", "2\n3\n");
    saved.write("malformed.out", "2\n");
    saved.write("bad.in", "x\n");
    for (arguments, code) in [
        (format!("{INPUT} {ANSWER}"), 0),
        (format!("{INPUT} wrong.out"), 1),
        (format!("{INPUT} malformed.out"), 2),
        (format!("bad.in {ANSWER}"), 3),
        (format!("{INPUT} {ANSWER} wrong.out"), 3),
        ("--absent".to_owned(), 3),
        (format!("--protocol icpc {INPUT} {ANSWER} . < {ANSWER}"), 42),
        (format!("--protocol icpc {INPUT} {ANSWER} . < wrong.out"), 43),
    ] {
        saved.exits(&format!("check popstar {arguments}"), code);
    }
    assert!(!saved.read("judgemessage.txt").is_empty());
}

#[test]
fn the_other_commands_keep_their_exit_codes() {
    let saved = saved_by("v1");
    saved.write("bad.txt", "1 x\n?\n");
    for (line, code) in [
        ("validate popstar stress/popstar-1.in", 0),
        ("validate popstar bad.txt", 1),
        ("validate popstar absent.txt", 2),
        ("gen popstar", 0),
        ("gen popstar --size 2x3", 2),
        ("run popstar stress/popstar-1.in", 0),
        ("run popstar bad.txt", 2),
        ("show popstar stress/popstar-1.in", 0),
        ("show popstar bad.txt", 2),
        ("solve samegame board.txt --nodes 1000", 0),
        ("solve samegame bad.txt", 2),
        ("solve link deal.txt --nodes 1000", 0),
        ("solve link bad.txt", 2),
        ("replay samegame board.txt 3,1", 0),
        ("replay samegame board.txt 9,9", 1),
        ("replay samegame bad.txt 3,1", 2),
        ("deal link --size 4x4", 0),
        ("deal link --size 1x1", 2),
        ("chain field.txt", 0),
        ("chain bad.txt", 2),
        ("completions bash", 0),
        ("absent", 2),
    ] {
        saved.exits(line, code);
    }
}
