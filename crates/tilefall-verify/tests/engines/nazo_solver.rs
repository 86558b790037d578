//! What the Nazo Puyo solver promises beyond a right count: that it prunes, and keeps to its settings.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tilefall_solve::Budget;
use tilefall_solve::nazo::internals::{Cut, cuts};
use tilefall_solve::nazo::{Ending, Puzzle, Solver};

use crate::nazo::puzzle;

const CUTS: [Cut; 6] =
    [Cut::TooFew, Cut::Stranded, Cut::Overshot, Cut::NoTrigger, Cut::KnownDead, Cut::KnownCount];

/// Returns a puzzle between two walls, where each of its pairs has three placements.
fn well(pairs: usize) -> Puzzle {
    let walls = ".G..G.\n.B..B.\n".repeat(6) + ".G..G.";
    puzzle(&walls, &"RR".repeat(pairs), &format!("at least {} red in all", 2 * pairs - 6))
}

/// Checks the count, the nodes and each of [`CUTS`] for each goal. The figures are as the solver
/// reported them, to show when it prunes less or more. A better bound changes all but the count.
fn check_work(rows: &str, steps: &str, expected: &[(&str, u64, u64, [u64; 6])]) {
    let actual = expected.iter().map(|&(goal, ..)| {
        let answers = Solver::new().solutions(0).solve(&puzzle(rows, steps, goal)).unwrap();
        (goal, answers.count, answers.nodes, CUTS.map(|cut| cuts(&answers, cut)))
    });
    assert_eq!(Vec::from_iter(actual), expected);
}

#[test]
fn each_goal_prunes_as_much_as_it_did() {
    check_work(
        ".G..B.\nRGO.BR\nRRG.BO",
        "RB,o0_0_2_0_0_1o,GG,GR",
        &[
            ("chain of 3", 0, 20, [30, 0, 0, 16, 0, 0]),
            ("3 colours at once", 0, 20, [30, 0, 0, 16, 0, 0]),
            ("2 groups at once", 28, 178, [52, 0, 0, 146, 0, 4]),
            ("at least 11 puyos at once", 21, 192, [62, 0, 0, 156, 0, 4]),
            ("red group of 5", 34, 206, [28, 0, 0, 174, 4, 0]),
            ("3 colours in all", 324, 91, [35, 0, 0, 77, 0, 4]),
            ("1 colour in all and clear green", 0, 168, [0, 108, 30, 132, 4, 0]),
            ("4 puyos in all", 26, 123, [0, 0, 29, 101, 0, 0]),
            ("at least 16 puyos in all", 205, 194, [40, 0, 0, 162, 0, 4]),
            ("clear green", 36, 168, [0, 132, 0, 132, 1, 3]),
        ],
    );
}

#[test]
fn gaps_between_columns_cost_puyos_to_bridge() {
    check_work(
        "R.G..R\nR.RG.R\nG.RG.G",
        "RR,GG,RR,RG",
        &[
            ("chain of 3", 283, 496, [1502, 0, 0, 428, 0, 1]),
            ("clear red", 381, 637, [0, 2768, 0, 538, 1, 11]),
        ],
    );
}

#[test]
fn equal_positions_are_counted_once() {
    check_work(
        "....R.",
        "RR,RR,o1_0_0_0_0_0o,RR",
        &[("group of 7", 80, 57, [76, 0, 0, 18, 4, 19])],
    );
}

#[test]
fn a_count_does_not_wrap() {
    let huge = Solver::new().solve(&well(60)).unwrap();
    assert_eq!((huge.count, huge.ending, huge.solutions.len()), (u64::MAX, Ending::TooMany, 5));
}

#[test]
fn uniqueness_is_known_only_from_the_end_or_a_second_answer() {
    let is_unique = |solver: Solver<'_>, rows, pairs| {
        let answers = solver.solve(&puzzle(rows, pairs, "clear all")).unwrap();
        (answers.is_complete(), answers.is_unique())
    };
    let stop_at = |answers| Solver::new().stop_at(NonZeroUsize::new(answers));
    assert_eq!(is_unique(Solver::new(), "......", "RR"), (true, Some(false)));
    assert_eq!(is_unique(Solver::new(), "R..R..", "RR"), (true, Some(true)));
    assert_eq!(is_unique(stop_at(1), "RR....", "RR"), (false, None));
    assert_eq!(is_unique(stop_at(2), "RR....", "RR"), (false, Some(false)));
}

