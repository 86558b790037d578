//! The steps within a move, and the view of the board that an engine gives after each.
//!
//! An engine's moves take a *watcher*, which is a closure that is called with each [`Step`] and the
//! board after it. That is how two engines are compared in the middle of a move.

use crate::{Cell, Colour, Grid};

/// What an engine has just done to its board. A watcher gets each step with the board after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// A read-only view of a board, however the board is stored.
pub trait Tiles {
    /// Returns the number of columns.
    fn width(&self) -> usize;

    /// Returns the number of rows.
    fn height(&self) -> usize;

    /// Returns the colour at `cell`, or [`EMPTY`](crate::EMPTY) if the cell is off the board.
    fn get(&self, cell: Cell) -> Colour;

    /// Overwrites `grid` with this board, reusing its memory.
    fn copy_into(&self, grid: &mut Grid) {
        grid.refill(self.width(), self.height(), |cell| self.get(cell));
    }

    /// Copies this board into a new grid.
    fn to_grid(&self) -> Grid {
        let mut grid = Grid::default();
        self.copy_into(&mut grid);
        grid
    }
}

/// Ignores a step. Pass this as the watcher when only the result of a move matters.
#[inline(always)]
pub fn unwatched(_: Step, _: &dyn Tiles) {}
