//! The Shisen-Sho solver's verdicts.

mod audit;
mod generate;
mod large;
mod oracle;

use arbitrary::Unstructured;
use tilefall_core::Game;
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::{Case, LargeCases, Property};

pub use self::oracle::Puzzle;

/// The property that a deal is `solved` or `unsolvable` rightly, and `unknown` only for want of budget.
pub struct Verdicts;

impl Property for Verdicts {
    type Case = Puzzle;
    const NAME: &'static str = "shisen-solve";
    const GAME: Option<Game> = Some(Game::Link);
    const CASES: u64 = 40_000;
    const MOST_FUZZ_WORK: usize = 20_000;
    const GENERATE: fn(&mut Choices<'_>) -> Puzzle = generate::small;
    const FROM_BYTES: fn(&mut Unstructured<'_>) -> Puzzle = generate::from_bytes;
    const STARTING_BYTES: fn(&mut Choices<'_>) -> Vec<u8> = generate::starting_bytes;

    fn coverage_points() -> Vec<&'static str> {
        [oracle::BY_GRAVITY.as_flattened(), &oracle::COVERAGE, &audit::COVERAGE].concat()
    }
}

/// The jobs of large cases.
pub const LARGE_CASES: &[LargeCases] = &[LargeCases {
    name: "large-shisen-solve",
    game: Some(Game::Link),
    cases: 400,
    coverage_points: &oracle::LARGE_COVERAGE,
    check: |number, choices, session| {
        large::puzzle(number, choices).verify(Verdicts::NAME, session)
    },
}];
