//! What each move gained when it was last tried among the same columns. The positions of a beam have
//! most of their columns in common, so this tells most poor moves without playing them.

use std::hash::BuildHasher;

use fearless_simd::i16x16;
use fearless_simd::prelude::*;
use foldhash::fast::FixedState;

use super::Planes;

const SLOTS: usize = 1 << 15;
pub(super) const BYTES: usize = SLOTS * size_of::<Slot>();
/// A hunch holds for this many levels after its own, since a move's worth drifts with the game.
const LIFETIME: u32 = 2;
/// So high that the move is always tried.
const UNKNOWN: i16 = i16::MAX;

/// A column of a board, as the table knows it.
#[derive(Clone, Copy, Default)]
pub(super) struct Column {
    /// Stands for its tiles and those of its neighbours, wherever they lie.
    pub(super) key: u64,
    /// The rows at which a group starts: an equal tile lies above or right, and none below or left.
    /// A group with a hook starts twice.
    pub(super) starts: u16,
}

/// The columns of a board that hold tiles.
#[inline(always)]
pub(super) fn columns_of([a, b, c]: &Planes) -> impl Iterator<Item = Column> {
    let (mut packed, mut starts, mut joined_left) = ([0_u64; 19], [0; 16], 0);
    for at in 0..16 {
        packed[at + 1] = u64::from(a[at]) | u64::from(b[at]) << 16 | u64::from(c[at]) << 32;
    }
    let any_plane = |bits: u64| (bits | bits >> 16 | bits >> 32) as u16;
    let width = packed[1..].iter().take_while(|&&column| column != 0).count().min(16);
    for at in 0..width {
        let (here, right) = (packed[at + 1], packed[at + 2]);
        let up = any_plane(here) >> 1 & !any_plane(here ^ here >> 1);
        let joined_right = any_plane(here) & !any_plane(here ^ right);
        starts[at] = (up | joined_right) & !(up << 1 | joined_left);
        joined_left = joined_right;
    }
    (0..width).map(move |at| Column {
        key: FixedState::default().hash_one((
            packed[at],
            packed[at + 1],
            packed[at + 2],
            packed[at + 3],
        )),
        starts: starts[at],
    })
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// The high half of the column's key, plus the level at which it was first met.
    stamp: u32,
    /// By row.
    gains: [i16; 16],
}

pub(super) struct Hunches(Vec<Slot>);

impl Hunches {
    pub(super) fn new() -> Self {
        Self(vec![Slot::default(); SLOTS])
    }

    /// The rows of a column whose moves may gain `enough`.
    #[inline(always)]
    pub(super) fn worth_trying<S: Simd>(
        &mut self,
        simd: S,
        column: Column,
        level: u32,
        enough: i16,
    ) -> u16 {
        let slot = &mut self.0[column.key as usize % SLOTS];
        if !slot.is_for(column.key, level) {
            *slot = Slot { stamp: stamp(column.key, level), gains: [UNKNOWN; 16] };
        }
        column.starts
            & i16x16::load_array_ref(simd, &slot.gains).simd_ge(enough).to_bitmask() as u16
    }

    #[inline]
    pub(super) fn learn(&mut self, key: u64, row: usize, level: u32, gain: f32) {
        let slot = &mut self.0[key as usize % SLOTS];
        if slot.is_for(key, level) {
            slot.gains[row] = gain as i16;
        }
    }
}

impl Slot {
    #[inline(always)]
    fn is_for(&self, key: u64, level: u32) -> bool {
        stamp(key, level).wrapping_sub(self.stamp) <= LIFETIME
    }
}

#[inline(always)]
fn stamp(key: u64, level: u32) -> u32 {
    ((key >> 32) as u32).wrapping_add(level)
}
