//! What each tile of a column sees around it, as a list of patterns of one byte each.
//!
//! Colours are told apart only as the tile's own, the saved one and the rest, and both sides share
//! their tables. So what is learned holds for any naming of the colours, and in the mirror. The
//! tiles are worked on together, each in the lane of its row.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x16, u8x16};

use super::column::{Column, equal, occupied, of_code, stacked};
use super::survey::{SIDE, Window};

const OF_THE_MIDDLE: usize = 9;
const OF_A_SIDE: usize = 7;
/// The patterns of a tile.
pub(super) const PATTERNS: usize = OF_THE_MIDDLE + 2 * OF_A_SIDE;
pub(super) const TABLES: usize = OF_THE_MIDDLE + OF_A_SIDE;

/// The patterns of a column's tiles.
pub(super) struct Patterns {
    pub(super) height: usize,
    /// The rows of the saved colour, which has tables of its own.
    saved: u16,
    /// By pattern, then by row.
    bytes: [[u8; SIDE]; PATTERNS],
}

type Rows<S> = u8x16<S>;

/// A column, spread over the lanes.
#[derive(Clone, Copy)]
struct Stack<S: Simd> {
    codes: Rows<S>,
    /// 0 for no tile, 1 for a tile or 3 for one of the saved colour, and 1 more if it is in a group.
    kinds: Rows<S>,
    /// The saved tiles under each row. A tile will not fall lower until they go.
    floors: Rows<S>,
    /// The tiles under each row that a move could take now, saved ones aside.
    loose: Rows<S>,
    height: u8,
    saved: u8,
}

impl Patterns {
    #[inline(always)]
    pub(super) fn of<S: Simd>(simd: S, window: &Window) -> Self {
        let Window { middle, beside: [left, right], beside_later: later, saved, .. } = *window;
        let joins = [equal(middle, left), equal(middle, right)];
        let own = Stack::new(simd, middle, saved, joins[0] | joins[1]);
        let sides =
            [Stack::new(simd, left, saved, joins[0]), Stack::new(simd, right, saved, joins[1])];
        let seen = [Seen::new(&own, &sides[0]), Seen::new(&own, &sides[1])];

        let mut bytes = [[0; SIDE]; PATTERNS];
        let middle_patterns = of_the_middle(&own, &seen, window);
        for (bytes, pattern) in bytes.iter_mut().zip(middle_patterns) {
            *bytes = pattern.to_array();
        }
        for at in 0..2 {
            let later = without_saved(simd, later[at], saved);
            let side_patterns = of_a_side(&own, &sides[at], &seen[at], later);
            for (bytes, pattern) in
                bytes[OF_THE_MIDDLE + at * OF_A_SIDE..].iter_mut().zip(side_patterns)
            {
                *bytes = pattern.to_array();
            }
        }
        Self { height: own.height.into(), saved: of_code(middle, saved), bytes }
    }

    /// Visits the rows of the tables that the tile in this row of the board looks up.
    #[inline(always)]
    pub(super) fn for_each_row(&self, row: usize, mut visit: impl FnMut(usize)) {
        let (row, first) = (row % SIDE, usize::from(self.saved >> row & 1) * TABLES);
        for table in 0..OF_THE_MIDDLE {
            visit((first + table) * 256 + usize::from(self.bytes[table][row]));
        }
        for table in OF_THE_MIDDLE..TABLES {
            visit((first + table) * 256 + usize::from(self.bytes[table][row]));
            visit((first + table) * 256 + usize::from(self.bytes[table + OF_A_SIDE][row]));
        }
    }
}

/// In turn: the three tiles above, the three below, the next both ways, the tile's place, what lies
/// over and under it, its nearest partners in the column, how many are near, those that touch it, and
/// its column once the saved colour has gone.
#[inline(always)]
fn of_the_middle<S: Simd>(
    own: &Stack<S>,
    [left, right]: &[Seen<S>; 2],
    window: &Window,
) -> [Rows<S>; OF_THE_MIDDLE] {
    let simd = own.codes.simd;
    let (rows, seen) = (rows(simd), Seen::new(own, own));
    let is_joined = !own.kinds & 1;
    let saved_above = Rows::splat(simd, own.saved) - own.floors;
    let tiles_above = Rows::splat(simd, own.height) - rows - 1;
    // How far off a partner is, and whether saved tiles lie between.
    let (up, down) = (seen.above - rows, rows - seen.below);
    let is_walled_up = flag(at(own.floors, seen.above).simd_gt(own.floors));
    let is_walled_down = flag(at(own.floors, seen.below).simd_lt(own.floors));
    let [near, far] = window.further;
    let further = colour_flag(own.codes, near) * 2 + colour_flag(own.codes, far);
    let touches = [left.touches(), right.touches()];
    let (later, rank) = (without_saved(simd, window.middle, window.saved), rows - own.floors);
    let mut later_pattern = rank.min(2);
    for offset in [-2, -1, 1, 2].map(i8::cast_unsigned) {
        later_pattern = later_pattern * 3 + relation(own.codes, at(later, rank + offset));
    }
    let counts = [left.count.min(3), right.count.min(3)];
    [
        seen.triple([4, 5, 6]),
        seen.triple([2, 1, 0]),
        ((seen.kinds[2] * 6 + seen.kinds[4]) * 2 + is_joined) * 3 + (seen.count - 1).min(2),
        rows * 16 + own.floors.min(7) * 2 + is_joined,
        tiles_above.min(7) * 16 + saved_above.min(3) * 4 + own.loose.min(3),
        up.min(7) * 32 + down.min(7) * 4 + is_walled_up * 2 + is_walled_down,
        counts[0].min(counts[1]) * 64
            + counts[0].max(counts[1]) * 16
            + (seen.count - 1).min(3) * 4
            + further,
        touches[0].min(touches[1]) * 32
            + touches[0].max(touches[1]) * 4
            + seen.is_own[0] * 2
            + seen.is_own[2],
        later_pattern,
    ]
}

