//! This module has the bit planes, and the fall of tiles on them.
//!
//! A plane is a set of cells on a 16x16 board. Each column is a 16-bit lane with bit 0 at the
//! floor, so a whole plane fits in one 256-bit register. A board is three planes, one for each bit
//! of a cell's code: 0 is an empty cell, and 1 to 7 are colours. A cell's index is `16 * column +
//! row`, so indices sort as cells do.
//!
//! The rules only compare a cell with its four neighbours and move tiles down or left. Shifts,
//! bitwise logic and arithmetic within a lane can do both for every cell at once. So the algorithms
//! are written once over [`Plane`], and each instruction set ([`Isa`]) supplies those few
//! operations.
//!
//! A fall deletes the holes from each column and moves the bits above them down. Deleting bits
//! never reorders the rest, and every round deletes at least the lowest hole of each column, so the
//! loop ends with each column in order. It closes only the holes that it is given, so a board must
//! have no floating tile to begin with.
//!
//! `cargo xtask prove` runs these algorithms on symbolic planes, which proves them for every board.
//! It can follow a branch on any method of [`Plane`] except [`Plane::bits`].
//!
//! Planes cannot hold more than 16 rows, 16 columns or 7 colours. SameGame has the large-board back
//! end for the rest.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod neighbours;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
#[allow(dead_code, reason = "the portable back end does not use it, and may be the only one")]
pub(crate) mod runs;
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")))]
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{BitAnd, BitOr, BitXor, Not};

use tilefall_core::Cell;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx512::Avx512Isa;
pub use neighbours::EqualNeighbours;
pub use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub(crate) use x86::Avx2Isa;

/// The number of columns in a plane, and the number of rows.
pub const SIDE: usize = 16;

/// A plane in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(align(32))]
pub struct Bits(pub [u64; 4]);

/// For each index, the plane with only that cell. Loading one is faster than building it in a
/// vector register.
static SINGLE_CELLS: [Bits; SIDE * SIDE] = {
    let mut table = [Bits([0; 4]); SIDE * SIDE];
    let mut index = 0;
    while index < table.len() {
        table[index].insert(index as u8);
        index += 1;
    }
    table
};

/// For each index, the plane of all the cells with a lower one.
static EARLIER_CELLS: [Bits; SIDE * SIDE] = {
    let mut table = [Bits([0; 4]); SIDE * SIDE];
    let mut index = 1;
    while index < table.len() {
        table[index] = table[index - 1];
        table[index].insert(index as u8 - 1);
        index += 1;
    }
    table
};

/// For each column, the plane of all the cells to its left.
static LEFT_OF: [Bits; SIDE] = {
    let mut table = [Bits([0; 4]); SIDE];
    let mut column = 1;
    while column < SIDE {
        table[column] = table[column - 1];
        table[column].0[(column - 1) / 4] |= 0xFFFF << ((column - 1) % 4 * SIDE);
        column += 1;
    }
    table
};

/// Returns the index of a cell, or `None` if it lies outside a plane.
#[inline(always)]
pub fn index_of(cell: Cell) -> Option<u8> {
    (cell.column < SIDE && cell.row < SIDE).then(|| (SIDE * cell.column + cell.row) as u8)
}

#[inline(always)]
pub(crate) fn cell_at(index: u8) -> Cell {
    Cell::new(usize::from(index) / SIDE, usize::from(index) % SIDE)
}

impl Bits {
    #[inline(always)]
    pub fn from_columns(columns: [u16; SIDE]) -> Self {
        let word = |four: &[u16]| four.iter().rev().fold(0, |word, &c| (word << 16) + u64::from(c));
        Self(std::array::from_fn(|index| word(&columns[4 * index..][..4])))
    }

    #[inline(always)]
    pub fn columns(&self) -> [u16; SIDE] {
        std::array::from_fn(|column| (self.0[column / 4] >> (SIDE * (column % 4))) as u16)
    }

    #[inline(always)]
    pub(crate) const fn insert(&mut self, index: u8) {
        self.0[index as usize / 64] |= 1 << (index % 64);
    }

    #[inline(always)]
    pub(crate) fn contains(&self, index: u8) -> bool {
        self.0[usize::from(index / 64)] >> (index % 64) & 1 == 1
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..=u8::MAX).filter(move |&index| self.contains(index)).map(cell_at)
    }
}

/// An instruction set, which knows how to hold a plane in its registers.
pub trait Isa: Copy {
    type Plane: Plane;

    fn load(self, bits: &Bits) -> Self::Plane;

    /// Returns the instruction set for boards of up to eight columns, whose planes may fit smaller
    /// registers. It may lose any cell beyond those columns.
    #[inline(always)]
    fn narrow(self) -> impl Isa {
        self
    }

    /// Returns the position of the set bit that has `rank` set bits below it. There must be one.
    #[inline(always)]
    fn nth_set_bit(self, word: u64, rank: u32) -> u32 {
        nth_set_bit_by_counting(word, rank)
    }

