//! This module answers the path queries of the judge problem HDU 1175 (Lianliankan), on a fixed
//! board of any size.
//!
//! A path with two turns has parallel first and last segments. Say that they are vertical: the path
//! then leaves each tile along its column, and crosses between the columns along one row. That row
//! must lie in the free span of both tiles, which is the range that a tile can reach along its
//! column, and no column between them may have a tile on it. A query intersects those sets of rows
//! as bitsets, and then tries the same with rows and columns exchanged.
//!
//! A path with fewer turns has the same shape with a segment of length zero, so these two cases
//! cover every path, and no search over cells is needed.
//!
//! The index cannot follow a change to the board, and a path cannot leave the board.
//! [`shisen`](crate::shisen) allows both.

mod lines;

pub use tilefall_core::link::{Path, Point, Query};

use self::lines::Lines;
use crate::{Cell, EMPTY, Grid};

/// A board that is indexed for path queries. A query allocates nothing.
///
/// # Examples
///
/// ```
/// use tilefall_engine::{Cell, link};
///
/// let board = link::Board::new("1..\n23.\n321".parse()?);
/// let path = board.path(Cell::new(0, 2), Cell::new(2, 0)).unwrap();
/// assert_eq!(path.turns(), 1);
///
/// // The 2s are equal, but other tiles block every path between them.
/// assert_eq!(board.path(Cell::new(0, 1), Cell::new(1, 0)), None);
/// # Ok::<(), tilefall_engine::ReadError>(())
/// ```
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

    /// Returns the tiles.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Returns a path through the board's empty cells that joins two equal tiles. It has the fewest
    /// turns possible, and at most two. A tile never matches itself.
    pub fn path(&self, from: Cell, to: Cell) -> Option<Path> {
        if self.grid.get(from) == EMPTY || self.grid.get(from) != self.grid.get(to) {
            return None;
        }
        let through = |a, b| Path::through([from, a, b, to].map(Point::from));
        // If a path with fewer than two turns exists, the first search that succeeds finds one.
        if let Some(row) = self.columns.crossing((from.column, from.row), (to.column, to.row)) {
            return Some(through(Cell::new(from.column, row), Cell::new(to.column, row)));
        }
        let column = self.rows.crossing((from.row, from.column), (to.row, to.column))?;
        Some(through(Cell::new(column, from.row), Cell::new(column, to.row)))
    }

    /// Returns the judge's answer. Unlike [`Board::path`], it counts a tile as joined to itself.
    pub fn is_joined(&self, Query { from, to }: Query) -> bool {
        if from == to { self.grid.get(from) != EMPTY } else { self.path(from, to).is_some() }
    }
}
