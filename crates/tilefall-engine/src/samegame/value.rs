//! This module makes a board a value, which compares, hashes, prints and parses.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use super::{Board, Storage};
use crate::plane::{Bits, SIDE, index_of};
use crate::text::write_grid;
use crate::{Cell, Colour, ReadError, Tiles};

/// The palette of bitboards whose codes are their colours.
const PLAIN_PALETTE: [Colour; 8] = [0, 1, 2, 3, 4, 5, 6, 7];

impl Board {
    /// Returns each colour that is left with its number of tiles, lowest colour first. On bitboards
    /// it allocates nothing.
    ///
    /// # Examples
    ///
    /// ```
    /// use tilefall_engine::samegame::Board;
    ///
    /// let board: Board = "133\n113".parse()?;
    /// assert_eq!(Vec::from_iter(board.colour_counts()), [(1, 3), (3, 3)]);
    /// # Ok::<(), tilefall_engine::ReadError>(())
    /// ```
    pub fn colour_counts(&self) -> impl Iterator<Item = (Colour, usize)> + use<> {
        let mut few = [(0, 0); 7];
        let mut many = Vec::new();
        match &self.storage {
            Storage::Small(small) => {
                let counts = small.palette[1..].iter().copied().zip(small.colour_counts());
                few.iter_mut().zip(counts).for_each(|(slot, count)| *slot = count);
                few.sort_unstable();
            }
            Storage::Large(large) => many = large.to_grid().colour_counts(),
        }
        few.into_iter().filter(|&(_, count)| count > 0).chain(many)
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let height = self.height();
        (0..self.width()).flat_map(move |column| (0..height).map(move |row| Cell::new(column, row)))
    }

    fn colours(&self) -> impl Iterator<Item = Colour> {
        self.cells().map(|cell| self.get(cell))
    }

    /// Returns the planes of the colours' own bits, if the board already holds them.
    #[inline]
    fn plain_planes(&self) -> Option<&[Bits; 3]> {
        match &self.storage {
            Storage::Small(small) if small.palette == PLAIN_PALETTE => Some(&small.planes),
            _ => None,
        }
    }

    /// Builds the planes of the colours' own bits, if the position fits in them. Whether it does
    /// depends only on its size and its tiles, so every back end hashes it in the same way.
    fn build_plain_planes(&self) -> Option<[Bits; 3]> {
        (self.width().max(self.height()) <= SIDE).then_some(())?;
        let mut planes = [Bits::default(); 3];
        for cell in self.cells() {
            let colour = *PLAIN_PALETTE.get(self.get(cell) as usize)?;
            for (bit, plane) in planes.iter_mut().enumerate() {
                if colour >> bit & 1 == 1 {
                    plane.insert(index_of(cell)?);
                }
            }
        }
        Some(planes)
    }
}

impl PartialEq for Board {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.rules, self.width(), self.height()) == (other.rules, other.width(), other.height())
            && match (self.plain_planes(), other.plain_planes()) {
                (Some(ours), Some(theirs)) => ours == theirs,
                _ => self.colours().eq(other.colours()),
            }
    }
}

impl Eq for Board {}

impl Hash for Board {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.rules, self.width() as u32, self.height() as u32).hash(state);
        match self.plain_planes().copied().or_else(|| self.build_plain_planes()) {
            Some(planes) => u64::hash_slice(planes.map(|plane| plane.0).as_flattened(), state),
            None => self.colours().for_each(|colour| colour.hash(state)),
        }
    }
}

/// A board prints its tiles, without its rules or its score, as rows of digits with `.` for empty.
/// With a colour above 9 it prints its size and rows of numbers. Any board with cells parses back.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_grid(f, &self.to_grid())
    }
}

/// A board parses from the text of a [`Position`](crate::Position), and has the standard rules.
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(Self::new(&text.parse()?))
    }
}
