//! Runs one thread's beam searches, and manages their time.
//!
//! A search is given a share of the budget, and not a width. Before each level, the worker divides
//! what is left of that share among the levels that it expects, and sets the width from the recent
//! cost of expanding one position.

use tilefall_engine::Cell;

use super::after;
use super::beam::{BeamSearch, LevelSettings};
use super::cutoff::Aspiration;
use super::incumbent::{Incumbent, Line};
use crate::budget::Meter;
use crate::samegame::evaluation::Strategy;

/// The beam width that finishes the game once the search has been asked to stop.
const WIDTH_AFTER_STOP: usize = 16;
/// Budget is reserved for this many levels beyond the expected length of the game.
const SPARE_LEVELS: usize = 4;
/// The endgame starts this far through a game. By then the large group has usually been removed,
/// and few moves are left to try.
const ENDGAME: f64 = 0.7;
/// Until then, the budget of a level falls at this rate through the game. A poor early move is the
/// hardest for later searches to repair.
const WEIGHT_DECAY: f64 = 2.2;
/// The budget of a level in the endgame, relative to that of the first level.
const ENDGAME_WEIGHT: f64 = 0.12;
/// The decay, for each level, of the moving average of the cost of a position.
const COST_DECAY: f64 = 0.8;

/// The state that one thread keeps from one search to the next.
pub(super) struct Worker<'a> {
    beam: BeamSearch<'a>,
    /// Each thread has its own meter, so that the progress of the others cannot change its results.
    meter: Meter<'a>,
    /// The number of positions that this worker has expanded.
    expanded: f64,
}

/// One beam search for a worker to run.
pub(super) struct Task {
    /// The moves to play before the search starts.
    pub(super) prefix: Vec<Cell>,
    /// The expected number of moves in the whole game, including the prefix.
    pub(super) length: usize,
    /// The line that guides the search, which may be empty.
    pub(super) guide: Vec<Cell>,
    pub(super) strategy: Strategy,
    pub(super) aspiration: Aspiration,
}

impl<'a> Worker<'a> {
    pub(super) fn new(beam: BeamSearch<'a>, meter: Meter<'a>) -> Self {
        Self { beam, meter, expanded: 0.0 }
    }

    /// Estimates the worker's whole budget in nodes, from its speed so far.
    pub(super) fn projected_nodes(&self) -> f64 {
        self.meter.nodes() as f64 / self.meter.spent()
    }

    /// Runs the task with this share of the budget, and returns the best line that it finds, if any.
    pub(super) fn search(&mut self, best: &Incumbent<'_>, task: &Task, share: f64) -> Option<Line> {
        let Task { prefix, length, guide, strategy, aspiration } = task;
        self.beam.follow(&best.root, guide, *strategy);
        let meter = &self.meter;
        let length = (*length).max(1);
        let deadline = (meter.spent() + share).min(1.0);
        let weight = |depth: usize| {
            let progress = depth as f64 / length as f64;
            if progress < ENDGAME { (-WEIGHT_DECAY * progress).exp() } else { ENDGAME_WEIGHT }
        };
        // These are decaying sums over the latest levels. To be safe, a position is at first
        // assumed to cost twice the mean.
        let mut cost = 2.0 * meter.spent() / self.expanded.max(1.0);
        let mut positions = 1.0;
        let mut spent_before = meter.spent();
        let mut expanding = 0.0;
        let ending =
            self.beam.search(&after(&best.root, prefix), meter, *aspiration, |level, parents| {
                best.report();
                let depth = prefix.len() + level;
                let spent = meter.spent();
                cost = COST_DECAY * cost + spent - std::mem::replace(&mut spent_before, spent);
                positions =
                    COST_DECAY * positions + std::mem::replace(&mut expanding, parents as f64);
                self.expanded += expanding;
                let weight_ahead: f64 = (depth..length.max(depth) + SPARE_LEVELS).map(weight).sum();
                let width = (deadline - spent) * weight(depth) / weight_ahead * positions / cost;
                LevelSettings {
                    width: if meter.is_stopped() { WIDTH_AFTER_STOP } else { width as usize },
                    strategy: strategy.at_progress(depth as f32 / length as f32),
                }
            });
        // Even a search with no legal move must spend something, or a budget in nodes would never
        // end.
        meter.count(1);
        ending.map(|Line { moves, value }| Line { moves: [&prefix[..], &moves].concat(), value })
    }
}
