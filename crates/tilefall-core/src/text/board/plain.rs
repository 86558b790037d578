//! A board whose tokens have been given colours, and the meaning of its `0`.

use std::collections::BTreeMap;
use std::io::Read;
use std::str::FromStr;

use foldhash::{HashMap, HashSet};

use super::lines::Line;
use super::tokens::{Kind, Token, Tokens};
use super::{Game, Notes, palette};
use crate::text::{Place, ReadError, read_text};
use crate::{Cell, Colour, EMPTY, Grid, Position, Unsettled};

/// The token that a text uses for each colour, so that a drawing can use it too.
pub type Symbols = BTreeMap<Colour, String>;

/// The meaning of `0` in a plain grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zero {
    /// It stands for an empty cell.
    Empty,
    /// It stands for a colour, which gets the lowest number that the grid does not use.
    Colour,
}

/// A board that is written as rows of numbers, letters, words or other characters, in which `.` is
/// an empty cell.
///
/// Numbers are their own colours, and letters have those of [`letter_of`](crate::text::letter_of).
/// On any other board the colours are numbered as they appear.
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
    /// `0` is empty here.
    grid: Grid,
    /// Whether each cell, in reading order, was written `0`.
    zeros: Vec<bool>,
    /// The tokens of the colours, with that of `0` under [`EMPTY`].
    symbols: Symbols,
    /// Whether some empty cell is written neither `0` nor `.`.
    pub(crate) has_own_empty_mark: bool,
    row_starts: Vec<Place>,
    is_packed: bool,
}

impl PlainGrid {
    /// Reads a text that holds one board. If a row is a single word, each character is a cell.
    /// Otherwise the cells are parted by spaces, or are the fields of CSV or the items of a list.
    /// Titles are left out.
    ///
    /// # Errors
    ///
    /// Fails if the source fails, if there is no board or more than one, if the rows differ in
    /// length, if a side exceeds [`MAX_SIDE`](crate::MAX_SIDE), if a cell is not a tile, or if the
    /// text has two readings.
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        let (mut boards, _) = super::read(&read_text(source)?, Game::Unknown)?;
        match boards.get(1) {
            Some(second) => {
                Err(ReadError::at(second.start(), "one board", "the start of a second"))
            }
            None => Ok(boards.swap_remove(0)),
        }
    }

    pub(super) fn of(
        rows: &[Line<'_>],
        game: Game,
        tokens: &Tokens,
        notes: &mut Notes,
    ) -> Result<Self, ReadError> {
        // A SameGame board has no empty column on the left, so one is a spreadsheet's margin.
        let blanks = |row: &Line<'_>| {
            row.cells.iter().take_while(|&&token| tokens.kind(token) == Kind::Blank).count()
        };
        let margin = rows
            .iter()
            .map(blanks)
            .min()
            .filter(|&margin| game == Game::Samegame && margin < rows[0].cells.len())
            .unwrap_or(0);
        let cells = || rows.iter().flat_map(|row| &row.cells[margin..]);
        let is_blank = |token: &Token| tokens.kind(*token) == Kind::Blank;
        let edges = [
            ("column", rows.iter().all(|row| row.cells.last().is_some_and(is_blank))),
            ("row", rows.last().is_some_and(|row| row.cells.iter().all(is_blank))),
        ];
        for (edge, _) in edges.into_iter().filter(|&(_, is_blank)| is_blank) {
            notes.add(format!("the last {edge} is blank, and is read as empty cells"));
        }
        let counts = tokens.count(cells());
        palette::check_tiles(rows, &counts, tokens)?;

        let zero = palette::zero(&counts, tokens);
        let mut seen = HashSet::default();
        let mut tiles: Vec<Token> = cells().copied().filter(|&token| seen.insert(token)).collect();
        let is_own_mark =
            |&token: &Token| tokens.kind(token).is_empty() && tokens.text(token) != ".";
        let has_own_empty_mark = tiles.iter().any(is_own_mark);
        tiles.retain(|&token| !tokens.kind(token).is_empty() && Some(token) != zero);
        let colours: HashMap<Token, Colour> =
            tiles.iter().copied().zip(palette::colours(&tiles, game, tokens)).collect();

        let mut symbols =
            Symbols::from_iter(zero.map(|zero| (EMPTY, tokens.text(zero).to_owned())));
        for token in tiles {
            let text = tokens.text(token);
            if symbols.entry(colours[&token]).or_insert_with(|| text.to_owned()) != text {
                notes.add("upper and lower case are read as the same colour".to_owned());
            }
        }
        let grid = cells().map(|token| colours.get(token).copied().unwrap_or(EMPTY)).collect();
        Ok(Self {
            grid: Grid::from_reading_order(rows[0].cells.len() - margin, rows.len(), grid),
            zeros: cells().map(|&token| Some(token) == zero).collect(),
            symbols,
            has_own_empty_mark,
            row_starts: rows.iter().map(|row| row.place_of("")).collect(),
            is_packed: rows[0].is_packed,
        })
    }

    /// Returns the place of the first row.
    pub(crate) fn start(&self) -> Place {
        self.row_starts[0]
    }

    pub(crate) fn has_zero(&self) -> bool {
        self.symbols.contains_key(&EMPTY)
    }

    /// Returns the colour that `0` has when it is one.
    fn zero_colour(&self) -> Colour {
        (1..).find(|colour| !self.symbols.contains_key(colour)).unwrap_or(Colour::MAX)
    }

    /// Returns the token of each colour, with `0` read as `zero` says.
    pub(crate) fn symbols(&self, zero: Zero) -> Symbols {
        let mut symbols = self.symbols.clone();
        let token = symbols.remove(&EMPTY).filter(|_| zero == Zero::Colour);
        symbols.extend(token.map(|token| (self.zero_colour(), token)));
        symbols
    }

    /// Returns the grid, with `0` read as `zero` says.
    pub fn to_grid(&self, zero: Zero) -> Grid {
        if zero == Zero::Empty {
            return self.grid.clone();
        }
        let colours = self.grid.rows().flatten();
        let unused = self.zero_colour();
        let colours = colours.zip(&self.zeros).map(|(&c, &zero)| if zero { unused } else { c });
        Grid::from_reading_order(self.grid.width(), self.grid.height(), colours.collect())
    }

    /// Guesses what `0` stands for on a SameGame board, or returns `None` if the board has no `0`.
    ///
    /// Empty cells lie only above tiles, whereas a colour is scattered. If the zeros could be
    /// either, this fails instead of risking a silent misreading.
    pub(crate) fn guess_zero(&self) -> Result<Option<Zero>, ReadError> {
        let Some(first) = self.zeros.iter().position(|&zero| zero) else { return Ok(None) };
        let width = self.grid.width();
        let height = self.grid.height();
        let zeros = self.zeros.iter().filter(|&&zero| zero).count();
        if self.grid.tile_count() + zeros < self.zeros.len() {
            // The grid writes its empty cells in another way, so `0` must be a colour.
            return Ok(Some(Zero::Colour));
        }
        let stacked = |pair| {
            self.zeros.iter().zip(&self.zeros[width..]).filter(|&found| found == pair).count()
        };
        let on_top = stacked((&true, &false));
        let underneath = stacked((&false, &true));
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
        place.column += if self.is_packed { cell.column as u64 } else { 0 };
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

/// A grid parses from the text of a [`PlainGrid`], with `0` as an empty cell.
impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(PlainGrid::read(text.as_bytes())?.grid)
    }
}
