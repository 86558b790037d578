//! The boards and rules of Shisen-Sho.
//!
//! A move removes two equal tiles that are joined by a path with at most two turns, and the aim is
//! to clear the board. A move is written as a [`Query`](crate::link::Query).

use std::str::FromStr;

use crate::position::check_no_floating_tiles;
use crate::text::board::{self, Grammar, PlainGrid};
use crate::text::{Notes, Place, Symbols, Zero, read_text};
use crate::{Grid, ReadError, Unsettled};

/// The longest side of a board. A row or column of this length, with its margin, fills 64 bits.
pub const MAX_SIDE: usize = 62;

/// The options of a game. By default the margin is on and gravity is off, as the game is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// Whether a path may run through a margin, one cell wide, around the board.
    pub margin: bool,
    /// Whether tiles fall after each removal.
    pub gravity: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { margin: true, gravity: false }
    }
}

impl Rules {
    /// Returns these rules with the margin turned on or off.
    #[must_use]
    pub const fn with_margin(self, margin: bool) -> Self {
        Self { margin, ..self }
    }

    /// Returns these rules with gravity turned on or off.
    #[must_use]
    pub const fn with_gravity(self, gravity: bool) -> Self {
        Self { gravity, ..self }
    }
}

/// A starting board together with its rules. It is valid to play on, but it may have no solution.
///
/// # Examples
///
/// ```
/// use tilefall_core::Grid;
/// use tilefall_core::shisen::{Deal, Rules};
///
/// // A tile may float only when gravity is off.
/// let grid: Grid = "1.\n.1".parse()?;
/// assert!(Deal::new(grid.clone(), Rules::default()).is_ok());
/// assert!(Deal::new(grid, Rules::default().with_gravity(true)).is_err());
/// # Ok::<(), tilefall_core::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Deal {
    grid: Grid,
    rules: Rules,
}

/// The reason why a grid is not a [`Deal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadDeal {
    /// A side is longer than [`MAX_SIDE`].
    #[error("a board has at most {MAX_SIDE} rows and {MAX_SIDE} columns")]
    TooLarge,
    /// Gravity is on, and a tile floats.
    #[error("{0}, which it cannot with gravity")]
    Floating(Unsettled),
}

impl Deal {
    /// Makes a deal of a grid and its rules.
    ///
    /// # Errors
    ///
    /// Returns [`BadDeal`] if a side is longer than [`MAX_SIDE`], or if gravity is on and a tile
    /// floats.
    pub fn new(grid: Grid, rules: Rules) -> Result<Self, BadDeal> {
        if grid.width().max(grid.height()) > MAX_SIDE {
            return Err(BadDeal::TooLarge);
        }
        if rules.gravity {
            check_no_floating_tiles(&grid).map_err(BadDeal::Floating)?;
        }
        Ok(Self { grid, rules })
    }

    /// Returns the board.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Returns the rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }
}

/// A deal parses from one board with no title, in which `0` is an empty cell and `a` and `A` are
/// different tiles. It has the default [`Rules`].
impl FromStr for Deal {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let grid = board::parse(text, Grammar::Shisen, |board| Ok(board.to_grid(Zero::Empty).0))?;
        let size = format!("{}x{}", grid.width(), grid.height());
        Self::new(grid, Rules::default()).map_err(|_| {
            let expected = format!("a board of at most {MAX_SIDE}x{MAX_SIDE}");
            ReadError::at(Place { line: 1, column: 1 }, expected, size)
        })
    }
}

/// A board to solve, with what else its text said about it.
///
/// # Examples
///
/// ```
/// use tilefall_core::shisen::Puzzle;
///
/// let puzzles = Puzzle::read_all(b"east,,east\na,A,a", None)?;
/// assert_eq!(puzzles[0].grid.to_string(), "1 0 1\n2 3 2\n");
/// assert_eq!(puzzles[0].symbols[&1], "east");
/// # Ok::<(), tilefall_core::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The board.
    pub grid: Grid,
    /// The meaning that the reader gave to `0`, if it was not told.
    pub inferred_zero: Option<Zero>,
    /// The token that the text uses for each kind of tile.
    pub symbols: Symbols,
    /// What a person should be told about the reading, such as that a title was left out. The first
    /// puzzle has the notes of the whole text.
    pub notes: Vec<String>,
}

impl Puzzle {
    /// Reads one or more plain grids. Upper and lower case are different tiles, and the four mahjong
    /// flowers are one kind, as the four seasons are.
    ///
    /// `zero` says what `0` means. If it is `None`, the boards must show that.
    ///
    /// # Errors
    ///
    /// Fails if the text has no board, if a board's rows differ in length or have something that is no
    /// cell, or if the text has two readings.
    pub fn read_all(text: &[u8], zero: Option<Zero>) -> Result<Vec<Self>, ReadError> {
        let text = read_text(text)?;
        let mut notes = Notes::default();
        let boards = board::read(&text, Grammar::Shisen, &mut notes)?;
        let inferred_zero = match zero {
            Some(_) => None,
            None => board::meaning_of_zero(&boards, Grammar::Shisen)?,
        };
        let mut notes = notes.finish();
        let puzzle = |board: &PlainGrid<'_>| {
            let (grid, symbols) = board.to_grid(zero.or(inferred_zero).unwrap_or(Zero::Empty));
            Self { grid, inferred_zero, symbols, notes: std::mem::take(&mut notes) }
        };
        Ok(boards.iter().map(puzzle).collect())
    }
}
