//! Computes the n-tuples of each tile in a column.
//!
//! An n-tuple is a few small facts about a tile's surroundings, packed into one byte that indexes a
//! table of weights. A tile has 9 n-tuples about its own column, and 7 about each adjacent column.
//! In this file, a *match* is a tile with the same colour as the tile being described.
//!
//! Colours are distinguished only as a match, the tabu colour or any other, and the left and right
//! sides share their tables. So what the network learns holds for any renaming of the colours, and
//! for the mirrored board. An n-tuple cannot see beyond the column's [`Window`].
//!
//! All tiles of a column are computed at once, with one SIMD lane for each row. The weight files
//! depend on the exact encoding, so any change here means training the networks again.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x16, u8x16};

use super::features::Window;
use crate::samegame::bitboard::{
    Column, SIDE, equal_rows, occupied, rows_of_code, vertically_joined,
};

const CENTRE_TUPLES: usize = 9;
const SIDE_TUPLES: usize = 7;
/// The number of n-tuples that a tile has.
pub(crate) const TUPLES: usize = CENTRE_TUPLES + 2 * SIDE_TUPLES;
/// The number of tables that they index. The two sides share theirs.
pub(crate) const TABLES: usize = CENTRE_TUPLES + SIDE_TUPLES;

/// The n-tuples of all tiles in one column.
pub(crate) struct NTuples {
    pub(crate) height: usize,
    /// The rows that hold the tabu colour, which has its own set of tables.
    tabu: u16,
    /// The table indices, by n-tuple and then by row.
    indices: [[u8; SIDE]; TUPLES],
}

/// One byte for each row of a column.
type Lanes<S> = u8x16<S>;

/// A column, unpacked into one lane for each row.
#[derive(Clone, Copy)]
struct ColumnLanes<S: Simd> {
    codes: Lanes<S>,
    /// The kind of each cell: 0 if it is empty, 1 for an ordinary tile and 3 for a tabu tile. A
    /// tile that is part of a group adds 1.
    kinds: Lanes<S>,
    /// The number of tabu tiles below each row. While those stay, a tile cannot fall below that
    /// height.
    tabu_below: Lanes<S>,
    /// The number of tiles below each row that are part of a group and are not tabu.
    removable_below: Lanes<S>,
    height: u8,
    tabu_count: u8,
}

impl NTuples {
    #[inline(always)]
    pub(crate) fn of<S: Simd>(simd: S, window: &Window) -> Self {
        let Window { centre, adjacent: [left, right], adjacent_after_tabu, tabu, .. } = *window;
        let joins = [equal_rows(centre, left), equal_rows(centre, right)];
        let own = ColumnLanes::new(simd, centre, tabu, joins[0] | joins[1]);
        let sides = [
            ColumnLanes::new(simd, left, tabu, joins[0]),
            ColumnLanes::new(simd, right, tabu, joins[1]),
        ];
        let view = [ColumnView::new(&own, &sides[0]), ColumnView::new(&own, &sides[1])];

        let mut indices = [[0; SIDE]; TUPLES];
        let of_centre = centre_tuples(&own, &view, window);
        for (indices, tuple) in indices.iter_mut().zip(of_centre) {
            *indices = tuple.to_array();
        }
        for at in 0..2 {
            let after_tabu = without_tabu(simd, adjacent_after_tabu[at], tabu);
            let of_side = side_tuples(&own, &sides[at], &view[at], after_tabu);
            for (indices, tuple) in
                indices[CENTRE_TUPLES + at * SIDE_TUPLES..].iter_mut().zip(of_side)
            {
                *indices = tuple.to_array();
            }
        }
        Self { height: own.height.into(), tabu: rows_of_code(centre, tabu), indices }
    }

    /// Calls `visit` with the index of each row of weights that the tile in this row of the board
    /// uses.
    #[inline(always)]
    pub(crate) fn for_each_row(&self, row: usize, mut visit: impl FnMut(usize)) {
        let first = usize::from(self.tabu >> row & 1) * TABLES;
        let row = row % SIDE;
        for table in 0..CENTRE_TUPLES {
            visit((first + table) * 256 + usize::from(self.indices[table][row]));
        }
        for table in CENTRE_TUPLES..TABLES {
            visit((first + table) * 256 + usize::from(self.indices[table][row]));
            visit((first + table) * 256 + usize::from(self.indices[table + SIDE_TUPLES][row]));
        }
    }
}

