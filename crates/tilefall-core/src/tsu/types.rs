//! The fields, pairs, moves and chains of Puyo Puyo Tsu, and how they print.

use std::fmt::{self, Write};

use strum::VariantArray;

use crate::text::letter_of;
use crate::{Cell, Colour, EMPTY, Tiles};

/// The number of columns in a field.
pub const WIDTH: usize = 6;
/// The number of rows in a field. The top row is hidden: a puyo there falls, but it neither joins a
/// group nor pops.
pub const HEIGHT: usize = 13;
/// The colour of garbage. Colours 1 to 5 are those of [`Puyo`].
pub const GARBAGE: Colour = 6;

/// Returns the variants of an enum as an array. In a constant, a wrong length fails the build.
const fn all_variants<T: VariantArray + Copy, const N: usize>() -> [T; N] {
    match T::VARIANTS.split_first_chunk() {
        Some((all, [])) => *all,
        _ => panic!("the array must be as long as the enum has variants"),
    }
}

/// The colour of one half of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
#[expect(missing_docs, reason = "they are colours")]
pub enum Puyo {
    Red = 1,
    Green,
    Blue,
    Yellow,
    Purple,
}

impl Puyo {
    /// All five colours, in the order of their numbers.
    pub const ALL: [Self; 5] = all_variants();

    fn letter(self) -> char {
        letter_of(self as Colour).unwrap_or('?')
    }
}

/// The cells of a field, in which puyos may float or be about to pop. It prints as 78 characters.
///
/// # Examples
///
/// ```
/// use tilefall_core::tsu::{GARBAGE, Layout};
/// use tilefall_core::{Cell, Tiles};
///
/// let layout: Layout = "O.....\nRRG...".parse()?;
/// assert_eq!(layout.get(Cell::new(0, 1)), GARBAGE);
/// assert_eq!(format!("{layout:#}"), "O.....\nRRG...\n");
/// # Ok::<(), tilefall_core::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layout(pub(super) [[u8; WIDTH]; HEIGHT]);

impl Layout {
    /// Returns the layout of these tiles, or `None` if one of them lies outside the field or is
    /// neither a puyo nor garbage.
    pub fn of(tiles: &dyn Tiles) -> Option<Self> {
        let grid = tiles.to_grid();
        let mut layout = Self::default();
        for cell in grid.tiles() {
            let code = (grid[cell] <= GARBAGE).then_some(grid[cell] as u8)?;
            *layout.0.get_mut((HEIGHT - 1).checked_sub(cell.row)?)?.get_mut(cell.column)? = code;
        }
        Some(layout)
    }

    /// Creates the layout whose last cells in reading order are these. There must be at most 78.
    pub(super) fn from_last_cells(cells: &[u8]) -> Self {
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

/// With `{:#}`, a layout prints as rows, and leaves out the empty ones on top.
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

/// The side of the axis on which the child is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, VariantArray)]
#[expect(missing_docs, reason = "they are directions")]
pub enum Rotation {
    Up,
    Right,
    Down,
    Left,
}

impl Rotation {
    /// All four rotations, clockwise from `Up`.
    pub const ALL: [Self; 4] = all_variants();
}

/// One of the 22 ways in which a pair fits over the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement {
    rotation: Rotation,
    column: u8,
}

impl Placement {
    /// Returns the placement with the axis over this column, counted from 0, or `None` if a half
    /// would miss the field.
    #[inline]
    pub fn new(column: usize, rotation: Rotation) -> Option<Self> {
        let fits = match rotation {
            Rotation::Right => column < WIDTH - 1,
            Rotation::Left => (1..WIDTH).contains(&column),
            _ => column < WIDTH,
        };
        fits.then_some(Self { rotation, column: column as u8 })
    }

    /// Returns the column of the axis, counted from 0.
    #[inline]
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// Returns the side of the axis on which the child is.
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
        let axis = self.pair.axis.letter();
        let child = self.pair.child.letter();
        let side =
            ["above", "to its right", "below", "to its left"][self.placement.rotation as usize];
        write!(f, "drop {axis} in column {} with {child} {side}", self.placement.column + 1)
    }
}

/// Something that happens in a shared game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// A pair is dropped.
    Move(Move),
    /// This many garbage puyos fall in each column.
    Garbage([u8; WIDTH]),
    /// A pair is dealt, and has not been placed.
    Unplaced(Pair),
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(dropped) => write!(f, "{dropped}"),
            Self::Garbage(counts) => {
                write!(f, "garbage falls, by column:")?;
                counts.iter().try_for_each(|count| write!(f, " {count}"))
            }
            Self::Unplaced(Pair { axis, child }) => {
                write!(f, "the pair {}{} is not placed", axis.letter(), child.letter())
            }
        }
    }
}

/// One step of a chain, which is everything that pops at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pop {
    /// The number of coloured puyos that pop.
    pub puyos: u32,
    /// The number of garbage puyos that are cleared with them.
    pub garbage: u32,
    /// The bonus for the step's place in its chain.
    pub chain_power: u32,
    /// The bonus for the number of colours.
    pub colour_bonus: u32,
    /// The bonuses for the groups' sizes, added up.
    pub group_bonus: u32,
    /// The points that the step scores.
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
    /// The length of the chain in steps.
    pub links: u32,
    /// The sum of the steps' scores.
    pub score: u32,
}

/// The garbage that a score sends to the opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attack {
    /// The number of garbage puyos.
    pub garbage: u64,
    /// The points that were too few for one more garbage puyo. They count towards the next chain.
    pub leftover: u64,
}

/// What became of the garbage at the end of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Exchange {
    /// The number of waiting garbage puyos that the chain cancelled.
    pub cancelled: u64,
    /// The number of garbage puyos that go to the opponent.
    pub sent: u64,
    /// The number that fell on each column, with any that vanished above row 13.
    pub fallen: [u8; WIDTH],
}
