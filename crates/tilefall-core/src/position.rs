//! A grid on which nothing is left to fall or slide.

use crate::{Cell, EMPTY, Grid};

/// A PopStar or SameGame board at rest: no tile floats, and no empty column has tiles to its right.
///
/// # Examples
///
/// ```
/// use tilefall_core::{Cell, Grid, Position, Unsettled};
///
/// let position: Position = "1..\n22.".parse()?;
/// assert_eq!(position.grid().tile_count(), 3);
///
/// let floating: Grid = ".1\n2.".parse()?;
/// assert_eq!(Position::new(floating), Err(Unsettled::Floating(Cell::new(1, 1))));
/// # Ok::<(), tilefall_core::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position(pub(crate) Grid);

/// The reason why a grid is not at rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsettled {
    /// This tile has an empty cell under it.
    #[error("the tile in column {}, row {} from the bottom floats", .0.column + 1, .0.row + 1)]
    Floating(Cell),
    /// This column, counted from 0, is empty, and the next one is not.
    #[error("column {} is empty, but has tiles to its right", .0 + 1)]
    EmptyColumn(usize),
    /// This Puyo tile is in a group of four or more.
    #[error("the tile in column {}, row {} from the bottom would pop", .0.column + 1, .0.row + 1)]
    WouldPop(Cell),
}

impl Position {
    /// Makes a position of a grid that is at rest.
    ///
    /// # Errors
    ///
    /// Returns [`Unsettled::Floating`] if a tile floats, and otherwise [`Unsettled::EmptyColumn`]
    /// if an empty column has tiles to its right.
    pub fn new(grid: Grid) -> Result<Self, Unsettled> {
        check_no_floating_tiles(&grid)?;
        let floor = grid.rows().next_back().unwrap_or_default();
        match floor.windows(2).position(|pair| pair[0] == EMPTY && pair[1] != EMPTY) {
            Some(column) => Err(Unsettled::EmptyColumn(column)),
            None => Ok(Self(grid)),
        }
    }

    /// Returns the board.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.0
    }
}

/// Checks that no tile floats.
pub(crate) fn check_no_floating_tiles(grid: &Grid) -> Result<(), Unsettled> {
    for (from_top, (upper, lower)) in grid.rows().zip(grid.rows().skip(1)).enumerate() {
        let floats = |(&tile, &under)| tile != EMPTY && under == EMPTY;
        if let Some(column) = upper.iter().zip(lower).position(floats) {
            return Err(Unsettled::Floating(Cell::new(column, grid.height() - 1 - from_top)));
        }
    }
    Ok(())
}
