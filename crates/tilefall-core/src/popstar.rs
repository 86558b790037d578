//! PopStar's judge format: square boards, each followed by its clicks.

use std::fmt;
use std::io::Read;

use crate::text::{Scanner, push_number};
use crate::{Cell, Colour, EMPTY, MAX_SIDE, Position, ReadError};

/// A click as the judge writes it: from 1, with rows from the bottom. It may miss the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Click {
    /// Counted from the bottom.
    pub row: i64,
    /// Counted from the left.
    pub column: i64,
}

impl Click {
    /// The cell that is clicked, unless it is left of or below every board.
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
    /// Appends the answer's line.
    #[inline(always)]
    pub fn write(self, out: &mut Vec<u8>) {
        match self {
            Self::Empty => out.extend_from_slice(b"empty!\n"),
            Self::Single => out.extend_from_slice(b"only one!\n"),
            Self::Removed(size) => {
                push_number(out, size);
                out.push(b'\n');
            }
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

/// Reads an input a board and a click at a time.
pub struct Reader<'a> {
    scanner: Scanner<'a>,
    clicks: usize,
    clicks_read: usize,
}

impl<'a> Reader<'a> {
    /// Starts on an input.
    pub fn new(source: impl Read + 'a) -> Result<Self, ReadError> {
        Ok(Self { scanner: Scanner::new(source)?, clicks: 0, clicks_read: 0 })
    }

    /// The next board, passing over any clicks left on the one before.
    pub fn next_board(&mut self) -> Result<Option<Position>, ReadError> {
        while self.next_click()?.is_some() {}
        if self.scanner.at_end()? {
            return Ok(None);
        }
        let side = self.scanner.count(0..=MAX_SIDE, "the board's size")?;
        self.clicks = self.scanner.count(0..=usize::MAX, "the number of clicks")?;
        self.clicks_read = 0;
        read_position(&mut self.scanner, side, side).map(Some)
    }

    /// The next click on the latest board.
    #[inline(always)]
    pub fn next_click(&mut self) -> Result<Option<Click>, ReadError> {
        if self.clicks_read == self.clicks {
            return Ok(None);
        }
        self.clicks_read += 1;
        match self.scanner.short_pair() {
            Some((row, column)) => Ok(Some(Click { row, column })),
            None => self.any_click().map(Some),
        }
    }

    #[inline(never)]
    fn any_click(&mut self) -> Result<Click, ReadError> {
        let (number, clicks, any) = (self.clicks_read, self.clicks, || i64::MIN..=i64::MAX);
        let row =
            self.scanner.number(any(), format_args!("the row of click {number} of {clicks}"))?;
        let column =
            self.scanner.number(any(), format_args!("the column of click {number} of {clicks}"))?;
        Ok(Click { row, column })
    }

    /// The next board with all its clicks.
    pub fn next_case(&mut self) -> Result<Option<Case>, ReadError> {
        let Some(board) = self.next_board()? else { return Ok(None) };
        let clicks = std::iter::from_fn(|| self.next_click().transpose());
        Ok(Some(Case { board, clicks: clicks.collect::<Result<_, _>>()? }))
    }
}

/// Reads rows of numbers that must form a board at rest.
pub fn read_position(
    scanner: &mut Scanner<'_>,
    width: usize,
    height: usize,
) -> Result<Position, ReadError> {
    let grid = scanner.supported_grid(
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
