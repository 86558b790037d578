//! Shisen-Sho, which is Lianliankan played to the end.

mod fuzz;
pub mod generate;
pub mod large;
mod oracle;
mod turn;

use arbitrary::Unstructured;
use tilefall_core::Game;

pub use self::oracle::Script;
pub use self::turn::{Move, Reply, Turn, Undoable};
use super::link::oracle::TURNS_COVERAGE;
use crate::generate::Choices;
use crate::harness::Property;

/// The property that both engines play any deal alike, under any options.
pub struct Removals;

impl Property for Removals {
    type Case = Script;
    const NAME: &'static str = "shisen";
    const GAME: Option<Game> = Some(Game::Link);
    const CASES: u64 = 10_000;
    const MOST_FUZZ_WORK: usize = 10_000;

    fn coverage_points() -> Vec<&'static str> {
        let points = [
            "path in the margin",
            "tiles fell",
            "refused pair",
            "undo",
            "no pair left",
            "cleared board",
            "longest side",
        ];
        TURNS_COVERAGE.into_iter().chain(points).collect()
    }

    fn generate(choices: &mut Choices<'_>) -> Script {
        generate::script(choices)
    }

    fn from_bytes(bytes: &mut Unstructured<'_>) -> Script {
        fuzz::script(bytes)
    }

    fn starting_bytes(choices: &mut Choices<'_>) -> Vec<u8> {
        fuzz::seed(choices)
    }
}
