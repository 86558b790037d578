//! Expands one level of a beam search. This is the solver's inner loop.
//!
//! Each move of each position goes through these steps, from the cheapest to the most costly:
//!
//! 1. It is pruned, unplayed, if it would need an unusual gain to enter the next level, if the history
//!    table shows that it gained too little in a similar position, or if it splits the tabu colour.
//! 2. It is played, and a small transposition table drops it if the result was just seen.
//! 3. If the game is over, it is scored exactly.
//! 4. Unless the cutoff drops it, the network evaluates the position, and offers it to the next level.
//!
//! The tables go by hashes, and the first step only guesses, so a good move can be missed.

use std::hash::BuildHasher;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u16x16, u64x4};
use foldhash::quality::FixedState;
use tilefall_engine::samegame::{Board, Outcome};
use tilefall_engine::{Cell, Rng};

use super::cutoff::{Aspiration, Cutoff};
use super::guide::Guide;
use super::history::{ColumnMoves, HistoryTable, MAX_AGE};
use super::splits;
use super::top_k::{Candidate, Edge, TopK};
use crate::budget::Meter;
use crate::samegame::bitboard::{SIDE, planes_of};
use crate::samegame::evaluation::{Evaluator, Features, MOVE_COST, Network, Strategy};
use crate::samegame::{Goal, relaxed};

/// The search counts its nodes and checks for a request to stop after this many positions.
const CHUNK: usize = 64;
/// The largest group whose gain is recorded in the history table. A larger one depends too much on
/// columns that the table's key does not cover.
const MAX_HISTORY_GROUP: usize = 12;
/// Few moves gain more than this share of the stuck penalty, so none is tried that would have to.
const MAX_GAIN: f32 = 0.25;
/// The evaluation cache grows to this many slots, if the memory limit allows.
const MAX_CACHE_SLOTS: usize = 1 << 20;
/// The history table has up to this many slots. Its entries soon expire, so more would not help.
const MAX_HISTORY_SLOTS: usize = 1 << 14;
const MIN_SLOTS: usize = 1 << 8;
/// Each priority gets random noise of up to this size, so that no two searches take the same path.
const NOISE: f32 = 15.0;
/// The diversity penalty of a move, indexed by its distance in columns from the previous move.
/// Without it, the beam fills with every combination of the same few independent moves, and follows
/// none of them deeply.
const DISTANCE_PENALTIES: [i16; 5] = [0, 0, 25, 50, 75];
/// The penalty for leaving a colour with a single tile, where that loses the bonus for clearing the
/// board. The network does not see that loss, since in training any lone tile can be removed.
const SINGLETON_PENALTY: f32 = 1000.0;

/// A position in the beam.
pub(super) struct Node {
    pub(super) board: Board,
    /// The [`Candidate::estimate`] with which it entered the beam.
    pub(super) estimate: f32,
    /// The column of the move that led here, or `None` at the root.
    pub(super) column: Option<usize>,
    /// The penalty on all of its moves, which grows with its own and its ancestors' numbers of
    /// siblings.
    pub(super) diversity_penalty: f32,
    /// In the relaxed game, how much more its lone tiles have cost than moves would have.
    pub(super) stuck_cost: f32,
    /// The code of its tabu colour, or 0 at the root.
    pub(super) tabu: u8,
}

impl Node {
    #[inline(always)]
    fn distance_penalty(&self, column: usize) -> i16 {
        let distance = self.column.map_or(0, |last| last.abs_diff(column));
        DISTANCE_PENALTIES[distance.min(DISTANCE_PENALTIES.len() - 1)]
    }

    /// Returns the columns whose distance penalty is at most `limit`.
    #[inline(always)]
    fn columns_within(&self, limit: f32) -> Range<usize> {
        let reach =
            DISTANCE_PENALTIES.iter().filter(|&&penalty| f32::from(penalty) <= limit).count();
        match self.column {
            Some(last) if reach < DISTANCE_PENALTIES.len() => {
                (last + 1).saturating_sub(reach)..last + reach
            }
            _ => 0..SIDE,
        }
    }
}

/// A position that was seen in this level.
#[derive(Clone, Copy, Default)]
struct Transposition {
    tag: u32,
    /// It is `None` if the position was not evaluated.
    estimate: Option<f32>,
}

/// A level to expand.
pub(super) struct Level<'a> {
    pub(super) strategy: Strategy,
    /// The number of moves from the root.
    pub(super) depth: usize,
    /// The positions, best first, so that the threshold rises early and prunes more moves.
    pub(super) parents: &'a [Node],
    /// The seed of the noise.
    pub(super) seed: u64,
    pub(super) meter: &'a Meter<'a>,
}

