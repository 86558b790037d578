//! Extracts the board-wide features: the tabu colour, the tile counts, and the window of each
//! column.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use crate::samegame::bitboard::{Column, Planes, SIDE, column_at};

const CODES: usize = 7;
/// A window depends on at most this many columns to each side.
pub(crate) const WINDOW_RADIUS: usize = 4;

/// One value for each column, padded with zeros so that a window can extend past either edge.
type PaddedColumns<T> = [T; WINDOW_RADIUS + SIDE + WINDOW_RADIUS];

/// A hash of each column, from [`column_hashes`].
pub(crate) type ColumnHashes = PaddedColumns<u32>;

/// The features of one board.
pub(crate) struct Features {
    planes: Planes,
    /// The code of the tabu colour, which is held back for one large move.
    pub(crate) tabu: u8,
    pub(crate) counts: TileCounts,
    /// The set of colours in each column, with one bit for each code.
    colours: PaddedColumns<u16>,
    pub(crate) hashes: ColumnHashes,
}

/// The numbers of tiles and of columns on a board.
#[derive(Clone, Copy)]
pub(crate) struct TileCounts {
    /// The number of tiles of each colour. The tabu colour is first, and the rest follow from the
    /// commonest down.
    pub(crate) tiles: [u16; CODES],
    pub(crate) columns: usize,
}

/// One column and its surroundings, which is all that the n-tuples of its tiles depend on.
pub(crate) struct Window {
    pub(crate) centre: Column,
    /// The columns to its left and right.
    pub(crate) adjacent: [Column; 2],
    /// The columns that will be to its left and right once the tabu colour is removed.
    pub(crate) adjacent_after_tabu: [Column; 2],
    /// The set of its colours that also occur two columns away, and the set that occur three or
    /// four columns away. Each has one bit for each code.
    pub(crate) distant_colours: [u8; 2],
    pub(crate) tabu: u8,
}

impl Features {
    /// Extracts the features. The commonest colour becomes tabu, but each tile of the
    /// `preferred_tabu` colour counts as one and a quarter.
    #[inline(always)]
    pub(crate) fn new<S: Simd>(simd: S, planes: &Planes, preferred_tabu: u8) -> Self {
        let a = u16x16::load_array_ref(simd, &planes[0]);
        let b = u16x16::load_array_ref(simd, &planes[1]);
        let c = u16x16::load_array_ref(simd, &planes[2]);
        let low = [!a & !b, a & !b, !a & b, a & b];
        let high = [!c, c];
        let mut present = u16x16::splat(simd, 0);
        let mut sort_keys = [0; CODES];
        for code in 1..CODES as u8 + 1 {
            let counts = (low[usize::from(code % 4)] & high[usize::from(code / 4)]).count_ones();
            present |= counts.min(1) << u32::from(code);
            let count = u32::from(counts.reduce_sum());
            let weight = 4 + u32::from(code == preferred_tabu);
            // The count and the code are packed into the low bits, so that they are sorted with the
            // key.
            sort_keys[usize::from(code) - 1] =
                (count * weight) << 19 | count << 3 | u32::from(code);
        }
        // This is an insertion sort without branches, into descending order.
        for last in 1..CODES {
            for at in (1..last + 1).rev() {
                (sort_keys[at - 1], sort_keys[at]) =
                    (sort_keys[at - 1].max(sort_keys[at]), sort_keys[at - 1].min(sort_keys[at]));
            }
        }
        let tiles = sort_keys.map(|key| (key >> 3) as u16);
        let tabu = sort_keys[0] as u8 & 7;
        let mut colours = [0; _];
        present.store_slice(&mut colours[WINDOW_RADIUS..][..SIDE]);
        let columns = present.simd_ne(0).to_bitmask().count_ones() as usize;
        let counts = TileCounts { tiles, columns };
        Self { planes: *planes, tabu, counts, colours, hashes: column_hashes(planes) }
    }

    /// Returns two hashes of each column's window, for the slot and the tag of the evaluation
    /// cache. They must cover everything that [`Features::window`] returns.
    #[inline(always)]
    pub(crate) fn window_keys(&self) -> [[u32; SIDE]; 2] {
        let hashes = &self.hashes;
        let mut keys = [[0; SIDE]; 2];
        for at in WINDOW_RADIUS..WINDOW_RADIUS + SIDE {
            let column = at - WINDOW_RADIUS;
            let [near, far] = self.distant_colours(at);
            let left = self.first_surviving(
                [at - 1, at - 2],
                [hashes[at - 1], hashes[at - 2], hashes[at - 3]],
            );
            let right = self.first_surviving(
                [at + 1, at + 2],
                [hashes[at + 1], hashes[at + 2], hashes[at + 3]],
            );
            let rest = u32::from(near | far << 8) | u32::from(self.tabu) << 16;
            let mixed =
                (hashes[at] ^ rest).wrapping_add(left.rotate_left(19) ^ right.rotate_left(27));
            keys[0][column] = (mixed
                ^ hashes[at - 1].rotate_left(7).wrapping_add(hashes[at + 1].rotate_left(14)))
            .wrapping_mul(0xC2B2_AE35);
            keys[1][column] = mixed.wrapping_add(hashes[at - 1] ^ hashes[at + 1].rotate_left(3));
        }
        keys
    }

    /// Returns the window of one column.
    #[inline(always)]
    pub(crate) fn window(&self, column: usize) -> Window {
        let at = WINDOW_RADIUS + column;
        let left = self.first_surviving([at - 1, at - 2], [at - 1, at - 2, at - 3]);
        let right = self.first_surviving([at + 1, at + 2], [at + 1, at + 2, at + 3]);
        let [near, far] = self.distant_colours(at);
        Window {
            centre: self.column(at),
            adjacent: [self.column(at - 1), self.column(at + 1)],
            adjacent_after_tabu: [self.column(left), self.column(right)],
            distant_colours: [near as u8, far as u8],
            tabu: self.tabu,
        }
    }

    /// Finds the first of the two columns that does not consist only of the tabu colour, and
    /// returns the choice with the same index. If both do, it returns the last choice.
    #[inline(always)]
    fn first_surviving<T: Copy>(&self, columns: [usize; 2], choices: [T; 3]) -> T {
        let tabu = 1 << self.tabu;
        let later = if self.colours[columns[1]] == tabu { choices[2] } else { choices[1] };
        if self.colours[columns[0]] == tabu { later } else { choices[0] }
    }

    /// Returns [`Window::distant_colours`] for the column at this padded index.
    #[inline(always)]
    fn distant_colours(&self, at: usize) -> [u16; 2] {
        let colours = &self.colours;
        let far = colours[at - 3] | colours[at + 3] | colours[at - 4] | colours[at + 4];
        [colours[at] & (colours[at - 2] | colours[at + 2]), colours[at] & far]
    }

    #[inline(always)]
    fn column(&self, at: usize) -> Column {
        column_at(&self.planes, at.wrapping_sub(WINDOW_RADIUS))
    }
}

/// Returns a hash of each column. The hash of an empty column is 0, like the padding.
#[inline(always)]
pub(crate) fn column_hashes([a, b, c]: &Planes) -> ColumnHashes {
    let mut hashes = [0; _];
    for at in 0..SIDE {
        let mixed = (u32::from(a[at]) | u32::from(b[at]) << 16).wrapping_mul(0x9E37_79B1);
        let mixed = (mixed ^ mixed >> 15 ^ u32::from(c[at]) << 8).wrapping_mul(0x85EB_CA6B);
        hashes[WINDOW_RADIUS + at] = mixed ^ mixed >> 13;
    }
    hashes
}