/// In turn: the three tiles alongside, the three above and below, the nearest partner above and
/// below, how the heights compare, and `later`, which is that side once the saved colour has gone.
#[inline(always)]
fn of_a_side<S: Simd>(
    own: &Stack<S>,
    side: &Stack<S>,
    seen: &Seen<S>,
    later: Rows<S>,
) -> [Rows<S>; OF_A_SIDE] {
    let simd = own.codes.simd;
    let (rows, none) = (rows(simd), Rows::splat(simd, u8::MAX));
    // Whether the higher of two partners can fall to the other's row, and what would make it.
    let floor = at(side.floors, seen.above);
    let above = (seen.above - rows - 1).min(5) * 40
        + difference(floor, own.floors, 2) * 8
        + flag(floor.simd_le(rows)) * 4
        + at(side.loose, seen.above).saturating_sub(own.loose).min(3);
    let below = (rows - seen.below - 1).min(5) * 40
        + difference(at(side.floors, seen.below), own.floors, 2) * 8
        + flag(own.floors.simd_le(seen.below)) * 4
        + own.loose.min(3);
    let outline = difference(Rows::splat(simd, side.height), rows + 1, 3) * 35
        + difference(Rows::splat(simd, side.saved), own.floors, 3) * 5
        + difference(side.floors, own.floors, 2);
    let mut later_pattern = Rows::splat(simd, 0);
    for offset in [-2, -1, 0, 1, 2].map(i8::cast_unsigned) {
        later_pattern =
            later_pattern * 3 + relation(own.codes, at(later, rows - own.floors + offset));
    }
    [
        seen.triple([2, 3, 4]),
        seen.triple([4, 5, 6]),
        seen.triple([2, 1, 0]),
        seen.above.simd_eq(NO_ROW).select(none, above),
        seen.below.simd_eq(NO_ROW).select(none, below),
        outline,
        later_pattern,
    ]
}

impl<S: Simd> Stack<S> {
    /// `joins` are its tiles that have an equal one in the next column.
    #[inline(always)]
    fn new(simd: S, column: Column, saved: u8, joins: u16) -> Self {
        let (tiles, saved) = (occupied(column), of_code(column, saved));
        let joined = joins | stacked(column);
        let is_saved = spread(simd, saved);
        Self {
            codes: codes(simd, column),
            kinds: spread(simd, tiles) + is_saved * 2 + spread(simd, joined),
            floors: sums_below(is_saved),
            loose: sums_below(spread(simd, joined & !saved)),
            height: tiles.count_ones() as u8,
            saved: saved.count_ones() as u8,
        }
    }
}

const NO_ROW: u8 = 0x80;
/// The kind of a tile that has the onlooker's colour, unless that is the saved one.
const PARTNER: u8 = 5;

/// A column as each tile of the middle one sees it.
struct Seen<S: Simd> {
    /// From three rows below the tile to three above.
    kinds: [Rows<S>; 7],
    /// 1 for the tile's colour in the row below, its own row and the row above.
    is_own: [Rows<S>; 3],
    /// The nearest rows with its colour.
    above: Rows<S>,
    below: Rows<S>,
    /// The tiles of its colour.
    count: Rows<S>,
}

