//! Chains with any group size: the pop and the fall of every step.

pub mod fuzz;
pub mod generate;
pub mod large;
mod oracle;

use arbitrary::Unstructured;
use tilefall_core::Game;

use self::oracle::{EMPTIED, LARGE_GROUPS, LONE_TILES, NO_CHAIN, TOP_ROW, TWO_COLOURS, TWO_GAPS};
pub use self::oracle::{Field, PUYO_COLOURS, PUYO_GROUP, PUYO_SIZE};
use super::puyo::drops::CHAIN_COVERAGE;
use crate::generate::Choices;
use crate::harness::Property;

/// The property that both engines play every chain alike, on any field and with any group size.
pub struct AnyGroupSize;

fn shared_coverage_points() -> impl Iterator<Item = &'static str> {
    CHAIN_COVERAGE.into_iter().chain([NO_CHAIN, EMPTIED, TOP_ROW, TWO_COLOURS, TWO_GAPS])
}

impl Property for AnyGroupSize {
    type Case = Field;
    const NAME: &'static str = "mooyo";
    const GAME: Option<Game> = Some(Game::Puyo);
    const CASES: u64 = 6_000;
    const MOST_FUZZ_WORK: usize = 6_000;
    const GENERATE: fn(&mut Choices<'_>) -> Field = generate::any_field;
    const FROM_BYTES: fn(&mut Unstructured<'_>) -> Field = fuzz::any_field;
    const STARTING_BYTES: fn(&mut Choices<'_>) -> Vec<u8> = fuzz::any_field_seed;

    fn coverage_points() -> Vec<&'static str> {
        shared_coverage_points().chain([LONE_TILES, LARGE_GROUPS]).collect()
    }
}

/// The same property on the field of Baekjoon 11559, where long chains are quick to check.
pub struct GroupsOfFour;

impl Property for GroupsOfFour {
    type Case = Field;
    const NAME: &'static str = "boj11559";
    const GAME: Option<Game> = Some(Game::Puyo);
    const CASES: u64 = 3_000;
    const GENERATE: fn(&mut Choices<'_>) -> Field = generate::puyo_field;
    const FROM_BYTES: fn(&mut Unstructured<'_>) -> Field = fuzz::puyo_field;
    const STARTING_BYTES: fn(&mut Choices<'_>) -> Vec<u8> = fuzz::puyo_field_seed;

    fn coverage_points() -> Vec<&'static str> {
        shared_coverage_points().collect()
    }
}

#[cfg(test)]
mod tests {
    use tilefall_engine::chain::Field as Fast;

    use super::*;
    use crate::harness::{Case, InProcess};

    #[test]
    fn an_engine_that_wants_one_tile_too_many_is_caught_and_shrunk() {
        let wrong: &<Field as Case>::Subject =
            &|field| vec![InProcess::watched("wrong", Fast::new(&field.grid, field.min_group + 1))];
        let mut cases = (0..20).map(|case| GroupsOfFour::generate(&mut Choices::seeded(1, case)));
        let (small, _) = cases.find_map(|case| case.shrink(wrong)).unwrap();
        assert!(small.grid.tile_count() <= PUYO_GROUP, "{small}");
    }
}
