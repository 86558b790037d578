//! `stress` on solutions to boj11559, mooyo and uva710, with the mistakes that people make.

use serde_json::Value;

use crate::{Folder, folder_with};

fn folder() -> Folder {
    folder_with(&[
        ("chain.awk", include_str!("solutions/chain.awk")),
        ("segments.awk", include_str!("solutions/segments.awk")),
    ])
}

fn stress(folder: &Folder, words: &str) -> Value {
    folder.run(&format!("stress --json {words}")).json()
}

/// The program must pass as it is. With each bug it must fail, on an input with few tiles.
fn assert_caught(problem: &str, program: &str, bugs: &[(&str, usize)]) {
    let folder = folder();
    let report = stress(&folder, &format!("{problem} --cases 54 -- awk -f {program}"));
    assert_eq!(report["verdict"], "AC", "{report}");
    for (bug, most_tiles) in bugs {
        let report = stress(&folder, &format!("{problem} -- awk -v bug={bug} -f {program}"));
        assert_eq!(report["verdict"], "WA", "{bug}: {report}");
        let input = report["failure"]["input"].as_str().unwrap();
        let rows = input.lines().filter(|line| problem == "uva710" || !line.contains(' '));
        let is_tile = |cell: &char| cell.is_alphabetic() || problem == "mooyo" && *cell != '0';
        let tiles = rows.flat_map(str::chars).filter(is_tile).count();
        println!("{problem} {bug}: input {}, shrunk to {tiles} tiles", report["failure"]["case"]);
        assert!(tiles <= *most_tiles, "{bug}:\n{input}");
    }
}

#[test]
fn wrong_solutions_to_boj11559_are_caught_and_shrunk() {
    let bugs = [
        ("counts_groups", 10),
        ("falls_after_each_group", 16),
        ("pops_only_four", 16),
        ("falls_one_cell", 16),
    ];
    assert_caught("boj11559", "chain.awk", &bugs);
}

#[test]
fn wrong_solutions_to_mooyo_are_caught_and_shrunk() {
    let bugs = [
        ("needs_one_more", 4),
        ("lone_tiles_stay", 1),
        ("stops_after_one_step", 8),
        ("falls_after_each_group", 12),
    ];
    assert_caught("mooyo", "chain.awk", &bugs);
}

#[test]
fn wrong_solutions_to_uva710_are_caught_and_shrunk() {
    let bugs = [
        ("stays_on_the_board", 4),
        ("at_most_two_turns", 8),
        ("stops_at_a_visited_cell", 12),
        ("skips_leading_spaces", 4),
        ("pairs_count_on", 4),
    ];
    assert_caught("uva710", "segments.awk", &bugs);
}

#[test]
fn a_program_that_uses_named_files_runs_in_a_folder_of_its_own() {
    let folder = folder();
    let message = |words: &str| stress(&folder, words)["failure"]["message"].to_string();
    let program = "awk -v file=mooyomooyo -f chain.awk";
    assert!(message(&format!("mooyo -- {program}")).contains("`--files mooyomooyo`"));
    assert!(message("mooyo --files other -- true").contains("nothing to other.out"));

    folder.write("mooyomooyo.in", "mine");
    folder.write("mooyomooyo.out", "mine");
    let report = stress(&folder, &format!("mooyo --files mooyomooyo.in --cases 20 -- {program}"));
    assert_eq!(report["verdict"], "AC", "{report}");
    let report =
        stress(&folder, &format!("mooyo --files mooyomooyo -- {program} -v bug=needs_one_more"));
    assert_eq!(report["verdict"], "WA");
    assert!(report["failure"]["reproduce"].as_str().unwrap().contains("--files mooyomooyo"));
    assert_eq!(["in", "out"].map(|end| folder.read(&format!("mooyomooyo.{end}"))), ["mine"; 2]);

    let flood = "sh -c 'head -c 17000000 /dev/zero > a.out; sleep 600'";
    let report = stress(&folder, &format!("mooyo --files a --cases 1 --time-limit 600 -- {flood}"));
    assert_eq!(report["verdict"], "OLE");
}
