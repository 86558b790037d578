//! Puyo Puyo Tsu: fields, pairs and chains, as text and as the links that players share.
//!
//! ```
//! use tilefall_core::tsu::{Layout, puyop_link};
//!
//! let field: Layout = "BRG...\nBBRG..\nRRGG..".parse()?;
//! assert_eq!(puyop_link(&field, &[]), "https://www.puyop.com/s/pg0ra09i0");
//! # Ok::<(), tilefall_core::ReadError>(())
//! ```

mod reader;
mod share;

use std::fmt::{self, Write};

pub use reader::{Entry, Reader};
pub use share::{is_link, puyop_link};

use crate::text::letter_of;
use crate::{Cell, Colour, EMPTY, Tiles};

/// The columns of a field.
pub const WIDTH: usize = 6;
/// The rows of a field. The top one is hidden: a puyo there falls, but neither joins nor pops.
pub const HEIGHT: usize = 13;
/// The colour of garbage. Colours 1 to 5 are those of [`Puyo`].
pub const GARBAGE: Colour = 6;

/// The colour of one half of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "they are colours")]
pub enum Puyo {
    Red = 1,
    Green,
    Blue,
    Yellow,
    Purple,
}

impl Puyo {
    /// All five, in the order of their numbers.
    pub const ALL: [Self; 5] = [Self::Red, Self::Green, Self::Blue, Self::Yellow, Self::Purple];
}

/// The cells of a field, where puyos may float or be about to pop. It prints as 78 characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layout([[u8; WIDTH]; HEIGHT]);

impl Layout {
    /// The layout of these tiles, if they all lie within the field and are puyos or garbage.
    pub fn of(tiles: &dyn Tiles) -> Option<Self> {
        let (grid, mut layout) = (tiles.to_grid(), Self::default());
        for cell in grid.tiles() {
            let code = (grid[cell] <= GARBAGE).then_some(grid[cell] as u8)?;
            *layout.0.get_mut((HEIGHT - 1).checked_sub(cell.row)?)?.get_mut(cell.column)? = code;
        }
        Some(layout)
    }

    /// The layout that ends in these cells, in reading order. There must be room for them.
    fn ending_in(cells: &[u8]) -> Self {
        let mut layout = Self::default();
        layout.0.as_flattened_mut()[WIDTH * HEIGHT - cells.len()..].copy_from_slice(cells);
        layout
    }
}

impl Tiles for Layout {
    fn width(&self) -> usize {
        WIDTH
    }

    fn height(&self) -> usize {
        HEIGHT
    }

    #[inline]
    fn get(&self, cell: Cell) -> Colour {
        let row = self.0.iter().rev().nth(cell.row);
        row.and_then(|row| row.get(cell.column)).map_or(EMPTY, |&code| code.into())
    }
}

/// With `{:#}`, as rows, leaving out the empty ones on top.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let empty_rows = self.0[..HEIGHT - 1].iter().take_while(|&&row| row == [0; WIDTH]).count();
        for row in &self.0[if f.alternate() { empty_rows } else { 0 }..] {
            row.iter().try_for_each(|&code| f.write_char(letter_of(code.into()).unwrap_or('.')))?;
            f.write_str(if f.alternate() { "\n" } else { "" })?;
        }
        Ok(())
    }
}

/// Two puyos that fall together. The child turns about the axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the fields are named for what they are")]
pub struct Pair {
    pub axis: Puyo,
    pub child: Puyo,
}

/// Where the child is, seen from the axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "they are directions")]
pub enum Rotation {
    Up,
    Right,
    Down,
    Left,
}

impl Rotation {
    /// All four, clockwise.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];
}

/// One of the 22 ways in which a pair fits over the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement {
    rotation: Rotation,
    column: u8,
}

impl Placement {
    /// The placement with the axis over this column, from 0, unless a half would miss the field.
    #[inline]
    pub fn new(column: usize, rotation: Rotation) -> Option<Self> {
        let fits = match rotation {
            Rotation::Right => column < WIDTH - 1,
            Rotation::Left => (1..WIDTH).contains(&column),
            _ => column < WIDTH,
        };
        fits.then_some(Self { rotation, column: column as u8 })
    }

    /// The axis's column, from 0.
    #[inline]
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// Where the child is.
    #[inline]
    pub fn rotation(self) -> Rotation {
        self.rotation
    }
}

/// A pair, and where it is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the fields are named for what they are")]
pub struct Move {
    pub pair: Pair,
    pub placement: Placement,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [axis, child] =
            [self.pair.axis, self.pair.child].map(|puyo| letter_of(puyo as Colour).unwrap_or('?'));
        let side =
            ["above", "to its right", "below", "to its left"][self.placement.rotation as usize];
        write!(f, "drop {axis} in column {} with {child} {side}", self.placement.column + 1)
    }
}

/// One step of a chain: everything that pops at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pop {
    /// The coloured puyos that pop.
    pub puyos: u32,
    /// The garbage that goes with them.
    pub garbage: u32,
    /// The bonus for the step's place in its chain.
    pub chain_power: u32,
    /// The bonus for the number of colours.
    pub colour_bonus: u32,
    /// The bonuses for the groups' sizes, added up.
    pub group_bonus: u32,
    /// What the step scores.
    pub score: u32,
}

impl fmt::Display for Pop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} puyos", self.puyos)?;
        if self.garbage > 0 {
            write!(f, " and {} garbage", self.garbage)?;
        }
        let Self { chain_power, colour_bonus, group_bonus, score, .. } = self;
        write!(
            f,
            " pop for {score} (chain power {chain_power}, colour bonus {colour_bonus}, group bonus {group_bonus})"
        )
    }
}

/// A chain, or as much of it as has been played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chain {
    /// Its number of steps.
    pub links: u32,
    /// Their scores, added up.
    pub score: u32,
}

/// What a score sends to the opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attack {
    /// The garbage puyos.
    pub garbage: u64,
    /// The points that were too few for another, and count towards the next chain.
    pub leftover: u64,
}
