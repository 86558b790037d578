//! Random games on bitboards, without listing the groups.
//!
//! A few plane operations give a set of tiles that holds every group's anchor and little else.
//! Picking among those, and picking again where the tile proves not to be its group's anchor,
//! makes each group as likely as any other.

use super::small::{Small, close_columns};
use crate::backend::dispatch;
use crate::plane::{self, Bits, Isa, Links, Plane, cell_at};
use crate::{Cell, Rng};

impl Small {
    pub(super) fn playout(&mut self, rng: &mut Rng, mut record: impl FnMut(Cell, usize)) {
        let record = |_, anchor, size| record(anchor, size);
        [self.planes] = self.play_in_turn(std::array::from_mut(rng), record);
    }

    /// Plays a game for each generator, a move of each in turn, and returns the boards that they
    /// leave. A move is one long chain of waits, which the processor fills with the other games.
    pub(super) fn play_in_turn<const GAMES: usize>(
        &self,
        rngs: &mut [Rng; GAMES],
        mut record: impl FnMut(usize, Cell, usize),
    ) -> [[Bits; 3]; GAMES] {
        dispatch!(self.unit, isa => {
            let (mut games, mut is_on) = ([isa.load_three(&self.planes); GAMES], true);
            while std::mem::take(&mut is_on) {
                for (game, (planes, rng)) in games.iter_mut().zip(&mut *rngs).enumerate() {
                    if let Some((anchor, group)) = pick(isa, Links::new(*planes), rng) {
                        *planes = close_columns(isa, isa.fall(*planes, group));
                        record(game, cell_at(anchor), group.count() as usize);
                        is_on = true;
                    }
                }
            }
            games.map(plane::store_three)
        })
    }
}

/// The tiles that could be anchors: in a group, with no equal tile below or to the left, nor to
/// the left of an equal tile just above.
#[inline(always)]
fn candidates<P: Plane>(links: Links<P>) -> P {
    let left = links.right.right();
    (links.up | links.right) & !(links.up.up() | left | links.up & left.down())
}

#[inline(always)]
fn pick<I: Isa>(isa: I, links: Links<I::Plane>, rng: &mut Rng) -> Option<(u8, I::Plane)> {
    let words = candidates(links).bits().0;
    let mut before = [0; 5];
    for word in 0..4 {
        before[word + 1] = before[word] + words[word].count_ones();
    }
    if before[4] == 0 {
        return None;
    }
    loop {
        let rank = rng.below(before[4] as usize) as u32;
        let word = before[1..4].iter().filter(|&&count| count <= rank).count();
        let anchor = (64 * word as u32 + isa.nth_bit(words[word], rank - before[word])) as u8;
        let group = links.flood_from(isa.single(anchor));
        if group.first() == anchor {
            return Some((anchor, group));
        }
    }
}
