//! The boards and rules of Shisen-Sho.
//!
//! A move removes two equal tiles that are joined by a path with at most two turns, and the aim is
//! to clear the board. A move is written as a [`Query`](crate::link::Query).

use crate::position::check_no_floating_tiles;
use crate::{Grid, Unsettled};

/// The longest side of a board. A row or column of this length, with its margin, fills 64 bits.
pub const MAX_SIDE: usize = 62;

/// The options of a game. By default both are off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// Whether a path may run through a margin, one cell wide, around the board.
    pub margin: bool,
    /// Whether tiles fall after each removal.
    pub gravity: bool,
}

impl Rules {
    /// Returns these rules with the margin turned on or off.
    #[must_use]
    pub const fn with_margin(self, margin: bool) -> Self {
        Self { margin, ..self }
    }

    /// Returns these rules with gravity turned on or off.
    #[must_use]
    pub const fn with_gravity(self, gravity: bool) -> Self {
        Self { gravity, ..self }
    }
}

/// A starting board together with its rules. It is valid to play on, but it may have no solution.
///
/// # Examples
///
/// ```
/// use tilefall_core::Grid;
/// use tilefall_core::shisen::{Deal, Rules};
///
/// // A tile may float only when gravity is off.
/// let grid: Grid = "1.\n.1".parse()?;
/// assert!(Deal::new(grid.clone(), Rules::default()).is_ok());
/// assert!(Deal::new(grid, Rules::default().with_gravity(true)).is_err());
/// # Ok::<(), tilefall_core::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Deal {
    grid: Grid,
    rules: Rules,
}

/// The reason why a grid is not a [`Deal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadDeal {
    /// A side is longer than [`MAX_SIDE`].
    #[error("a board has at most {MAX_SIDE} rows and {MAX_SIDE} columns")]
    TooLarge,
    /// Gravity is on, and a tile floats.
    #[error("{0}, which it cannot with gravity")]
    Floating(Unsettled),
}

impl Deal {
    /// Makes a deal of a grid and its rules.
    ///
    /// # Errors
    ///
    /// Returns [`BadDeal`] if a side is longer than [`MAX_SIDE`], or if gravity is on and a tile
    /// floats.
    pub fn new(grid: Grid, rules: Rules) -> Result<Self, BadDeal> {
        if grid.width().max(grid.height()) > MAX_SIDE {
            return Err(BadDeal::TooLarge);
        }
        if rules.gravity {
            check_no_floating_tiles(&grid).map_err(BadDeal::Floating)?;
        }
        Ok(Self { grid, rules })
    }

    /// Returns the board.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Returns the rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }
}
