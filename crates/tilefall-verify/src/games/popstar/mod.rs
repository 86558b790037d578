//! PopStar. A click is generated in `generate`, and is compared and shrunk in `oracle`. Playing it
//! in [`Lockstep`](crate::harness::lockstep::Lockstep) also draws it. It shares its board, and some
//! helpers, with SameGame.

mod fuzz;
mod generate;
mod large;
mod oracle;
mod problem;

use tilefall_core::popstar as format;
use tilefall_core::{Colour, Grid, Position};

pub(crate) use self::large::LARGE_CASES;
pub use self::oracle::{Clicks, Input, Move};
pub(crate) use self::problem::Popstar;
use crate::game::Game;
use crate::harness::sweep::{Grids, Sweep};
use crate::harness::{Case, Failure, Property, Session};

/// Every click on every small board.
pub(crate) const SWEEP: Sweep = Sweep {
    game: Game::Popstar,
    grids: Grids::Stacked,
    default: &[(4, 3, 2), (3, 4, 2), (3, 3, 3)],
    deep: &[(4, 4, 2), (4, 3, 3), (3, 4, 3)],
    check: every_click,
};

fn every_click(grid: Grid, _: Colour, session: &mut Session) -> Result<bool, Box<Failure>> {
    let side = grid.width().max(grid.height());
    let Ok(board) = Position::new(Grid::from_fn(side, side, |cell| grid.get(cell))) else {
        return Ok(false);
    };
    for cell in grid.cells() {
        let case = format::Case { board: board.clone(), clicks: vec![cell.into()] };
        Input(vec![case]).verify(Clicks::NAME, session)?;
    }
    Ok(true)
}
