//! The rules of counting, on puzzles whose answers can be worked out on paper, and the ways in which
//! a search ends.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;

use tilefall_core::nazo::parse_steps;
use tilefall_solve::Budget;
use tilefall_solve::nazo::{Ending, Puzzle, Solver, Verdict, replay};

fn puzzle(rows: &str, pairs: &str, goal: &str) -> Puzzle {
    Puzzle::new(rows.parse().unwrap(), parse_steps(pairs).unwrap(), goal.parse().unwrap()).unwrap()
}

fn answers(puzzle: &Puzzle) -> Vec<String> {
    let answers = Solver::new().solutions(1000).solve(puzzle).unwrap();
    assert_eq!(answers.solutions, tilefall_reference::nazo::solve(puzzle));
    assert_eq!((answers.count, answers.ending), (answers.solutions.len() as u64, Ending::Complete));
    answers.solutions.iter().map(ToString::to_string).collect()
}

/// Walls that never pop stand in columns 2 and 5, so a pair of one colour has three placements.
fn well() -> String {
    ".G..G.\n.B..B.\n".repeat(6) + ".G..G."
}

#[test]
fn a_line_stops_when_the_goal_holds() {
    assert_eq!(
        answers(&puzzle("RR....", "RR,GG", "clear all")),
        ["1N", "2N", "3N", "12", "23", "34"]
    );
}

#[test]
fn the_start_is_not_tested_and_waits_for_the_first_pair() {
    assert!(answers(&puzzle("......", "RR", "clear all")).is_empty());
    let apart = ["6N", "1S", "2S", "3S", "4S", "5S", "6S", "65"];
    assert_eq!(answers(&puzzle("RRRR..", "RG", "group of 4")), apart);
    assert_eq!(answers(&puzzle("RRRR..", "o1_0_0_0_0_0o,GG", "clear garbage")).len(), 11);
}

#[test]
fn a_puyo_that_vanishes_is_gone() {
    let field = "...O..\n".to_owned() + &"..OO..\n".repeat(11);
    assert_eq!(answers(&puzzle(&field, "RB", "clear blue")), ["4N"]);
}

#[test]
fn the_goal_is_tested_before_death() {
    let field = "..O...\n".repeat(11);
    assert!(answers(&puzzle(&field, "RR", "chain of 0")).contains(&"3N".to_owned()));
    let two_pairs = puzzle(&field, "RR,RR", "clear red");
    assert_eq!(replay(&two_pairs, &"3N 3N".parse().unwrap()).0, Verdict::Lost(1));
}

#[test]
fn a_total_keeps_what_has_popped_and_can_be_passed() {
    // Red pops with the first pair, and too few are left of it to count again.
    assert!(!answers(&puzzle("RRR.GG", "RR,GG", "2 colours in all")).is_empty());
    assert!(answers(&puzzle("RRRR..\n", "RR,RR", "3 red in all")).is_empty());
}

#[test]
fn merged_lines_are_counted_and_the_count_does_not_wrap() {
    let solve = |pairs: usize| {
        let goal = format!("at least {} red in all", 2 * pairs - 6);
        Solver::new().solve(&puzzle(&well(), &"RR".repeat(pairs), &goal)).unwrap()
    };
    let small = puzzle(&well(), &"RR".repeat(7), "at least 8 red in all");
    assert_eq!(solve(7).count, tilefall_reference::nazo::solve(&small).len() as u64);
    assert!(solve(30).is_complete() && solve(30).count > 1 << 32);
    let huge = solve(60);
    assert_eq!((huge.count, huge.ending, huge.solutions.len()), (u64::MAX, Ending::TooMany, 5));
}

#[test]
fn threads_and_memory_change_no_answer() {
    let puzzle = puzzle("RG....", "RG,GR,RR,GG,RG", "chain of 2");
    let one = Solver::new().solutions(40).solve(&puzzle).unwrap();
    assert!(one.count > 1000);
    for (threads, memory) in [(2, 1 << 30), (7, 0)] {
        let solver = Solver::new().threads(NonZeroUsize::new(threads).unwrap()).memory(memory);
        let many = solver.solutions(40).solve(&puzzle).unwrap();
        assert_eq!((many.count, &many.solutions), (one.count, &one.solutions));
        let two = solver.stop_at(NonZeroUsize::new(2)).solve(&puzzle).unwrap();
        assert_eq!((two.count, two.ending), (2, Ending::Enough));
        assert_eq!(two.solutions, one.solutions[..2]);
    }
}

#[test]
fn a_search_that_is_stopped_is_not_complete() {
    let puzzle = puzzle("......", &"RG,BY,".repeat(10), "chain of 1");
    let limited = Solver::new().budget(Budget::Nodes(10_000)).solve(&puzzle).unwrap();
    assert_eq!((limited.ending, limited.solutions.len()), (Ending::Stopped, 5));
    let stop = AtomicBool::new(true);
    let stopped = Solver::new().stop_on(&stop).solve(&puzzle).unwrap();
    assert_eq!((stopped.ending, stopped.is_unique()), (Ending::Stopped, None));
}
