//! History pruning: skips a move that was poor when it was last played in the same surroundings.
//!
//! The *gain* of a move is the child's estimate minus the parent's. It depends mostly on the nearby
//! columns, and the positions in a beam have most of their columns in common. So a table, keyed by
//! the contents of four adjacent columns, can predict most gains without playing the moves.
//!
//! A move changes the keys of the columns near it, but most of the moves there stay about as good
//! as they were. So a new entry starts from a second, coarser table, which is keyed by only two
//! columns, with a margin for what that cannot see.
//!
//! The table cannot see the rest of the board, so it sometimes prunes a good move. Its entries
//! expire, which gives such a move another chance.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, u16x16};
use tilefall_engine::Cell;

use crate::samegame::bitboard::{Planes, SIDE};
use crate::samegame::evaluation::{WINDOW_RADIUS, column_hashes};

/// An entry stays valid for this many levels after the one that created it, because the gain of a
/// move drifts as the game goes on.
pub(super) const MAX_AGE: u32 = 8;
/// The gain of a move that has not been played. It is so high that the move is never pruned.
const UNKNOWN: i16 = i16::MAX;

/// A gain from the coarse table is raised by this much.
const COARSE_MARGIN: i16 = 20;

/// Two hashes for each column, one for the slot and one for the tag. They do not depend on where
/// the columns lie on the board.
type Keys = [[u32; SIDE]; 2];

/// The moves of a board by column, with each column's keys in the history table.
pub(super) struct ColumnMoves {
    /// The keys of the fine table, which cover the column, one to its left and two to its right.
    fine: Keys,
    /// The keys of the coarse table, which cover the column and one to its right.
    coarse: Keys,
    /// The rows at which a group starts: the tile has an equal neighbour above or to the right, and
    /// none below, to the left, or to the left of the one above. Every group has at least one start,
    /// and a few shapes have more.
    group_starts: [u16; SIDE],
    /// The number of columns that hold tiles.
    pub(super) width: usize,
    /// The total number of starts.
    pub(super) moves: u16,
}

impl ColumnMoves {
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, planes: &Planes) -> Self {
        let zero = u16x16::splat(simd, 0);
        let mut tiles = zero;
        let mut unlike_above = zero;
        let mut unlike_right = zero;
        for plane in planes {
            let plane = u16x16::load_array_ref(simd, plane);
            tiles |= plane;
            unlike_above |= plane ^ plane >> 1;
            unlike_right |= plane ^ plane.slide::<1>(zero);
        }
        let up = tiles & !unlike_above;
        let right = tiles & !unlike_right;
        let left = zero.slide::<{ SIDE - 1 }>(right);
        let group_starts = (up | right) & !(up << 1 | left | up & left >> 1);

        let hashes = column_hashes(planes);
        let mut fine = Keys::default();
        let mut coarse = Keys::default();
        for at in WINDOW_RADIUS..WINDOW_RADIUS + SIDE {
            let column = at - WINDOW_RADIUS;
            let inner = hashes[at] ^ hashes[at + 1].rotate_left(11);
            let outer = hashes[at - 1] ^ hashes[at + 2].rotate_left(5);
            fine[0][column] = inner.wrapping_add(outer.rotate_left(17));
            fine[1][column] = inner.rotate_left(9).wrapping_sub(outer);
            coarse[0][column] = inner;
            coarse[1][column] = hashes[at].wrapping_sub(hashes[at + 1].rotate_left(21));
        }
        Self {
            fine,
            coarse,
            group_starts: group_starts.to_array(),
            width: tiles.simd_ne(0).to_bitmask().count_ones() as usize,
            moves: group_starts.count_ones().reduce_sum(),
        }
    }
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Gains([i16; SIDE]);

/// A direct-mapped table of the latest gain of each move.
struct Table {
    /// For each slot, the second hash of its columns plus the generation that created the entry.
    /// One subtraction then tests both the hash and the age.
    tags: Vec<u32>,
    /// For each slot, the gain of the move at each row.
    gains: Vec<Gains>,
}

