//! Beam search: of all the positions after each number of moves, the most promising go on.
//!
//! Each thread has a fixed share of them, so their timing does not change the result.

use rayon::prelude::*;
use tilefall_engine::samegame::Board;
use tilefall_engine::{Cell, Rng};

use super::best::Line;
use super::level::{CHUNK, Candidate, Level, Origin, Parent, Worker, prune};
use super::network::Network;
use super::{Goal, after};
use crate::budget::Meter;

/// A game on bitboards has at most this many moves.
const DEEPEST: usize = 128;

/// The means to search, which one search leaves for the next.
pub(super) struct Beam {
    goal: Goal,
    network: Network,
    workers: Vec<Worker>,
    widest: usize,
    levels_done: u32,
    rng: Rng,
}

impl Beam {
    /// For up to this many threads, within `memory` bytes.
    pub(super) fn new(goal: Goal, threads: usize, memory: usize, seed: u64) -> Self {
        let (network, threads) =
            (Network::trained(goal), threads.min(memory / 2 / Worker::BYTES).max(1));
        let each =
            2 * size_of::<Parent>() + DEEPEST * size_of::<Origin>() + 8 * size_of::<Candidate>();
        Self {
            goal,
            workers: (0..threads).map(|_| Worker::new(&network, goal)).collect(),
            network,
            widest: (memory.saturating_sub(threads * Worker::BYTES) / each)
                .clamp(1, Origin::WIDEST),
            levels_done: 0,
            rng: Rng::new(seed),
        }
    }

    /// The best game found from `root`. `width` is asked before each level, with its depth.
    pub(super) fn search(
        &mut self,
        root: &Board,
        meter: &Meter<'_>,
        mut width: impl FnMut(usize) -> usize,
    ) -> Line {
        let worth = if root.is_over() { self.goal.worth(root) } else { i64::MIN };
        let mut best = Line { moves: Vec::new(), worth };
        // With so low a promise, the root's moves leave hunches that rule nothing out. It is still
        // far above an unset floor, so that older hunches rule none of them out either.
        let mut parents = vec![Parent { board: root.clone(), promise: f32::MIN / 2.0 }];
        let (mut spare, mut history) = (Vec::new(), Vec::<Vec<Origin>>::new());
        while !parents.is_empty() {
            self.levels_done = self.levels_done.wrapping_add(1);
            let width = width(history.len()).clamp(1, self.widest);
            let busy = self.workers.len().min(parents.len().div_ceil(4 * CHUNK));
            let level = Level {
                goal: self.goal,
                network: &self.network,
                parents: &parents,
                // A little more than an even share, since workers find some positions in common.
                width: width.min(width * 5 / (4 * busy)).max(1),
                number: self.levels_done,
                seed: self.rng.next_u64(),
                meter,
            };
            let workers = &mut self.workers[..busy];
            workers
                .par_iter_mut()
                .enumerate()
                .for_each(|(first, worker)| worker.expand(&level, first, busy));

            let ending = workers.iter_mut().filter_map(|worker| worker.ending.take()).max();
            if let Some((worth, last)) = ending.filter(|&(worth, _)| worth > best.worth) {
                best = Line { moves: trace(&history, last.0), worth };
            }
            let mut kept = std::mem::take(&mut workers[0].kept);
            if busy > 1 {
                workers[1..]
                    .iter_mut()
                    .for_each(|worker| kept.extend(std::mem::take(&mut worker.kept)));
                prune(&mut kept, width);
            }
            kept.par_sort_unstable_by(Candidate::best_first);
            let child = |&Candidate { origin, promise, .. }: &Candidate| Parent {
                board: after(&parents[origin.parent()].board, &[origin.cell()]),
                promise,
            };
            kept.par_iter().with_min_len(4 * CHUNK).map(child).collect_into_vec(&mut spare);
            std::mem::swap(&mut parents, &mut spare);
            history.push(kept.iter().map(|candidate| candidate.origin).collect());
        }
        best
    }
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
