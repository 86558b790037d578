//! What `show`, `check` and the pages cost on large inputs, and the numbers that `check` refuses.

use serde_json::Value;

use crate::{Folder, folder_with};

/// Reads the scenes out of a page.
fn scenes_of(page: &str) -> Vec<Value> {
    let (_, data) = page.split_once("type=\"application/json\">").unwrap();
    let (data, _) = data.split_once("</script>").unwrap();
    let mut story: Value = serde_json::from_str(data).unwrap();
    serde_json::from_value(story["scenes"].take()).unwrap()
}

/// Runs a command that must succeed in this many megabytes of address space, and returns its output.
#[cfg(target_os = "linux")]
#[track_caller]
fn out_within(folder: &Folder, megabytes: usize, words: &str) -> String {
    let script = format!("ulimit -v {}; \"$TILEFALL\" {words}", megabytes << 10);
    let ran = tilefall_testkit::Ran::of(folder.shell(&script));
    assert_eq!(ran.code, 0, "{words}: {}", ran.err);
    ran.out
}

/// Rows of two colours, in which the groups are the pairs of tiles that lie side by side.
fn dominoes(side: usize) -> String {
    let rows = ["1 1 2 2 ", "2 2 1 1 "].map(|cells| cells.repeat(side / 4) + "\n");
    rows.concat().repeat(side / 2)
}

#[test]
fn an_output_has_its_numbers_in_plain_digits_only() {
    let folder = folder_with(&[
        ("puyo", "1 2 2\n1 2\n"),
        ("popstar", "2 1\n1 2\n1 2\n1 1\n"),
        ("boj11559", &format!("{}RRRR..\n", "......\n".repeat(11))),
    ]);
    // `N` stands for the number that is spelt in other ways.
    let outputs = [
        ("puyo", "N\n0 1 1 2\n", "1"),
        ("puyo", "1\nN 1 1 2\n", "0"),
        ("puyo", "1\n0 N 1 2\n", "1"),
        ("puyo", "1\n0 1 1 N\n", "2"),
        ("popstar", "N\n", "2"),
        ("boj11559", "N\n", "1"),
    ];
    for (game, output, number) in outputs {
        let check = format!("check {game} {game} out");
        folder.write("out", &output.replace('N', number));
        folder.says(&check, 0, "ok");
        for form in ["0N", "00000000N", "+N", "-N", "N.0", "Ne0", "\"N\"", "N,", "N;", "N\u{feff}"]
        {
            folder.write("out", &output.replace('N', form).replace('N', number));
            let ran = folder.run(&check);
            assert!(matches!(ran.code, 1 | 2), "{form} in {output:?}: {ran:?}");
        }
    }
    for word in ["01", "+1", "-0", "１"] {
        folder.write("out", &format!("1\n0 {word} 1 2\n"));
        let message = format!("with no `+` or leading zero, found `{word}`");
        folder.says("check puyo puyo out", 2, &message);
    }
    folder.write("out", "1\n0 -1 1 2\n");
    folder.says("check puyo puyo out", 1, "the column of drop 1");
}

/// A plan that stacks this many pairs in the first column, and then pops them from the foot.
fn tower_popped_from_the_foot(pairs: usize) -> String {
    let pairs_of = |column| format!("1 {column} 1 1\n1 {column} 2 2\n").repeat(pairs / 2);
    format!("{}\n{}{}", 2 * pairs, pairs_of(1), pairs_of(2))
}

#[test]
fn a_plan_whose_tiles_fall_too_often_is_refused() {
    let folder = folder_with(&[("in", &format!("1 21 2\n{}\n", "0 ".repeat(21)))]);
    // The tiles of n pairs fall n(n - 1) times in all.
    folder.write("plan", &tower_popped_from_the_foot(3000));
    folder.says("check puyo in plan", 0, "ok");
    folder.write("plan", &tower_popped_from_the_foot(4000));
    folder.says("check puyo in plan", 3, "tiles have fallen more than 10800000 times");
    folder.says("show puyo in --plan plan --from 8000", 2, "fallen too often");
    folder.says("show puyo in --plan plan --limit 1", 0, "the plan is not judged");
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_page_takes_memory_by_its_size() {
    let input = format!("100 4000\n{}{}", dominoes(100), "100 100\n".repeat(4000));
    let folder = folder_with(&[("in", &input)]);
    out_within(&folder, 150, "show popstar in --limit 4000 --html page.html");
    let scenes = scenes_of(&folder.read("page.html"));
    assert_eq!(scenes.len(), 4000);
    assert!(scenes[3999]["caption"].as_str().unwrap().starts_with("Step 4000: "));
}

#[test]
#[cfg(target_os = "linux")]
fn a_few_moves_on_a_large_board_take_few_copies_of_it() {
    let board = dominoes(2048);
    let crosses = format!("{}\n", "X".repeat(2048)).repeat(2048);
    let inputs = [
        ("popstar", format!("2048 1\n{board}1 1\n"), "1. click row 1, column 1: 2 "),
        ("link", format!("2048 2048\n{board}1\n1 1 1 2\n0 0\n"), "YES with 0 turn(s)"),
        ("uva710", format!("2048 2048\n{crosses}1 1 3 1\n0 0 0 0\n0 0\n"), ": 3 segments"),
    ];
    for (game, input, caption) in inputs {
        let folder = folder_with(&[("in", &input)]);
        let out = out_within(&folder, 120, &format!("show {game} in"));
        assert!(out.contains(caption), "{out}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_page_of_a_large_game_takes_few_copies_of_its_board() {
    let folder = folder_with(&[("board", &dominoes(2048))]);
    out_within(&folder, 250, "replay samegame board 0,0 9,9 --html page.html");
    assert_eq!(scenes_of(&folder.read("page.html")).len(), 2);
}

#[test]
fn the_page_of_a_large_game_ends_on_its_final_score() {
    let board = format!("{}\n", "R".repeat(70)).repeat(70);
    let folder = folder_with(&[("board", &board)]);
    let result = folder.json("replay samegame board 0,0 --json --html page.html");
    let scenes = scenes_of(&folder.read("page.html"));
    assert_eq!(result["score"], 4898 * 4898 + 1000);
    assert_eq!(scenes[0]["score"], result["score"]);
    assert!(scenes[0]["caption"].as_str().unwrap().ends_with("with 0 tiles left."));
}

#[test]
fn show_takes_a_plan_only_where_several_outputs_are_right() {
    for game in ["popstar", "samegame", "link", "boj11559", "mooyo", "uva710"] {
        folder_with(&[]).says(&format!("show {game} --plan plan"), 2, "takes no --plan");
    }
}
