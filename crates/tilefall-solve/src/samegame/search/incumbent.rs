//! The incumbent, which is the best line that the search has found so far.

use std::time::{Duration, Instant};

use tilefall_engine::Cell;
use tilefall_engine::samegame::Board;

use super::{after, greedy};
use crate::budget::Meter;
use crate::samegame::{Goal, Progress};

/// The greedy game may take this long even if the time is up, or the search is asked to stop.
const GREEDY_GRACE: Duration = Duration::from_millis(600);

/// The moves of a finished game, and the [value](Goal::value) of that game.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) moves: Vec<Cell>,
    pub(super) value: i64,
}

/// The best line so far, with the root position, the goal and the budget that all stages share.
pub(crate) struct Incumbent<'a> {
    pub(super) root: Board,
    pub(super) goal: Goal,
    pub(super) meter: &'a Meter<'a>,
    report: &'a (dyn Fn(Progress) + Sync),
    /// The goal's upper bound at the root.
    upper_bound: i64,
    line: Line,
    /// The board at the end of `line`.
    end: Board,
}

impl<'a> Incumbent<'a> {
    /// Starts with the line that always removes the largest group.
    pub(crate) fn greedy(
        root: Board,
        goal: Goal,
        meter: &'a Meter<'a>,
        report: &'a (dyn Fn(Progress) + Sync),
    ) -> Self {
        let mut end = root.clone();
        let start = Instant::now();
        let moves =
            greedy::play(&mut end, || start.elapsed() > GREEDY_GRACE && meter.is_exhausted());
        Self {
            upper_bound: goal.upper_bound(&root),
            root,
            goal,
            meter,
            report,
            line: Line { moves, value: goal.value(&end) },
            end,
        }
    }

    pub(crate) fn line(&self) -> &Line {
        &self.line
    }

    pub(crate) fn end(&self) -> &Board {
        &self.end
    }

    /// Accepts the line if it is at least as good, and reports progress. Accepting ties lets the
    /// search move across a plateau.
    pub(super) fn offer(&mut self, line: Line) {
        if line.value >= self.line.value {
            self.end = after(&self.root, &line.moves);
            self.line = line;
        }
        self.report();
    }

    pub(super) fn report(&self) {
        let score = self.end.final_score();
        let remaining = self.end.remaining();
        (self.report)(Progress { spent: self.meter.spent().min(1.0), score, remaining });
    }

    /// Returns whether the line is as good as the upper bound, which proves it optimal.
    pub(super) fn reaches_upper_bound(&self) -> bool {
        self.line.value >= self.upper_bound
    }

    /// Returns whether a better line may exist and some budget is left.
    pub(super) fn should_continue(&self) -> bool {
        !self.reaches_upper_bound() && !self.meter.is_exhausted()
    }
}