/// Returns the n-tuples about a tile's own column. In order, they describe:
///
/// 1. the three cells above it;
/// 2. the three cells below it;
/// 3. the cells just above and below it, and its number of matches in the column;
/// 4. its row, and the number of tabu tiles below it;
/// 5. the numbers of tiles above it, of tabu tiles above it, and of removable tiles below it;
/// 6. its nearest matches above and below;
/// 7. its numbers of matches in this column and the adjacent ones, and whether any lie further
///    away;
/// 8. which of the eight cells around it are matches;
/// 9. its neighbours in the column once the tabu colour is removed.
#[inline(always)]
fn centre_tuples<S: Simd>(
    own: &ColumnLanes<S>,
    [left, right]: &[ColumnView<S>; 2],
    window: &Window,
) -> [Lanes<S>; CENTRE_TUPLES] {
    let simd = own.codes.simd;
    let rows = rows(simd);
    let view = ColumnView::new(own, own);
    let is_joined = !own.kinds & 1;
    let tabu_above = Lanes::splat(simd, own.tabu_count) - own.tabu_below;
    let tiles_above = Lanes::splat(simd, own.height) - rows - 1;
    // These give the distance to the nearest match each way, and whether tabu tiles lie between.
    let up = view.above - rows;
    let down = rows - view.below;
    let is_blocked_up = flag(gather(own.tabu_below, view.above).simd_gt(own.tabu_below));
    let is_blocked_down = flag(gather(own.tabu_below, view.below).simd_lt(own.tabu_below));
    let [near, far] = window.distant_colours;
    let distant_colours = colour_flag(own.codes, near) * 2 + colour_flag(own.codes, far);
    let touches = [left.touches(), right.touches()];
    let after_tabu = without_tabu(simd, window.centre, window.tabu);
    let rank = rows - own.tabu_below;
    let mut after_tabu_tuple = rank.min(2);
    for offset in [-2, -1, 1, 2].map(i8::cast_unsigned) {
        after_tabu_tuple =
            after_tabu_tuple * 3 + relation(own.codes, gather(after_tabu, rank + offset));
    }
    let counts = [left.count.min(3), right.count.min(3)];
    [
        view.triple([4, 5, 6]),
        view.triple([2, 1, 0]),
        ((view.kinds[2] * 6 + view.kinds[4]) * 2 + is_joined) * 3 + (view.count - 1).min(2),
        rows * 16 + own.tabu_below.min(7) * 2 + is_joined,
        tiles_above.min(7) * 16 + tabu_above.min(3) * 4 + own.removable_below.min(3),
        up.min(7) * 32 + down.min(7) * 4 + is_blocked_up * 2 + is_blocked_down,
        counts[0].min(counts[1]) * 64
            + counts[0].max(counts[1]) * 16
            + (view.count - 1).min(3) * 4
            + distant_colours,
        touches[0].min(touches[1]) * 32
            + touches[0].max(touches[1]) * 4
            + view.is_match[0] * 2
            + view.is_match[2],
        after_tabu_tuple,
    ]
}

/// Returns the n-tuples about one adjacent column. In order, they describe:
///
/// 1. the three cells alongside the tile;
/// 2. the three cells above its row;
/// 3. the three cells below its row;
/// 4. the nearest match above its row;
/// 5. the nearest match below its row;
/// 6. how the heights and the numbers of tabu tiles of the two columns compare;
/// 7. the five cells alongside it once the tabu colour is removed, which `after_tabu` holds.
#[inline(always)]
fn side_tuples<S: Simd>(
    own: &ColumnLanes<S>,
    side: &ColumnLanes<S>,
    view: &ColumnView<S>,
    after_tabu: Lanes<S>,
) -> [Lanes<S>; SIDE_TUPLES] {
    let simd = own.codes.simd;
    let rows = rows(simd);
    let none = Lanes::splat(simd, u8::MAX);
    // These say whether the higher of two matching tiles can fall to the other's row, and how many
    // removable tiles could make it fall.
    let tabu_below_match = gather(side.tabu_below, view.above);
    let above = (view.above - rows - 1).min(5) * 40
        + clamped_difference(tabu_below_match, own.tabu_below, 2) * 8
        + flag(tabu_below_match.simd_le(rows)) * 4
        + gather(side.removable_below, view.above).saturating_sub(own.removable_below).min(3);
    let below = (rows - view.below - 1).min(5) * 40
        + clamped_difference(gather(side.tabu_below, view.below), own.tabu_below, 2) * 8
        + flag(own.tabu_below.simd_le(view.below)) * 4
        + own.removable_below.min(3);
    let heights = clamped_difference(Lanes::splat(simd, side.height), rows + 1, 3) * 35
        + clamped_difference(Lanes::splat(simd, side.tabu_count), own.tabu_below, 3) * 5
        + clamped_difference(side.tabu_below, own.tabu_below, 2);
    let mut after_tabu_tuple = Lanes::splat(simd, 0);
    for offset in [-2, -1, 0, 1, 2].map(i8::cast_unsigned) {
        after_tabu_tuple = after_tabu_tuple * 3
            + relation(own.codes, gather(after_tabu, rows - own.tabu_below + offset));
    }
    [
        view.triple([2, 3, 4]),
        view.triple([4, 5, 6]),
        view.triple([2, 1, 0]),
        view.above.simd_eq(NO_ROW).select(none, above),
        view.below.simd_eq(NO_ROW).select(none, below),
        heights,
        after_tabu_tuple,
    ]
}

