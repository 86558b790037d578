//! Lines that know their place in a text, and the record of those that a reader leaves out.

use std::fmt::Display;

use super::{Place, ReadError, quote};

/// Returns whether a line opens or closes a Markdown code block.
pub fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```") || line.trim_start().starts_with("~~~")
}

/// A line of a text, or any other part of it.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) text: &'a str,
    whole: &'a str,
    /// The number of the line on which `whole` starts.
    first: u64,
}

impl<'a> Line<'a> {
    pub(crate) fn new(text: &'a str, number: u64) -> Self {
        Self { text, whole: text, first: number }
    }

    /// Gives a slice of the same text its place.
    pub(crate) fn part(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    /// Narrows the line to where a word first stands in it.
    pub(crate) fn at(self, word: &str) -> Self {
        self.part(&self.text[self.text.find(word).unwrap_or(0)..])
    }

    pub(crate) fn starts_line(self) -> bool {
        self.before().chars().next_back().is_none_or(|c| c == '\n')
    }

    fn before(self) -> &'a str {
        &self.whole[..self.text.as_ptr().addr() - self.whole.as_ptr().addr()]
    }

    /// Counts the lines and columns before the first character that is no space.
    pub(crate) fn place(self) -> Place {
        let before = self.part(self.text.trim_start()).before();
        let column = before.chars().rev().take_while(|&c| c != '\n').count() as u64 + 1;
        Place { line: self.first + before.matches('\n').count() as u64, column }
    }

    pub(crate) fn error(self, expected: impl Display, found: impl Display) -> ReadError {
        ReadError::at(self.place(), expected, found)
    }

    /// Creates the error for a line that has two `readings`, with the `edit` that settles it.
    pub(crate) fn ambiguous(self, readings: impl Display, edit: impl Display) -> ReadError {
        let found = format!("{}, which could be {readings}; {edit}", quote(self.text.trim()));
        self.error("a text with one reading", found)
    }
}

/// What a person should be told about how a text was read.
#[derive(Default)]
pub(crate) struct Notes {
    pub(crate) remarks: Vec<String>,
    first_left_out: Option<(Place, String)>,
    left_out: usize,
}

impl Notes {
    pub(crate) fn leave_out(&mut self, line: Line<'_>) {
        self.first_left_out.get_or_insert_with(|| (line.place(), quote(line.text.trim())));
        self.left_out += 1;
    }

    /// Fails if a line was left out, for a caller that has no way to say so.
    pub(crate) fn refuse_left_out(&self) -> Result<(), ReadError> {
        let error = |(place, line): &(Place, String)| ReadError::at(*place, "only a board", line);
        self.first_left_out.as_ref().map(error).map_or(Ok(()), Err)
    }

    pub(crate) fn finish(mut self) -> Vec<String> {
        let left_out = self.first_left_out.map(|(Place { line, .. }, text)| match self.left_out {
            1 => format!("line {line}, {text}, is not read as tiles"),
            all => format!("line {line}, {text}, and {} more are not read as tiles", all - 1),
        });
        self.remarks.sort_unstable();
        self.remarks.dedup();
        left_out.into_iter().chain(self.remarks).collect()
    }
}
