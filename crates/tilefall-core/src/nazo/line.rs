//! Lines of placements, in the notation that setters use.

use std::fmt;
use std::str::FromStr;

use crate::ReadError;
use crate::text::{self, quote};
use crate::tsu::{Placement, Rotation, WIDTH};

/// A placement for each of a puzzle's first steps, and `None` for a step of garbage.
///
/// In its text, `3N` is the axis in column 3 with the child above, `3S` has the child below, `34`
/// has the child in column 4, and `..` is garbage.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line(pub Vec<Option<Placement>>);

impl Line {
    /// Returns the two characters of each step.
    pub fn words(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|choice| choice.map_or("..".to_owned(), notation))
    }
}

pub(super) fn notation(placement: Placement) -> String {
    let column = placement.column() + 1;
    match placement.rotation() {
        Rotation::Up => format!("{column}N"),
        Rotation::Right => format!("{column}{}", column + 1),
        Rotation::Down => format!("{column}S"),
        Rotation::Left => format!("{column}{}", column - 1),
    }
}

pub(super) fn placement_named(word: &str) -> Option<Placement> {
    let column = word.chars().next()?.to_digit(WIDTH as u32 + 1)?.checked_sub(1)?;
    let placements = Rotation::ALL.map(|rotation| Placement::new(column as usize, rotation));
    placements.into_iter().flatten().find(|&placement| notation(placement) == word)
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.words()).join(" "))
    }
}

impl FromStr for Line {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let choice = |word| match placement_named(&str::to_ascii_uppercase(word)) {
            None if word != ".." => {
                let place = text::Line::new(text, 1).part(word);
                Err(place.error("a move such as `3N`, `3S`, `34` or `..`", quote(word)))
            }
            placement => Ok(placement),
        };
        let words = text.split(|c: char| c == ',' || c.is_whitespace());
        words.filter(|word| !word.is_empty()).map(choice).collect::<Result<_, _>>().map(Self)
    }
}
