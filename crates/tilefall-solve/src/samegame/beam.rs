//! Beam search: of all the positions after each number of moves, the most promising go on.

use tilefall_engine::samegame::Board;
use tilefall_engine::{Cell, Rng};

use super::best::Line;
use super::level::{Expander, Harvest, Level, Parent};
use super::network::Network;
use super::sieve::{Candidate, Origin, Sieve};
use super::style::Style;
use super::{Goal, after};
use crate::budget::Meter;

/// A game on bitboards has at most this many moves.
const DEEPEST: usize = 128;
/// The slots of the largest table, as far as the memory allows.
const FEWEST_SLOTS: usize = 1 << 8;
const MOST_SLOTS: usize = 1 << 16;
/// A position is handicapped by this much for each e-fold of its siblings in the beam, and passes
/// on this share of its handicap. That keeps one early favourite from crowding out all other lines.
const CROWDING: f32 = 40.0;
const INHERITED: f32 = 0.95;
/// The lowest rank that makes a level is seldom further than this under its trend.
const FLOOR_MARGIN: f32 = 8.0;
/// About how much lower the floor must be to let in another beam's worth of positions.
const SHORTFALL: f32 = 40.0;

/// The means to search, which one search leaves for the next.
pub(super) struct Beam<'a> {
    goal: Goal,
    expander: Expander<'a>,
    widest: usize,
    rng: Rng,
}

/// How one level is to be searched.
pub(super) struct Stride {
    pub(super) width: usize,
    pub(super) style: Style,
}

impl<'a> Beam<'a> {
    /// Within `memory` bytes.
    pub(super) fn new(goal: Goal, network: &'a Network, memory: usize, seed: u64) -> Self {
        let slots =
            1 << (memory / 2 / Expander::SLOT_BYTES).clamp(FEWEST_SLOTS, MOST_SLOTS).ilog2();
        let each =
            2 * size_of::<Parent>() + DEEPEST * size_of::<Origin>() + 8 * size_of::<Candidate>();
        Self {
            goal,
            expander: Expander::new(goal, network, slots),
            widest: (memory.saturating_sub(slots * Expander::SLOT_BYTES) / each)
                .clamp(1, Origin::WIDEST),
            rng: Rng::new(seed),
        }
    }

    /// The best game found from `root`. `stride` is asked before each level, with its depth and its
    /// number of positions.
    pub(super) fn search(
        &mut self,
        root: &Board,
        meter: &Meter<'_>,
        mut stride: impl FnMut(usize, usize) -> Stride,
    ) -> Line {
        let worth = if root.is_over() { self.goal.worth(root) } else { i64::MIN };
        let mut best = Line { moves: Vec::new(), worth };
        // With so low a promise, the root's moves leave hunches that rule nothing out.
        let mut parents = vec![Parent {
            board: root.clone(),
            promise: f32::MIN / 2.0,
            column: None,
            crowding: 0.0,
        }];
        let (mut spare, mut history, mut floors) =
            (Vec::new(), Vec::<Vec<Origin>>::new(), [None; 2]);
        self.expander.forget_hunches();
        while !parents.is_empty() {
            let Stride { width, style } = stride(history.len(), parents.len());
            let width = width.clamp(1, self.widest);
            let level = Level { style, parents: &parents, seed: self.rng.next_u64(), meter };
            let mut expand = |floor: f32| {
                let Harvest { sieve, ending } =
                    self.expander.expand(&level, Sieve::new(width, floor));
                if let Some((worth, last)) = ending.filter(|&(worth, _)| worth > best.worth) {
                    best = Line { moves: trace(&history, last), worth };
                }
                sieve.finish()
            };
            // A floor that is known from the start spares most moves. If it proves far too high,
            // the level is searched again.
            let guess = floors[0].zip(floors[1]).map(|(earlier, last)| next_floor(earlier, last));
            let guessed = guess.map(&mut expand).filter(|kept| 2 * kept.len() > width);
            let kept = guessed.unwrap_or_else(|| expand(f32::MIN));
            let floor = kept
                .last()
                .filter(|_| 2 * kept.len() > width)
                .map(|last| last.rank - SHORTFALL * (1.0 - kept.len() as f32 / width as f32));
            floors = [floors[1], floor];

            spare.clear();
            spare.extend(children(&parents, &kept));
            std::mem::swap(&mut parents, &mut spare);
            history.push(kept.iter().map(|candidate| candidate.origin).collect());
        }
        best
    }
}

/// A little under where two levels' floors point for the next. A fall tends to quicken.
fn next_floor(earlier: f32, last: f32) -> f32 {
    last + 1.2 * (last - earlier).min(0.0) - FLOOR_MARGIN
}

fn children<'a>(parents: &'a [Parent], kept: &'a [Candidate]) -> impl Iterator<Item = Parent> + 'a {
    let mut families = vec![0_u8; parents.len()];
    for candidate in kept {
        families[candidate.origin.parent()] += 1;
    }
    kept.iter().map(move |&Candidate { origin, promise, .. }| {
        let (parent, family) = (&parents[origin.parent()], families[origin.parent()]);
        Parent {
            board: after(&parent.board, &[origin.cell()]),
            promise,
            column: Some(origin.cell().column),
            crowding: INHERITED * parent.crowding + CROWDING * f32::from(family).ln(),
        }
    })
}

/// The moves that lead to `last`, and that one.
fn trace(history: &[Vec<Origin>], mut last: Origin) -> Vec<Cell> {
    let mut moves = vec![last.cell()];
    for level in history.iter().rev() {
        last = level[last.parent()];
        moves.push(last.cell());
    }
    moves.reverse();
    moves
}
