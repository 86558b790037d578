//! Lianliankan queries: every answer, and every path by an independent checker.

mod fuzz;
mod generate;
mod large;
mod oracle;
mod path;
mod problem;
mod shrink;

use tilefall_core::link::{self as format, Query};

pub(crate) use self::large::LARGE_CASES;
pub(super) use self::oracle::TURNS_COVERAGE;
pub use self::oracle::{Input, Queries, QueryMove, QueryReply};
pub(super) use self::path::walk;
pub use self::path::{BadPath, check_path};
pub(crate) use self::problem::Hdu1175;
pub(super) use self::shrink::smaller_cases;
use crate::game::Game;
use crate::harness::sweep::{Grids, Sweep};
use crate::harness::{Case, Property};

/// Every pair of ends on every small board, in one colour.
pub(crate) const SWEEP: Sweep = Sweep {
    game: Game::Link,
    grids: Grids::AnyCellsFilled,
    default: &[(4, 4, 1)],
    deep: &[(5, 4, 1), (4, 5, 1)],
    check: |grid, _, session| {
        // The ends are tiles too, so this is every layout around every pair of cells.
        let pairs = grid.tiles().flat_map(|from| grid.tiles().map(move |to| Query { from, to }));
        let case = format::Case { queries: pairs.collect(), grid };
        Input(vec![case]).verify(Queries::NAME, session).map(|()| true)
    },
};
