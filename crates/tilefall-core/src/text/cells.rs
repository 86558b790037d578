//! The cells of a line, and what the text of each stands for.

use std::fmt;

use unicode_segmentation::UnicodeSegmentation;

use crate::{Colour, MAX_SIDE};

/// The delimiters of tables. In a line that has several, the earliest here counts.
pub(crate) const DELIMITERS: [char; 4] = ['|', ';', ',', '\t'];
/// What bytes in another encoding have become.
pub(crate) const UNDECODED: char = char::REPLACEMENT_CHARACTER;
/// Some programs double a mark to the width of a two-digit tile.
pub(crate) const EMPTY_MARKS: &[&str] =
    &[".", "-", "_", "..", "--", "__", "·", "・", "–", "—", "空", "null", "none", "nan", "empty"];
/// The most cells that are taken from a line, which is enough to tell that it is too long.
const MOST_CELLS: usize = 2 * MAX_SIDE;

/// What a cell's text stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Token<'a> {
    /// A mark for an empty cell, or the nothing between two delimiters.
    Empty(&'a str),
    Number(Colour),
    /// One letter, Han character or emoji.
    Character(&'a str),
    Name(&'a str),
    /// A `#`, where the reader has been told that it is a wall.
    Wall,
    Invalid(&'a str),
}

impl<'a> Token<'a> {
    pub(crate) const BLANK: Self = Self::Empty("");

    pub(crate) fn of(text: &'a str) -> Self {
        let Some(first) = text.chars().next() else { return Self::BLANK };
        let is_in_name = |c: char| c.is_alphanumeric() || "_-. ".contains(c);
        let is_punctuation = matches!(first, '\0'..='¿' | '\u{2000}'..='\u{206f}' | '、'..='〿');
        match text.parse::<f64>() {
            Ok(-1.0) => Self::Empty(text),
            Ok(number) if f64::from(number as Colour) == number => Self::Number(number as Colour),
            _ if EMPTY_MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(text)) => {
                Self::Empty(text)
            }
            Ok(_) => Self::Invalid(text),
            _ if is_punctuation && !first.is_alphanumeric() => Self::Invalid(text),
            _ if is_drawn(first) || first == UNDECODED => Self::Invalid(text),
            _ if text.graphemes(true).count() == 1 => Self::Character(text),
            _ if text.contains(is_letter) && text.chars().all(is_in_name) => Self::Name(text),
            _ => Self::Invalid(text),
        }
    }

    pub(crate) fn is_tile(&self) -> bool {
        !matches!(self, Self::Empty(_) | Self::Wall)
    }
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(number) => number.fmt(f),
            Self::Wall => f.write_str("#"),
            Self::Empty(s) | Self::Character(s) | Self::Name(s) | Self::Invalid(s) => s.fmt(f),
        }
    }
}

/// Bytes in another encoding count as letters.
pub(crate) fn is_letter(character: char) -> bool {
    character.is_alphabetic() || character == UNDECODED
}

pub(crate) fn is_drawn(character: char) -> bool {
    ('─'..='╿').contains(&character)
}

/// Splits a text into characters as a person sees them.
pub(crate) fn characters(text: &str) -> Vec<&str> {
    match text.is_ascii() {
        true => (0..text.len().min(MOST_CELLS)).map(|at| &text[at..=at]).collect(),
        false => text.graphemes(true).take(MOST_CELLS).collect(),
    }
}

pub(crate) fn unquote(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    let inside = inside('"').or_else(|| inside('\''));
    inside.filter(|inside| !inside.contains(['"', '\''])).map_or(text, str::trim)
}

/// Splits a line at the first of the `delimiters` that it has, or else at its spaces, and returns
/// which with the cells. A table's side bars go, and so do other delimiters at either end of the line.
pub(crate) fn split<'a>(line: &'a str, delimiters: &[char]) -> (Option<char>, Vec<&'a str>) {
    let is_padding = |c: char| c == ' ' || DELIMITERS.contains(&c) && !delimiters.contains(&c);
    let line = line.trim_matches(|c| c == '\n' || is_padding(c));
    let line = line.strip_prefix('|').unwrap_or(line);
    let line = unquote(line.strip_suffix('|').unwrap_or(line));
    let delimiter = delimiters.iter().copied().find(|&delimiter| line.contains(delimiter));
    let cells =
        line.split(|c: char| delimiter.map_or(c.is_whitespace(), |delimiter| c == delimiter));
    let cells = cells.filter(|cell| delimiter.is_some() || !cell.is_empty()).take(MOST_CELLS);
    (delimiter, cells.map(|cell| unquote(cell.trim())).collect())
}
