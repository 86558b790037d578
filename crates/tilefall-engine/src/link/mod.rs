//! Lianliankan paths on a fixed board of any size.
//!
//! A line with at most two turns leaves both tiles in the same direction, along a column say, and
//! crosses between them along one row. So a query is the overlap of two free spans, less the rows
//! that any column between them blocks; then the same with rows and columns exchanged.

mod lines;

pub use tilefall_core::link::{Path, Point, Query};

use self::lines::Lines;
use crate::{Cell, EMPTY, Grid};

/// A board made ready for queries, which allocate nothing.
#[derive(Clone, Debug)]
pub struct Board {
    grid: Grid,
    rows: Lines,
    columns: Lines,
}

impl Board {
    /// Indexes the grid, in time linear in its area.
    pub fn new(grid: Grid) -> Self {
        let rows = Lines::of_rows(&grid);
        Self { columns: rows.transposed(), rows, grid }
    }

    /// The tiles.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// A line through empty cells of the board that joins two equal tiles, with the fewest turns
    /// possible and at most two. A tile never matches itself.
    pub fn path(&self, from: Cell, to: Cell) -> Option<Path> {
        if self.grid.get(from) == EMPTY || self.grid.get(from) != self.grid.get(to) {
            return None;
        }
        let through = |a, b| Path::through([from, a, b, to].map(Point::from));
        // The first search that applies meets every path of fewer than two turns.
        if let Some(row) = self.columns.crossing((from.column, from.row), (to.column, to.row)) {
            return Some(through(Cell::new(from.column, row), Cell::new(to.column, row)));
        }
        let column = self.rows.crossing((from.row, from.column), (to.row, to.column))?;
        Some(through(Cell::new(column, from.row), Cell::new(column, to.row)))
    }

    /// The judge's answer, for which a tile named twice is joined.
    pub fn is_joined(&self, Query { from, to }: Query) -> bool {
        if from == to { self.grid.get(from) != EMPTY } else { self.path(from, to).is_some() }
    }
}
