//! History pruning: skips a move that was poor when it was last played in the same surroundings.
//!
//! The *gain* of a move is the child's estimate minus the parent's. It depends mostly on the nearby
//! columns, and the positions in a beam have most of their columns in common. So a table, keyed by
//! the contents of four adjacent columns, can predict most gains without playing the moves.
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

/// The moves of a board by column, with each column's key in the history table.
pub(super) struct ColumnMoves {
    /// Two hashes for each column, one for the slot and one for the tag. They cover the column, one
    /// to its left and two to its right, and do not depend on where those lie on the board.
    keys: [[u32; SIDE]; 2],
    /// The rows at which a group starts: the tile has an equal neighbour above or to the right, and
    /// none below or to the left. Every group has at least one start, and some shapes have more.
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
        let (mut tiles, mut unlike_above, mut unlike_right) = (zero, zero, zero);
        for plane in planes {
            let plane = u16x16::load_array_ref(simd, plane);
            tiles |= plane;
            unlike_above |= plane ^ plane >> 1;
            unlike_right |= plane ^ plane.slide::<1>(zero);
        }
        let (up, right) = (tiles & !unlike_above, tiles & !unlike_right);
        let group_starts = (up | right) & !(up << 1 | zero.slide::<{ SIDE - 1 }>(right));

        let (hashes, mut keys) = (column_hashes(planes), [[0; SIDE]; 2]);
        for at in WINDOW_RADIUS..WINDOW_RADIUS + SIDE {
            let column = at - WINDOW_RADIUS;
            let (inner, outer) = (
                hashes[at] ^ hashes[at + 1].rotate_left(11),
                hashes[at - 1] ^ hashes[at + 2].rotate_left(5),
            );
            keys[0][column] = inner.wrapping_add(outer.rotate_left(17));
            keys[1][column] = inner.rotate_left(9).wrapping_sub(outer);
        }
        Self {
            keys,
            group_starts: group_starts.to_array(),
            width: tiles.simd_ne(0).to_bitmask().count_ones() as usize,
            moves: group_starts.count_ones().reduce_sum(),
        }
    }

    #[inline(always)]
    fn slot(&self, column: usize, slots: usize) -> usize {
        self.keys[0][column] as usize & (slots - 1)
    }
}

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Gains([i16; SIDE]);

/// A direct-mapped table of the latest gain of each move.
pub(super) struct HistoryTable {
    /// For each slot, the second hash of its columns plus the generation that created the entry.
    /// One subtraction then tests both the hash and the age.
    tags: Vec<u32>,
    /// For each slot, the gain of the move at each row.
    gains: Vec<Gains>,
}

impl HistoryTable {
    /// The memory that one slot takes.
    pub(super) const SLOT_BYTES: usize = size_of::<u32>() + size_of::<Gains>();

    /// `slots` must be a power of two.
    pub(super) fn new(slots: usize) -> Self {
        Self { tags: vec![0; slots], gains: vec![Gains::default(); slots] }
    }

    /// Returns the rows of a column whose moves may gain at least `min_gain`. If the column has no
    /// valid entry, this creates one and returns all of its moves.
    #[inline(always)]
    pub(super) fn unpruned_rows<S: Simd>(
        &mut self,
        simd: S,
        columns: &ColumnMoves,
        column: usize,
        generation: u32,
        min_gain: i16,
    ) -> u16 {
        let (slot, tag) = (
            columns.slot(column, self.tags.len()),
            columns.keys[1][column].wrapping_add(generation),
        );
        if tag.wrapping_sub(self.tags[slot]) > MAX_AGE {
            (self.tags[slot], self.gains[slot]) = (tag, Gains([UNKNOWN; SIDE]));
        }
        columns.group_starts[column]
            & i16x16::load_array_ref(simd, &self.gains[slot].0).simd_ge(min_gain).to_bitmask()
                as u16
    }

    /// Records the gain of the move at this cell.
    #[inline(always)]
    pub(super) fn record(&mut self, columns: &ColumnMoves, cell: Cell, gain: f32) {
        self.gains[columns.slot(cell.column, self.tags.len())].0[cell.row] = gain as i16;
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
        history.record(&columns, poor, -1.0);
        assert!(!is_tried(&mut history, poor, 1 + MAX_AGE));
        assert!(is_tried(&mut history, poor, 2 + MAX_AGE));
    }
}
