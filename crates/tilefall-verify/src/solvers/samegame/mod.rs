//! The SameGame solver's scores and proofs.

mod audit;
mod generate;
mod oracle;

use arbitrary::Unstructured;
use tilefall_core::Game;
use tilefall_core::samegame::Rules;
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::{Case, LargeCases, Property};

pub use self::oracle::Puzzle;

/// The property that a line is scored rightly, and that none beats one that is `proven`.
pub struct Optima;

impl Property for Optima {
    type Case = Puzzle;
    const NAME: &'static str = "samegame-solve";
    const GAME: Option<Game> = Some(Game::Samegame);
    const CASES: u64 = 20_000;
    const MOST_FUZZ_WORK: usize = 30_000;
    const GENERATE: fn(&mut Choices<'_>) -> Puzzle = generate::small;
    const FROM_BYTES: fn(&mut Unstructured<'_>) -> Puzzle = generate::from_bytes;
    const STARTING_BYTES: fn(&mut Choices<'_>) -> Vec<u8> = generate::starting_bytes;

    fn coverage_points() -> Vec<&'static str> {
        let rules = Rules::ALL.iter().map(|rules| rules.name());
        rules.chain(oracle::COVERAGE).chain(audit::COVERAGE).collect()
    }
}

/// The jobs of large cases.
pub const LARGE_CASES: &[LargeCases] = &[LargeCases {
    name: "large-samegame-solve",
    game: Some(Game::Samegame),
    cases: 240,
    coverage_points: &oracle::LARGE_COVERAGE,
    check: |number, choices, session| {
        generate::large(number, choices).verify(Optima::NAME, session)
    },
}];
