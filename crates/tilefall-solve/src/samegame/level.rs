//! One level of a beam search: from the positions after some number of moves to the most promising
//! after one more.

use std::hash::BuildHasher;

use fearless_simd::{Simd, dispatch};
use foldhash::quality::FixedState;
use tilefall_engine::Cell;
use tilefall_engine::samegame::{Board, Outcome};

use super::evaluator::Evaluator;
use super::hunches::{Columns, Hunches, LIFETIME};
use super::network::Network;
use super::sieve::{Candidate, Origin, Sieve};
use super::style::Style;
use super::survey::{SIDE, Survey};
use super::{Goal, planes_of};
use crate::budget::Meter;

/// A request to stop is heeded after this many positions.
const CHUNK: usize = 64;
/// A group of more tiles may reach past the columns that a hunch is about.
const LARGEST_HUNCH: usize = 5;
/// Each rank is off by up to this much, so that no two searches go the same way.
const NOISE: f32 = 15.0;
/// The handicap of a move, by how many columns it lies from the last. Without one, the beam fills
/// with the same few moves in every combination, and looks deeply into none.
const DETOURS: [i16; 5] = [0, 0, 33, 66, 100];
/// What it costs to leave a colour with a single tile, where that loses the bonus. The network
/// counts it as just one more tile to be stuck with.
const SPOILT: f32 = 1000.0;

/// A position of the beam.
pub(super) struct Parent {
    pub(super) board: Board,
    /// See [`Candidate::promise`].
    pub(super) promise: f32,
    /// The column of the move that led here.
    pub(super) column: Option<usize>,
    /// Its moves' handicap for the many relatives that it has in the beam.
    pub(super) crowding: f32,
}

/// A level to expand.
pub(super) struct Level<'a> {
    pub(super) style: Style,
    /// The best first, so that poor moves are soon known for what they are.
    pub(super) parents: &'a [Parent],
    /// Fixes the noise.
    pub(super) seed: u64,
    pub(super) meter: &'a Meter<'a>,
}

/// What a level leads to.
pub(super) struct Harvest {
    pub(super) sieve: Sieve,
    /// The worth of the best finished game, and its last move.
    pub(super) ending: Option<(i64, Origin)>,
}

/// Tries moves, and keeps the tables that make that quick.
pub(super) struct Expander<'a> {
    goal: Goal,
    network: &'a Network,
    evaluator: Evaluator,
    hunches: Hunches,
    /// Spots a position that was met a moment ago.
    recent: Vec<u64>,
    /// Rises through all searches, so that the tables need no clearing.
    levels_done: u32,
}

impl<'a> Expander<'a> {
    /// What the tables take together, for each slot of the evaluator's.
    pub(super) const SLOT_BYTES: usize =
        Evaluator::SLOT_BYTES + Hunches::SLOT_BYTES / 2 + size_of::<u64>() / 8;

    /// `slots` is a power of two, and at least 8.
    pub(super) fn new(goal: Goal, network: &'a Network, slots: usize) -> Self {
        let (evaluator, hunches) = (Evaluator::new(goal.prizes(), slots), Hunches::new(slots / 2));
        Self { goal, network, evaluator, hunches, recent: vec![0; slots / 8], levels_done: 0 }
    }

    /// Must be called between searches, whose moves are worth different amounts.
    pub(super) fn forget_hunches(&mut self) {
        self.levels_done = self.levels_done.wrapping_add(LIFETIME);
    }

    pub(super) fn expand(&mut self, level: &Level<'_>, sieve: Sieve) -> Harvest {
        self.levels_done = self.levels_done.wrapping_add(1);
        let mut harvest = Harvest { sieve, ending: None };
        for start in (0..level.parents.len()).step_by(CHUNK) {
            let mut moves = 0;
            dispatch!(self.evaluator.level, simd => {
                for index in start..level.parents.len().min(start + CHUNK) {
                    moves += self.try_moves(simd, level, index, &mut harvest);
                }
            });
            level.meter.count(moves);
            if level.meter.is_stopped() {
                break;
            }
        }
        harvest
    }

    /// Plays those of a parent's moves that may be good enough, and returns how many it has in all.
    #[inline(always)]
    fn try_moves<S: Simd>(
        &mut self,
        simd: S,
        level: &Level<'_>,
        index: usize,
        harvest: &mut Harvest,
    ) -> u64 {
        let parent = &level.parents[index];
        let columns = Columns::new(simd, &planes_of(&parent.board));
        let detour = |column: usize| {
            let away = parent.column.map_or(0, |last| last.abs_diff(column));
            DETOURS[away.min(DETOURS.len() - 1)]
        };
        let enough = (harvest.sieve.floor() + parent.crowding - parent.promise) as i16;
        // All hunches are read before any move is played, so that the loads need not wait in turn.
        let mut tries = [0_u64; SIDE / 4];
        for column in 0..columns.width.min(SIDE) {
            let enough = enough.saturating_add(detour(column));
            let rows = self.hunches.worth_trying(simd, &columns, column, self.levels_done, enough);
            tries[column / 4] |= u64::from(rows) << (column % 4 * SIDE);
        }
        for (word, mut bits) in tries.into_iter().enumerate() {
            while bits != 0 {
                let bit = 64 * word + bits.trailing_zeros() as usize;
                let cell = Cell::new(bit / SIDE, bit % SIDE);
                let handicap = parent.crowding + f32::from(detour(cell.column));
                if let Some(promise) =
                    self.play(simd, level, Origin::new(index, cell), handicap, harvest)
                {
                    self.hunches.learn(&columns, cell, promise - parent.promise);
                }
                bits &= bits - 1;
            }
        }
        columns.moves.into()
    }

    /// Returns the move's promise, if a hunch can be drawn from it.
    #[inline(always)]
    fn play<S: Simd>(
        &mut self,
        simd: S,
        level: &Level<'_>,
        origin: Origin,
        handicap: f32,
        harvest: &mut Harvest,
    ) -> Option<f32> {
        let mut child = level.parents[origin.parent()].board.clone();
        let is_small = matches!(child.click(origin.cell()), Outcome::Removed(group) if group.size <= LARGEST_HUNCH);
        let (planes, credit) = (planes_of(&child), self.goal.credit(&child));
        let key = FixedState::default().hash_one(planes.as_flattened());
        // Two moves that do not touch lead to one position in either order, and soon after.
        let mark = key ^ (u64::from(self.levels_done) << 32 | u64::from(credit.to_bits()));
        let slot = key as usize & (self.recent.len() - 1);
        if std::mem::replace(&mut self.recent[slot], mark) == mark {
            return None;
        }
        if child.is_over() {
            harvest.ending = harvest.ending.max(Some((self.goal.worth(&child), origin)));
            return None;
        }
        let survey = Survey::new(simd, &planes, level.style.favoured);
        let mut promise =
            credit + self.evaluator.guess(simd, self.network, &survey, level.style.caution);
        if self.goal.needs_empty_board() && survey.census.tiles.contains(&1) {
            promise -= SPOILT;
        }
        let chance = (key.wrapping_mul(level.seed | 1) >> 32) as i32;
        let rank = promise - handicap + chance as f32 * (NOISE / i32::MAX as f32);
        harvest.sieve.offer(Candidate { key, promise, rank, origin });
        is_small.then_some(promise)
    }
}
