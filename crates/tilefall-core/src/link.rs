//! The judge problem HDU 1175 (Lianliankan): its queries, its paths and its format.
//!
//! A query asks whether two equal tiles are joined by a path that crosses only empty cells and
//! turns at most twice.

use std::fmt;
use std::io::Read;

use crate::text::{Place, Scanner};
use crate::{Cell, Grid, MAX_SIDE, ReadError};

/// Two cells to be joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Query {
    /// The cell where the path starts.
    pub from: Cell,
    /// The cell where the path ends.
    pub to: Cell,
}

impl Query {
    /// Returns `[row1, column1, row2, column2]` for a board of this height. They count as the judge
    /// does, from 1 at the top left.
    pub fn judge_numbers(self, height: usize) -> [usize; 4] {
        let Self { from, to } = self;
        let row = |cell: Cell| height.saturating_sub(cell.row);
        [row(from), from.column + 1, row(to), to.column + 1]
    }
}

/// A point of a [`Path`]. It counts as a [`Cell`] does, but may lie just outside the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column, counted from the left.
    pub column: isize,
    /// The row, counted from the bottom.
    pub row: isize,
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self { column: cell.column as isize, row: cell.row as isize }
    }
}

/// A path of straight segments, with at most two turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    points: [Point; 4],
    length: usize,
}

impl Path {
    /// Creates the path through these points. A point that repeats the one before is left out.
    #[inline]
    pub fn through(points: [Point; 4]) -> Self {
        let mut path = Self { points: [points[0]; 4], length: 1 };
        for point in points {
            if point != path.points[path.length - 1] {
                path.points[path.length] = point;
                path.length += 1;
            }
        }
        path
    }

    /// Returns the start, the corners and the end.
    pub fn points(&self) -> &[Point] {
        &self.points[..self.length]
    }

    /// Returns the number of corners.
    pub fn turns(&self) -> usize {
        self.length.saturating_sub(2)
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
/// use tilefall_core::link::{Query, Reader};
///
/// let mut reader = Reader::new("2 2\n7 0\n0 7\n1\n1 1 2 2\n0 0\n".as_bytes())?;
/// let case = reader.next_case()?.unwrap();
/// // The judge counts rows from the top, and a `Cell` counts them from the bottom.
/// assert_eq!(case.queries, [Query { from: Cell::new(0, 1), to: Cell::new(1, 0) }]);
/// assert!(reader.next_case()?.is_none());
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

    /// Reads the next board with all its queries, or returns `None` at the end of the input.
    ///
    /// # Errors
    ///
    /// Fails where [`Reader::next_board`] or [`Reader::next_query`] does.
    pub fn next_case(&mut self) -> Result<Option<Case>, ReadError> {
        let Some(grid) = self.next_board()? else { return Ok(None) };
        let queries = std::iter::from_fn(|| self.next_query().transpose());
        Ok(Some(Case { grid, queries: queries.collect::<Result<_, _>>()? }))
    }
}