    /// Deletes the `holes` from their columns, so that the tiles above them fall.
    #[inline(always)]
    fn fall(self, planes: [Self::Plane; 3], holes: Self::Plane) -> [Self::Plane; 3] {
        fall_by_cells(planes, holes)
    }

    #[inline(always)]
    fn single_cell(self, index: u8) -> Self::Plane {
        self.load(&SINGLE_CELLS[usize::from(index)])
    }

    #[inline(always)]
    fn cells_before(self, index: u8) -> Self::Plane {
        self.load(&EARLIER_CELLS[usize::from(index)])
    }

    #[inline(always)]
    fn left_of(self, column: u32) -> Self::Plane {
        self.load(&LEFT_OF[column as usize % SIDE])
    }

    #[inline(always)]
    fn load_three(self, [a, b, c]: &[Bits; 3]) -> [Self::Plane; 3] {
        [self.load(a), self.load(b), self.load(c)]
    }
}

/// A plane in registers.
pub trait Plane:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    fn bits(self) -> Bits;
    /// Moves every cell up one row. Here and in the other three shifts, a cell that crosses the
    /// edge is lost.
    fn up(self) -> Self;
    fn down(self) -> Self;
    fn left(self) -> Self;
    fn right(self) -> Self;
    /// Adds the columns as numbers. No sum may overflow.
    fn plus(self, other: Self) -> Self;
    /// Subtracts 1 from each column as a number. An empty column becomes a full one.
    fn minus_one(self) -> Self;
    /// Takes the mean of the columns as numbers, rounded up.
    fn average(self, other: Self) -> Self;
    fn is_empty(self) -> bool;
    /// Returns the bottom row, with a bit for each column.
    fn bottom_row(self) -> u32;

    #[inline(always)]
    fn count(self) -> u32 {
        let [a, b, c, d] = self.bits().0;
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }

    /// Returns the lowest index in the plane, which must not be empty.
    #[inline(always)]
    fn first(self) -> u8 {
        let words = self.bits().0;
        let word = usize::from(words[0] == 0)
            + usize::from(words[0] | words[1] == 0)
            + usize::from(words[0] | words[1] | words[2] == 0);
        (64 * word as u32 + words[word].trailing_zeros()) as u8
    }

    /// Takes `self` inside `mask`, and `other` outside it.
    #[inline(always)]
    fn blend(self, mask: Self, other: Self) -> Self {
        self & mask | other & !mask
    }
}

#[inline(always)]
pub fn store_three<P: Plane>([a, b, c]: [P; 3]) -> [Bits; 3] {
    [a.bits(), b.bits(), c.bits()]
}

/// Returns the cells that hold a tile.
#[inline(always)]
pub fn occupied<P: Plane>([a, b, c]: [P; 3]) -> P {
    a | b | c
}

/// Empties these cells.
#[inline(always)]
pub fn without<P: Plane>([a, b, c]: [P; 3], cells: P) -> [P; 3] {
    [a & !cells, b & !cells, c & !cells]
}

/// Returns the three-bit code of a cell.
#[inline(always)]
pub fn code_at(planes: &[Bits; 3], index: u8) -> usize {
    let bit = |plane: usize| usize::from(planes[plane].contains(index)) << plane;
    bit(0) + bit(1) + bit(2)
}

/// Returns the cells whose code is `code`.
#[inline(always)]
pub fn cells_with_code<P: Plane>([a, b, c]: [P; 3], code: usize) -> P {
    (if code & 1 == 0 { !a } else { a })
        & (if code & 2 == 0 { !b } else { b })
        & (if code & 4 == 0 { !c } else { c })
}

/// Implements [`Isa::nth_set_bit`] for any instruction set.
#[inline(always)]
fn nth_set_bit_by_counting(word: u64, rank: u32) -> u32 {
    (0..rank).fold(word, |word, _| word & (word - 1)).trailing_zeros()
}

/// Implements [`Isa::fall`] for any instruction set.
#[inline(always)]
fn fall_by_cells<P: Plane>(planes: [P; 3], mut holes: P) -> [P; 3] {
    let mut planes = without(planes, holes);
    loop {
        // A mispredicted branch costs more than a round, so three rounds run between tests.
        for _ in 0..3 {
            (planes, holes) = close_lowest_holes(planes, holes);
        }
        if holes.is_empty() {
            return planes;
        }
    }
}

/// Closes the lowest hole of every column, and returns the planes and the holes after that. The
/// holes must be empty.
///
/// Subtracting 1 from a column's holes sets the bits under the lowest one, which are the tiles that
/// stay. The mean of those and the whole column keeps them, and halves the rest.
#[inline(always)]
pub fn close_lowest_holes<P: Plane>(mut planes: [P; 3], holes: P) -> ([P; 3], P) {
    let borrowed = holes.minus_one();
    for plane in &mut planes {
        *plane = plane.average(*plane & borrowed);
    }
    (planes, (holes & borrowed).down())
}
