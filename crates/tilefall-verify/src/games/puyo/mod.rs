//! Puyo on the judge's field: both simulators on any drops, and both planners by replay.

mod blame;
mod drops;
mod fuzz;
mod generate;
mod large;
mod plans;
mod problem;
mod shrink;

use tilefall_core::puyo::Target;

pub(super) use self::drops::{CHAIN_COVERAGE, chain_coverage};
pub use self::drops::{DropMove, DropReply, Drops, Replay};
pub(super) use self::generate::stable;
pub(crate) use self::generate::within;
pub(crate) use self::large::LARGE_CASES;
pub use self::plans::Plans;
pub(crate) use self::problem::Gym101806P;
use crate::game::Game;
use crate::harness::sweep::{Grids, Sweep};
use crate::harness::{Case, Property};

/// Both plans for every small target.
pub(crate) const SWEEP: Sweep = Sweep {
    game: Game::Puyo,
    grids: Grids::Stacked,
    default: &[(3, 3, 3)],
    deep: &[(4, 3, 3), (3, 4, 3), (4, 4, 2)],
    check: |grid, colours, session| {
        let Ok(target) = Target::new(grid, colours) else { return Ok(false) };
        target.verify(Plans::NAME, session).map(|()| true)
    },
};
