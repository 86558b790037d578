//! The saved files open, and give the saved results.

use std::fs;

use serde_json::Value;
use tilefall_core::Cell;
use tilefall_core::link::Query;
use tilefall_engine::shisen::{Board, Deal, Rules};
use tilefall_testkit::{Folder, Same, assert_kept};

use crate::saved_by;

/// Checks `NAME.in` and `NAME.out`.
fn assert_answered(saved: &Folder, problem: &str, name: &str) {
    saved.out(&format!("validate {problem} {name}.in"));
    let answer = saved.out(&format!("run {problem} {name}.in"));
    saved.write("today.out", &answer);
    saved.out(&format!("check {problem} {name}.in today.out {name}.out"));
    // Any plan that builds a Puyo target is right, so the planner may find another.
    if problem != "puyo" {
        assert_eq!(answer, saved.read(&format!("{name}.out")), "{name}");
    }
}

#[test]
fn the_test_sets_have_their_saved_answers() {
    let saved = saved_by("v1");
    for problem in ["popstar", "samegame", "puyo", "link"] {
        let files = fs::read_dir(saved.path(&format!("suite/{problem}"))).unwrap();
        let files = files.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let names: Vec<_> = files
            .filter_map(|file| Some(format!("suite/{problem}/{}", file.strip_suffix(".in")?)))
            .collect();
        assert!(!names.is_empty(), "{problem} has no saved tests");
        names.iter().for_each(|name| assert_answered(&saved, problem, name));
    }
}

#[test]
fn the_stress_case_still_shows_the_fault() {
    let saved = saved_by("v1");
    assert_answered(&saved, "popstar", "stress/popstar-1");
    let wrong = saved.out("run popstar --engine literal < stress/popstar-1.in");
    assert_eq!(saved.read_json("stress-failed.json")["failure"]["actual"], wrong);
}

#[test]
fn the_samegame_move_lists_replay_to_their_score() {
    let saved = saved_by("v1");
    for moves in ["solve-samegame.txt", "solve-samegame.json", "3,1 1,1 0,0 0,0"] {
        let today = saved.report(&format!("replay samegame --json board.txt {moves}"), 0);
        assert_kept(&saved.read_json("replay.json"), &today, Same::Values);
    }
}

#[test]
fn solve_samegame_keeps_its_keys_and_its_proven_score() {
    let saved = saved_by("v1");
    let release = saved.read_json("solve-samegame.json");
    let today = saved.report("solve samegame board.txt --nodes 100000 --json", 0);
    assert_kept(&release, &today, Same::Types);
    for key in ["rules", "score", "greedy_score", "remaining", "proven"] {
        assert_eq!(today[key], release[key], "{key}");
    }
    saved.write("today.json", &today.to_string());
    let replayed = saved.report("replay samegame --json board.txt today.json", 0);
    assert_eq!(replayed["score"], release["score"]);
}

#[test]
fn the_shisen_move_lists_replay_with_and_without_their_options() {
    let saved = saved_by("v1");
    for moves in ["solve-link.txt", "solve-link.json", "solve-link.txt --margin --gravity"] {
        let today = saved.report(&format!("replay link --json deal.txt {moves}"), 0);
        assert_eq!(today["remaining"], 0, "{moves}");
    }
}

/// Replays the moves in the engine, with the numbers read as the docs give them.
fn assert_clears_the_deal(saved: &Folder, moves: &[[usize; 4]]) {
    let rules = Rules::default().with_margin(true).with_gravity(true);
    let deal = Deal::new(saved.read("deal.txt").parse().unwrap(), rules).unwrap();
    let cell = |row, column| Cell::new(column - 1, deal.grid().height() - row);
    let mut board = Board::new(&deal);
    for &[row1, column1, row2, column2] in moves {
        let pair = Query { from: cell(row1, column1), to: cell(row2, column2) };
        assert!(board.remove(pair), "{pair:?} in {moves:?}");
    }
    assert_eq!(board.remaining(), 0);
}

fn moves_in_json(object: &Value) -> Vec<[usize; 4]> {
    serde_json::from_value(object["moves"].clone()).unwrap()
}

fn moves_in_text(text: &str) -> Vec<[usize; 4]> {
    let numbers = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect();
    text.lines().skip(1).map(numbers).map(|line: Vec<_>| line.try_into().unwrap()).collect()
}

#[test]
fn the_deal_is_cleared_by_the_saved_moves_and_by_todays() {
    let saved = saved_by("v1");
    let solve = "solve link deal.txt --margin --gravity --nodes 100000";
    let release = saved.read_json("solve-link.json");
    let today = saved.report(&format!("{solve} --json"), 0);
    assert_kept(&release, &today, Same::Types);
    assert_eq!(today["status"], release["status"]);
    for object in [release, today] {
        assert_clears_the_deal(&saved, &moves_in_json(&object));
    }
    for text in [saved.read("solve-link.txt"), saved.out(solve)] {
        assert_clears_the_deal(&saved, &moves_in_text(&text));
    }
}

#[test]
fn the_tsu_field_plays_its_saved_chain() {
    let saved = saved_by("v1");
    let today = saved.report("chain field.txt --json", 0);
    assert_kept(&saved.read_json("chain.json"), &today, Same::Values);
}

#[test]
fn the_page_is_recognised_as_one_that_may_be_replaced() {
    let saved = saved_by("v1");
    assert!(!saved.read("page.html").contains("popstar-1.in"));
    saved.out("show popstar stress/popstar-1.in --html page.html");
    assert!(saved.read("page.html").contains("popstar-1.in"));
    saved.exits("show popstar stress/popstar-1.in --html board.txt", 2);
}
