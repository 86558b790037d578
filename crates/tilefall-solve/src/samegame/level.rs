//! One level of a beam search: from the positions after some number of moves to the most promising
//! after one more.

use std::cmp::{Ordering, Reverse};
use std::hash::BuildHasher;

use fearless_simd::dispatch;
use foldhash::quality::FixedState;
use tilefall_engine::Cell;
use tilefall_engine::samegame::{Board, Outcome};

use super::features::LANES;
use super::hunches::{self, Hunches};
use super::network::{Evaluator, Network};
use super::{Goal, planes_of};
use crate::budget::Meter;

/// The threads take turns at this many positions.
pub(super) const CHUNK: usize = 64;
/// The slots of the table that spots a position which was met a moment ago.
const RECENT: usize = 1 << 15;
/// A group of more tiles may reach past the columns that a hunch is about.
const LARGEST_HUNCH: usize = 5;
/// Each promise is off by up to this many points, so that no two searches go the same way.
const NOISE: f32 = 15.0;

/// A move from a position of the beam: the position's index, then the column and the row in four
/// bits each.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Origin(u32);

impl Origin {
    pub(super) const WIDEST: usize = 1 << 24;

    fn new(parent: usize, cell: Cell) -> Self {
        Self((parent << 8 | cell.column << 4 | cell.row) as u32)
    }

    pub(super) fn parent(self) -> usize {
        self.0 as usize >> 8
    }

    pub(super) fn cell(self) -> Cell {
        Cell::new(self.0 as usize >> 4 & 15, self.0 as usize & 15)
    }
}

/// A position of the beam.
pub(super) struct Parent {
    pub(super) board: Board,
    /// What it has earned, and is guessed to earn yet.
    pub(super) promise: f32,
}

/// A position that may join the beam.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    key: u64,
    pub(super) promise: f32,
    pub(super) origin: Origin,
}

impl Candidate {
    pub(super) fn best_first(&self, other: &Self) -> Ordering {
        other.promise.total_cmp(&self.promise).then(self.origin.cmp(&other.origin))
    }
}

/// Keeps the best `width` distinct positions, and returns the least promise that could join them.
pub(super) fn prune(candidates: &mut Vec<Candidate>, width: usize) -> f32 {
    candidates.sort_unstable_by_key(|candidate| candidate.key);
    candidates.dedup_by(|later, kept| {
        let is_same = later.key == kept.key;
        if is_same && later.best_first(kept).is_lt() {
            *kept = *later;
        }
        is_same
    });
    if candidates.len() < width {
        return f32::MIN;
    }
    let floor = candidates.select_nth_unstable_by(width - 1, Candidate::best_first).1.promise;
    candidates.truncate(width);
    floor
}

/// What the workers of a level share.
pub(super) struct Level<'a> {
    pub(super) goal: Goal,
    pub(super) network: &'a Network,
    /// The best first, so that poor moves are soon known for what they are.
    pub(super) parents: &'a [Parent],
    /// The positions that each worker keeps.
    pub(super) width: usize,
    /// Rises through all searches, so that the tables need no clearing.
    pub(super) number: u32,
    /// Fixes the noise that makes one search differ from the next.
    pub(super) seed: u64,
    pub(super) meter: &'a Meter<'a>,
}

/// One thread's part of a level.
pub(super) struct Worker {
    evaluator: Evaluator,
    /// The candidates whose boards are in the evaluator's batch, each with its column's key if
    /// there is a hunch to learn.
    waiting: Vec<(Candidate, Option<u64>)>,
    recent: Vec<u64>,
    hunches: Hunches,
    floor: f32,
    pub(super) kept: Vec<Candidate>,
    /// The worth of the best finished game, and its last move.
    pub(super) ending: Option<(i64, Reverse<Origin>)>,
}

impl Worker {
    /// The size of its tables.
    pub(super) const BYTES: usize = RECENT * size_of::<u64>() + hunches::BYTES;

