//! The input of POJ 1027 and UVa 758. It is in this crate because the solver takes it too.

use std::io::Read;

use crate::text::{Place, Scanner, colour_of};
use crate::{Colour, Grid, Position, ReadError};

/// The number of columns on a judge's board.
pub const JUDGE_WIDTH: usize = 15;
/// The number of rows on a judge's board.
pub const JUDGE_HEIGHT: usize = 10;
/// The number of colours on a judge's board. `R`, `G` and `B` are the colours 1, 2 and 3.
pub const JUDGE_COLOURS: Colour = 3;

/// A streaming reader of a judge's input, which yields one game at a time.
///
/// Some copies of the judge's data start with a count of blocks, where each block is a whole input.
/// The reader accepts that form too.
pub struct Reader<'a> {
    scanner: Scanner<'a>,
    blocks_left: usize,
    games: usize,
    games_read: usize,
}

impl<'a> Reader<'a> {
    /// Starts reading an input, and reads the count that opens it.
    ///
    /// # Errors
    ///
    /// Fails if the source fails, or if the input does not start with a count.
    pub fn new(source: impl Read + 'a) -> Result<Self, ReadError> {
        let mut scanner = Scanner::new(source)?;
        let first = scanner.count(0..=usize::MAX, "the number of games")?;
        let counts_blocks = scanner.peek()?.is_some_and(|byte| byte.is_ascii_digit());
        let (blocks_left, games) = if counts_blocks { (first, 0) } else { (0, first) };
        Ok(Self { scanner, blocks_left, games, games_read: 0 })
    }

    /// Reads the next board, and returns it with its number in its block, counted from 1. It
    /// returns `None` after the last game.
    ///
    /// # Errors
    ///
    /// Fails if the source fails, if a block's count is malformed, if a row is not 15 of the
    /// letters `R`, `G` and `B` on one line, or if the input has more or fewer games than it
    /// announces.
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
            if !self.read_row_fast(&mut colours) {
                self.read_row_slow(row, &mut colours)?;
            }
        }
        let grid = Grid::from_reading_order(JUDGE_WIDTH, JUDGE_HEIGHT, colours);
        Ok(Some((self.games_read, Position(grid))))
    }

    /// Returns where text such as a pasted `Sample Output` starts, once the reader has come to it. All
    /// from there on is left out.
    pub fn left_out(&self) -> Option<Place> {
        self.scanner.left_out()
    }

    /// Reads a row that is exactly fifteen capitals and a line break, and returns whether it found
    /// one. If not, it consumes nothing.
    fn read_row_fast(&mut self, colours: &mut Vec<Colour>) -> bool {
        let Some(line @ [.., b'\n']) = self.scanner.buffered().first_chunk::<16>() else {
            return false;
        };
        let row = line.map(|letter| {
            u8::from(letter == b'R') + 2 * u8::from(letter == b'G') + 3 * u8::from(letter == b'B')
        });
        let row = &row[..JUDGE_WIDTH];
        let all_colours = row.iter().fold(true, |all_colours, &colour| all_colours & (colour != 0));
        if all_colours {
            colours.extend(row.iter().map(|&colour| Colour::from(colour)));
            self.scanner.consume(JUDGE_WIDTH + 1);
        }
        all_colours
    }

    /// Reads a row in any layout. The row must keep to one line, or else a short row would silently
    /// take letters from the next.
    fn read_row_slow(&mut self, row: usize, colours: &mut Vec<Colour>) -> Result<(), ReadError> {
        let game = self.games_read;
        let games = self.games;
        let start = colours.len();
        let expected = format_args!("15 letters R, G or B as row {row} of game {game} of {games}");
        loop {
            let word = self.scanner.word()?;
            let word = word.strip_prefix(b"\"").and_then(|w| w.strip_suffix(b"\"")).unwrap_or(word);
            let judge_colour =
                |&letter| colour_of(letter).filter(|&colour| colour <= JUDGE_COLOURS);
            if word.is_empty() || !word.iter().all(|letter| judge_colour(letter).is_some()) {
                return Err(self.scanner.unexpected(expected));
            }
            colours.extend(word.iter().filter_map(judge_colour));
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
