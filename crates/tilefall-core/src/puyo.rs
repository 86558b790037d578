//! Puyo targets and plans, in the format of Codeforces Gym 101806 P and Baekjoon 15769.

use std::fmt;
use std::io::Read;

use crate::position::check_supported;
use crate::text::{Scanner, push_number};
use crate::{Cell, Colour, EMPTY, Grid, ReadError, Unsettled};

/// The longest side of a target that the reader accepts.
pub const MAX_SIDE: usize = 256;

/// Two tiles dropped together. Columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the fields are named for what they are")]
pub enum Pair {
    /// Side by side, over `column` and the next. The halves fall separately.
    Horizontal { column: usize, left: Colour, right: Colour },
    /// One on the other.
    Vertical { column: usize, top: Colour, bottom: Colour },
}

impl Pair {
    fn numbers(self) -> [u64; 4] {
        match self {
            Self::Horizontal { column, left, right } => {
                [0, (column as u64).saturating_add(1), left.into(), right.into()]
            }
            Self::Vertical { column, top, bottom } => {
                [1, (column as u64).saturating_add(1), top.into(), bottom.into()]
            }
        }
    }
}

/// Prints the pair's line in a plan.
impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [direction, column, first, second] = self.numbers();
        write!(f, "{direction} {column} {first} {second}")
    }
}

/// A pair that hangs over the side of the field, or has an empty half.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the pair `{0}` misses the field or lacks a colour")]
pub struct BadPair(pub Pair);

/// What a drop set off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chain {
    /// The number of times that tiles popped.
    pub links: usize,
    /// The tiles popped in all.
    pub popped: usize,
}

/// A field to build: no tile floats, and no group has four tiles. It prints as a judge's input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    grid: Grid,
    colours: Colour,
}

/// Why a grid is not a [`Target`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadTarget {
    /// A tile floats or would pop.
    #[error(transparent)]
    Unsettled(#[from] Unsettled),
    /// There are fewer than two colours, or the grid uses a higher one.
    #[error("the number of colours must be at least {0}")]
    TooFewColours(Colour),
}

impl Target {
    /// Checks a grid that is to be built with the colours 1 to `colours`.
    pub fn new(grid: Grid, colours: Colour) -> Result<Self, BadTarget> {
        let needed = grid.rows().flatten().copied().fold(2, Colour::max);
        if colours < needed {
            return Err(BadTarget::TooFewColours(needed));
        }
        check_supported(&grid)?;
        match first_group_of_four(&grid) {
            Some(cell) => Err(Unsettled::WouldPop(cell).into()),
            None => Ok(Self { grid, colours }),
        }
    }

    /// Reads a whole judge's input.
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        let mut scanner = Scanner::new(source)?;
        let target = Self::scan(&mut scanner)?;
        scanner.expect_end("the target")?;
        Ok(target)
    }

    /// Reads a target that other text may follow.
    pub fn scan(scanner: &mut Scanner<'_>) -> Result<Self, ReadError> {
        let height = scanner.count(1..=MAX_SIDE, "the number of rows")?;
        let width = scanner.count(1..=MAX_SIDE, "the number of columns")?;
        let colours = scanner.number(2..=Colour::MAX.into(), "the number of colours")? as Colour;
        let mut places = Vec::new();
        let grid =
            scanner.supported_grid((width, height), colours, height, |scanner, _, _, _| {
                places.push(scanner.place());
                Ok(())
            })?;
        let Some(cell) = first_group_of_four(&grid) else { return Ok(Self { grid, colours }) };
        let place = places[(height - 1 - cell.row) * width + cell.column];
        let found = format!("a group of four or more of colour {}, which would pop", grid[cell]);
        Err(ReadError::at(place, "a stable target", found))
    }

    /// The tiles.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The highest colour that a plan may use.
    pub fn colours(&self) -> Colour {
        self.colours
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}\n{}", self.grid.height(), self.grid.width(), self.colours, self.grid)
    }
}

/// A group has four tiles exactly where a tile has three equal neighbours, or two neighbours have
/// two each. This only checks input: neither engine pops by it.
fn first_group_of_four(grid: &Grid) -> Option<Cell> {
    let equal_neighbours = |cell: Cell| {
        let Cell { column, row } = cell;
        let (left, below) = (column.wrapping_sub(1), row.wrapping_sub(1));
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

/// Appends a plan as the judge wants it: the number of drops, then a line each.
pub fn write_plan(plan: &[Pair], out: &mut Vec<u8>) {
    push_number(out, plan.len());
    out.push(b'\n');
    for pair in plan {
        for (number, separator) in pair.numbers().into_iter().zip(*b"   \n") {
            push_number(out, number);
            out.push(separator);
        }
    }
}

/// Reads a plan whose pairs must fit the target's columns and colours, up to the end of the text.
pub fn read_plan(scanner: &mut Scanner<'_>, target: &Target) -> Result<Vec<Pair>, ReadError> {
    let drops = scanner.count(0..=usize::MAX, "the number of drops")?;
    let mut plan = Vec::new();
    for drop in 1..=drops {
        let vertical = scanner.number(0..=1, format_args!("the direction of drop {drop}"))? == 1;
        let last_column = target.grid.width().saturating_sub(usize::from(!vertical));
        let column = scanner.count(1..=last_column, format_args!("the column of drop {drop}"))? - 1;
        let mut colour = || {
            let name = format_args!("a colour of drop {drop}");
            scanner.number(1..=target.colours.into(), name).map(|colour| colour as Colour)
        };
        plan.push(match vertical {
            true => Pair::Vertical { column, top: colour()?, bottom: colour()? },
            false => Pair::Horizontal { column, left: colour()?, right: colour()? },
        });
    }
    scanner.expect_end(format_args!("the {drops} drop(s) that the plan announces"))?;
    Ok(plan)
}
