//! PopStar: every click's answer, pop, fall and column shift. It shares its board with SameGame.

pub mod fuzz;
pub mod generate;
pub mod large;
mod oracle;

use arbitrary::Unstructured;
use tilefall_core::{Colour, Game, Grid, Position};
use tilefall_formats::popstar::{self as format, Input};
use tilefall_reference::Erratum;

pub use self::oracle::{Move, draw};
use super::samegame;
use super::samegame::backends::common_coverage;
use crate::generate::{Choices, boards};
use crate::harness::sweep::Sweep;
use crate::harness::{Case, Failure, Property, Session};

/// The property that both engines answer every click alike.
pub struct Clicks;

impl Property for Clicks {
    type Case = Input;
    const NAME: &'static str = "popstar";
    const GAME: Option<Game> = Some(Game::Popstar);
    const CASES: u64 = 40_000;
    const MOST_FUZZ_WORK: usize = 9_000;
    const GENERATE: fn(&mut Choices<'_>) -> Input = generate::input;
    const FROM_BYTES: fn(&mut Unstructured<'_>) -> Input = fuzz::input;
    const STARTING_BYTES: fn(&mut Choices<'_>) -> Vec<u8> = fuzz::seed;

    fn coverage_points() -> Vec<&'static str> {
        let errata =
            [Erratum::PopstarRowBound, Erratum::PopstarStaleBoard, Erratum::PopstarOffBoardClick];
        let own = ["empty cell", "lone tile", "literal"];
        common_coverage().chain(own).chain(errata.map(Erratum::name)).collect()
    }
}

/// Every click on every board of SameGame's sweep.
pub const SWEEP: Sweep = Sweep { game: Game::Popstar, check: every_click, ..samegame::SWEEP };

fn every_click(grid: Grid, _: Colour, session: &mut Session) -> Result<bool, Box<Failure>> {
    let side = grid.width().max(grid.height());
    let Ok(board) = Position::new(boards::resized(&grid, side, side)) else {
        return Ok(false);
    };
    for cell in grid.cells() {
        let case = format::Case { board: board.clone(), clicks: vec![cell.into()] };
        Input(vec![case]).verify(Clicks::NAME, session)?;
    }
    Ok(true)
}
