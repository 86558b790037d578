//! Plain grids, which have no header and one line for each row, top row first.

use std::collections::HashSet;
use std::io::Read;
use std::str::FromStr;

use super::{Place, ReadError, Scanner};
use crate::{Cell, Colour, EMPTY, Grid, MAX_SIDE, Position, Unsettled};

/// The letters of colours 1 to 26. The first six are the ones that the games use.
const LETTERS: &[u8; 26] = b"RGBYPOACDEFHIJKLMNQSTUVWXZ";

/// Returns the letter that stands for a colour in a plain grid, or `None` if the colour is not from
/// 1 to 26. The first six are `R`, `G`, `B`, `Y`, `P` and `O`, and the rest are in alphabetical
/// order.
pub fn letter_of(colour: Colour) -> Option<char> {
    LETTERS.get(colour.checked_sub(1)? as usize).map(|&letter| char::from(letter))
}

/// Returns the colour that a letter stands for, in upper or lower case.
pub(crate) fn colour_of(letter: u8) -> Option<Colour> {
    let index = LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter))?;
    Some(index as Colour + 1)
}

/// The meaning of `0` in a plain grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zero {
    /// It stands for an empty cell.
    Empty,
    /// It stands for a colour, which gets the lowest number that the grid does not use.
    Colour,
}

/// A grid of digits, numbers or letters, with or without spaces, in which `.` is an empty cell.
///
/// Some sources write `0` for an empty cell and others use it as a colour, so this type leaves that
/// choice until it is converted.
///
/// # Examples
///
/// ```
/// use tilefall_core::text::{PlainGrid, Zero};
///
/// let plain = PlainGrid::read("01\n12".as_bytes())?;
/// assert_eq!(plain.to_grid(Zero::Empty).to_string(), "0 1\n1 2\n");
/// assert_eq!(plain.to_grid(Zero::Colour).to_string(), "3 1\n1 2\n");
/// # Ok::<(), tilefall_core::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PlainGrid {
    /// Both `0` and `.` are empty here.
    grid: Grid,
    /// Whether each cell, in reading order, was written `0`.
    zeros: Vec<bool>,
    row_starts: Vec<Place>,
    spaced: bool,
}

/// The cells that have been read so far.
#[derive(Default)]
struct Cells {
    colours: Vec<Colour>,
    zeros: Vec<bool>,
    uses_letters: Option<bool>,
}

impl Cells {
    fn push(&mut self, symbol: &[u8]) -> Result<(), &'static str> {
        let letter = if let [byte] = *symbol { colour_of(byte) } else { None };
        let number = || str::from_utf8(symbol).ok()?.parse().ok();
        let colour = if symbol == b"." { Some(EMPTY) } else { letter.or_else(number) };
        let colour = colour.ok_or("a number up to 4294967295, a letter or `.`")?;
        // `R` and `1` would be read as one colour, which the author of a grid with both cannot
        // mean.
        if colour != EMPTY && *self.uses_letters.get_or_insert(letter.is_some()) != letter.is_some()
        {
            return Err("colours that are all letters or all numbers");
        }
        self.colours.push(colour);
        self.zeros.push(colour == EMPTY && symbol != b".");
        Ok(())
    }
}

