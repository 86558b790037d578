//! The text of a board in SameGame's cases.

use std::fmt;

use tilefall_core::text::Scanner;
use tilefall_core::{MAX_SIDE, Position, ReadError};

/// Writes a board that the judge's format cannot hold: `board ROWS COLUMNS`, then numbers.
pub(super) fn write_board(f: &mut fmt::Formatter<'_>, board: &Position) -> fmt::Result {
    write!(f, "board {} {}\n{}", board.grid().height(), board.grid().width(), board.grid())
}

pub(super) fn read_board(scanner: &mut Scanner<'_>) -> Result<Position, ReadError> {
    if scanner.word()? != b"board" {
        return Err(scanner.unexpected("`board`"));
    }
    let height = scanner.count(1..=MAX_SIDE, "the number of rows")?;
    let width = scanner.count(1..=MAX_SIDE, "the number of columns")?;
    scanner.position(width, height)
}
