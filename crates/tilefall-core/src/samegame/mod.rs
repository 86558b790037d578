//! SameGame's groups and scoring rules, and the format of POJ 1027 and UVa 758.

mod puzzle;

use std::fmt;
use std::io::Read;

use crate::text::{Scanner, colour_of, letter_of, push_number};
use crate::{Cell, Colour, Grid, Position, ReadError};
pub use puzzle::{Puzzle, read_moves};

/// The columns of a judge's board.
pub const JUDGE_WIDTH: usize = 15;
/// The rows of a judge's board.
pub const JUDGE_HEIGHT: usize = 10;
/// The colours of a judge's board, `R`, `G` and `B`, are 1 to this.
pub const JUDGE_COLOURS: Colour = 3;

/// Two or more connected tiles of one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Group {
    /// The lowest of the group's leftmost tiles.
    pub anchor: Cell,
    /// The number of tiles.
    pub size: usize,
    /// Their colour.
    pub colour: Colour,
}

/// What a click did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Nothing: there is no tile there.
    Empty,
    /// Nothing: the tile has no equal neighbour.
    Single,
    /// It removed this group.
    Removed(Group),
}

/// How a game is scored, for a move of n tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// (n-2)², and 1000 for a cleared board.
    #[default]
    Standard,
    /// As `Standard`, but a colour with c > 2 tiles left at the end costs (c-2)².
    Schadd,
    /// (n-2)², and nothing at the end: Simon Tatham's `s2`.
    Tatham,
    /// (n-1)², and nothing at the end: Simon Tatham's `s1`.
    TathamS1,
    /// 5n², and 2000 - 20r² for r tiles left at the end, if that is positive.
    Popstar,
}

impl Rules {
    /// Every rule set.
    pub const ALL: &[Self] =
        &[Self::Standard, Self::Schadd, Self::Tatham, Self::TathamS1, Self::Popstar];

    /// The name that the command line knows it by.
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Schadd => "schadd",
            Self::Tatham => "tatham",
            Self::TathamS1 => "tatham-s1",
            Self::Popstar => "popstar",
        }
    }
}

/// A line of the judge's output, with the blank line after it if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// Opens the game with this number, from 1.
    Game(usize),
    /// Reports a move.
    Move {
        /// Counted from 1.
        number: usize,
        /// The group that was removed.
        group: Group,
        /// What it scored.
        points: i64,
    },
    /// Closes a game.
    End {
        /// With the bonus.
        score: i64,
        /// The tiles left.
        remaining: usize,
    },
}

impl Line {
    /// Appends the line.
    #[inline]
    pub fn write(self, out: &mut Vec<u8>) {
        let mut field = |text: &[u8], number: i64| {
            out.extend_from_slice(text);
            push_number(out, number);
        };
        match self {
            Self::Game(number) => {
                field(b"Game ", number as i64);
                out.extend_from_slice(b":\n\n");
            }
            Self::Move { number, group, points } => {
                field(b"Move ", number as i64);
                field(b" at (", group.anchor.row as i64 + 1);
                field(b",", group.anchor.column as i64 + 1);
                field(b"): removed ", group.size as i64);
                out.extend_from_slice(b" balls of color ");
                out.push(letter_of(group.colour).unwrap_or('?') as u8);
                out.extend_from_slice(b", got ");
                push_number(out, points);
                out.extend_from_slice(b" points.\n");
            }
            Self::End { score, remaining } => {
                field(b"Final score: ", score);
                field(b", with ", remaining as i64);
                out.extend_from_slice(b" balls remaining.\n\n");
            }
        }
    }
}

/// Prints boards of the judge's size and colours as a judge's input.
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

/// Reads an input a game at a time. A count of blocks may come first, each a whole input.
pub struct Reader<'a> {
    scanner: Scanner<'a>,
    blocks_left: usize,
    games: usize,
    games_read: usize,
}

impl<'a> Reader<'a> {
    /// Starts on an input.
    pub fn new(source: impl Read + 'a) -> Result<Self, ReadError> {
        let mut scanner = Scanner::new(source)?;
        let first = scanner.count(0..=usize::MAX, "the number of games")?;
        let counts_blocks = scanner.peek()?.is_some_and(|byte| byte.is_ascii_digit());
        let (blocks_left, games) = if counts_blocks { (first, 0) } else { (0, first) };
        Ok(Self { scanner, blocks_left, games, games_read: 0 })
    }

    /// The next board, with its number in its block.
    pub fn next_game(&mut self) -> Result<Option<(usize, Position)>, ReadError> {
        while self.games_read == self.games {
            if self.blocks_left == 0 {
                let last = format_args!("the {} game(s) that it announces", self.games);
                return self.scanner.expect_end(last).map(|()| None);
            }
            self.blocks_left -= 1;
            self.games = self.scanner.count(0..=usize::MAX, "the number of games in a block")?;
            self.games_read = 0;
        }
        self.games_read += 1;
        let mut colours = Vec::with_capacity(JUDGE_WIDTH * JUDGE_HEIGHT);
        for row in 1..=JUDGE_HEIGHT {
            self.scanner.skip_separators()?;
            if !self.plain_row(&mut colours) {
                self.any_row(row, &mut colours)?;
            }
        }
        let grid = Grid::from_reading_order(JUDGE_WIDTH, JUDGE_HEIGHT, colours);
        Ok(Some((self.games_read, Position(grid))))
    }

    /// Takes fifteen capitals and a line break, if that is what comes next.
    fn plain_row(&mut self, colours: &mut Vec<Colour>) -> bool {
        let Some(line @ [.., b'\n' | b'\r']) = self.scanner.buffered().first_chunk::<16>() else {
            return false;
        };
        let row = line.map(|letter| {
            u8::from(letter == b'R') + 2 * u8::from(letter == b'G') + 3 * u8::from(letter == b'B')
        });
        let row = &row[..JUDGE_WIDTH];
        let plain = row.iter().fold(true, |plain, &colour| plain & (colour != 0));
        if plain {
            colours.extend(row.iter().map(|&colour| Colour::from(colour)));
            self.scanner.consume(JUDGE_WIDTH + 1);
        }
        plain
    }

    /// A row must keep to one line, or a short row would silently borrow from the next.
    fn any_row(&mut self, row: usize, colours: &mut Vec<Colour>) -> Result<(), ReadError> {
        let (game, games, start) = (self.games_read, self.games, colours.len());
        let expected = format_args!("15 letters R, G or B as row {row} of game {game} of {games}");
        loop {
            let word = self.scanner.word()?;
            let ball = |&letter| colour_of(letter).filter(|&colour| colour <= JUDGE_COLOURS);
            if word.is_empty() || !word.iter().all(|letter| ball(letter).is_some()) {
                return Err(self.scanner.unexpected(expected));
            }
            colours.extend(word.iter().filter_map(ball));
            let length = colours.len() - start;
            if length == JUDGE_WIDTH {
                return Ok(());
            }
            let place = self.scanner.place();
            if length > JUDGE_WIDTH || self.scanner.skip_separators()? {
                return Err(ReadError::at(place, expected, format_args!("{length} on this line")));
            }
        }
    }
}
