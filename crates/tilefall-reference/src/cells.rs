//! Two small tools for walking over a board, which the searches of this crate share.

use std::ops::{Index, IndexMut};

use tilefall_core::{Cell, Grid};

/// Returns the cells above, below, left of and right of `cell`, in that order.
///
/// A step past the bottom or the left edge wraps round to a cell far off the board, which
/// [`Grid::get`] reads as empty.
#[inline]
pub(crate) fn neighbours(Cell { column, row }: Cell) -> [Cell; 4] {
    [
        Cell::new(column, row + 1),
        Cell::new(column, row.wrapping_sub(1)),
        Cell::new(column.wrapping_sub(1), row),
        Cell::new(column + 1, row),
    ]
}

/// A value for each cell of a grid, such as a visited mark. Indexing off the grid panics.
#[derive(Clone, Debug)]
pub(crate) struct CellMap<T> {
    height: usize,
    /// The values are stored one column after another.
    values: Vec<T>,
}

impl<T: Clone> CellMap<T> {
    /// Creates a map of the size of `grid`, with `value` in every cell.
    pub(crate) fn new(grid: &Grid, value: T) -> Self {
        Self::of_size(grid.width(), grid.height(), value)
    }

    /// Creates a map of any size, with `value` in every cell.
    pub(crate) fn of_size(width: usize, height: usize, value: T) -> Self {
        Self { height, values: vec![value; width * height] }
    }

    /// Puts `value` in every cell.
    pub(crate) fn fill(&mut self, value: T) {
        self.values.fill(value);
    }
}

impl<T> Index<Cell> for CellMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        assert!(cell.row < self.height, "the cell is off the grid");
        &self.values[cell.column * self.height + cell.row]
    }
}

impl<T> IndexMut<Cell> for CellMap<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        assert!(cell.row < self.height, "the cell is off the grid");
        &mut self.values[cell.column * self.height + cell.row]
    }
}
