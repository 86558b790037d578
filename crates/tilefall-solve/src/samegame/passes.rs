//! How the budget is spent on beam searches. Many narrow ones beat one wide one: first several from
//! the start, and then more from parts of the best lines, of which ever fewer stay in the race.
//!
//! The threads make one search each, and only then compare notes.

use std::cmp::Reverse;
use std::ops::Range;

use rayon::prelude::*;
use tilefall_engine::{Rng, Tiles};

use super::best::{Best, Line};
use super::excerpt;
use super::palette::Palette;
use super::scout::{Errand, Scout};
use super::style::Style;

/// Quick searches, as shares of the budget. They give an early stop a good line, show what the
/// budget is in nodes, and are mostly enough to clear a board.
const LADDER: [f64; 3] = [1e-4, 1e-3, 1e-2];
/// With this many nodes, a search from the start gets this share of them. More nodes make the
/// searches both wider and more numerous.
const USUAL_NODES: f64 = 8e6;
const USUAL_SHARE: f64 = 0.08;
/// The part of the budget that goes to new lines.
const STARTING: f64 = 0.4;
/// A search that keeps much of a line gets this much of what one from the start does.
const SHORT: f64 = 0.35;
/// At most this many lines are in the race, and only one from this far into it.
const FIELD: usize = 32;
const ALONE: f64 = 0.7;
/// The caution of a search, in the middle of its game.
const CAUTIONS: Range<f64> = 130.0..300.0;

/// A line in the race.
struct Runner {
    line: Line,
    favoured: u8,
}

struct Race<'r, 'a> {
    best: &'r mut Best<'a>,
    scouts: Vec<Scout<'a>>,
    rng: &'r mut Rng,
    runners: Vec<Runner>,
}

/// Uses up the budget, and says whether the best line is proven.
pub(super) fn search<'a>(
    best: &mut Best<'a>,
    scouts: Vec<Scout<'a>>,
    mut palette: Palette,
    rng: &mut Rng,
) -> bool {
    let mut race = Race { best, scouts, rng, runners: Vec::new() };
    for share in LADDER {
        race.start(share, |_| Style::PLAIN);
    }
    race.runners.clear();

    let plenty = race.scouts[0].nodes_in_all() / USUAL_NODES;
    let share = (USUAL_SHARE * plenty.powf(-0.43)).clamp(1e-3, 0.15);
    while race.best.is_open() && (race.runners.is_empty() || race.spent() + share < STARTING) {
        let started =
            race.start(share, |rng| Style { favoured: palette.pick(), caution: caution(rng) });
        // A line that just fails to clear the board is often the best, once that is mended.
        let errands = started.map(|at| (at, race.along(at, 0.35, Style::PLAIN.caution))).collect();
        race.run(errands, SHORT * share);
        race.keep(FIELD);
    }
    race.refine(share);
    race.best.is_unbeatable()
}

impl Race<'_, '_> {
    fn spent(&self) -> f64 {
        self.best.meter.spent()
    }

    /// Each thread searches from the start, for a new runner. Returns their indices.
    fn start(&mut self, share: f64, mut style: impl FnMut(&mut Rng) -> Style) -> Range<usize> {
        let started = self.runners.len()..self.runners.len() + self.scouts.len();
        let errands = started.clone().map(|at| {
            let (style, moves) = (style(self.rng), self.best.line().moves.clone());
            // The best line stands in until there is another, to tell how long a game is.
            self.runners
                .push(Runner { line: Line { moves, worth: i64::MIN }, favoured: style.favoured });
            (at, self.along(at, 0.0, style.caution))
        });
        let errands = errands.collect();
        self.run(errands, share);
        started
    }

    /// Spends the rest of the budget on the runners in turn. A new opening undoes all work on what
    /// follows it, so the searches start ever later in the line.
    fn refine(&mut self, share: f64) {
        let (field, from, mut turns) = (self.runners.len() as f64 / 2.0, self.spent(), 0..);
        while self.best.is_open() {
            let progress = (self.spent() - from) / (1.0 - from);
            self.keep(field.max(1.0).powf(1.0 - progress / ALONE).round() as usize);
            let along = 0.3 * progress + between(0.08..0.28, self.rng);
            let is_sideways = self.rng.below(2) == 0;
            let errands = turns.by_ref().take(self.scouts.len()).map(|turn| {
                let (at, caution) = (turn % self.runners.len(), caution(self.rng));
                (
                    at,
                    if is_sideways {
                        self.around(at, caution)
                    } else {
                        self.along(at, along, caution)
                    },
                )
            });
            let errands = errands.collect();
            self.run(errands, share * if is_sideways { SHORT } else { (1.0 - along).powi(2) });
        }
    }

    /// Drops all but this many of the best runners, and never the last.
    fn keep(&mut self, runners: usize) {
        self.runners.sort_by_key(|runner| Reverse(runner.line.worth));
        self.runners.truncate(runners.max(1));
    }

    /// A search from this far along a runner's line.
    fn along(&self, at: usize, along: f64, caution: f32) -> Errand {
        let Runner { line: Line { moves, .. }, favoured } = &self.runners[at];
        let opening = moves[..(moves.len() as f64 * along) as usize].to_vec();
        Errand { opening, length: moves.len(), style: Style { favoured: *favoured, caution } }
    }

    /// A search that keeps a long opening in all but a few columns.
    fn around(&mut self, at: usize, caution: f32) -> Errand {
        let (along, span) = (between(0.4..0.75, self.rng), 2 + self.rng.below(5));
        let (errand, root) = (self.along(at, along, caution), &self.best.root);
        let end = 1 + self.rng.below(root.width() + span - 1);
        Errand {
            opening: excerpt::outside(root, &errand.opening, end.saturating_sub(span)..end),
            ..errand
        }
    }

    /// Gives each thread an errand, for the runner with that index, and this share of the budget.
    fn run(&mut self, errands: Vec<(usize, Errand)>, share: f64) {
        if !self.best.is_open() {
            return;
        }
        let searches = self.scouts.par_iter_mut().zip(&errands);
        let lines: Vec<Line> =
            searches.map(|(scout, (_, errand))| scout.search(self.best, errand, share)).collect();
        for (line, (at, _)) in lines.into_iter().zip(errands) {
            // An equal line is taken too, so that the search can drift over level ground.
            if line.worth >= self.runners[at].line.worth {
                self.runners[at].line = line.clone();
            }
            self.best.offer(line);
        }
    }
}

fn caution(rng: &mut Rng) -> f32 {
    between(CAUTIONS, rng) as f32
}

fn between(range: Range<f64>, rng: &mut Rng) -> f64 {
    range.start + (range.end - range.start) * rng.below(1000) as f64 / 1000.0
}
