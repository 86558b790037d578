//! Proof that the oracles catch bugs: engines with the mistakes that people make, each of which
//! must be caught and shrunk to a few tiles. Run with `--nocapture` for the table.

mod link;
mod native;
mod own_rules;
mod puyo;
mod reports;
mod tables;
mod tiles;
mod variants;

use std::any::Any;
use std::fmt::Debug;

use tilefall_core::Grid;
use tilefall_judge::{Schedule, problem_named};
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::{
    Action, Case, EngineUnderTest, InProcess, Player, Property, Session,
};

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
fn assert_suite_catches<Input: Any>(
    problem: &str,
    bug: Option<impl Debug>,
    program: impl Fn(&Input) -> Vec<u8>,
) {
    let problem = problem_named(problem).unwrap();
    let mut tests = Schedule::new(problem, 1).suite().take_while(|&(kind, _)| kind != "corner");
    let passes = tests.all(|(_, input)| {
        let output = program((&*input as &dyn Any).downcast_ref().unwrap());
        problem.check(input.to_string().as_bytes(), &output).unwrap().is_ok()
    });
    assert_eq!(passes, bug.is_none(), "{problem} with {bug:?}");
}

/// Makes a player the only engine under test.
fn only<A: Action>(player: impl Player<A> + 'static) -> Vec<Box<dyn EngineUnderTest<A>>> {
    vec![InProcess::watched("wrong", player)]
}

/// Each bug, and then none.
fn and_none<Bug: Copy>(bugs: &[Bug]) -> impl Iterator<Item = Option<Bug>> {
    bugs.iter().copied().map(Some).chain([None])
}
