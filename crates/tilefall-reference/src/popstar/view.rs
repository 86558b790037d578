//! The boards that a watcher sees during a PopStar click.
//!
//! The original removes a tile, drops the ones above and closes the column all in one loop, so it
//! never holds the boards between those steps. These views work them out from its variables, which
//! leaves the original's loop as it is.

use tilefall_core::{Cell, Colour, EMPTY, Tiles};

use super::Game;

impl Tiles for Game {
    fn width(&self) -> usize {
        self.width
    }

    fn height(&self) -> usize {
        self.height
    }

    #[inline]
    fn get(&self, cell: Cell) -> Colour {
        self.read(cell.column.saturating_add(1), cell.row.saturating_add(1)).unwrap_or(EMPTY)
    }
}

/// The board after the pop. The tiles that the search has marked read as empty, though they have
/// yet to be erased.
pub(super) struct AfterPop<'a>(pub(super) &'a Game);

impl Tiles for AfterPop<'_> {
    fn width(&self) -> usize {
        self.0.width
    }

    fn height(&self) -> usize {
        self.0.height
    }

    #[inline]
    fn get(&self, cell: Cell) -> Colour {
        match self.0.get(cell) {
            EMPTY => EMPTY,
            _ if self.0.visited[Cell::new(cell.column + 1, cell.row + 1)] => EMPTY,
            colour => colour,
        }
    }
}

/// The board after the fall and before the shift. The original has already closed the empty
/// columns, so this view puts them back.
pub(super) struct AfterFall<'a> {
    pub(super) game: &'a Game,
    /// The columns that this click closed, counted from 0 as they stood before it.
    pub(super) just_closed: Vec<usize>,
}

impl Tiles for AfterFall<'_> {
    fn width(&self) -> usize {
        self.game.width
    }

    fn height(&self) -> usize {
        self.game.height
    }

    #[inline]
    fn get(&self, cell: Cell) -> Colour {
        if self.just_closed.contains(&cell.column) {
            return EMPTY;
        }
        let closed_to_the_left =
            self.just_closed.iter().filter(|column| (..cell.column).contains(column)).count();
        self.game.get(Cell::new(cell.column - closed_to_the_left, cell.row))
    }
}
