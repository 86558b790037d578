//! How the budget is spent on beam searches. Several narrow ones beat one wide one, and so does
//! searching a good line again from its middle, where the same work makes a wider beam.

use tilefall_engine::Rng;

use super::beam::Beam;
use super::best::{Best, Line};
use super::{Goal, after};

/// The first search shows how long a good game is and what a position costs.
const PILOT_WIDTH: usize = 16;
/// A game may last this many moves longer than the one that the budget is planned on.
const SPARE_LEVELS: usize = 4;
/// Keeping a position costs about as much as this many of its moves.
const UPKEEP: f64 = 6.0;

/// Searches, each as how far along the line it starts and its weight in the budget. A fresh line
/// gets a short second look, since one that just fails to clear the board is often the best.
const FRESH: [(f64, f64); 3] = [(0.0, 4.0), (0.3, 2.0), (0.5, 1.0)];
const FRESH_LINES: usize = 3;
/// Those on the best of the fresh lines.
const POLISH: [(f64, f64); 6] =
    [(0.1, 4.0), (0.2, 4.0), (0.3, 3.0), (0.4, 2.0), (0.5, 1.0), (0.6, 1.0)];

pub(super) fn pilot(best: &mut Best<'_>, beam: &mut Beam) {
    let meter = best.meter;
    let line = beam.search(&best.root, meter, |_| if meter.is_out() { 1 } else { PILOT_WIDTH });
    best.offer(line);
}

/// Uses up the budget, and says whether the best line is proven.
pub(super) fn search(best: &mut Best<'_>, beam: &mut Beam, rng: &mut Rng) -> bool {
    // Quick searches give an early stop a good line, and are mostly enough to clear a board.
    for share in [1e-4, 1e-3, 1e-2].into_iter().chain((best.goal == Goal::Clear).then_some(0.1)) {
        pass(best, beam, &mut best.line().clone(), 0.0, share);
    }
    let weight = |passes: &[(f64, f64)]| passes.iter().map(|&(_, weight)| weight).sum::<f64>();
    let mut left = FRESH_LINES as f64 * weight(&FRESH) + weight(&POLISH);
    let mut run = |best: &mut Best<'_>, mut line: Line, passes: &[(f64, f64)]| {
        for &(from, weight) in passes {
            pass(best, beam, &mut line, from, weight / left);
            left -= weight;
        }
    };
    for _ in 0..FRESH_LINES {
        run(best, Line { worth: i64::MIN, ..best.line().clone() }, &FRESH);
    }
    run(best, best.line().clone(), &POLISH);
    // Budget is left where the memory has kept the beams narrow.
    while best.is_open() {
        pass(best, beam, &mut best.line().clone(), rng.below(70) as f64 / 100.0, 0.8);
    }
    best.is_unbeatable()
}

/// Searches from this far along a line, on this share of the budget that is left, and takes the
/// new ending if it is no worse.
fn pass(best: &mut Best<'_>, beam: &mut Beam, line: &mut Line, from: f64, share: f64) {
    if !best.is_open() {
        return;
    }
    let (kept, rest) = line.moves.split_at((line.moves.len() as f64 * from) as usize);
    let (start, meter) = (after(&best.root, kept), best.meter);
    let mut board = start.clone();
    let count_moves = |&cell| {
        let groups = board.groups().count();
        board.click(cell);
        groups as f64
    };
    let branchings: Vec<f64> = rest.iter().map(count_moves).collect();
    let until = meter.spent() + share * (1.0 - meter.spent());

    // Each level gets an equal part, so the beam widens as the moves get fewer.
    let ending = beam.search(&start, meter, |level| {
        best.report();
        if meter.is_stopped() {
            return PILOT_WIDTH;
        }
        let nodes_left = (until - meter.spent()) * meter.nodes() as f64 / meter.spent();
        let levels_left = branchings.len().saturating_sub(level) + SPARE_LEVELS;
        (nodes_left / levels_left as f64 / (branchings.get(level + 1).unwrap_or(&1.0) + UPKEEP))
            as usize
    });
    meter.count(1);
    if ending.worth >= line.worth {
        *line = Line { moves: [kept, &ending.moves].concat(), worth: ending.worth };
    }
    best.offer(line.clone());
}
