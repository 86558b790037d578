//! Shisen-Sho: Lianliankan played to the end, a pair at a time.

use crate::position::check_supported;
use crate::{Grid, Unsettled};

/// The longest side of a board. With its margin, a line fills a machine word.
pub const MAX_SIDE: usize = 62;

/// The options of a game. By default it has neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// A line may run in a margin, one cell wide, around the board.
    pub margin: bool,
    /// Tiles fall after each removal.
    pub gravity: bool,
}

impl Rules {
    /// With or without the margin.
    #[must_use]
    pub const fn with_margin(self, margin: bool) -> Self {
        Self { margin, ..self }
    }

    /// With or without gravity.
    #[must_use]
    pub const fn with_gravity(self, gravity: bool) -> Self {
        Self { gravity, ..self }
    }
}

/// A board that can be played under its rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Deal {
    grid: Grid,
    rules: Rules,
}

/// Why a grid is not a [`Deal`].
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
    /// Checks the grid's size, and that nothing floats under gravity.
    pub fn new(grid: Grid, rules: Rules) -> Result<Self, BadDeal> {
        if grid.width().max(grid.height()) > MAX_SIDE {
            return Err(BadDeal::TooLarge);
        }
        if rules.gravity {
            check_supported(&grid).map_err(BadDeal::Floating)?;
        }
        Ok(Self { grid, rules })
    }

    /// The tiles.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }
}
