//! This module makes a board a value, which compares, hashes, prints and parses.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use super::Board;
use crate::text::write_grid;
use crate::{Colour, ReadError};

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
/// [SameGame board](crate::samegame::Board) does. One with walls prints its size, and then rows of
/// numbers with `#` for a wall.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_wall = |&colour: &Colour| Some(colour) == self.rules.wall;
        if !self.grid.rows().flatten().any(is_wall) {
            return write_grid(f, &self.grid);
        }
        let token = |colour| if is_wall(colour) { "#".to_owned() } else { colour.to_string() };
        let mut rows = self.grid.rows().map(|row| Vec::from_iter(row.iter().map(token)));
        if self.grid.width() == 1 {
            return writeln!(f, "{:?}", Vec::from_iter(rows));
        }
        writeln!(f, "{}x{}", self.grid.width(), self.grid.height())?;
        rows.try_for_each(|row| writeln!(f, "{}", row.join(" ")))
    }
}

/// A board parses from one plain grid with no title, in which `0` and `.` are empty, `#` is a wall, and
/// `a` and `A` are different tiles. It has the margin and no gravity. For other rules, make
/// a [`Deal`](super::Deal).
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(Self::new(&text.parse()?))
    }
}
