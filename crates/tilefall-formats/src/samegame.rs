//! The Same Game: POJ 1027 and UVa 758. The solver takes this input too, so its
//! [`Reader`](tilefall_core::samegame::Reader) is in core.

use std::fmt;

use tilefall_core::Position;
use tilefall_core::samegame::Group;
use tilefall_core::text::letter_of;

use crate::writer::push_line;

/// A line of the judge's output, with the blank line after it if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// This line opens the game with this number, counted from 1.
    Game(usize),
    /// This line reports a move.
    Move {
        /// The number of the move, counted from 1.
        number: usize,
        /// The group that was removed.
        group: Group,
        /// The points that the move scored.
        points: i64,
    },
    /// This line closes a game.
    End {
        /// The final score, with any bonus.
        score: i64,
        /// The number of tiles left.
        remaining: usize,
    },
}

impl Line {
    /// Appends the line to `out`.
    #[inline(always)]
    pub fn write(self, out: &mut Vec<u8>) {
        match self {
            Self::Game(number) => {
                push_line(out, |line| line.text(b"Game ").number(number).text(b":\n\n"))
            }
            Self::Move { number, group: Group { anchor, size, colour }, points } => {
                let letter = letter_of(colour).unwrap_or('?') as u8;
                push_line(out, |line| {
                    let line = line.text(b"Move ").number(number).text(b" at (");
                    let line = line.number(anchor.row + 1).text(b",").number(anchor.column + 1);
                    let line = line.text(b"): removed ").number(size).text(b" balls of color ");
                    line.text(&[letter]).text(b", got ").number(points).text(b" points.\n")
                });
            }
            Self::End { score, remaining } => push_line(out, |line| {
                let line = line.text(b"Final score: ").number(score);
                line.text(b", with ").number(remaining).text(b" balls remaining.\n\n")
            }),
        }
    }
}

/// A list of boards that prints as a judge's input. They must have the judge's size and colours.
pub struct Input<'a>(pub &'a [Position]);

impl fmt::Display for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0.len())?;
        for board in self.0 {
            writeln!(f)?;
            for row in board.grid().rows() {
                let letters = row.iter().map(|&colour| letter_of(colour).unwrap_or('.'));
                writeln!(f, "{}", letters.collect::<String>())?;
            }
        }
        Ok(())
    }
}