    pub(super) fn new(network: &Network, goal: Goal) -> Self {
        Self {
            evaluator: Evaluator::new(network, goal),
            waiting: Vec::with_capacity(LANES),
            recent: vec![0; RECENT],
            hunches: Hunches::new(),
            floor: f32::MIN,
            kept: Vec::new(),
            ending: None,
        }
    }

    /// Tries the moves of every `workers`th chunk of the parents, from the `first` on.
    pub(super) fn expand(&mut self, level: &Level<'_>, first: usize, workers: usize) {
        self.floor = f32::MIN;
        for (chunk, parents) in level.parents.chunks(CHUNK).enumerate().skip(first).step_by(workers)
        {
            let mut moves = 0;
            for (index, parent) in (chunk * CHUNK..).zip(parents) {
                let (mut keys, mut tries) = ([0; 16], [0_u64; 4]);
                let enough = (self.floor - parent.promise) as i16;
                dispatch!(self.evaluator.level, simd => {
                    for (at, column) in hunches::columns_of(&planes_of(&parent.board)).enumerate() {
                        let rows = self.hunches.worth_trying(simd, column, level.number, enough);
                        tries[at / 4] |= u64::from(rows) << (at % 4 * 16);
                        keys[at] = column.key;
                        moves += u64::from(column.starts.count_ones());
                    }
                });
                for (word, mut bits) in tries.into_iter().enumerate() {
                    while bits != 0 {
                        let bit = 64 * word + bits.trailing_zeros() as usize;
                        self.consider(
                            level,
                            Origin::new(index, Cell::new(bit / 16, bit % 16)),
                            keys[bit / 16],
                        );
                        bits &= bits - 1;
                    }
                }
            }
            level.meter.count(moves);
            if level.meter.is_stopped() {
                break;
            }
        }
        self.evaluate(level);
        prune(&mut self.kept, level.width);
    }

    #[inline(always)]
    fn consider(&mut self, level: &Level<'_>, origin: Origin, column_key: u64) {
        let mut child = level.parents[origin.parent()].board.clone();
        let is_small = matches!(child.click(origin.cell()), Outcome::Removed(group) if group.size <= LARGEST_HUNCH);
        let (planes, earned) = (planes_of(&child), level.goal.earned(&child));
        let key = FixedState::default().hash_one(planes.as_flattened());
        // Two moves that do not touch lead to one position in either order, and soon after.
        let mark = key.wrapping_add(u64::from(level.number) << 32).wrapping_add(earned as u64);
        if std::mem::replace(&mut self.recent[key as usize % RECENT], mark) != mark {
            self.evaluator.batch.set(self.waiting.len(), &planes);
            self.waiting.push((
                Candidate { key, promise: earned as f32, origin },
                is_small.then_some(column_key),
            ));
            if self.waiting.len() == LANES {
                self.evaluate(level);
            }
        }
    }

    #[inline(never)]
    fn evaluate(&mut self, level: &Level<'_>) {
        let guesses = self.evaluator.evaluate(level.network);
        for (lane, (mut candidate, column_key)) in self.waiting.drain(..).enumerate() {
            let (parent, cell) =
                (&level.parents[candidate.origin.parent()], candidate.origin.cell());
            if self.evaluator.is_over(lane) {
                let worth = level.goal.worth(&super::after(&parent.board, &[cell]));
                self.ending = self.ending.max(Some((worth, Reverse(candidate.origin))));
                continue;
            }
            candidate.promise += guesses.0.as_flattened()[lane];
            if let Some(key) = column_key {
                self.hunches.learn(key, cell.row, level.number, candidate.promise - parent.promise);
            }
            let chance = (candidate.key.wrapping_mul(level.seed | 1) >> 32) as i32;
            candidate.promise += chance as f32 * (NOISE / i32::MAX as f32);
            if candidate.promise >= self.floor {
                self.kept.push(candidate);
            }
        }
        if 2 * self.kept.len() >= 3 * level.width {
            self.floor = prune(&mut self.kept, level.width);
        }
    }
}
