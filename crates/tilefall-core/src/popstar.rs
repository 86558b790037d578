//! The judge format of PopStar, in which each square board is followed by its clicks.

use std::fmt;
use std::io::Read;

use crate::text::{Place, Scanner, push_line};
use crate::{Cell, Colour, EMPTY, MAX_SIDE, Position, ReadError};

/// A click as the judge writes it, counted from 1 at the bottom left. It may miss the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Click {
    /// The row, counted from the bottom.
    pub row: i64,
    /// The column, counted from the left.
    pub column: i64,
}

impl Click {
    /// Returns the cell that is clicked, or `None` if the row or the column is less than 1.
    #[inline]
    pub fn cell(self) -> Option<Cell> {
        let from_zero = |number: i64| usize::try_from(number).ok()?.checked_sub(1);
        Some(Cell::new(from_zero(self.column)?, from_zero(self.row)?))
    }
}

impl From<Cell> for Click {
    fn from(cell: Cell) -> Self {
        Self { row: cell.row as i64 + 1, column: cell.column as i64 + 1 }
    }
}

/// The judge's answer to a click.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// There is no tile there.
    Empty,
    /// The tile has no equal neighbour, and stays.
    Single,
    /// A group of this many tiles was removed.
    Removed(usize),
}

impl Answer {
    /// Appends the answer to `out` as a line of the judge's output.
    #[inline(always)]
    pub fn write(self, out: &mut Vec<u8>) {
        match self {
            Self::Empty => out.extend_from_slice(b"empty!\n"),
            Self::Single => out.extend_from_slice(b"only one!\n"),
            Self::Removed(size) => push_line(out, |line| line.number(size).text(b"\n")),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Vec::new();
        self.write(&mut line);
        f.write_str(String::from_utf8_lossy(&line).trim_end())
    }
}

/// A board and its clicks. It prints in the judge's format, which has square boards only.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// The board before the first click.
    pub board: Position,
    /// The clicks, in order.
    pub clicks: Vec<Click>,
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}\n{}", self.board.grid().height(), self.clicks.len(), self.board.grid())?;
        self.clicks.iter().try_for_each(|click| writeln!(f, "{} {}", click.row, click.column))
    }
}

/// A streaming reader of a judge's input, which yields one board or one click at a time.
///
/// # Examples
///
/// ```
/// use tilefall_core::popstar::{Click, Reader};
///
/// let mut reader = Reader::new("2 1\n1 2\n1 2\n1 2\n".as_bytes())?;
/// let case = reader.next_case()?.unwrap();
/// assert_eq!(case.board.grid().width(), 2);
/// assert_eq!(case.clicks, [Click { row: 1, column: 2 }]);
/// assert!(reader.next_case()?.is_none());
/// # Ok::<(), tilefall_core::ReadError>(())
/// ```
pub struct Reader<'a> {
    scanner: Scanner<'a>,
    clicks: usize,
    clicks_read: usize,
}

impl<'a> Reader<'a> {
    /// Starts reading an input.
    ///
    /// # Errors
    ///
    /// Fails where [`Scanner::new`] does.
    pub fn new(source: impl Read + 'a) -> Result<Self, ReadError> {
        Ok(Self { scanner: Scanner::new(source)?, clicks: 0, clicks_read: 0 })
    }

    /// Reads the next board, after skipping any clicks left on the one before. It returns `None` at
    /// the end of the input.
    ///
    /// # Errors
    ///
    /// Fails if the source fails, if a number is missing or malformed, if the size exceeds
    /// [`MAX_SIDE`], or if the board is not at rest.
    pub fn next_board(&mut self) -> Result<Option<Position>, ReadError> {
        while self.next_click()?.is_some() {}
        if self.scanner.at_end_of_input(true)? {
            return Ok(None);
        }
        let side = self.scanner.count(0..=MAX_SIDE, "the board's size")?;
        self.clicks = self.scanner.count(0..=usize::MAX, "the number of clicks")?;
        self.clicks_read = 0;
        read_position(&mut self.scanner, side, side).map(Some)
    }

    /// Reads the next click on the latest board, or returns `None` if that board has no more.
    ///
    /// # Errors
    ///
    /// Fails if the source fails, or if the next two words are not 64-bit integers.
    #[inline(always)]
    pub fn next_click(&mut self) -> Result<Option<Click>, ReadError> {
        if self.clicks_read == self.clicks {
            return Ok(None);
        }
        self.clicks_read += 1;
        match self.scanner.number_pair_fast() {
            Some((row, column)) => Ok(Some(Click { row, column })),
            None => self.read_click_slow().map(Some),
        }
    }

    /// Reads a click in any layout, where the fast path for short lines does not apply.
    #[inline(never)]
    fn read_click_slow(&mut self) -> Result<Click, ReadError> {
        let number = self.clicks_read;
        let clicks = self.clicks;
        let any = || i64::MIN..=i64::MAX;
        let row =
            self.scanner.number(any(), format_args!("the row of click {number} of {clicks}"))?;
        let column =
            self.scanner.number(any(), format_args!("the column of click {number} of {clicks}"))?;
        Ok(Click { row, column })
    }

    /// Returns where text such as a pasted `Sample Output` starts, once the reader has come to it. All
    /// from there on is left out.
    pub fn left_out(&self) -> Option<Place> {
        self.scanner.left_out()
    }

    /// Reads the next board with all its clicks, or returns `None` at the end of the input.
    ///
    /// # Errors
    ///
    /// Fails where [`Reader::next_board`] or [`Reader::next_click`] does.
    pub fn next_case(&mut self) -> Result<Option<Case>, ReadError> {
        let Some(board) = self.next_board()? else { return Ok(None) };
        let clicks = std::iter::from_fn(|| self.next_click().transpose());
        Ok(Some(Case { board, clicks: clicks.collect::<Result<_, _>>()? }))
    }
}

/// Reads `height` rows of `width` numbers, top row first, as a position.
///
/// # Errors
///
/// Fails where [`Scanner::grid`] does, or if the board is not at rest.
pub fn read_position(
    scanner: &mut Scanner<'_>,
    width: usize,
    height: usize,
) -> Result<Position, ReadError> {
    let grid = scanner.grid_without_floating_tiles(
        (width, height),
        Colour::MAX,
        1,
        |scanner, colour, left, cell| {
            if cell.row == 0 && colour != EMPTY && left == Some(EMPTY) {
                return Err(scanner.refuse("0", "a tile to the right of an empty column"));
            }
            Ok(())
        },
    )?;
    Ok(Position(grid))
}
