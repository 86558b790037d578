//! Proof that the oracles catch bugs: engines with the mistakes that people make, each of which
//! must be caught and shrunk to a few tiles. Run with `--nocapture` for the table.

mod link;
mod native;
mod puyo;
mod tiles;

use std::fmt::Debug;

use tilefall_core::Grid;
use tilefall_verify::judge::{Input, ProblemId, Scope};
use tilefall_verify::{Case, Choices, Property, Session};

/// Every bug must be caught within this many cases.
const CASES: u64 = 20;
const MOST_TILES: usize = 12;

/// The first generated case that the subject fails, with its number.
fn first_failure<P: Property>(
    subject: &<P::Case as Case>::Subject,
    cases: u64,
) -> Option<(u64, P::Case)> {
    let mut cases = (0..cases).map(|number| (number, P::generate(&mut Choices::seeded(1, number))));
    cases.find(|(_, case)| case.check(subject, &mut Session::default()).is_err())
}

/// Checks that a bug is caught and shrunk, or that with none nothing is.
fn assert_caught<P: Property>(
    bug: Option<impl Debug>,
    subject: &<P::Case as Case>::Subject,
    board: impl Fn(&P::Case) -> &Grid,
) {
    let Some(bug) = bug else {
        let alarm = first_failure::<P>(subject, 300).map(|(_, case)| case.to_string());
        return assert_eq!(alarm, None, "the engine is wrong even with no bug planted");
    };
    let (number, case) =
        first_failure::<P>(subject, CASES).unwrap_or_else(|| panic!("{bug:?} is not caught"));
    let (small, _) = case.shrink(subject).unwrap();
    let grid = board(&small);
    let width = grid.width();
    let height = grid.height();
    let tiles = grid.tile_count();
    println!("{} {bug:?}: case {number}, shrunk to {width}x{height} with {tiles} tiles", P::NAME);
    assert!(tiles <= MOST_TILES && width * height <= 2 * MOST_TILES, "{bug:?}:\n{small}");
}

/// Checks that a program with a bug fails `tilefall gen --suite`, and that with none it passes.
fn assert_suite_catches(
    problem: ProblemId,
    bug: Option<impl Debug>,
    program: impl Fn(&Input) -> Vec<u8>,
) {
    let is_right = |input: &Input| {
        problem.check(input.to_string().as_bytes(), &program(input)).unwrap().is_ok()
    };
    let tests = problem.suite(1, Scope::Statement).take_while(|&(kind, _)| kind != "corner");
    let passes = tests.into_iter().all(|(_, input)| is_right(&input));
    assert_eq!(passes, bug.is_none(), "{problem} with {bug:?}");
}

/// Each bug, and then none.
fn and_none<Bug: Copy>(bugs: &[Bug]) -> impl Iterator<Item = Option<Bug>> {
    bugs.iter().copied().map(Some).chain([None])
}
