//! Checks that an input is exactly what the statement promises.

use tilefall_core::text::{Place, escape};
use tilefall_core::{Colour, Grid, ReadError};

use crate::problem::{Input, Problem};

/// The largest number that a contest program's `int` holds.
pub(crate) const LARGEST_INT: Colour = i32::MAX as Colour;

/// Which inputs a program is tested on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    /// Those that any accepted solution must handle.
    #[default]
    Statement,
    /// Those too that the format allows but the statement does not promise.
    Wide,
}

impl Scope {
    /// Whether a program may be tested on this input.
    pub fn allows(self, input: &dyn Input) -> bool {
        let is_promised =
            || input.check_limits(&mut LineCursor(1)).is_ok() && input.is_unambiguous();
        input.asks_for_output() && (self == Self::Wide || is_promised())
    }
}

impl dyn Problem {
    /// Checks that a text is in the judge's format, to the byte, and within the statement's limits.
    ///
    /// # Errors
    ///
    /// It names the first place where the text is not.
    pub fn validate(&self, text: &[u8]) -> Result<(), ReadError> {
        let input = self.read(text)?;
        check_layout(text, &input.to_string())?;
        input.check_limits(&mut LineCursor(1))
    }
}

fn check_layout(text: &[u8], exact: &str) -> Result<(), ReadError> {
    if text == exact.as_bytes() {
        return Ok(());
    }
    let at = text.iter().zip(exact.bytes()).take_while(|&(&a, b)| a == b).count();
    let line_start = exact[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let place = Place {
        line: exact[..at].matches('\n').count() as u64 + 1,
        column: (at - line_start) as u64 + 1,
    };
    let name = |rest: &[u8]| match rest {
        [] => "the end of the input".to_owned(),
        [b'\n', ..] => "a line break".to_owned(),
        [b'\r', ..] => "a carriage return".to_owned(),
        [b' ', ..] => "a space".to_owned(),
        [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => {
            "a byte-order mark".to_owned()
        }
        _ => {
            let start = String::from_utf8_lossy(&rest[..rest.len().min(20)]);
            format!("`{}`", escape(start.split(['\n', '\r', ' ']).next().unwrap_or_default()))
        }
    };
    Err(ReadError::at(place, name(&exact.as_bytes()[at..]), name(&text[at..])))
}

/// The current line of an input that is laid out exactly, so that an error can name it.
pub struct LineCursor(u64);

impl LineCursor {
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
        if holds {
            Ok(())
        } else {
            Err(ReadError::at(Place { line: self.0, column: 1 }, expected, found))
        }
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
