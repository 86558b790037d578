//! Holds the Nazo Puyo solver against the reference's search, which prunes nothing.

mod coverage;
mod fuzz;
mod generate;
mod oracle;
mod story;

use arbitrary::Unstructured;
use tilefall_core::Game;
use tilefall_core::nazo::{Line, Puzzle, Site};
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::{Failure, Mismatch, Property, Session};
use tilefall_solve::nazo::{Solver, Verdict, replay};

pub use self::oracle::Riddle;
pub use self::story::{events_played, story};

/// The property that the solver finds the answers that the reference does.
pub struct Counts;

impl Property for Counts {
    type Case = Riddle;
    const NAME: &'static str = "nazo";
    const GAME: Option<Game> = Some(Game::Tsu);
    const CASES: u64 = 1_000;
    const GENERATE: fn(&mut Choices<'_>) -> Riddle = generate::riddle;
    const FROM_BYTES: fn(&mut Unstructured<'_>) -> Riddle = fuzz::riddle;
    const STARTING_BYTES: fn(&mut Choices<'_>) -> Vec<u8> = fuzz::seed;

    fn coverage_points() -> Vec<&'static str> {
        coverage::points()
    }
}

/// Verifies that a puzzle has this many answers, and that these are among them.
///
/// # Errors
///
/// It fails if the solver has another count or lacks a line, or if the reference rejects a line.
pub fn verify_known(
    puzzle: &Puzzle,
    count: u64,
    lines: &[Line],
    session: &mut Session,
) -> Result<(), Box<Failure>> {
    session.begin_case();
    check_known(puzzle, count, lines, session).map_err(|mismatch| {
        let link = puzzle.link(Site::Ishikawa, &Line::default());
        Box::new(Failure::new(Counts::NAME, link + "\n", mismatch))
    })
}

fn check_known(
    puzzle: &Puzzle,
    count: u64,
    lines: &[Line],
    session: &mut Session,
) -> Result<(), Mismatch> {
    let answers = Solver::new().solutions(Solver::MOST_SOLUTIONS).solve(puzzle);
    let answers = answers.map_err(|error| oracle::failed("the solver", &error))?;
    let found = answers.is_complete().then_some(answers.count);
    session.expect_equal("the solver", "the known count", &Some(count), &found)?;
    let lists_all = answers.solutions.len() as u64 == count;
    for line in lines {
        let what = format!("the known answer {line}");
        let (verdict, turns) = replay(puzzle, line);
        session.tally.moves += turns.len() as u64;
        session.expect_equal("the reference", &what, &Verdict::Solved(line.0.len()), &verdict)?;
        if lists_all && !session.compared(answers.solutions.binary_search(line).is_ok()) {
            return Err(Mismatch::new("the solver", what, "that line", "no such line"));
        }
    }
    Ok(())
}
