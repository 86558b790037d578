//! What the readers return for bad input.

use std::fmt::Write;
use std::io;
use std::ops::Range;

/// A place in a text, from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line.
    pub line: u64,
    /// The column.
    pub column: u64,
}

/// Text could not be read.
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

/// Where a text goes wrong, and how. Every string in it is safe to print on a terminal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}, column {}: expected {expected}, found {found}", place.line, place.column)]
#[non_exhaustive]
pub struct InputError {
    /// Where.
    pub place: Place,
    /// What the format asks for there.
    pub expected: String,
    /// What stands there.
    pub found: String,
    /// Whether that is a well-formed number, only too small or too large.
    pub out_of_range: bool,
    /// The text around the place, where the reader still held it.
    pub excerpt: Option<Excerpt>,
}

/// Part of the line that an error is on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The text.
    pub text: String,
    /// The bytes of `text` that are wrong.
    pub span: Range<usize>,
}

impl ReadError {
    /// The error for finding one thing at `place` where the format asks for another.
    pub fn at(place: Place, expected: impl ToString, found: impl ToString) -> Self {
        Self::Input(Box::new(InputError::new(place, expected, found)))
    }
}

impl InputError {
    pub(super) fn new(place: Place, expected: impl ToString, found: impl ToString) -> Self {
        let (expected, found) = (expected.to_string(), found.to_string());
        Self { place, expected, found, out_of_range: false, excerpt: None }
    }
}

/// Spells out the characters that could steer a terminal or hide text, line breaks included.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        let invisible = matches!(
            character,
            '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}'
                | '\u{2060}'..='\u{2069}' | '\u{feff}'
        );
        if character.is_control() || invisible {
            let _ = write!(escaped, "{}", character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}
