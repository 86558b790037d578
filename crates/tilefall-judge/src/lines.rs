//! Names the line on which an input breaks one of the statement's limits.

use tilefall_core::text::Place;
use tilefall_core::{Colour, Grid, ReadError};

/// The largest number that a contest program's `int` holds.
pub(crate) const LARGEST_INT: Colour = i32::MAX as Colour;

/// The current line of an input that is laid out exactly, so that an error can name it.
pub struct LineCursor(u64);

impl LineCursor {
    pub(crate) fn at_start() -> Self {
        Self(1)
    }

    /// Moves on by this many lines.
    pub(crate) fn advance(&mut self, lines: usize) {
        self.0 += lines as u64;
    }

    /// Fails at the current line unless `holds` is true.
    pub(crate) fn require(
        &self,
        holds: bool,
        expected: &str,
        found: impl ToString,
    ) -> Result<(), ReadError> {
        let place = Place { line: self.0, column: 1 };
        if holds { Ok(()) } else { Err(ReadError::at(place, expected, found)) }
    }

    /// Checks the rows that follow the current line, and moves past them.
    pub(crate) fn grid(&mut self, grid: &Grid) -> Result<(), ReadError> {
        for row in grid.rows() {
            self.0 += 1;
            let highest = row.iter().copied().fold(0, Colour::max);
            self.require(highest <= LARGEST_INT, "numbers up to 2147483647 on this line", highest)?;
        }
        self.0 += 1;
        Ok(())
    }
}
