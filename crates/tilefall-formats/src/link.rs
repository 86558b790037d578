//! Lianliankan: HDU 1175.

use std::fmt;
use std::io::Read;

use tilefall_core::link::Query;
use tilefall_core::text::{Place, Scanner};
use tilefall_core::{Cell, Grid, MAX_SIDE, ReadError};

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
        while let Some(grid) = reader.next_board()? {
            let queries = std::iter::from_fn(|| reader.next_query().transpose());
            cases.push(Case { grid, queries: queries.collect::<Result<_, _>>()? });
        }
        Ok(Self(cases))
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|case| write!(f, "{case}"))?;
        f.write_str(END_OF_INPUT)
    }
}

/// Returns the judge's answer to a query, without its line break.
pub fn answer(joined: bool) -> &'static str {
    if joined { "YES" } else { "NO" }
}

/// The line that ends a judge's input.
pub const END_OF_INPUT: &str = "0 0\n";

/// A board and its queries. It prints in the judge's format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// The board, which queries do not change.
    pub grid: Grid,
    /// The queries, whose cells all lie on the board.
    pub queries: Vec<Query>,
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { grid, queries } = self;
        writeln!(f, "{} {}\n{grid}{}", grid.height(), grid.width(), queries.len())?;
        queries.iter().try_for_each(|query| {
            let [row1, column1, row2, column2] = query.judge_numbers(grid.height());
            writeln!(f, "{row1} {column1} {row2} {column2}")
        })
    }
}

/// A streaming reader of a judge's input, which yields one board or one query at a time. The
/// closing `0 0` may be missing.
///
/// # Examples
///
/// ```
/// use tilefall_core::Cell;
/// use tilefall_core::link::Query;
/// use tilefall_formats::link::Reader;
///
/// let mut reader = Reader::new("2 2\n7 0\n0 7\n1\n1 1 2 2\n0 0\n".as_bytes())?;
/// assert_eq!(reader.next_board()?.unwrap().tile_count(), 2);
/// // The judge counts rows from the top, and a `Cell` counts them from the bottom.
/// assert_eq!(reader.next_query()?, Some(Query { from: Cell::new(0, 1), to: Cell::new(1, 0) }));
/// # Ok::<(), tilefall_core::ReadError>(())
/// ```
pub struct Reader<'a> {
    scanner: Scanner<'a>,
    width: usize,
    height: usize,
    queries: usize,
    queries_read: usize,
}

impl<'a> Reader<'a> {
    /// Starts reading an input.
    ///
    /// # Errors
    ///
    /// Fails where [`Scanner::new`] does.
    pub fn new(source: impl Read + 'a) -> Result<Self, ReadError> {
        Ok(Self {
            scanner: Scanner::new(source)?,
            width: 0,
            height: 0,
            queries: 0,
            queries_read: 0,
        })
    }

    /// Reads the next board, after skipping any queries left on the one before. It returns `None`
    /// at the end of the input.
    ///
    /// # Errors
    ///
    /// Fails if the source fails, if a number is missing, malformed or out of range, or if text
    /// follows the closing `0 0`. Each side must be from 1 to [`MAX_SIDE`].
    pub fn next_board(&mut self) -> Result<Option<Grid>, ReadError> {
        while self.next_query()?.is_some() {}
        if self.scanner.at_end_of_input(true)? {
            return Ok(None);
        }
        self.height = self.scanner.count(0..=MAX_SIDE, "the number of rows")?;
        if self.height == 0 {
            if self.scanner.count(0..=0, "").is_err() {
                return Err(self.scanner.unexpected("the rest of the closing `0 0`"));
            }
            return self.scanner.expect_end("the closing `0 0`").map(|()| None);
        }
        self.width = self.scanner.count(1..=MAX_SIDE, "the number of columns")?;
        let grid = self.scanner.grid(self.width, self.height)?;
        self.queries = self.scanner.count(0..=usize::MAX, "the number of queries")?;
        self.queries_read = 0;
        Ok(Some(grid))
    }

    /// Reads the next query on the latest board, or returns `None` if that board has no more.
    ///
    /// # Errors
    ///
    /// Fails if the source fails, if a number is missing or malformed, or if a cell is off the
    /// board.
    #[inline]
    pub fn next_query(&mut self) -> Result<Option<Query>, ReadError> {
        if self.queries_read == self.queries {
            return Ok(None);
        }
        self.queries_read += 1;
        Ok(Some(Query { from: self.cell()?, to: self.cell()? }))
    }

    #[inline]
    fn cell(&mut self) -> Result<Cell, ReadError> {
        let Self { width, height, queries, queries_read: number, .. } = *self;
        let name = format_args!("on the board for query {number} of {queries}");
        let row = self.scanner.count(1..=height, format_args!("a row {name}"))?;
        let column = self.scanner.count(1..=width, format_args!("a column {name}"))?;
        Ok(Cell::new(column - 1, height - row))
    }

    /// Returns where text such as a pasted `Sample Output` starts, once the reader has come to it. All
    /// from there on is left out.
    pub fn left_out(&self) -> Option<Place> {
        self.scanner.left_out()
    }
}
