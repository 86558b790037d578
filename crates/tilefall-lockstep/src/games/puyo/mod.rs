//! Puyo on the judge's field: both simulators on any drops, and both planners by replay.

pub(super) mod drops;
pub mod fuzz;
pub mod generate;
pub mod large;
mod plans;
pub mod shrink;

use arbitrary::Unstructured;
use tilefall_core::Game;
use tilefall_core::puyo::Target;
use tilefall_reference::Erratum;

use self::drops::CHAIN_COVERAGE;
pub use self::drops::{DropMove, DropReply, Replay};
use crate::generate::Choices;
use crate::harness::sweep::{Grids, Sweep};
use crate::harness::{Case, Property};

/// The property that both simulators agree on any drops.
pub struct Drops;

impl Property for Drops {
    type Case = Replay;
    const NAME: &'static str = "puyo-drops";
    const GAME: Option<Game> = Some(Game::Puyo);
    const CASES: u64 = 30_000;
    const MOST_FUZZ_WORK: usize = 4_000;
    const GENERATE: fn(&mut Choices<'_>) -> Replay = generate::replay;
    const FROM_BYTES: fn(&mut Unstructured<'_>) -> Replay = fuzz::replay;
    const STARTING_BYTES: fn(&mut Choices<'_>) -> Vec<u8> = fuzz::replay_seed;

    fn coverage_points() -> Vec<&'static str> {
        CHAIN_COVERAGE.into_iter().chain(["above the top row", "emptied field"]).collect()
    }
}

/// The property that each planner builds its target, and the engine's in few drops.
pub struct Plans;

impl Property for Plans {
    type Case = Target;
    const NAME: &'static str = "puyo-plan";
    const GAME: Option<Game> = Some(Game::Puyo);
    const CASES: u64 = 10_000;
    const MOST_FUZZ_WORK: usize = 4_500;
    const GENERATE: fn(&mut Choices<'_>) -> Target = generate::target_to_plan;
    const FROM_BYTES: fn(&mut Unstructured<'_>) -> Target = fuzz::target;
    const STARTING_BYTES: fn(&mut Choices<'_>) -> Vec<u8> = fuzz::target_seed;

    fn coverage_points() -> Vec<&'static str> {
        let erratum = Erratum::PuyoColumnCount.name();
        vec!["odd run", "even run", "several runs", "above the top row", "literal", erratum]
    }
}

/// Both plans for every small target.
pub const SWEEP: Sweep = Sweep {
    game: Game::Puyo,
    grids: Grids::Stacked,
    default: &[(3, 3, 3)],
    deep: &[(4, 3, 3), (3, 4, 3), (4, 4, 2)],
    check: |grid, colours, session| {
        let Ok(target) = Target::new(grid, colours) else { return Ok(false) };
        target.verify(Plans::NAME, session).map(|()| true)
    },
};