impl<S: Simd> ColumnLanes<S> {
    /// `joins` holds the rows whose tile has an equal neighbour in an adjacent column.
    #[inline(always)]
    fn new(simd: S, column: Column, tabu: u8, joins: u16) -> Self {
        let tiles = occupied(column);
        let tabu = rows_of_code(column, tabu);
        let joined = joins | vertically_joined(column);
        let is_tabu = bits_to_lanes(simd, tabu);
        Self {
            codes: codes(simd, column),
            kinds: bits_to_lanes(simd, tiles) + is_tabu * 2 + bits_to_lanes(simd, joined),
            tabu_below: sums_below(is_tabu),
            removable_below: sums_below(bits_to_lanes(simd, joined & !tabu)),
            height: tiles.count_ones() as u8,
            tabu_count: tabu.count_ones() as u8,
        }
    }
}

/// The row index that stands for "there is no such match".
const NO_ROW: u8 = 0x80;
/// The kind of a cell that holds a match. A tabu tile keeps its own kind even when it matches.
const MATCH: u8 = 5;

/// One column, described relative to each tile of the centre column.
struct ColumnView<S: Simd> {
    /// The kinds of the cells from three rows below the tile to three rows above it.
    kinds: [Lanes<S>; 7],
    /// Whether there is a match in the row below the tile, in its own row and in the row above, as
    /// 0 or 1.
    is_match: [Lanes<S>; 3],
    /// The row of the nearest match above the tile, or [`NO_ROW`].
    above: Lanes<S>,
    /// The row of the nearest match below the tile, or [`NO_ROW`].
    below: Lanes<S>,
    /// The number of matches in the column.
    count: Lanes<S>,
}

impl<S: Simd> ColumnView<S> {
    #[inline(always)]
    fn new(own: &ColumnLanes<S>, other: &ColumnLanes<S>) -> Self {
        let simd = own.codes.simd;
        let rows = rows(simd);
        let zero = Lanes::splat(simd, 0);
        let no_row = Lanes::splat(simd, NO_ROW);
        let mut view = Self {
            kinds: [zero; 7],
            is_match: [zero; 3],
            above: no_row,
            below: no_row,
            count: zero,
        };
        for (offset, kinds) in (-3_i8..).zip(&mut view.kinds) {
            let rows = rows + offset as u8;
            let is_match = gather(other.codes, rows).simd_eq(own.codes);
            let kind = gather(other.kinds, rows);
            *kinds = (is_match & kind.simd_lt(3)).select(Lanes::splat(simd, MATCH), kind);
            if offset.abs() <= 1 {
                view.is_match[(offset + 1) as usize] = flag(is_match);
            }
        }
        for row in 0..other.height {
            let row = Lanes::splat(simd, row);
            let is_match = gather(other.codes, row).simd_eq(own.codes);
            view.count += flag(is_match);
            view.below = (is_match & row.simd_lt(rows)).select(row, view.below);
            view.above = view.above.min((is_match & row.simd_gt(rows)).select(row, no_row));
        }
        view
    }

    /// Packs three entries of `kinds` into one index.
    #[inline(always)]
    fn triple(&self, [first, second, third]: [usize; 3]) -> Lanes<S> {
        (self.kinds[first] * 6 + self.kinds[second]) * 6 + self.kinds[third]
    }