#[test]
fn progress_is_reported_after_each_task_and_can_stop_the_search() {
    let reports = Mutex::new(Vec::new());
    let stop = AtomicBool::new(false);
    let solver = Solver::new().stop_on(&stop);
    let answers = solver.solve_with(&puzzle("RR....", "RR", "clear all"), |progress| {
        reports.lock().unwrap().push((progress.done, progress.count));
        stop.store(progress.count == 3, Relaxed);
    });
    assert_eq!(answers.map(|answers| answers.ending).unwrap(), Ending::Stopped);
    assert_eq!(reports.into_inner().unwrap(), [1, 2, 3].map(|count| (count as f64 / 6.0, count)));
}

#[test]
fn a_budget_ends_the_search() {
    let puzzle = puzzle("......", &"RG,BY,".repeat(10), "chain of 1");
    let answers = Solver::new().budget(Budget::Nodes(100)).solve(&puzzle).unwrap();
    assert_eq!(answers.ending, Ending::Stopped);
    assert!((100..10_000).contains(&answers.nodes), "{}", answers.nodes);
}

#[test]
fn a_search_ends_as_soon_as_it_has_enough() {
    let puzzle = puzzle("......", "RR,GG,RR,GG,RR", "clear green and 1+ chain");
    let answers = Solver::new().stop_at(NonZeroUsize::new(2)).solve(&puzzle).unwrap();
    assert_eq!((answers.count, answers.ending, answers.nodes), (2, Ending::Enough, 6));
}

#[test]
fn a_task_only_counts_once_earlier_ones_have_the_lines() {
    let puzzle = puzzle("R.....", "RR,RR,GG,RR", "group of 5");
    let nodes = |listed| Solver::new().solutions(listed).solve(&puzzle).unwrap().nodes;
    assert_eq!([0, 1, 400].map(nodes), [311, 311, 323]);
}

#[test]
fn a_table_with_more_memory_forgets_less() {
    let puzzle = puzzle("......", &"RR,GG,".repeat(3), "chain of 2");
    let solve = |memory| Solver::new().solutions(0).memory(memory).solve(&puzzle).unwrap();
    let [small, large] = [0, 1 << 22].map(solve);
    assert_eq!(small.count, large.count);
    // The exact numbers depend on the hash function.
    assert!(large.nodes < 30_000 && small.nodes > 31_000, "{}, {}", large.nodes, small.nodes);
}

#[test]
fn a_second_thread_passes_a_task_that_has_no_end() {
    // The first task is too large to search, and the second is a line that has won.
    let steps = "GB,YP,RR,".to_owned() + &"GB,YP,".repeat(20);
    let puzzle = puzzle("..R...\n..R...", &steps, "chain of 1");
    let stop = AtomicBool::new(false);
    let first = Mutex::new(None);
    let solver = Solver::new().threads(NonZeroUsize::new(2).unwrap()).memory(0).stop_on(&stop);
    let answers = solver.budget(Budget::Nodes(20_000_000)).solve_with(&puzzle, |progress| {
        first.lock().unwrap().get_or_insert(progress.count);
        stop.store(true, Relaxed);
    });
    assert_eq!((answers.unwrap().ending, first.into_inner().unwrap()), (Ending::Stopped, Some(1)));
}

#[test]
fn a_colour_counts_before_any_of_it_has_landed() {
    let puzzle = puzzle("......", "GG,RR,RR", "chain of 1");
    let expected = tilefall_reference::nazo::solve(&puzzle).len() as u64;
    assert_eq!(Solver::new().solve(&puzzle).unwrap().count, expected);
}

#[test]
fn a_ring_is_one_group() {
    // The two ways around meet in the middle of a side, and then in the middle of the top.
    for (rows, goal) in [
        (".RRR..\nRROR..\nORRR..", "group of 9"),
        (".RRR..\n.ROR..\n.RRR..\n.ORO..\nRRRO..", "group of 12"),
    ] {
        assert_eq!(Solver::new().solve(&puzzle(rows, "GB", goal)).unwrap().count, 22);
    }
}

#[test]
fn a_puyo_to_come_completes_only_one_group() {
    // Six reds make one group, so each placement of the first pair is cut.
    check_work("R.....\nR.....", "GG,RR,RR", &[("chain of 2", 0, 0, [11, 0, 0, 0, 0, 0])]);
}
