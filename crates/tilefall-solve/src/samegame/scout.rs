//! One thread's searches, each paced to end when its part of the budget does.

use tilefall_engine::Cell;

use super::after;
use super::beam::{Beam, Stride};
use super::best::{Best, Line};
use super::style::Style;
use crate::budget::Meter;

/// The width that finishes a game once the search is told to stop.
const HURRIED_WIDTH: usize = 16;
/// A game may last this many moves longer than the one that the pace is planned on.
const SPARE_LEVELS: usize = 4;
/// From this far through a game on, the large group has mostly gone and few moves are left to try,
const ENDGAME: f64 = 0.7;
/// so a level gets this much of the budget that an earlier one does.
const ENDGAME_WEIGHT: f64 = 0.35;
/// How much the cost of a level still counts when the next is done.
const FADING: f64 = 0.8;

pub(super) struct Scout<'a> {
    beam: Beam<'a>,
    /// This thread's own, so that the others' timing does not change its results.
    meter: Meter<'a>,
    /// The positions that it has expanded.
    expanded: f64,
}

/// A search to make.
pub(super) struct Errand {
    /// The moves to start with.
    pub(super) opening: Vec<Cell>,
    /// How many moves the whole game is likely to have.
    pub(super) length: usize,
    pub(super) style: Style,
}

impl<'a> Scout<'a> {
    pub(super) fn new(beam: Beam<'a>, meter: Meter<'a>) -> Self {
        Self { beam, meter, expanded: 0.0 }
    }

    /// What its whole budget comes to in nodes, at the pace so far.
    pub(super) fn nodes_in_all(&self) -> f64 {
        self.meter.nodes() as f64 / self.meter.spent()
    }

    /// The best game that it finds with this share of the budget.
    pub(super) fn search(&mut self, best: &Best<'_>, errand: &Errand, share: f64) -> Line {
        let Errand { opening, length, style } = errand;
        let (meter, length) = (&self.meter, (*length).max(1));
        let until = (meter.spent() + share).min(1.0);
        let weight = |depth: usize| {
            if (depth as f64) < ENDGAME * length as f64 { 1.0 } else { ENDGAME_WEIGHT }
        };
        // What the latest levels have cost, and their positions. At first, twice the mean is assumed.
        let (mut cost, mut positions) = (2.0 * meter.spent() / self.expanded.max(1.0), 1.0);
        let (mut spent_before, mut expanding) = (meter.spent(), 0.0);
        let ending = self.beam.search(&after(&best.root, opening), meter, |level, parents| {
            best.report();
            let (depth, spent) = (opening.len() + level, meter.spent());
            cost = FADING * cost + spent - std::mem::replace(&mut spent_before, spent);
            positions = FADING * positions + std::mem::replace(&mut expanding, parents as f64);
            self.expanded += expanding;
            let ahead: f64 = (depth..length.max(depth) + SPARE_LEVELS).map(weight).sum();
            let width = (until - spent) * weight(depth) / ahead * positions / cost;
            Stride {
                width: if meter.is_stopped() { HURRIED_WIDTH } else { width as usize },
                style: style.at(depth as f32 / length as f32),
            }
        });
        // Even a search with no move to make must bring the end of the budget nearer.
        meter.count(1);
        Line { moves: [&opening[..], &ending.moves].concat(), worth: ending.worth }
    }
}
