//! The queries and paths of Lianliankan and Shisen-Sho.
//!
//! A query asks whether two equal tiles are joined by a path that crosses only empty cells and
//! turns at most twice.

use crate::Cell;

/// Two cells to be joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Query {
    /// The cell where the path starts.
    pub from: Cell,
    /// The cell where the path ends.
    pub to: Cell,
}

impl Query {
    /// Returns `[row1, column1, row2, column2]` for a board of this height. They count as the judge
    /// does, from 1 at the top left.
    pub fn judge_numbers(self, height: usize) -> [usize; 4] {
        let Self { from, to } = self;
        let row = |cell: Cell| height.saturating_sub(cell.row);
        [row(from), from.column + 1, row(to), to.column + 1]
    }
}

/// A point of a [`Path`]. It counts as a [`Cell`] does, but may lie just outside the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column, counted from the left.
    pub column: isize,
    /// The row, counted from the bottom.
    pub row: isize,
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self { column: cell.column as isize, row: cell.row as isize }
    }
}

/// A path of straight segments, with at most two turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    points: [Point; 4],
    length: usize,
}

impl Path {
    /// Creates the path through these points. A point that repeats the one before is left out.
    #[inline]
    pub fn through(points: [Point; 4]) -> Self {
        let mut path = Self { points: [points[0]; 4], length: 1 };
        for point in points {
            if point != path.points[path.length - 1] {
                path.points[path.length] = point;
                path.length += 1;
            }
        }
        path
    }

    /// Returns the start, the corners and the end.
    pub fn points(&self) -> &[Point] {
        &self.points[..self.length]
    }

    /// Returns the number of corners.
    pub fn turns(&self) -> usize {
        self.length.saturating_sub(2)
    }
}