impl<S: Simd> Seen<S> {
    #[inline(always)]
    fn new(own: &Stack<S>, other: &Stack<S>) -> Self {
        let simd = own.codes.simd;
        let (rows, zero, no_row) = (rows(simd), Rows::splat(simd, 0), Rows::splat(simd, NO_ROW));
        let mut seen =
            Self { kinds: [zero; 7], is_own: [zero; 3], above: no_row, below: no_row, count: zero };
        for (offset, kinds) in (-3_i8..).zip(&mut seen.kinds) {
            let rows = rows + offset as u8;
            let (is_own, kind) = (at(other.codes, rows).simd_eq(own.codes), at(other.kinds, rows));
            *kinds = (is_own & kind.simd_lt(3)).select(Rows::splat(simd, PARTNER), kind);
            if offset.abs() <= 1 {
                seen.is_own[(offset + 1) as usize] = flag(is_own);
            }
        }
        for row in 0..other.height {
            let row = Rows::splat(simd, row);
            let is_own = at(other.codes, row).simd_eq(own.codes);
            seen.count += flag(is_own);
            seen.below = (is_own & row.simd_lt(rows)).select(row, seen.below);
            seen.above = seen.above.min((is_own & row.simd_gt(rows)).select(row, no_row));
        }
        seen
    }

    #[inline(always)]
    fn triple(&self, [first, second, third]: [usize; 3]) -> Rows<S> {
        (self.kinds[first] * 6 + self.kinds[second]) * 6 + self.kinds[third]
    }

    #[inline(always)]
    fn touches(&self) -> Rows<S> {
        self.is_own[0] * 4 + self.is_own[1] * 2 + self.is_own[2]
    }
}

#[inline(always)]
fn rows<S: Simd>(simd: S) -> Rows<S> {
    Rows::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
}

#[inline(always)]
fn flag<S: Simd>(mask: mask8x16<S>) -> Rows<S> {
    mask.to_vector().bitcast::<Rows<S>>() & 1
}

/// A word's bits, one in each lane.
#[inline(always)]
fn spread<S: Simd>(simd: S, bits: u16) -> Rows<S> {
    flag(mask8x16::from_bitmask(simd, bits.into()))
}

#[inline(always)]
fn codes<S: Simd>(simd: S, [a, b, c]: Column) -> Rows<S> {
    spread(simd, a) + spread(simd, b) * 2 + spread(simd, c) * 4
}

/// The codes of a column once the saved colour has gone.
#[inline(always)]
fn without_saved<S: Simd>(simd: S, column: Column, saved: u8) -> Rows<S> {
    let codes = codes(simd, column);
    codes.compress(codes.simd_ne(saved))
}

/// The values at these rows, or 0 off the board.
#[inline(always)]
fn at<S: Simd>(values: Rows<S>, rows: Rows<S>) -> Rows<S> {
    values.swizzle_dyn_precise(rows)
}

#[inline(always)]
fn sums_below<S: Simd>(values: Rows<S>) -> Rows<S> {
    let mut sums = values;
    for step in [1, 2, 4, 8] {
        sums += at(sums, rows(values.simd) - step);
    }
    sums - values
}

/// `a - b`, kept within `most` either way, and counted from 0.
#[inline(always)]
fn difference<S: Simd>(a: Rows<S>, b: Rows<S>, most: u8) -> Rows<S> {
    (a + most).saturating_sub(b).min(2 * most)
}

/// 0 for no tile, 1 for another colour and 2 for the same.
#[inline(always)]
fn relation<S: Simd>(own: Rows<S>, other: Rows<S>) -> Rows<S> {
    other.min(1) + flag(own.simd_eq(other))
}

/// 1 where a tile's code is among `colours`.
#[inline(always)]
fn colour_flag<S: Simd>(codes: Rows<S>, colours: u8) -> Rows<S> {
    at(spread(codes.simd, colours.into()), codes)
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use tilefall_engine::samegame::Board;

    use super::*;
    use crate::samegame::planes_of;
    use crate::samegame::survey::Survey;

    #[test]
    fn a_tile_sees_its_surroundings() {
        // S is saved. The tile is the lower A of the middle column.
        let board = Board::new(&"SAB\nASS\nSAS\nBSS".parse().unwrap());
        let patterns = dispatch!(Level::new(), simd => {
            Patterns::of(simd, &Survey::new(simd, &planes_of(&board), 0).window(1))
        });
        assert_eq!((patterns.height, patterns.saved), (4, 0b0101));
        let seen = patterns.bytes.map(|rows| rows[1]);
        let triple = |first, second, third| (first * 6 + second) * 6 + third;
        let [none, lone, lone_saved, joined_saved] = [0, 1, 3, 4];
        assert_eq!(seen[0], triple(joined_saved, PARTNER, none));
        assert_eq!(seen[OF_THE_MIDDLE], triple(lone, lone_saved, PARTNER));
        assert_eq!(seen[TABLES], triple(joined_saved, joined_saved, joined_saved));
        // The partner on the left is one row up, on as many saved tiles, and can fall to this row.
        assert_eq!(seen[OF_THE_MIDDLE + 3], 2 * 8 + 4);
        assert_eq!(seen[TABLES + 3], u8::MAX);
    }
}
