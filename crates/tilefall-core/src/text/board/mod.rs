//! The reader of boards as people write them: one row to a line, top row first.
//!
//! A text goes through these stages, each in its own module:
//!
//! 1. `lists` cuts it into lines, and takes the rows out of nested lists.
//! 2. `cells` splits a line into cells, and `tokens` says what each cell is.
//! 3. `lines` drops what only frames a board, and settles what blank cells mean.
//! 4. `titles` tells prose from rows.
//! 5. `blocks` groups the rows into boards, and `labels` takes off their row and column numbers.
//! 6. `palette` gives each token a colour, which makes a [`PlainGrid`].
//!
//! A line is left out only on evidence that it is not a row, and a note then says so. Where the
//! evidence points both ways, the text is refused with both readings and an edit that settles it.

mod blocks;
pub(crate) mod cells;
mod labels;
mod lines;
mod lists;
mod palette;
mod plain;
mod titles;
pub(crate) mod tokens;

pub use plain::{PlainGrid, Symbols, Zero};

use super::{ReadError, quote};

/// The game that a board is for, which decides what some marks can mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Game {
    /// Tiles fall, so nothing empty lies under one. `r` and `R` are one colour.
    Samegame,
    /// Any cell may be empty. `a` and `A` are different tiles.
    Shisen,
    /// The game is not known, as where a program parses a [`Grid`](crate::Grid). Any cell may be
    /// empty, `r` and `R` are one colour, and a line that can be a row is one.
    Unknown,
}

/// What a person should be told about how a text was read.
#[derive(Default)]
pub(crate) struct Notes {
    notes: Vec<String>,
    /// The first line that is not part of a board, quoted, with its number.
    first_left_out: Option<(u64, String)>,
    left_out: usize,
}

impl Notes {
    /// Adds a note, unless there are so many that nobody would read it.
    pub(crate) fn add(&mut self, note: String) {
        if self.notes.len() < 5 && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Records a line that is not part of a board.
    pub(crate) fn leave_out(&mut self, line: u64, text: &str) {
        self.left_out += 1;
        if self.first_left_out.as_ref().is_none_or(|&(first, _)| line < first) {
            self.first_left_out = Some((line, quote(text.trim())));
        }
    }

    pub(crate) fn finish(self) -> Vec<String> {
        let left_out = self.first_left_out.map(|(line, text)| match self.left_out - 1 {
            0 => format!("line {line}, {text}, is not read as tiles"),
            more => format!("line {line}, {text}, and {more} more are not read as tiles"),
        });
        left_out.into_iter().chain(self.notes).collect()
    }
}

/// Reads every board of a [normalized](super::normalize) text. There is at least one.
pub(crate) fn read(text: &str, game: Game) -> Result<(Vec<PlainGrid>, Vec<String>), ReadError> {
    let mut tokens = tokens::Tokens::default();
    let mut notes = Notes::default();
    let mut lines = lines::read(text, game, &mut tokens)?;
    titles::mark(&mut lines, game, &mut tokens)?;
    let blocks = blocks::split(lines, game, &mut tokens, &mut notes)?;
    let grids = blocks.iter().map(|rows| PlainGrid::of(rows, game, &tokens, &mut notes));
    Ok((grids.collect::<Result<_, _>>()?, notes.finish()))
}
