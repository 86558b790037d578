//! The PopStar problem. No statement is known, so the format is the original program's.

use std::fmt;
use std::io::Read;

use tilefall_core::popstar::{Answer, Click};
use tilefall_core::text::{Place, Scanner};
use tilefall_core::{MAX_SIDE, Position, ReadError};

use crate::writer::push_line;

/// The most clicks that [`Reader::answer_clicks`] takes.
const BATCH: usize = 512;
const MISS: [u8; 7] = *b"empty!\n";
static MISSES: [[u8; MISS.len()]; BATCH] = [MISS; BATCH];

/// Appends an answer to `out` as a line of the judge's output.
#[inline(always)]
pub fn write_answer(answer: Answer, out: &mut Vec<u8>) {
    match answer {
        Answer::Empty => out.extend_from_slice(&MISS),
        Answer::Single => out.extend_from_slice(b"only one!\n"),
        Answer::Removed(size) => push_line(out, |line| line.number(size).text(b"\n")),
    }
}

/// A whole input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input(pub Vec<Case>);

impl Input {
    /// Reads one.
    ///
    /// # Errors
    ///
    /// Fails where the methods of [`Reader`] do.
    pub fn read(text: &[u8]) -> Result<Self, ReadError> {
        let mut reader = Reader::new(text)?;
        let mut cases = Vec::new();
        while let Some(board) = reader.next_board()? {
            let clicks = std::iter::from_fn(|| reader.next_click().transpose());
            cases.push(Case { board, clicks: clicks.collect::<Result<_, _>>()? });
        }
        Ok(Self(cases))
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|case| write!(f, "{case}"))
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
/// use tilefall_core::popstar::Click;
/// use tilefall_formats::popstar::Reader;
///
/// let mut reader = Reader::new("2 1\n1 2\n1 2\n1 2\n".as_bytes())?;
/// assert_eq!(reader.next_board()?.unwrap().grid().width(), 2);
/// assert_eq!(reader.next_click()?, Some(Click { row: 1, column: 2 }));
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
        self.scanner.position(side, side).map(Some)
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
        let mut click = None;
        self.scanner.number_pairs_fast(1, |row, column| click = Some(Click { row, column }));
        click.map_or_else(|| self.read_click_slow(), Ok).map(Some)
    }

    /// Reads some of the latest board's clicks, and appends the `answer` to each as [`write_answer`]
    /// does. Returns whether there were any. This is faster than taking one click at a time.
    ///
    /// # Errors
    ///
    /// Fails where [`Reader::next_click`] does.
    #[inline(always)]
    pub fn answer_clicks(
        &mut self,
        out: &mut Vec<u8>,
        mut answer: impl FnMut(Click) -> Answer,
    ) -> Result<bool, ReadError> {
        // Most clicks on a large board hit nothing, so a run of those is written at once.
        let mut misses = 0;
        let most = BATCH.min(self.clicks - self.clicks_read);
        let count = self.scanner.number_pairs_fast(
            most,
            #[inline(always)]
            |row, column| match answer(Click { row, column }) {
                Answer::Empty => misses += 1,
                hit => {
                    out.extend_from_slice(MISSES[..misses].as_flattened());
                    misses = 0;
                    write_answer(hit, out);
                }
            },
        );
        out.extend_from_slice(MISSES[..misses].as_flattened());
        self.clicks_read += count;
        if count == 0 {
            let Some(click) = self.next_click()? else { return Ok(false) };
            write_answer(answer(click), out);
        }
        Ok(true)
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
}