    /// Packs `is_match` into three bits.
    #[inline(always)]
    fn touches(&self) -> Lanes<S> {
        self.is_match[0] * 4 + self.is_match[1] * 2 + self.is_match[2]
    }
}

/// Returns each lane's own row index.
#[inline(always)]
fn rows<S: Simd>(simd: S) -> Lanes<S> {
    Lanes::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
}

/// Turns a mask into 1 or 0 in each lane.
#[inline(always)]
fn flag<S: Simd>(mask: mask8x16<S>) -> Lanes<S> {
    mask.to_vector().bitcast::<Lanes<S>>() & 1
}

/// Puts one bit of a word in each lane.
#[inline(always)]
fn bits_to_lanes<S: Simd>(simd: S, bits: u16) -> Lanes<S> {
    flag(mask8x16::from_bitmask(simd, bits.into()))
}

#[inline(always)]
fn codes<S: Simd>(simd: S, [a, b, c]: Column) -> Lanes<S> {
    bits_to_lanes(simd, a) + bits_to_lanes(simd, b) * 2 + bits_to_lanes(simd, c) * 4
}

/// Returns the codes of a column after its tabu tiles are removed and the rest have fallen.
#[inline(always)]
fn without_tabu<S: Simd>(simd: S, column: Column, tabu: u8) -> Lanes<S> {
    let codes = codes(simd, column);
    codes.compress(codes.simd_ne(tabu))
}

/// Returns the values at these rows, or 0 for a row that is off the board.
#[inline(always)]
fn gather<S: Simd>(values: Lanes<S>, rows: Lanes<S>) -> Lanes<S> {
    values.swizzle_dyn_precise(rows)
}

/// Returns, for each row, the sum of the values in the rows below it.
#[inline(always)]
fn sums_below<S: Simd>(values: Lanes<S>) -> Lanes<S> {
    let mut sums = values;
    for step in [1, 2, 4, 8] {
        sums += gather(sums, rows(values.simd) - step);
    }
    sums - values
}

/// Returns `a - b`, clamped to `most` in either direction and then offset by `most`.
#[inline(always)]
fn clamped_difference<S: Simd>(a: Lanes<S>, b: Lanes<S>, most: u8) -> Lanes<S> {
    (a + most).saturating_sub(b).min(2 * most)
}

/// Returns 0 for an empty cell, 1 for a tile of another colour and 2 for a match.
#[inline(always)]
fn relation<S: Simd>(own: Lanes<S>, other: Lanes<S>) -> Lanes<S> {
    other.min(1) + flag(own.simd_eq(other))
}

/// Returns 1 in each lane whose code is in the set `colours`.
#[inline(always)]
fn colour_flag<S: Simd>(codes: Lanes<S>, colours: u8) -> Lanes<S> {
    gather(bits_to_lanes(codes.simd, colours.into()), codes)
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use tilefall_engine::samegame::Board;

    use super::*;
    use crate::samegame::bitboard::planes_of;
    use crate::samegame::evaluation::Features;

    #[test]
    fn a_tile_sees_its_surroundings() {
        // S is the tabu colour. The tile under test is the lower A of the centre column.
        let board = Board::new(&"SAB\nASS\nSAS\nBSS".parse().unwrap());
        let tuples = dispatch!(Level::new(), simd => {
            NTuples::of(simd, &Features::new(simd, &planes_of(&board), 0).window(1))
        });
        assert_eq!((tuples.height, tuples.tabu), (4, 0b0101));
        let indices = tuples.indices.map(|rows| rows[1]);
        let triple = |first, second, third| (first * 6 + second) * 6 + third;
        let none = 0;
        let lone = 1;
        let lone_tabu = 3;
        let joined_tabu = 4;
        assert_eq!(indices[0], triple(joined_tabu, MATCH, none));
        assert_eq!(indices[CENTRE_TUPLES], triple(lone, lone_tabu, MATCH));
        assert_eq!(indices[TABLES], triple(joined_tabu, joined_tabu, joined_tabu));
        // The match on the left is one row up, has equally many tabu tiles below it, and can fall
        // to this row.
        assert_eq!(indices[CENTRE_TUPLES + 3], 2 * 8 + 4);
        assert_eq!(indices[TABLES + 3], u8::MAX);
    }
}
