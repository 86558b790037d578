//! What each move gained when it was last tried among the same columns. The positions of a beam have
//! most of their columns in common, so this tells most poor moves without playing them.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, u16x16};
use tilefall_engine::Cell;

use super::Planes;
use super::survey::{REACH, SIDE, column_hashes};

/// A hunch holds for this many levels after its own, since a move's worth drifts with the game.
pub(super) const LIFETIME: u32 = 8;
/// So high that the move is always tried.
const UNKNOWN: i16 = i16::MAX;

/// The columns of a board, as the table knows them.
pub(super) struct Columns {
    /// Two hashes of each one's tiles and those of its neighbours, wherever they lie.
    keys: [[u32; SIDE]; 2],
    /// The rows at which a group starts: an equal tile lies above or right, and none below or left.
    /// A group with a hook starts twice.
    starts: [u16; SIDE],
    pub(super) width: usize,
    /// The number of starts.
    pub(super) moves: u16,
}

impl Columns {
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
        let starts = (up | right) & !(up << 1 | zero.slide::<{ SIDE - 1 }>(right));

        let (hashes, mut keys) = (column_hashes(planes), [[0; SIDE]; 2]);
        for at in REACH..REACH + SIDE {
            let column = at - REACH;
            let (inner, outer) = (
                hashes[at] ^ hashes[at + 1].rotate_left(11),
                hashes[at - 1] ^ hashes[at + 2].rotate_left(5),
            );
            keys[0][column] = inner.wrapping_add(outer.rotate_left(17));
            keys[1][column] = inner.rotate_left(9).wrapping_sub(outer);
        }
        Self {
            keys,
            starts: starts.to_array(),
            width: tiles.simd_ne(0).to_bitmask().count_ones() as usize,
            moves: starts.count_ones().reduce_sum(),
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

pub(super) struct Hunches {
    /// For each slot, a hash of its columns plus the level at which they were first met.
    stamps: Vec<u32>,
    /// For each slot, by row.
    gains: Vec<Gains>,
}

impl Hunches {
    /// The memory that each slot takes.
    pub(super) const SLOT_BYTES: usize = size_of::<u32>() + size_of::<Gains>();

    /// `slots` is a power of two.
    pub(super) fn new(slots: usize) -> Self {
        Self { stamps: vec![0; slots], gains: vec![Gains::default(); slots] }
    }

    /// The rows of a column whose moves may gain `enough`.
    #[inline(always)]
    pub(super) fn worth_trying<S: Simd>(
        &mut self,
        simd: S,
        columns: &Columns,
        column: usize,
        level: u32,
        enough: i16,
    ) -> u16 {
        let (slot, stamp) =
            (columns.slot(column, self.stamps.len()), columns.keys[1][column].wrapping_add(level));
        if stamp.wrapping_sub(self.stamps[slot]) > LIFETIME {
            (self.stamps[slot], self.gains[slot]) = (stamp, Gains([UNKNOWN; SIDE]));
        }
        columns.starts[column]
            & i16x16::load_array_ref(simd, &self.gains[slot].0).simd_ge(enough).to_bitmask() as u16
    }

    #[inline(always)]
    pub(super) fn learn(&mut self, columns: &Columns, cell: Cell, gain: f32) {
        self.gains[columns.slot(cell.column, self.stamps.len())].0[cell.row] = gain as i16;
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use tilefall_engine::samegame::Board;
    use tilefall_engine::{Colour, Grid, Position, Rng};

    use super::*;
    use crate::samegame::planes_of;

    #[test]
    fn every_move_is_tried_until_it_is_known_to_be_poor() {
        let mut rng = Rng::new(1);
        let board = Board::new(
            &Position::new(Grid::from_fn(16, 16, |_| rng.below(3) as Colour + 1)).unwrap(),
        );
        let columns = dispatch!(Level::new(), simd => Columns::new(simd, &planes_of(&board)));
        let mut hunches = Hunches::new(1 << 16);
        let is_tried = |hunches: &mut Hunches, cell: Cell, level| {
            let rows = dispatch!(Level::new(), simd => hunches.worth_trying(simd, &columns, cell.column, level, 0));
            rows >> cell.row & 1 == 1
        };
        for group in board.groups() {
            assert!(board.group_cells(group.anchor).into_iter().any(|cell| is_tried(
                &mut hunches,
                cell,
                1
            )));
        }
        let poor = Cell::new(0, columns.starts[0].trailing_zeros() as usize);
        hunches.learn(&columns, poor, -1.0);
        assert!(!is_tried(&mut hunches, poor, 1 + LIFETIME));
        assert!(is_tried(&mut hunches, poor, 2 + LIFETIME));
    }
}
