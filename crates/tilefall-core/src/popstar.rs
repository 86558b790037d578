//! The clicks and answers of the PopStar problem.

use std::fmt;

use crate::Cell;

/// A click as the judge writes it, counted from 1 at the bottom left. It may miss the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Click {
    /// The row, counted from the bottom.
    pub row: i64,
    /// The column, counted from the left.
    pub column: i64,
}

impl Click {
    /// Returns the cell that is clicked, or `None` if the row or the column is less than 1.
    #[inline]
    pub fn cell(self) -> Option<Cell> {
        let from_zero = |number: i64| usize::try_from(number).ok()?.checked_sub(1);
        Some(Cell::new(from_zero(self.column)?, from_zero(self.row)?))
    }
}

impl From<Cell> for Click {
    fn from(cell: Cell) -> Self {
        Self { row: cell.row as i64 + 1, column: cell.column as i64 + 1 }
    }
}

/// The judge's answer to a click.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// There is no tile there.
    Empty,
    /// The tile has no equal neighbour, and stays.
    Single,
    /// A group of this many tiles was removed.
    Removed(usize),
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("empty!"),
            Self::Single => f.write_str("only one!"),
            Self::Removed(size) => write!(f, "{size}"),
        }
    }
}
