//! A grid on which nothing is left to fall or slide.

use crate::{Cell, EMPTY, Grid, ReadError};

/// A PopStar or SameGame board at rest: no tile floats, and no empty column has tiles to its right.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position(pub(crate) Grid);

/// Why a grid is not at rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsettled {
    /// This tile has an empty cell under it.
    #[error("the tile in column {}, row {} from the bottom floats", .0.column + 1, .0.row + 1)]
    Floating(Cell),
    /// This column, from 0, is empty and the next is not.
    #[error("column {} is empty, but has tiles to its right", .0 + 1)]
    EmptyColumn(usize),
    /// This Puyo tile is in a group of four or more.
    #[error("the tile in column {}, row {} from the bottom would pop", .0.column + 1, .0.row + 1)]
    WouldPop(Cell),
}

impl Position {
    /// Checks that the grid is at rest.
    pub fn new(grid: Grid) -> Result<Self, Unsettled> {
        check_supported(&grid)?;
        let floor = grid.rows().next_back().unwrap_or_default();
        match floor.windows(2).position(|pair| pair[0] == EMPTY && pair[1] != EMPTY) {
            Some(column) => Err(Unsettled::EmptyColumn(column)),
            None => Ok(Self(grid)),
        }
    }

    /// The tiles.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.0
    }
}

/// Reads a plain grid, as [`Grid`] does, that must be at rest.
impl std::str::FromStr for Position {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        crate::text::PlainGrid::read(text.as_bytes())?.into_position(crate::text::Zero::Empty)
    }
}

/// Checks that no tile floats.
pub(crate) fn check_supported(grid: &Grid) -> Result<(), Unsettled> {
    for (from_top, (upper, lower)) in grid.rows().zip(grid.rows().skip(1)).enumerate() {
        let floats = |(&tile, &under)| tile != EMPTY && under == EMPTY;
        if let Some(column) = upper.iter().zip(lower).position(floats) {
            return Err(Unsettled::Floating(Cell::new(column, grid.height() - 1 - from_top)));
        }
    }
    Ok(())
}