/// The result of expanding a level.
pub(super) struct Expansion {
    /// The candidates for the next level.
    pub(super) top_k: TopK,
    /// The value and the last move of the best game that ended at this level.
    pub(super) ending: Option<(i64, Edge)>,
}

/// Expands levels, and owns the tables that make that fast.
pub(super) struct Expander<'a> {
    goal: Goal,
    /// Whether it plays the [relaxed game](relaxed), and not the real one.
    pub(super) is_relaxed: bool,
    network: &'a Network,
    evaluator: Evaluator,
    history: HistoryTable,
    guide: Guide,
    cutoff: Cutoff,
    max_cache_slots: usize,
    /// A direct-mapped table of the positions that were seen most recently in this level.
    transpositions: Vec<Transposition>,
    /// Counts levels across all searches. Entries are tagged with it, so the tables never need
    /// clearing.
    generation: u32,
}

impl<'a> Expander<'a> {
    /// Sizes the tables to take at most about `memory` bytes.
    pub(super) fn new(goal: Goal, network: &'a Network, memory: usize) -> Self {
        let slot_bytes =
            Evaluator::SLOT_BYTES + HistoryTable::SLOT_BYTES + size_of::<Transposition>() / 2;
        let max_cache_slots = 1 << (memory / slot_bytes).clamp(MIN_SLOTS, MAX_CACHE_SLOTS).ilog2();
        let slots = MAX_HISTORY_SLOTS.min(max_cache_slots);
        Self {
            goal,
            is_relaxed: false,
            network,
            evaluator: Evaluator::new(goal.reward_table(), slots),
            history: HistoryTable::new(slots),
            guide: Guide::new(),
            cutoff: Cutoff::new(goal),
            max_cache_slots,
            transpositions: vec![Transposition::default(); slots / 2],
            generation: 0,
        }
    }

    /// Guides the searches from now on by this line from `root`, or by none if it is empty.
    pub(super) fn follow(&mut self, root: &Board, line: &[Cell], strategy: Strategy) {
        self.guide.follow(root, line, |number, before, after| {
            let strategy = strategy.at_progress(number as f32 / line.len() as f32);
            let [before, after] = [before, after].map(|board| {
                self.goal.scaled_score(board)
                    + self.evaluator.evaluate(self.network, &planes_of(board), strategy)
            });
            after - before - MOVE_COST
        });
    }

    /// Prepares for a new search.
    pub(super) fn start(&mut self, aspiration: Aspiration) {
        self.cutoff.aspiration = aspiration;
        self.evaluator.grow(self.max_cache_slots);
        // The same move has a different value in each search, so the history expires.
        self.generation = self.generation.wrapping_add(MAX_AGE);
    }

    /// Offers the children of the level's positions to `top_k`. It ends early if asked to stop.
    pub(super) fn expand(&mut self, level: &Level<'_>, top_k: TopK) -> Expansion {
        self.generation = self.generation.wrapping_add(1);
        let mut expansion = Expansion { top_k, ending: None };
        for start in (0..level.parents.len()).step_by(CHUNK) {
            let mut moves = 0;
            dispatch!(self.evaluator.simd_level, simd => {
                for index in start..level.parents.len().min(start + CHUNK) {
                    moves += self.expand_node(simd, level, index, &mut expansion);
                }
            });
            level.meter.count(moves);
            if level.meter.is_stopped() {
                break;
            }
        }
        expansion
    }

    /// Plays those moves of one position that survive pruning. Returns its number of moves,
    /// including the pruned ones.
    #[inline(always)]
    fn expand_node<S: Simd>(
        &mut self,
        simd: S,
        level: &Level<'_>,
        index: usize,
        expansion: &mut Expansion,
    ) -> u64 {
        let parent = &level.parents[index];
        let planes = planes_of(&parent.board);
        let columns = ColumnMoves::new(simd, &planes);
        let min_gain = expansion.top_k.threshold() + parent.diversity_penalty - parent.estimate;
        let near = parent.columns_within(MAX_GAIN * level.strategy.stuck_penalty - min_gain);
        // All history entries are read before any move is played, so that the memory loads overlap.
        let mut tries = [0; SIDE];
        for (column, rows) in
            tries.iter_mut().enumerate().take(near.end.min(columns.width)).skip(near.start)
        {
            let min_gain = (min_gain as i16).saturating_add(parent.distance_penalty(column));
            *rows = self.history.unpruned_rows(simd, &columns, column, self.generation, min_gain);
        }
        let tries = u16x16::load_array(simd, tries);
        let tries =
            splits::prune(tries, &planes, parent.tabu, &self.evaluator.reward_table, min_gain);
        for (word, mut bits) in tries.bitcast::<u64x4<S>>().to_array().into_iter().enumerate() {
            while bits != 0 {
                let bit = 64 * word + bits.trailing_zeros() as usize;
                let cell = Cell::new(bit / SIDE, bit % SIDE);
                let penalty =
                    parent.diversity_penalty + f32::from(parent.distance_penalty(cell.column));
                if let Some(estimate) =
                    self.try_move(simd, level, Edge::new(index, cell), penalty, expansion)
                {
                    let gain = (estimate - parent.estimate) as i16;
                    self.history.record(&columns, cell, self.generation, gain);
                }
                bits &= bits - 1;
            }
        }
        if self.is_relaxed {
            self.try_lone_tiles(level, index, expansion);
        }
        columns.moves.into()
    }

