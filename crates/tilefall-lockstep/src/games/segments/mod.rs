//! Paths with any number of turns: every count of segments, and every path by walking it.

pub mod fuzz;
pub mod generate;
pub mod large;
mod oracle;

use arbitrary::Unstructured;
use tilefall_core::Game;
use tilefall_formats::uva710::Input;

pub use self::oracle::draw;
use self::oracle::{APART, NEIGHBOURS, OFF_THE_BOARD, SEGMENTS_COVERAGE, WALLED_IN};
use crate::generate::Choices;
use crate::harness::Property;

/// The property that both engines count the same fewest segments, and that the engine's paths are right.
pub struct FewestSegments;

impl Property for FewestSegments {
    type Case = Input;
    const NAME: &'static str = "uva710";
    const GAME: Option<Game> = Some(Game::Link);
    const CASES: u64 = 8_000;
    const MOST_FUZZ_WORK: usize = 2_500;
    const GENERATE: fn(&mut Choices<'_>) -> Input = generate::input;
    const FROM_BYTES: fn(&mut Unstructured<'_>) -> Input = fuzz::input;
    const STARTING_BYTES: fn(&mut Choices<'_>) -> Vec<u8> = fuzz::seed;

    fn coverage_points() -> Vec<&'static str> {
        SEGMENTS_COVERAGE.into_iter().chain([NEIGHBOURS, OFF_THE_BOARD, WALLED_IN, APART]).collect()
    }
}
