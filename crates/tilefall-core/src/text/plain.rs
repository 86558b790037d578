//! Grids with no header: a line a row, top row first.

use std::collections::HashSet;
use std::io::Read;
use std::str::FromStr;

use super::{Place, ReadError, Scanner};
use crate::{Cell, Colour, EMPTY, Grid, MAX_SIDE, Position, Unsettled};

/// The letters of colours 1 to 26. The first six are the ones that the games use.
const LETTERS: &[u8; 26] = b"RGBYPOACDEFHIJKLMNQSTUVWXZ";

/// The letter that stands for a colour in a plain grid: `R`, `G`, `B`, `Y`, `P`, `O`, then the rest.
pub fn letter_of(colour: Colour) -> Option<char> {
    LETTERS.get(colour.checked_sub(1)? as usize).map(|&letter| char::from(letter))
}

pub(crate) fn colour_of(letter: u8) -> Option<Colour> {
    let index = LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter))?;
    Some(index as Colour + 1)
}

/// What a `0` in a plain grid stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zero {
    /// An empty cell.
    Empty,
    /// A colour. It gets the lowest number that the grid does not use.
    Colour,
}

/// A grid of digits, numbers or letters, spaced or not, with `.` for an empty cell.
#[derive(Clone, Debug)]
pub struct PlainGrid {
    /// Both `0` and `.` are empty here.
    grid: Grid,
    /// Whether each cell, in reading order, was written `0`.
    zeros: Vec<bool>,
    row_starts: Vec<Place>,
    spaced: bool,
}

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
        // `R` and `1` are the same colour here, which a grid with both would not mean.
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
    /// Reads to the end of the text. A first row with no space in it has a character a cell.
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

    /// The grid, with `0` read as `zero` says.
    pub fn to_grid(&self, zero: Zero) -> Grid {
        if zero == Zero::Empty {
            return self.grid.clone();
        }
        let colours = || self.grid.rows().flatten().copied();
        let used: HashSet<Colour> = colours().collect();
        let spare = (1..).find(|colour| !used.contains(colour)).unwrap_or(Colour::MAX);
        let colours = colours().zip(&self.zeros).map(|(c, &zero)| if zero { spare } else { c });
        Grid::from_reading_order(self.grid.width(), self.grid.height(), colours.collect())
    }

    /// What `0` stands for on a SameGame board, or `None` if it has none.
    pub(crate) fn guess_zero(&self) -> Result<Option<Zero>, ReadError> {
        let Some(first) = self.zeros.iter().position(|&zero| zero) else { return Ok(None) };
        let (width, height) = (self.grid.width(), self.grid.height());
        let zeros = self.zeros.iter().filter(|&&zero| zero).count();
        if self.grid.tile_count() + zeros < self.zeros.len() {
            // It writes its empty cells as `.`.
            return Ok(Some(Zero::Colour));
        }
        let stacked = |pair| {
            self.zeros.iter().zip(&self.zeros[width..]).filter(|&found| found == pair).count()
        };
        let (on_top, underneath) = (stacked((&true, &false)), stacked((&false, &true)));
        let doubt = if Position::new(self.grid.clone()).is_ok() {
            // The chance that a colour would lie only on top, as empty cells do.
            let colours = HashSet::<&Colour>::from_iter(self.grid.rows().flatten());
            let share = 1.0 / colours.len() as f64;
            let chance =
                |top: usize| share.powi(top as i32) * (1.0 - share).powi((height - top) as i32);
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
            doubt,
        ))
    }

    /// The place of a cell, or of its row if the grid is spaced.
    fn place_of(&self, cell: Cell) -> Place {
        let mut place = self.row_starts[self.grid.height() - 1 - cell.row];
        place.column += if self.spaced { 0 } else { cell.column as u64 };
        place
    }

    /// The grid as a SameGame position. The error points at the row that is not at rest.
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
    let shown: String = String::from_utf8_lossy(word).chars().take(40).collect();
    ReadError::at(place, expected, format!("`{}`", super::escape(&shown)))
}

/// Reads a [`PlainGrid`] in which `0` is empty.
impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(PlainGrid::read(text.as_bytes())?.grid)
    }
}
