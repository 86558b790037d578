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

    /// Plays a game for each generator, and returns the final boards.
    ///
    /// A move has three stages, and the instructions of each mostly wait for the one before. So
    /// every game finishes one stage before any starts the next, which lets the processor overlap them.
    pub(super) fn play_interleaved<const GAMES: usize>(
        &self,
        rngs: &mut [Rng; GAMES],
        mut record: impl FnMut(usize, Cell, usize),
    ) -> [[Bits; 3]; GAMES] {
        dispatch!(self.level, isa => {
            let start = isa.load_three(&self.planes);
            let mut games = [start; GAMES];
            let mut equals = [EqualNeighbours::new(start); GAMES];
            let mut picks = [None; GAMES];
            let mut groups = [start[0]; GAMES];
            loop {
                for game in 0..GAMES {
                    picks[game] = pick_cell(isa, anchor_candidates(equals[game]), &mut rngs[game]);
                }
                if picks.iter().all(Option::is_none) {
                    return games.map(plane::store_three);
                }
                for game in 0..GAMES {
                    let Some(pick) = picks[game] else { continue };
                    groups[game] = equals[game].flood_fill_from(isa.single_cell(pick));
                }
                for game in 0..GAMES {
                    let Some(pick) = picks[game] else { continue };
                    let group = groups[game];
                    if group.first() == pick {
                        games[game] = close_columns(isa, isa.fall(games[game], group));
                        equals[game] = EqualNeighbours::new(games[game]);
                        record(game, cell_at(pick), group.count() as usize);
                    }
                }
            }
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

/// Returns one of the cells, all with the same chance, or `None` if there is none.
#[inline(always)]
fn pick_cell<I: Isa>(isa: I, cells: I::Plane, rng: &mut Rng) -> Option<u8> {
    let words = cells.bits().0;
    let mut counts_before = [0; 5];
    for word in 0..4 {
        counts_before[word + 1] = counts_before[word] + words[word].count_ones();
    }
    if counts_before[4] == 0 {
        return None;
    }
    let rank = rng.below(counts_before[4] as usize) as u32;
    let word = counts_before[1..4].iter().filter(|&&count| count <= rank).count();
    Some((64 * word as u32 + isa.nth_set_bit(words[word], rank - counts_before[word])) as u8)
}
