//! SameGame: greedy games as the judge plays them, free play under every rule set, and gravity.

pub(super) mod generate;
mod greedy;
mod problem;
mod script;
mod solver_api;

use std::fmt;

use tilefall_core::popstar::read_position;
use tilefall_core::samegame::Rules;
use tilefall_core::text::Scanner;
use tilefall_core::{Cell, Colour, EMPTY, Grid, MAX_SIDE, Position, ReadError, Step, Tiles};
use tilefall_engine::Backend;

pub use self::greedy::{Games, GreedyGames, GreedyMove, GreedyReply};
pub(crate) use self::problem::Poj1027;
pub use self::script::{FreePlay, Gravity, Move, MoveReply, Script};
use crate::game::Game;
use crate::harness::lockstep::{Action, Lockstep};
use crate::harness::sweep::{Grids, Sweep};
use crate::harness::{Case, Failure, Property, Session};

/// Every click, and the greedy game, on every small board.
pub(crate) const SWEEP: Sweep = Sweep {
    game: Game::Samegame,
    grids: Grids::Stacked,
    default: &[(4, 3, 2), (3, 4, 2), (3, 3, 3)],
    deep: &[(4, 4, 2), (4, 3, 3), (3, 4, 3)],
    check: every_click,
};

fn every_click(grid: Grid, _: Colour, session: &mut Session) -> Result<bool, Box<Failure>> {
    let Ok(board) = Position::new(grid) else { return Ok(false) };
    for (cell, &rules) in board.grid().cells().zip(Rules::ALL.iter().cycle()) {
        Script::of_clicks(board.clone(), rules, &[cell]).verify(FreePlay::NAME, session)?;
    }
    Games(vec![board]).verify(GreedyGames::NAME, session).map(|()| true)
}

/// Lists the coverage points of every property on these boards.
pub(crate) fn common_coverage() -> impl Iterator<Item = &'static str> {
    let points = ["column shift", "several columns closed", "cleared board"];
    Backend::available().map(Backend::name).chain(points)
}

/// Counts what the latest move did to the columns.
pub(crate) fn cover_gravity<A: Action>(game: &mut Lockstep<'_, A>) {
    let Some((_, fallen)) = game.frames().find(|&(step, _)| step == Step::Fall) else { return };
    let shifted = fallen != game.board();
    let (before, after) = (live_columns(game.board_before()), live_columns(game.board()));
    game.session.cover_if(shifted, "column shift");
    game.session.cover_if(shifted && before > after + 1, "several columns closed");
    game.session.cover_if(before > 0 && after == 0, "cleared board");
}

/// Counts the columns that still hold tiles.
fn live_columns(tiles: &dyn Tiles) -> usize {
    (0..tiles.width()).take_while(|&column| tiles.get(Cell::new(column, 0)) != EMPTY).count()
}

/// Writes a board that the judge's format cannot hold: `board ROWS COLUMNS`, then numbers.
fn write_board(f: &mut fmt::Formatter<'_>, board: &Position) -> fmt::Result {
    write!(f, "board {} {}\n{}", board.grid().height(), board.grid().width(), board.grid())
}

fn read_board(scanner: &mut Scanner<'_>) -> Result<Position, ReadError> {
    if scanner.word()? != b"board" {
        return Err(scanner.unexpected("`board`"));
    }
    let height = scanner.count(1..=MAX_SIDE, "the number of rows")?;
    let width = scanner.count(1..=MAX_SIDE, "the number of columns")?;
    read_position(scanner, width, height)
}
