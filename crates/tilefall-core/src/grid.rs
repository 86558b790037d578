//! The rectangle of colours on which every game's board is built.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::Tiles;

/// The colour of a tile, which may be any number but [`EMPTY`].
pub type Colour = u32;

/// The colour of a cell with no tile.
pub const EMPTY: Colour = 0;

/// A place on a board, counted from 0 at the bottom left. Cells sort by column, and then by row.
///
/// Each judge format counts in its own way, and its module converts to and from this one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column, counted from the left.
    pub column: usize,
    /// The row, counted from the bottom.
    pub row: usize,
}

impl Cell {
    /// Returns the cell in that column and row.
    #[inline]
    pub const fn new(column: usize, row: usize) -> Self {
        Self { column, row }
    }
}

/// A rectangle of colours. It has no rule about what may stand where, so tiles may float.
///
/// It prints as rows of numbers, top row first. It parses from rows of digits, numbers or letters,
/// with `.` or `0` for an empty cell.
///
/// # Examples
///
/// ```
/// use tilefall_core::{Cell, EMPTY, Grid};
///
/// let mut grid: Grid = "R..\nGGB".parse()?;
/// assert_eq!((grid.width(), grid.height(), grid.tile_count()), (3, 2, 4));
///
/// grid[Cell::new(0, 1)] = EMPTY;
/// assert_eq!(grid.to_string(), "0 0 0\n2 2 3\n");
/// assert_eq!(grid.get(Cell::new(9, 9)), EMPTY);
/// # Ok::<(), tilefall_core::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid {
    width: usize,
    height: usize,
    /// The cells are kept in reading order, so that a reader can append them as the text arrives.
    colours: Vec<Colour>,
}

/// The rows given to [`Grid::from_rows`] differ in length.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("row {row} from the top has {found} cells, but the first has {expected}")]
pub struct RaggedRows {
    row: usize,
    expected: usize,
    found: usize,
}

impl Grid {
    /// Creates a grid with no tiles.
    pub fn new(width: usize, height: usize) -> Self {
        Self::from_fn(width, height, |_| EMPTY)
    }

    /// Creates a grid by calling `colour_at` for each cell in reading order, which is top row first
    /// and from left to right.
    pub fn from_fn(width: usize, height: usize, colour_at: impl FnMut(Cell) -> Colour) -> Self {
        let mut grid = Self::default();
        grid.refill(width, height, colour_at);
        grid
    }

    /// Creates a grid from its rows, top row first.
    ///
    /// # Errors
    ///
    /// Returns [`RaggedRows`] if the rows differ in length.
    pub fn from_rows<Row: AsRef<[Colour]>>(
        rows: impl IntoIterator<Item = Row>,
    ) -> Result<Self, RaggedRows> {
        let mut grid = Self::default();
        for row in rows {
            let row = row.as_ref();
            if grid.height > 0 && row.len() != grid.width {
                let expected = grid.width;
                let found = row.len();
                return Err(RaggedRows { row: grid.height + 1, expected, found });
            }
            grid.width = row.len();
            grid.height += 1;
            grid.colours.extend_from_slice(row);
        }
        Ok(grid)
    }

    pub(crate) fn from_reading_order(width: usize, height: usize, colours: Vec<Colour>) -> Self {
        debug_assert_eq!(colours.len(), width * height);
        Self { width, height, colours }
    }

    /// Does what [`Grid::from_fn`] does, in the memory of an existing grid.
    #[inline]
    pub(crate) fn refill(
        &mut self,
        width: usize,
        height: usize,
        mut colour_at: impl FnMut(Cell) -> Colour,
    ) {
        self.width = width;
        self.height = height;
        self.colours.resize(width * height, EMPTY);
        for (row, colours) in (0..height).rev().zip(self.colours.chunks_mut(width.max(1))) {
            for (column, colour) in colours.iter_mut().enumerate() {
                *colour = colour_at(Cell::new(column, row));
            }
        }
    }

    /// Returns the number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// Returns the number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// Returns whether the cell is on the grid.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        cell.column < self.width && cell.row < self.height
    }

    /// Returns the colour at `cell`, or [`EMPTY`] if the cell is off the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> Colour {
        if self.contains(cell) { self[cell] } else { EMPTY }
    }

    /// Returns the rows, top row first.
    #[inline]
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[Colour]> + ExactSizeIterator {
        (0..self.height).map(|from_top| &self.colours[from_top * self.width..][..self.width])
    }

    /// Returns every cell in sorted order, which goes up each column from left to right.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let height = self.height;
        (0..self.width).flat_map(move |column| (0..height).map(move |row| Cell::new(column, row)))
    }

    /// Returns every cell that holds a tile, in the order of [`Grid::cells`].
    pub fn tiles(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&cell| self[cell] != EMPTY)
    }

    /// Returns the number of tiles.
    pub fn tile_count(&self) -> usize {
        self.colours.iter().filter(|&&colour| colour != EMPTY).count()
    }

    /// Returns each colour on the grid with its number of tiles, lowest colour first.
    pub fn colour_counts(&self) -> Vec<(Colour, usize)> {
        let mut colours: Vec<Colour> = self.tiles().map(|cell| self[cell]).collect();
        colours.sort_unstable();
        colours.chunk_by(|a, b| a == b).map(|same| (same[0], same.len())).collect()
    }

    /// Returns the grid with its colours numbered from 1, as they appear in reading order. Two grids
    /// that differ only in the names of their colours give the same result.
    #[must_use]
    pub fn renumbered(&self) -> Self {
        let mut numbers = foldhash::HashMap::from_iter([(EMPTY, EMPTY)]);
        let renumber = |&colour: &Colour| {
            let next = numbers.len() as Colour;
            *numbers.entry(colour).or_insert(next)
        };
        Self { colours: self.colours.iter().map(renumber).collect(), ..*self }
    }

    #[inline]
    fn offset(&self, cell: Cell) -> usize {
        assert!(self.contains(cell), "the cell is off the grid");
        (self.height - 1 - cell.row) * self.width + cell.column
    }
}

/// Indexing panics if the cell is off the grid. Use [`Grid::get`] for a cell that may be.
impl Index<Cell> for Grid {
    type Output = Colour;

    #[inline]
    fn index(&self, cell: Cell) -> &Colour {
        &self.colours[self.offset(cell)]
    }
}

impl IndexMut<Cell> for Grid {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut Colour {
        let offset = self.offset(cell);
        &mut self.colours[offset]
    }
}

impl Tiles for Grid {
    fn width(&self) -> usize {
        self.width
    }

    fn height(&self) -> usize {
        self.height
    }

    #[inline]
    fn get(&self, cell: Cell) -> Colour {
        self.get(cell)
    }

    fn copy_into(&self, grid: &mut Grid) {
        grid.width = self.width;
        grid.height = self.height;
        grid.colours.clone_from(&self.colours);
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = String::new();
        let mut digits = itoa::Buffer::new();
        for row in self.rows() {
            line.clear();
            for &colour in row {
                line.push_str(digits.format(colour));
                line.push(' ');
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