    /// Plays the moves that only the relaxed game has. It is kept out of the solver's inner loop.
    #[inline(never)]
    fn try_lone_tiles(&mut self, level: &Level<'_>, index: usize, expansion: &mut Expansion) {
        let parent = &level.parents[index];
        let tabu = self.evaluator.tabu_colour(&planes_of(&parent.board), level.strategy);
        for cell in
            relaxed::lone_moves(&parent.board, tabu, &mut Rng::new(level.seed ^ index as u64))
        {
            let edge = Edge::new(index, cell);
            dispatch!(self.evaluator.simd_level, simd => {
                self.try_move(simd, level, edge, parent.diversity_penalty, expansion);
            });
        }
    }

    /// Plays and evaluates one move. Returns the child's estimate if it should go in the history
    /// table.
    #[inline(always)]
    fn try_move<S: Simd>(
        &mut self,
        simd: S,
        level: &Level<'_>,
        edge: Edge,
        penalty: f32,
        expansion: &mut Expansion,
    ) -> Option<f32> {
        let parent = &level.parents[edge.parent()];
        let mut child = parent.board.clone();
        let mut stuck_cost = parent.stuck_cost;
        let is_small = match child.click(edge.cell()) {
            Outcome::Removed(group) => group.size <= MAX_HISTORY_GROUP,
            _ => {
                child.remove(&[edge.cell()]);
                stuck_cost += level.strategy.stuck_penalty - MOVE_COST;
                false
            }
        };
        let planes = planes_of(&child);
        let scaled_score = self.goal.scaled_score(&child) - stuck_cost;
        let key = FixedState::default().hash_one(planes.as_flattened());
        // Two independent moves give the same position in either order, and the two orders tend to
        // come close together, so a small table catches them.
        let tag = (key >> 32) as u32 ^ self.generation ^ scaled_score.to_bits();
        let slot = key as usize & (self.transpositions.len() - 1);
        if self.transpositions[slot].tag == tag {
            return self.transpositions[slot].estimate.filter(|_| is_small);
        }
        self.transpositions[slot] = Transposition { tag, estimate: None };
        let ending = match self.is_relaxed {
            true => relaxed::is_finished(self.goal, &child)
                .then_some((scaled_score - MOVE_COST * level.depth as f32) as i64),
            false => child.is_over().then(|| self.goal.value(&child)),
        };
        if let Some(value) = ending {
            expansion.ending = expansion.ending.max(Some((value, edge)));
            self.cutoff.aspiration.raise(value);
            return None;
        }
        let features = Features::new(simd, &planes, level.strategy.preferred_tabu);
        if !self.is_relaxed
            && self.cutoff.is_hopeless(self.goal.score_so_far(&child), &features.counts.tiles)
        {
            return None;
        }
        let mut estimate = scaled_score
            + self.evaluator.predict(simd, self.network, &features, level.strategy.stuck_penalty)
            + self.guide.bonus(&features.hashes, features.counts.columns);
        let has_singleton = features.counts.tiles.contains(&1);
        if has_singleton && self.goal.needs_empty_board() && !self.is_relaxed {
            estimate -= SINGLETON_PENALTY;
        }
        let noise = (key.wrapping_mul(level.seed | 1) >> 32) as i32;
        let priority = estimate - penalty + noise as f32 * (NOISE / i32::MAX as f32);
        expansion.top_k.offer(Candidate { key, estimate, priority, edge, tabu: features.tabu });
        self.transpositions[slot].estimate = Some(estimate);
        is_small.then_some(estimate)
    }
}
