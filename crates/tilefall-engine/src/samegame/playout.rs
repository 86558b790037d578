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
    /// The instructions of a move mostly wait for the one before. So a move is cut into short stages,
    /// and every game finishes one before any starts the next, which lets the processor overlap them.
    pub(super) fn play_interleaved<const GAMES: usize>(
        &self,
        rngs: &mut [Rng; GAMES],
        mut record: impl FnMut(usize, Cell, usize),
    ) -> [[Bits; 3]; GAMES] {
        dispatch!(self.level, isa => {
            let start = isa.load_three(&self.planes);
            let mut games = [start; GAMES];
            let mut equals = [EqualNeighbours::new(start); GAMES];
            let mut candidates = [anchor_candidates(equals[0]).bits(); GAMES];
            let mut draws = [None; GAMES];
            let mut picks = [None; GAMES];
            let mut groups = [start[0]; GAMES];
            loop {
                for game in 0..GAMES {
                    draws[game] = draw_cell(&candidates[game], &mut rngs[game]);
                }
                for game in 0..GAMES {
                    let Some((word, rank)) = draws[game] else {
                        picks[game] = None;
                        continue;
                    };
                    let bit = isa.nth_set_bit(candidates[game].0[word as usize % 4], rank);
                    picks[game] = Some((64 * word + bit) as u8);
                }
                if picks.iter().all(Option::is_none) {
                    return games.map(plane::store_three);
                }
                for game in 0..GAMES {
                    let Some(pick) = picks[game] else { continue };
                    groups[game] = equals[game].head_start(isa.single_cell(pick));
                }
                for game in 0..GAMES {
                    groups[game] = equals[game].spread(groups[game]);
                }
                for game in 0..GAMES {
                    // By now most groups are whole, and one more round shows it.
                    let further = equals[game].spread(groups[game]);
                    if !(further ^ groups[game]).is_empty() {
                        groups[game] = equals[game].flood_fill(further);
                    }
                }
                for game in 0..GAMES {
                    let Some(pick) = picks[game] else { continue };
                    let group = groups[game];
                    if (group & isa.cells_before(pick)).is_empty() {
                        games[game] = close_columns(isa, isa.fall(games[game], group));
                        equals[game] = EqualNeighbours::new(games[game]);
                        candidates[game] = anchor_candidates(equals[game]).bits();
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

/// Draws one of the cells, all with the same chance. Returns its word and its rank among the cells of
/// that word, or `None` if there is no cell.
#[inline(always)]
fn draw_cell(Bits(words): &Bits, rng: &mut Rng) -> Option<(u32, u32)> {
    let mut counts_before = [0; 5];
    for word in 0..4 {
        counts_before[word + 1] = counts_before[word] + words[word].count_ones();
    }
    if counts_before[4] == 0 {
        return None;
    }
    let rank = rng.below(counts_before[4] as usize) as u32;
    let word = counts_before[1..4].iter().filter(|&&count| count <= rank).count();
    Some((word as u32, rank - counts_before[word]))
}
