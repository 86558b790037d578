//! This module makes a board a value, which compares, hashes, prints and parses.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use tilefall_core::shisen::Puzzle;
use tilefall_core::text::Zero;

use super::{Board, Deal, MAX_SIDE, Rules};
use crate::text::write_grid;
use crate::{Place, ReadError};

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules && self.grid == other.grid
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.rules, &self.grid).hash(state);
    }
}

/// A board prints its tiles, without its rules or its history, as a
/// [SameGame board](crate::samegame::Board) does.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_grid(f, &self.grid)
    }
}

/// A board parses from one plain grid, in which `0` and `.` are empty and `a` and `A` are different
/// tiles. It has the default [`Rules`], with the margin and no gravity. For others, make a [`Deal`].
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let start = Place { line: 1, column: 1 };
        let puzzles = Puzzle::read_all(text.as_bytes(), Some(Zero::Empty))?;
        let [puzzle] = <[Puzzle; 1]>::try_from(puzzles)
            .map_err(|puzzles| ReadError::at(start, "one board", puzzles.len()))?;
        let size = format!("{}x{}", puzzle.grid.width(), puzzle.grid.height());
        let deal = Deal::new(puzzle.grid, Rules::default()).map_err(|_| {
            ReadError::at(start, format_args!("a board of at most {MAX_SIDE}x{MAX_SIDE}"), size)
        })?;
        Ok(Self::new(&deal))
    }
}
