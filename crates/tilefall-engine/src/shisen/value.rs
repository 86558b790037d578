//! This module makes a board a value, which compares, hashes, prints and parses.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use super::Board;
use crate::ReadError;
use crate::text::write_grid;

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

/// A board parses from one plain grid with no title, in which `0` and `.` are empty and `a` and `A` are different
/// tiles. It has the default [`Rules`](super::Rules), with the margin and no gravity. For others, make
/// a [`Deal`](super::Deal).
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(Self::new(&text.parse()?))
    }
}
