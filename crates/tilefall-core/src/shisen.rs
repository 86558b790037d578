//! The boards and rules of Shisen-Sho.
//!
//! A move removes two equal tiles that are joined by a path with at most two turns, and the aim is
//! to clear the board. A move is written as a [`Query`](crate::link::Query).

use std::str::FromStr;

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use crate::text::board::{self, Grammar, PlainGrid};
use crate::text::{Notes, Place, Symbols, Zero, read_text, read_text_with_hashes};
use crate::{Cell, Colour, EMPTY, Grid, ReadError, Unsettled};

/// The longest side of a board. A row or column of this length, with its margin, fills 64 bits.
pub const MAX_SIDE: usize = 62;

/// A side of the board, towards which tiles fall. It prints and parses in lower case.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Direction {
    /// Towards the bottom row.
    #[default]
    Down,
    /// Towards the top row.
    Up,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
}

impl Direction {
    /// All four.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Returns its name on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Returns the columns to the right and the rows upwards of one step.
    #[inline]
    pub const fn offset(self) -> (isize, isize) {
        match self {
            Self::Down => (0, -1),
            Self::Up => (0, 1),
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
        }
    }

    /// Returns the cell that lies so many steps on, or back if they are negative. It may be off the board.
    #[inline]
    pub const fn moved(self, cell: Cell, steps: isize) -> Cell {
        let (right, up) = self.offset();
        Cell::new(
            cell.column.wrapping_add_signed(steps * right),
            cell.row.wrapping_add_signed(steps * up),
        )
    }
}

/// The options of a game. By default the margin is on, as the game is played, and there is neither
/// gravity nor a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// Whether a path may run through a margin, one cell wide, around the board.
    pub margin: bool,
    /// The side towards which tiles fall after each removal, if they do.
    pub gravity: Option<Direction>,
    /// The colour that stands for a wall, if any does. A wall blocks paths, holds up the tiles that
    /// fall against it, and is never moved or removed.
    pub wall: Option<Colour>,
}

impl Default for Rules {
    fn default() -> Self {
        Self { margin: true, gravity: None, wall: None }
    }
}

impl Rules {
    /// Returns these rules with the margin turned on or off.
    #[must_use]
    pub const fn with_margin(self, margin: bool) -> Self {
        Self { margin, ..self }
    }

    /// Returns these rules with tiles that fall down, or that do not fall.
    #[must_use]
    pub const fn with_gravity(self, gravity: bool) -> Self {
        self.with_gravity_towards(if gravity { Some(Direction::Down) } else { None })
    }

    /// Returns these rules with tiles that fall towards this side, or that do not fall.
    #[must_use]
    pub const fn with_gravity_towards(self, gravity: Option<Direction>) -> Self {
        Self { gravity, ..self }
    }

    /// Returns these rules with a colour that stands for a wall, or with none.
    #[must_use]
    pub const fn with_wall(self, wall: Option<Colour>) -> Self {
        Self { wall, ..self }
    }

    /// Returns whether a cell of this colour holds a tile, and is neither empty nor a wall.
    #[inline]
    pub fn is_tile(self, colour: Colour) -> bool {
        colour != EMPTY && Some(colour) != self.wall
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
    /// The colour of the walls is [`EMPTY`].
    #[error("0 is an empty cell, and cannot stand for a wall")]
    EmptyWall,
}

impl Deal {
    /// Makes a deal of a grid and its rules.
    ///
    /// # Errors
    ///
    /// Returns [`BadDeal`] if a side is longer than [`MAX_SIDE`], if gravity is on and a tile floats,
    /// or if the colour of the walls is that of an empty cell.
    pub fn new(grid: Grid, rules: Rules) -> Result<Self, BadDeal> {
        if grid.width().max(grid.height()) > MAX_SIDE {
            return Err(BadDeal::TooLarge);
        }
        if rules.wall == Some(EMPTY) {
            return Err(BadDeal::EmptyWall);
        }
        if let Some(direction) = rules.gravity {
            let is_gap = |cell| grid.contains(cell) && grid[cell] == EMPTY;
            let floats =
                |&cell: &Cell| rules.is_tile(grid[cell]) && is_gap(direction.moved(cell, 1));
            if let Some(cell) = grid.cells().find(floats) {
                return Err(BadDeal::Floating(Unsettled::Floating(cell)));
            }
        }
        Ok(Self { grid, rules })
    }

    /// Returns each kind of tile with its number, lowest first. Walls are no kind.
    pub fn kind_counts(&self) -> Vec<(Colour, usize)> {
        let mut counts = self.grid.colour_counts();
        counts.retain(|&(kind, _)| self.rules.is_tile(kind));
        counts
    }

    /// Returns the same deal on [`Grid::renumbered`].
    #[must_use]
    pub fn renumbered(&self) -> Self {
        let grid = self.grid.renumbered();
        let wall = self.grid.tiles().find(|&cell| !self.rules.is_tile(self.grid[cell]));
        Self { rules: self.rules.with_wall(wall.map(|cell| grid[cell])), grid }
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

/// A deal parses from one board with no title, in which `0` is an empty cell, `#` is a wall, and `a`
/// and `A` are different tiles. It has the default margin and no gravity.
impl FromStr for Deal {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let (grid, wall) = board::parse(text, Grammar::Walled, |board| {
            Ok((board.to_grid(Zero::Empty).0, board.wall))
        })?;
        let size = format!("{}x{}", grid.width(), grid.height());
        Self::new(grid, Rules::default().with_wall(wall)).map_err(|_| {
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
    /// The colour that stands for its walls, if it has any.
    pub wall: Option<Colour>,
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
        Self::read(&read_text(text)?, Grammar::Shisen, zero)
    }

    /// Works like [`Puzzle::read_all`] on a text in which every `#` is a wall, and none starts a comment.
    ///
    /// # Errors
    ///
    /// Fails where [`Puzzle::read_all`] does.
    pub fn read_all_with_walls(text: &[u8], zero: Option<Zero>) -> Result<Vec<Self>, ReadError> {
        Self::read(&read_text_with_hashes(text)?, Grammar::Walled, zero)
    }

    fn read(text: &str, grammar: Grammar, zero: Option<Zero>) -> Result<Vec<Self>, ReadError> {
        let mut notes = Notes::default();
        let boards = board::read(text, grammar, &mut notes)?;
        let inferred_zero = match zero {
            Some(_) => None,
            None => board::meaning_of_zero(&boards, grammar)?,
        };
        let mut notes = notes.finish();
        let puzzle = |board: &PlainGrid<'_>| {
            let (grid, symbols) = board.to_grid(zero.or(inferred_zero).unwrap_or(Zero::Empty));
            let notes = std::mem::take(&mut notes);
            Self { grid, wall: board.wall, inferred_zero, symbols, notes }
        };
        Ok(boards.iter().map(puzzle).collect())
    }
}
