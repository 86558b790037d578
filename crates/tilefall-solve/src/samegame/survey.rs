//! What the network needs to know of a whole board: the colour to save, how many tiles each colour
//! has, and the surroundings of each column.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::Planes;
use super::column::{Column, column_at};

pub(super) const SIDE: usize = 16;
const CODES: usize = 7;
/// No window reaches further than this to either side.
pub(super) const REACH: usize = 4;

/// A number for each column, and zeros past both ends.
type Row<T> = [T; REACH + SIDE + REACH];

/// A board, measured.
pub(super) struct Survey {
    planes: Planes,
    /// The code of the colour that is kept for one large move.
    pub(super) saved: u8,
    pub(super) census: Census,
    /// The colours in each column, as a bit for each code.
    colours: Row<u16>,
}

/// How many there are of things.
#[derive(Clone, Copy)]
pub(super) struct Census {
    /// The tiles of each colour: the saved one, and then the commonest first.
    pub(super) tiles: [u16; CODES],
    pub(super) columns: usize,
}

/// All that a column's tiles can see. Pairs are left and right.
pub(super) struct Window {
    pub(super) middle: Column,
    pub(super) beside: [Column; 2],
    /// The columns that will be beside it once the saved colour has gone.
    pub(super) beside_later: [Column; 2],
    /// Which of its colours lie two columns away, and which three or four, as a bit for each code.
    pub(super) further: [u8; 2],
    pub(super) saved: u8,
}

impl Survey {
    /// The commonest colour is saved, but the tiles of the `favoured` code count for a quarter more.
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, planes: &Planes, favoured: u8) -> Self {
        let a = u16x16::load_array_ref(simd, &planes[0]);
        let b = u16x16::load_array_ref(simd, &planes[1]);
        let c = u16x16::load_array_ref(simd, &planes[2]);
        let (low, high) = ([!a & !b, a & !b, !a & b, a & b], [!c, c]);
        let (mut present, mut ranks) = (u16x16::splat(simd, 0), [0; CODES]);
        for code in 1..CODES as u8 + 1 {
            let counts = (low[usize::from(code % 4)] & high[usize::from(code / 4)]).count_ones();
            present |= counts.min(1) << u32::from(code);
            let count = u32::from(counts.reduce_sum());
            let weight = 4 + u32::from(code == favoured);
            // The count and the code ride along in the low bits.
            ranks[usize::from(code) - 1] = (count * weight) << 19 | count << 3 | u32::from(code);
        }
        // A sort with no branches.
        for last in 1..CODES {
            for at in (1..last + 1).rev() {
                (ranks[at - 1], ranks[at]) =
                    (ranks[at - 1].max(ranks[at]), ranks[at - 1].min(ranks[at]));
            }
        }
        let (tiles, saved) = (ranks.map(|rank| (rank >> 3) as u16), ranks[0] as u8 & 7);
        let mut colours = [0; _];
        present.store_slice(&mut colours[REACH..][..SIDE]);
        let columns = present.simd_ne(0).to_bitmask().count_ones() as usize;
        Self { planes: *planes, saved, census: Census { tiles, columns }, colours }
    }

    /// Two hashes of each column's window.
    #[inline(always)]
    pub(super) fn keys(&self) -> [[u32; SIDE]; 2] {
        let (hashes, mut keys) = (column_hashes(&self.planes), [[0; SIDE]; 2]);
        for at in REACH..REACH + SIDE {
            let column = at - REACH;
            let [near, far] = self.further(at);
            let left = self
                .first_lasting([at - 1, at - 2], [hashes[at - 1], hashes[at - 2], hashes[at - 3]]);
            let right = self
                .first_lasting([at + 1, at + 2], [hashes[at + 1], hashes[at + 2], hashes[at + 3]]);
            let rest = u32::from(near | far << 8) | u32::from(self.saved) << 16;
            let mixed =
                (hashes[at] ^ rest).wrapping_add(left.rotate_left(19) ^ right.rotate_left(27));
            keys[0][column] = (mixed
                ^ hashes[at - 1].rotate_left(7).wrapping_add(hashes[at + 1].rotate_left(14)))
            .wrapping_mul(0xC2B2_AE35);
            keys[1][column] = mixed.wrapping_add(hashes[at - 1] ^ hashes[at + 1].rotate_left(3));
        }
        keys
    }

    #[inline(always)]
    pub(super) fn window(&self, column: usize) -> Window {
        let at = REACH + column;
        let left = self.first_lasting([at - 1, at - 2], [at - 1, at - 2, at - 3]);
        let right = self.first_lasting([at + 1, at + 2], [at + 1, at + 2, at + 3]);
        let [near, far] = self.further(at);
        Window {
            middle: self.column(at),
            beside: [self.column(at - 1), self.column(at + 1)],
            beside_later: [self.column(left), self.column(right)],
            further: [near as u8, far as u8],
            saved: self.saved,
        }
    }

    /// The choice that goes with the first of these columns to hold more than the saved colour, or
    /// else the last choice.
    #[inline(always)]
    fn first_lasting<T: Copy>(&self, columns: [usize; 2], choices: [T; 3]) -> T {
        let saved = 1 << self.saved;
        let later = if self.colours[columns[1]] == saved { choices[2] } else { choices[1] };
        if self.colours[columns[0]] == saved { later } else { choices[0] }
    }

    #[inline(always)]
    fn further(&self, at: usize) -> [u16; 2] {
        let colours = &self.colours;
        let far = colours[at - 3] | colours[at + 3] | colours[at - 4] | colours[at + 4];
        [colours[at] & (colours[at - 2] | colours[at + 2]), colours[at] & far]
    }

    #[inline(always)]
    fn column(&self, at: usize) -> Column {
        column_at(&self.planes, at.wrapping_sub(REACH))
    }
}

/// A hash of each column, from `REACH` on. That of an empty one is 0.
#[inline(always)]
pub(super) fn column_hashes([a, b, c]: &Planes) -> Row<u32> {
    let mut hashes = [0; _];
    for at in 0..SIDE {
        let mixed = (u32::from(a[at]) | u32::from(b[at]) << 16).wrapping_mul(0x9E37_79B1);
        let mixed = (mixed ^ mixed >> 15 ^ u32::from(c[at]) << 8).wrapping_mul(0x85EB_CA6B);
        hashes[REACH + at] = mixed ^ mixed >> 13;
    }
    hashes
}
