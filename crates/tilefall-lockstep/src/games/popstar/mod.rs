//! PopStar: every click's answer, pop, fall and column shift. It shares its board with SameGame.

pub mod fuzz;
pub mod generate;
pub mod large;
mod oracle;

use arbitrary::Unstructured;
use tilefall_core::Game;
use tilefall_core::{Colour, Grid, Position};
use tilefall_formats::popstar::{self as format, Input};
use tilefall_reference::Erratum;

pub use self::oracle::{Move, draw};
use super::samegame::backends::common_coverage;
use crate::generate::Choices;
use crate::harness::Property;
use crate::harness::sweep::{Grids, Sweep};
use crate::harness::{Case, Failure, Session};

/// The property that both engines answer every click alike.
pub struct Clicks;

impl Property for Clicks {
    type Case = Input;
    const NAME: &'static str = "popstar";
    const GAME: Option<Game> = Some(Game::Popstar);
    const CASES: u64 = 40_000;
    const MOST_FUZZ_WORK: usize = 9_000;

    fn coverage_points() -> Vec<&'static str> {
        let errata =
            [Erratum::PopstarRowBound, Erratum::PopstarStaleBoard, Erratum::PopstarOffBoardClick];
        let own = ["empty cell", "lone tile", "literal"];
        common_coverage().chain(own).chain(errata.map(Erratum::name)).collect()
    }

    fn generate(choices: &mut Choices<'_>) -> Input {
        generate::input(choices)
    }

    fn from_bytes(bytes: &mut Unstructured<'_>) -> Input {
        fuzz::input(bytes)
    }

    fn starting_bytes(choices: &mut Choices<'_>) -> Vec<u8> {
        fuzz::seed(choices)
    }
}

/// Every click on every small board.
pub const SWEEP: Sweep = Sweep {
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
