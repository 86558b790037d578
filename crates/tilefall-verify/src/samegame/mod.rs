//! SameGame: greedy games as the judge plays them, free play under every rule set, and gravity.

mod greedy;
mod script;
mod search;

use std::fmt;

pub use greedy::{Games, Greedy, GreedyGames, GreedyReply};
pub use script::{FreePlay, Gravity, Move, Script, Survey};
use tilefall_core::popstar::read_position;
use tilefall_core::text::Scanner;
use tilefall_core::{Cell, EMPTY, MAX_SIDE, Position, ReadError, Step, Tiles};
use tilefall_engine::Backend;

use crate::Dice;
use crate::lockstep::{Action, Lockstep};

/// The events that every property on these boards must meet.
pub(crate) fn common_reach() -> impl Iterator<Item = &'static str> {
    let events = ["column shift", "several columns closed", "cleared board"];
    Backend::available().map(Backend::name).chain(events)
}

/// Counts what the latest move did to the columns.
pub(crate) fn meet_gravity<A: Action>(game: &mut Lockstep<'_, A>) {
    let Some((_, fallen)) = game.frames().find(|&(step, _)| step == Step::Fall) else { return };
    let shifted = fallen != game.board();
    let (before, after) = (live_columns(game.board_before()), live_columns(game.board()));
    game.session.meet_if(shifted, "column shift");
    game.session.meet_if(shifted && before > after + 1, "several columns closed");
    game.session.meet_if(before > 0 && after == 0, "cleared board");
}

fn live_columns(tiles: &dyn Tiles) -> usize {
    (0..tiles.width()).take_while(|&column| tiles.get(Cell::new(column, 0)) != EMPTY).count()
}

/// A cell that holds a tile, if any does, and more often than not one that is in a group.
pub(crate) fn live_cell(dice: &mut Dice<'_>, tiles: &dyn Tiles) -> Cell {
    let columns = live_columns(tiles);
    let mut cell = Cell::default();
    for _ in 0..3 {
        let column = dice.below(columns);
        let rows =
            (0..tiles.height()).take_while(|&row| tiles.get(Cell::new(column, row)) != EMPTY);
        cell = Cell::new(column, dice.below(rows.count()));
        let onward = [Cell::new(column + 1, cell.row), Cell::new(column, cell.row + 1)];
        if onward.iter().any(|&next| tiles.get(next) == tiles.get(cell)) {
            break;
        }
    }
    cell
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
