//! Shisen-Sho, which is Lianliankan played to the end.

mod fuzz;
pub mod generate;
pub mod large;
mod oracle;
mod turn;

use arbitrary::Unstructured;
use tilefall_core::Game;

pub use self::oracle::{Script, WALL_COVERAGE};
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
    const GENERATE: fn(&mut Choices<'_>) -> Script = generate::script;
    const FROM_BYTES: fn(&mut Unstructured<'_>) -> Script = fuzz::script;
    const STARTING_BYTES: fn(&mut Choices<'_>) -> Vec<u8> = fuzz::seed;

    fn coverage_points() -> Vec<&'static str> {
        let moves = ["path in the margin", "tiles fell", "refused pair", "undo"];
        let boards = ["no pair left", "cleared board", "longest side"];
        let variants = oracle::FALLS.into_iter().chain(oracle::WALL_COVERAGE);
        TURNS_COVERAGE.into_iter().chain(moves).chain(boards).chain(variants).collect()
    }
}
