//! This module has what a search needs of a field: single drops, masks, equality, hashing and text.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use tilefall_core::ReadError;

use super::{Field, GARBAGE, HEIGHT, Layout, Puyo, WIDTH};
use crate::Colour;
use crate::plane::{self, Bits};

/// Every cell of the field, in the bit order of [`Field::mask`].
const ALL_CELLS: u128 = 0x1FFF_1FFF_1FFF_1FFF_1FFF_1FFF;

impl Field {
    /// Lands one puyo in a column, counted from 0. Nothing pops yet. Returns `false`, and changes
    /// nothing, if the column is full or outside the field.
    ///
    /// # Examples
    ///
    /// ```
    /// use tilefall_engine::tsu::{Field, Puyo};
    ///
    /// let mut field: Field = "RRR...".parse()?;
    /// assert!(field.drop_puyo(3, Puyo::Red));
    /// assert_eq!(field.resolve_count(), 1);
    /// # Ok::<(), tilefall_engine::ReadError>(())
    /// ```
    #[inline]
    pub fn drop_puyo(&mut self, column: usize, puyo: Puyo) -> bool {
        let fits = column < WIDTH && self.column_height(column) < HEIGHT;
        if fits {
            self.stack(column, puyo as Colour);
        }
        fits
    }

    /// Returns the number of puyos in each column.
    #[inline]
    pub fn heights(&self) -> [usize; WIDTH] {
        std::array::from_fn(|column| self.column_height(column))
    }

    /// Returns the cells that hold a colour, with bit `16 * column + row` for each.
    ///
    /// The colour is a [`Puyo`]'s number, [`GARBAGE`] or [`EMPTY`](crate::EMPTY). Any other has no
    /// cells. A shift by 1 moves a mask a row, and a shift by 16 moves it a column.
    ///
    /// # Examples
    ///
    /// ```
    /// use tilefall_engine::Colour;
    /// use tilefall_engine::tsu::{Field, Puyo};
    ///
    /// let red = "R.....\nRRG...".parse::<Field>()?.mask(Puyo::Red as Colour);
    /// assert_eq!(red, 0b11 | 1 << 16);
    /// let side_by_side = (red & red >> 16).count_ones();
    /// assert_eq!(side_by_side, 1);
    /// # Ok::<(), tilefall_engine::ReadError>(())
    /// ```
    #[inline]
    pub fn mask(&self, colour: Colour) -> u128 {
        let Bits([low, high, ..]) = plane::cells_with_code(self.planes, colour as usize);
        if colour <= GARBAGE { join(low, high) & ALL_CELLS } else { 0 }
    }

    /// Returns the cells as a layout, from which a share URL can start.
    ///
    /// # Examples
    ///
    /// ```
    /// use tilefall_engine::tsu::{Field, puyop_url};
    ///
    /// let field: Field = "RG....".parse()?;
    /// assert_eq!(puyop_url(&field.layout(), &[]), "https://www.puyop.com/s/a00");
    /// # Ok::<(), tilefall_engine::ReadError>(())
    /// ```
    #[allow(clippy::missing_panics_doc, reason = "every field is a layout")]
    pub fn layout(&self) -> Layout {
        Layout::of(self).expect("a field holds only puyos and garbage")
    }

    /// Returns the parts of the planes that can hold a cell, packed without loss.
    #[inline]
    fn packed(&self) -> (u128, u128, u32) {
        let [Bits([a, a_high, ..]), Bits([b, b_high, ..]), Bits([c, c_high, ..])] = self.planes;
        (join(a, b), join(c, a_high + (b_high << 32)), c_high as u32)
    }
}

#[inline]
fn join(low: u64, high: u64) -> u128 {
    u128::from(low) + (u128::from(high) << 64)
}

/// The default field is empty.
impl Default for Field {
    fn default() -> Self {
        Self::new(&Layout::default())
    }
}

impl PartialEq for Field {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.packed() == other.packed()
    }
}

impl Eq for Field {}

impl Hash for Field {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.packed().hash(state);
    }
}

/// A field prints as its [`Layout`] does: as 78 characters, or with `{:#}` as rows.
impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.layout(), f)
    }
}

/// A field parses from the text of a [`Layout`]. Floating puyos fall, and nothing pops yet. A title
/// is refused, and so is a share URL with pairs, garbage or a goal.
impl FromStr for Field {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(Self::new(&text.parse()?))
    }
}
