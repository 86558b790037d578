//! SameGame: greedy games as the judge plays them, free play under every rule set, and gravity.

pub(super) mod fuzz;
pub(crate) mod generate;
mod greedy;
pub(super) mod large;
mod problem;
mod script;
mod solver_api;

use std::fmt;

use tilefall_core::popstar::read_position;
use tilefall_core::samegame::Rules;
use tilefall_core::text::Scanner;
use tilefall_core::{Cell, Colour, EMPTY, Grid, MAX_SIDE, Position, ReadError, Step, Tiles};
use tilefall_engine::Backend;
use tilefall_engine::samegame::Board;

pub(crate) use self::generate::within;
pub use self::greedy::{Games, GreedyGames, GreedyMove, GreedyReply};
pub(crate) use self::large::LARGE_CASES;
pub(crate) use self::problem::Poj1027;
pub use self::script::{FreePlay, Gravity, Move, MoveReply, Script};
use crate::game::Game;
use crate::generate::boards;
use crate::harness::OtherGame;
use crate::harness::coverage::{COLOUR, FULL_BITBOARD};
use crate::harness::lockstep::{Action, Contender, Lockstep, Player};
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
    let points = [
        "column shift",
        "several columns closed",
        "cleared board",
        FULL_BITBOARD,
        COLOUR.past_16_bits,
    ];
    Backend::available().map(Backend::name).chain(points)
}

/// Starts a game on every back end that holds the board. One of them is what `Board::new` picks.
pub(super) fn boards_on_each_backend(
    position: &Position,
    rules: Rules,
) -> impl Iterator<Item = Board> {
    let mut picked = Some(Board::new(position));
    let start = move |backend| {
        let board = picked.take_if(|board| board.backend() == backend);
        board.or_else(|| Board::with_backend(position, backend).ok())
    };
    Backend::available().filter_map(start).map(move |board| board.with_rules(rules))
}

/// Enters the engine in a lockstep game on every back end that holds the board.
pub(super) fn contenders<A: Action>(position: &Position, rules: Rules) -> Vec<Contender<A>>
where
    Board: Player<A>,
{
    let boards = boards_on_each_backend(position, rules);
    boards
        .flat_map(|board| Contender::watched_and_unwatched(board.backend().name(), board))
        .collect()
}

impl OtherGame for Board {
    fn other_game(&self) -> Self {
        let position = boards::settled(&Grid::from_fn(3, 3, |cell| 900 + cell.column as Colour));
        let other = Self::with_backend(&position, self.backend());
        let mut other = other.unwrap_or_else(|_| Self::new(&position)).with_rules(Rules::TathamS1);
        other.click(Cell::new(1, 0));
        other
    }
}

/// Counts what the latest move did to the columns.
pub(crate) fn cover_gravity<A: Action>(game: &mut Lockstep<'_, A>) {
    let Some((_, fallen)) = game.frames().find(|&(step, _)| step == Step::Fall) else { return };
    let shifted = fallen != game.board();
    let before = live_columns(game.board_before());
    let after = live_columns(game.board());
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
