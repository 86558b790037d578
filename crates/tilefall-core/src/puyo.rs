//! The judge's Puyo problem, in the format of Codeforces Gym 101806 P and Baekjoon 15769.
//!
//! The input is a *target*, which is a field to build. The output is a *plan*, which is a list of
//! pairs to drop on an empty field so that the target is left.

use std::fmt;

use crate::position::check_no_floating_tiles;
use crate::{Cell, Colour, EMPTY, Grid, Unsettled};

/// The longest side of a target that the reader accepts.
pub const MAX_SIDE: usize = 256;

/// Two tiles dropped together. Columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the fields are named for what they are")]
pub enum Pair {
    /// The tiles lie side by side, over `column` and the next one. They fall separately.
    Horizontal { column: usize, left: Colour, right: Colour },
    /// One tile stands on the other.
    Vertical { column: usize, top: Colour, bottom: Colour },
}

/// A pair prints as its line in a judge's plan.
impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (direction, column, first, second) = match *self {
            Self::Horizontal { column, left, right } => (0, column, left, right),
            Self::Vertical { column, top, bottom } => (1, column, top, bottom),
        };
        write!(f, "{direction} {} {first} {second}", column.saturating_add(1))
    }
}

/// A pair that hangs over the side of the field, or has an empty half.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the pair `{0}` misses the field or lacks a colour")]
pub struct BadPair(pub Pair);

/// The chain that a drop set off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chain {
    /// The length of the chain in steps. A step is everything that pops at once.
    pub links: usize,
    /// The number of tiles that popped in all the steps.
    pub popped: usize,
}

/// A field to build, on which no tile floats and no group has four or more tiles. It prints as a
/// judge's input.
///
/// # Examples
///
/// ```
/// use tilefall_core::puyo::Target;
///
/// let target = Target::new("1.\n23".parse()?, 3)?;
/// assert_eq!((target.grid().tile_count(), target.colours()), (3, 3));
///
/// // Four equal tiles would pop, so no plan could leave them standing.
/// assert!(Target::new("11\n11".parse()?, 3).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    grid: Grid,
    colours: Colour,
}

/// The reason why a grid is not a [`Target`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadTarget {
    /// A tile floats or would pop.
    #[error(transparent)]
    Unsettled(#[from] Unsettled),
    /// The number of colours is less than two, or less than a colour on the grid. The value is the
    /// least number that would do.
    #[error("the number of colours must be at least {0}")]
    TooFewColours(Colour),
}

impl Target {
    /// Makes a target of a grid that is to be built with the colours 1 to `colours`.
    ///
    /// # Errors
    ///
    /// Returns [`BadTarget`] if `colours` is less than two or less than a colour on the grid, if a
    /// tile floats, or if a group would pop.
    pub fn new(grid: Grid, colours: Colour) -> Result<Self, BadTarget> {
        let needed = grid.rows().flatten().copied().fold(2, Colour::max);
        if colours < needed {
            return Err(BadTarget::TooFewColours(needed));
        }
        check_no_floating_tiles(&grid)?;
        match first_group_of_four(&grid) {
            Some(cell) => Err(Unsettled::WouldPop(cell).into()),
            None => Ok(Self { grid, colours }),
        }
    }

    /// Returns the field to build.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Returns the highest colour that a plan may use.
    pub fn colours(&self) -> Colour {
        self.colours
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}\n{}", self.grid.height(), self.grid.width(), self.colours, self.grid)
    }
}

/// Returns a tile of a group of four or more, if there is such a group.
///
/// A group is that large exactly when one of its tiles has three or more equal neighbours, or two
/// adjacent tiles have two each. This function only checks input, and neither engine uses it to
/// pop.
fn first_group_of_four(grid: &Grid) -> Option<Cell> {
    let equal_neighbours = |cell: Cell| {
        let Cell { column, row } = cell;
        let left = column.wrapping_sub(1);
        let below = row.wrapping_sub(1);
        [(left, row), (column + 1, row), (column, below), (column, row + 1)]
            .into_iter()
            .map(|(column, row)| Cell::new(column, row))
            .filter(move |&next| grid[cell] != EMPTY && grid.get(next) == grid[cell])
    };
    grid.cells().find(|&cell| match equal_neighbours(cell).count() {
        0 | 1 => false,
        2 => equal_neighbours(cell).any(|next| equal_neighbours(next).count() >= 2),
        _ => true,
    })
}