impl PlainGrid {
    /// Reads a grid that runs to the end of the text. If the first row is a single word, each
    /// character is a cell. Otherwise each word is a cell.
    ///
    /// # Errors
    ///
    /// Fails if the source fails, if there is no row, if the rows differ in length, if a side
    /// exceeds [`MAX_SIDE`], if a cell is not a number, a letter or `.`, or if letters and numbers
    /// are mixed.
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        let mut scanner = Scanner::new(source)?;
        let mut cells = Cells::default();
        let mut row_starts = Vec::new();
        let (mut width, mut spaced) = (None, None);
        while !scanner.at_end()? {
            let (start, before) = (scanner.place(), cells.colours.len());
            let mut row_ended = false;
            while !row_ended {
                let word = scanner.word()?.to_vec();
                let place = scanner.place();
                row_ended = scanner.at_line_end()?;
                let whole = *spaced.get_or_insert(!row_ended);
                for symbol in word.chunks(if whole { word.len() } else { 1 }) {
                    cells.push(symbol).map_err(|expected| bad_word(place, expected, &word))?;
                }
                if cells.colours.len() - before > MAX_SIDE || row_starts.len() == MAX_SIDE {
                    let limit = format!("at most {MAX_SIDE} rows and {MAX_SIDE} columns");
                    return Err(ReadError::at(place, limit, "more"));
                }
            }
            let length = cells.colours.len() - before;
            let expected = *width.get_or_insert(length);
            if length != expected {
                let expected = format!("{expected} cells, as in the first row");
                return Err(ReadError::at(start, expected, length));
            }
            row_starts.push(start);
        }
        let width = width.ok_or_else(|| scanner.unexpected("a row of the board"))?;
        let grid = Grid::from_reading_order(width, row_starts.len(), cells.colours);
        Ok(Self { grid, zeros: cells.zeros, row_starts, spaced: spaced == Some(true) })
    }

    /// Returns the grid, with `0` read as `zero` says.
    pub fn to_grid(&self, zero: Zero) -> Grid {
        if zero == Zero::Empty {
            return self.grid.clone();
        }
        let colours = || self.grid.rows().flatten().copied();
        let used: HashSet<Colour> = colours().collect();
        let unused = (1..).find(|colour| !used.contains(colour)).unwrap_or(Colour::MAX);
        let colours = colours().zip(&self.zeros).map(|(c, &zero)| if zero { unused } else { c });
        Grid::from_reading_order(self.grid.width(), self.grid.height(), colours.collect())
    }

    /// Guesses what `0` stands for on a SameGame board, or returns `None` if the board has no `0`.
    ///
    /// Empty cells lie only above tiles, whereas a colour is scattered. If the zeros could be
    /// either, this fails instead of risking a silent misreading.
    pub(crate) fn guess_zero(&self) -> Result<Option<Zero>, ReadError> {
        let Some(first) = self.zeros.iter().position(|&zero| zero) else { return Ok(None) };
        let (width, height) = (self.grid.width(), self.grid.height());
        let zeros = self.zeros.iter().filter(|&&zero| zero).count();
        if self.grid.tile_count() + zeros < self.zeros.len() {
            // The grid writes its empty cells as `.`, so `0` must be a colour.
            return Ok(Some(Zero::Colour));
        }
        let stacked = |pair| {
            self.zeros.iter().zip(&self.zeros[width..]).filter(|&found| found == pair).count()
        };
        let (on_top, underneath) = (stacked((&true, &false)), stacked((&false, &true)));
        let ambiguity = if Position::new(self.grid.clone()).is_ok() {
            // Work out the chance that a random colour would lie only on top, as empty cells do.
            let colours = HashSet::<&Colour>::from_iter(self.grid.rows().flatten());
            let frequency = 1.0 / colours.len() as f64;
            let chance = |top: usize| {
                frequency.powi(top as i32) * (1.0 - frequency).powi((height - top) as i32)
            };
            if (0..=height).map(chance).sum::<f64>().powi(width as i32) < 0.01 {
                return Ok(Some(Zero::Empty));
            }
            "zeros that could be either on so small a board"
        } else if on_top >= 5 && on_top > 4 * underneath {
            "zeros that lie on top like empty cells, but leave a tile floating or a gap"
        } else {
            return Ok(Some(Zero::Colour));
        };
        let expected = "`.` for empty cells, or to be told whether 0 is a colour or empty";
        Err(ReadError::at(
            self.place_of(Cell::new(first % width, height - 1 - first / width)),
            expected,
            ambiguity,
        ))
    }

    /// Returns the place of a cell in the text, or the start of its row if the grid has spaces.
    fn place_of(&self, cell: Cell) -> Place {
        let mut place = self.row_starts[self.grid.height() - 1 - cell.row];
        place.column += if self.spaced { 0 } else { cell.column as u64 };
        place
    }

    /// Converts the grid to a SameGame position, with `0` read as `zero` says.
    ///
    /// # Errors
    ///
    /// Fails if the board is not at rest. The error points at the offending cell, or at its row if
    /// the grid has spaces.
    pub fn into_position(self, zero: Zero) -> Result<Position, ReadError> {
        Position::new(self.to_grid(zero)).map_err(|fault| {
            let cell = match fault {
                Unsettled::Floating(cell) | Unsettled::WouldPop(cell) => cell,
                Unsettled::EmptyColumn(column) => Cell::new(column, 0),
            };
            ReadError::at(self.place_of(cell), "a board at rest", format!("that {fault}"))
        })
    }
}

fn bad_word(place: Place, expected: &str, word: &[u8]) -> ReadError {
    let excerpt: String = String::from_utf8_lossy(word).chars().take(40).collect();
    ReadError::at(place, expected, format!("`{}`", super::escape(&excerpt)))
}

/// A grid parses from the text of a [`PlainGrid`], with `0` as an empty cell.
impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(PlainGrid::read(text.as_bytes())?.grid)
    }
}
