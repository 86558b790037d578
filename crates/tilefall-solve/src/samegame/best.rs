//! The best line that a search has found.

use tilefall_engine::Cell;
use tilefall_engine::samegame::Board;

use super::{Goal, Progress, after};
use crate::budget::Meter;

/// A game played to its end.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub(super) moves: Vec<Cell>,
    pub(super) worth: i64,
}

/// The best line so far, which every part of a search tries to beat.
pub(super) struct Best<'a> {
    pub(super) root: Board,
    pub(super) goal: Goal,
    pub(super) meter: &'a Meter<'a>,
    report: &'a (dyn Fn(Progress) + Sync),
    bound: i64,
    line: Line,
    end: Board,
}

impl<'a> Best<'a> {
    /// Starts from the line that always takes the largest group.
    pub(super) fn greedy(
        root: Board,
        goal: Goal,
        meter: &'a Meter<'a>,
        report: &'a (dyn Fn(Progress) + Sync),
    ) -> Self {
        let (mut end, mut moves) = (root.clone(), Vec::new());
        while let Some(group) = end.largest_group() {
            end.click(group.anchor);
            moves.push(group.anchor);
        }
        Self {
            bound: goal.bound(&root),
            root,
            goal,
            meter,
            report,
            line: Line { moves, worth: goal.worth(&end) },
            end,
        }
    }

    pub(super) fn line(&self) -> &Line {
        &self.line
    }

    pub(super) fn end(&self) -> &Board {
        &self.end
    }

    /// Takes the line if it is at least as good, so that a search can drift over level ground.
    pub(super) fn offer(&mut self, line: Line) {
        if line.worth >= self.line.worth {
            (self.end, self.line) = (after(&self.root, &line.moves), line);
        }
        self.report();
    }

    pub(super) fn report(&self) {
        let (score, remaining) = (self.end.final_score(), self.end.remaining());
        (self.report)(Progress { spent: self.meter.spent().min(1.0), score, remaining });
    }

    pub(super) fn is_unbeatable(&self) -> bool {
        self.line.worth >= self.bound
    }

    /// Whether there is any use in searching on.
    pub(super) fn is_open(&self) -> bool {
        !self.is_unbeatable() && !self.meter.is_out()
    }
}
