//! What the properties of SameGame's board share: its back ends, and their coverage points.

use tilefall_core::samegame::Rules;
use tilefall_core::{Cell, Colour, EMPTY, Grid, Position, Step, Tiles};
use tilefall_engine::Backend;
use tilefall_engine::samegame::Board;

use crate::generate::boards;
use crate::harness::coverage::{COLOUR, FULL_BITBOARD};
use crate::harness::{Action, EngineUnderTest, InProcess, Lockstep, OtherGame, Player};

/// Lists the coverage points of every property on these boards.
pub(crate) fn common_coverage() -> impl Iterator<Item = &'static str> {
    let gravity = ["column shift", "several columns closed", "cleared board"];
    let boards = [FULL_BITBOARD, COLOUR.past_16_bits];
    Backend::available().map(Backend::name).chain(gravity).chain(boards)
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
pub(crate) fn engines<A: Action>(
    position: &Position,
    rules: Rules,
) -> Vec<Box<dyn EngineUnderTest<A>>>
where
    Board: Player<A>,
{
    let enter = |board: Board| InProcess::watched_and_unwatched(board.backend().name(), board);
    boards_on_each_backend(position, rules).flat_map(enter).collect()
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
    let Some(fallen) = game.board_after(Step::Fall) else { return };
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
