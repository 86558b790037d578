//! How an engine shows the inside of a move.

use crate::{Cell, Colour, Grid};

/// What an engine has just done to its board. A watcher gets each step with the board after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// Both halves of a Puyo pair have come to rest.
    Land,
    /// Tiles are gone, and nothing has moved yet.
    Pop,
    /// Tiles have fallen into the holes, if there were any under them.
    Fall,
    /// Empty columns have closed to the left, if there were any.
    Shift,
}

/// A board that can be read, whatever it keeps inside.
pub trait Tiles {
    /// The number of columns.
    fn width(&self) -> usize;

    /// The number of rows.
    fn height(&self) -> usize;

    /// The colour at `cell`, or [`EMPTY`](crate::EMPTY) off the board.
    fn get(&self, cell: Cell) -> Colour;

    /// Overwrites `grid` with this board, reusing its memory.
    fn copy_into(&self, grid: &mut Grid) {
        grid.refill(self.width(), self.height(), |cell| self.get(cell));
    }

    /// This board as a grid.
    fn to_grid(&self) -> Grid {
        let mut grid = Grid::default();
        self.copy_into(&mut grid);
        grid
    }
}

/// The watcher that ignores every step.
#[inline(always)]
pub fn unwatched(_: Step, _: &dyn Tiles) {}
