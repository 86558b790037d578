//! The errors that the readers return for bad input.

use std::io;
use std::ops::Range;

/// A place in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line, counted from 1.
    pub line: u64,
    /// The column, counted from 1 in characters.
    pub column: u64,
}

/// The reason why a text could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is not what its format asks for.
    #[error(transparent)]
    Input(Box<InputError>),
}

/// A description of where a text goes wrong, and how. Every string in it is safe to print on a
/// terminal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}, column {}: expected {expected}, found {found}", place.line, place.column)]
#[non_exhaustive]
pub struct InputError {
    /// The place where the text goes wrong.
    pub place: Place,
    /// A description of what the format asks for there.
    pub expected: String,
    /// A description of what the text has there.
    pub found: String,
    /// Whether the text has a well-formed number there, which is only too small or too large.
    pub out_of_range: bool,
    /// The text around the place, if the reader still had it in its buffer.
    pub excerpt: Option<Excerpt>,
}

/// Part of the line that an error is on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The quoted part of the line.
    pub text: String,
    /// The bytes of `text` that are wrong.
    pub span: Range<usize>,
}

impl ReadError {
    /// Creates the error for a text that has `found` at `place`, where the format asks for
    /// `expected`.
    pub fn at(place: Place, expected: impl ToString, found: impl ToString) -> Self {
        Self::Input(Box::new(InputError::new(place, expected, found)))
    }
}

impl InputError {
    pub(super) fn new(place: Place, expected: impl ToString, found: impl ToString) -> Self {
        let expected = expected.to_string();
        let found = found.to_string();
        Self { place, expected, found, out_of_range: false, excerpt: None }
    }
}
