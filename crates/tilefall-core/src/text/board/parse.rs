//! The `FromStr` of boards. It cannot say that it left a line out, so it leaves none out.

use std::str::FromStr;

use super::plain::{PlainGrid, Zero, read};
use super::rows::Grammar;
use crate::text::{Notes, read_text};
use crate::{Grid, Position, ReadError};

/// Reads a text that has one board and nothing else, and converts that.
pub(crate) fn parse<T>(
    text: &str,
    grammar: Grammar,
    convert: impl FnOnce(&PlainGrid<'_>) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    let text = read_text(text.as_bytes())?;
    let mut notes = Notes::default();
    let boards = read(&text, grammar, &mut notes)?;
    notes.refuse_left_out()?;
    match boards.get(1) {
        Some(second) => Err(second.rows[0].error("one board", boards.len())),
        None => convert(&boards[0]),
    }
}

/// A grid parses from one board with no title, in which `0` is an empty cell.
impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        parse(text, Grammar::Exact, |board| Ok(board.to_grid(Zero::Empty).0))
    }
}

/// A position parses from the same text as a [`Grid`], and must be at rest.
impl FromStr for Position {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        parse(text, Grammar::Exact, |board| Ok(board.to_position(Zero::Empty)?.0))
    }
}