impl Table {
    fn new(slots: usize) -> Self {
        Self { tags: vec![0; slots], gains: vec![Gains([UNKNOWN; SIDE]); slots] }
    }

    /// Returns a column's gains. If it has no valid entry, this creates one with the `initial` gains.
    #[inline(always)]
    fn entry(
        &mut self,
        keys: &Keys,
        column: usize,
        generation: u32,
        initial: impl FnOnce() -> [i16; SIDE],
    ) -> &mut [i16; SIDE] {
        let slot = keys[0][column] as usize & (self.tags.len() - 1);
        let tag = keys[1][column].wrapping_add(generation);
        if tag.wrapping_sub(self.tags[slot]) > MAX_AGE {
            self.tags[slot] = tag;
            self.gains[slot] = Gains(initial());
        }
        &mut self.gains[slot].0
    }
}

/// The gains that moves have had.
pub(super) struct HistoryTable {
    fine: Table,
    coarse: Table,
}

impl HistoryTable {
    /// The memory that one slot takes, with its share of the coarse table.
    pub(super) const SLOT_BYTES: usize = (size_of::<u32>() + size_of::<Gains>()) * 3 / 2;

    /// `slots` must be a power of two, and at least 2.
    pub(super) fn new(slots: usize) -> Self {
        Self { fine: Table::new(slots), coarse: Table::new(slots / 2) }
    }

    /// Returns the gains of a column in the fine table.
    #[inline(always)]
    fn gains(&mut self, columns: &ColumnMoves, column: usize, generation: u32) -> &mut [i16; SIDE] {
        self.fine.entry(
            &columns.fine,
            column,
            generation,
            #[inline(always)]
            || *self.coarse.entry(&columns.coarse, column, generation, || [UNKNOWN; SIDE]),
        )
    }

    /// Returns the rows of a column whose moves may gain at least `min_gain`.
    #[inline(always)]
    pub(super) fn unpruned_rows<S: Simd>(
        &mut self,
        simd: S,
        columns: &ColumnMoves,
        column: usize,
        generation: u32,
        min_gain: i16,
    ) -> u16 {
        let gains = i16x16::load_array_ref(simd, self.gains(columns, column, generation));
        columns.group_starts[column] & gains.simd_ge(min_gain).to_bitmask() as u16
    }

    /// Records the gain of the move at this cell.
    #[inline(always)]
    pub(super) fn record(&mut self, columns: &ColumnMoves, cell: Cell, generation: u32, gain: i16) {
        self.gains(columns, cell.column, generation)[cell.row] = gain;
        self.coarse.entry(&columns.coarse, cell.column, generation, || [UNKNOWN; SIDE])[cell.row] =
            gain.saturating_add(COARSE_MARGIN);
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use tilefall_engine::samegame::Board;
    use tilefall_engine::{Colour, Grid, Position, Rng};

    use super::*;
    use crate::samegame::bitboard::planes_of;

    #[test]
    fn every_move_is_tried_until_it_is_known_to_be_poor() {
        let mut rng = Rng::new(1);
        let board = Board::new(
            &Position::new(Grid::from_fn(16, 16, |_| rng.below(3) as Colour + 1)).unwrap(),
        );
        let columns = dispatch!(Level::new(), simd => ColumnMoves::new(simd, &planes_of(&board)));
        let mut history = HistoryTable::new(1 << 16);
        let is_tried = |history: &mut HistoryTable, cell: Cell, generation| {
            let rows = dispatch!(Level::new(), simd => {
                history.unpruned_rows(simd, &columns, cell.column, generation, 0)
            });
            rows >> cell.row & 1 == 1
        };
        for group in board.groups() {
            assert!(board.group_cells(group.anchor).into_iter().any(|cell| is_tried(
                &mut history,
                cell,
                1
            )));
        }
        let poor = Cell::new(0, columns.group_starts[0].trailing_zeros() as usize);
        history.record(&columns, poor, 1, -1);
        assert!(!is_tried(&mut history, poor, 1 + MAX_AGE));
        assert!(is_tried(&mut history, poor, 2 + MAX_AGE));
    }
}
