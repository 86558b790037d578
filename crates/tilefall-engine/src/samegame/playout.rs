//! This module plays random games on bitboards, without listing the groups.
//!
//! Listing the groups would cost a flood fill for each. Instead, a few plane operations give a set
//! of candidates that holds every group's anchor (its first tile in cell order) and little else. A
//! move picks a candidate at random and fills its group, and picks again if the candidate is not
//! that group's anchor.
//!
//! This is rejection sampling. Each group has exactly one anchor, so every group is equally likely,
//! and the extra candidates cost only time.
//!
//! The choice is always uniform. A policy that weighs groups by size or colour has to list them.

use super::small::{Small, close_columns};
use crate::backend::dispatch;
use crate::plane::{self, Bits, EqualNeighbours, Isa, Plane, cell_at};
use crate::{Cell, Rng};

impl Small {
    pub(super) fn playout(&mut self, rng: &mut Rng, mut record: impl FnMut(Cell, usize)) {
        let record = |_, anchor, size| record(anchor, size);
        [self.planes] = self.play_interleaved(std::array::from_mut(rng), record);
    }

    /// Plays a game for each generator, one move of each in turn, and returns the final boards.
    ///
    /// The instructions of one move mostly wait for each other, so a processor may overlap them
    /// with those of another game. Not every processor gains from that.
    pub(super) fn play_interleaved<const GAMES: usize>(
        &self,
        rngs: &mut [Rng; GAMES],
        mut record: impl FnMut(usize, Cell, usize),
    ) -> [[Bits; 3]; GAMES] {
        dispatch!(self.level, isa => {
            let (mut games, mut any_moved) = ([isa.load_three(&self.planes); GAMES], true);
            while std::mem::take(&mut any_moved) {
                for (game, (planes, rng)) in games.iter_mut().zip(&mut *rngs).enumerate() {
                    let equal = EqualNeighbours::new(*planes);
                    if let Some((anchor, group)) = pick_group(isa, equal, rng) {
                        *planes = close_columns(isa, isa.fall(*planes, group));
                        record(game, cell_at(anchor), group.count() as usize);
                        any_moved = true;
                    }
                }
            }
            games.map(plane::store_three)
        })
    }
}

/// Returns the tiles that could be anchors. Such a tile is in a group, and has no equal tile below
/// it or to its left. If the tile above it is equal, that one has no equal tile to its left either.
#[inline(always)]
fn anchor_candidates<P: Plane>(equal: EqualNeighbours<P>) -> P {
    let left = equal.right.right();
    (equal.up | equal.right) & !(equal.up.up() | left | equal.up & left.down())
}

/// Picks a group uniformly, and returns its anchor and its tiles. Returns `None` if no move is
/// left.
#[inline(always)]
fn pick_group<I: Isa>(
    isa: I,
    equal: EqualNeighbours<I::Plane>,
    rng: &mut Rng,
) -> Option<(u8, I::Plane)> {
    let words = anchor_candidates(equal).bits().0;
    let mut counts_before = [0; 5];
    for word in 0..4 {
        counts_before[word + 1] = counts_before[word] + words[word].count_ones();
    }
    if counts_before[4] == 0 {
        return None;
    }
    loop {
        let rank = rng.below(counts_before[4] as usize) as u32;
        let word = counts_before[1..4].iter().filter(|&&count| count <= rank).count();
        let anchor =
            (64 * word as u32 + isa.nth_set_bit(words[word], rank - counts_before[word])) as u8;
        let group = equal.flood_fill_from(isa.single_cell(anchor));
        if group.first() == anchor {
            return Some((anchor, group));
        }
    }
}
