//! Monte Carlo search for boards that do not fit bitboards: those larger than 16x16, or with more
//! than 7 colours.
//!
//! Each round keeps a random prefix of the incumbent, and finishes it with random playouts that
//! avoid a tabu colour. From time to time a beam search replaces the ending, starting from the
//! first position that fits bitboards. The network cannot evaluate the earlier positions, so play
//! is much weaker here than on a small board.

use rayon::prelude::*;
use tilefall_engine::samegame::{Board, Outcome};
use tilefall_engine::{Cell, Colour, Rng, Tiles};

use super::after;
use super::beam::{BeamSearch, LevelSettings};
use super::cutoff::Aspiration;
use super::incumbent::{Incumbent, Line};
use crate::budget::Meter;
use crate::samegame::cropped;
use crate::samegame::evaluation::Strategy;
use crate::samegame::goal::colour_counts;

/// The number of playouts in a round. It does not depend on the number of threads.
const PLAYOUTS_PER_ROUND: usize = 32;
const ROUNDS_BETWEEN_BEAMS: usize = 256;
const BEAM_WIDTH: usize = 200;
/// The tabu colour is one of this many commonest colours.
const TABU_CANDIDATES: usize = 3;

/// Searches until the budget is spent or the upper bound is reached, and returns whether the
/// incumbent is proved optimal.
pub(super) fn search(best: &mut Incumbent<'_>, beam: &mut BeamSearch<'_>, rng: &mut Rng) -> bool {
    let goal = best.goal;
    let meter = best.meter;
    let mut round = 0;
    while best.should_continue() {
        // The prefix may grow as the budget is spent, so that the opening is settled first.
        let moves = &best.line().moves;
        let longest_prefix = (moves.len() as f64 * meter.spent().min(1.0)) as usize;
        let prefix = &moves[..rng.below(longest_prefix + 1)];
        let start = after(&best.root, prefix);
        let colours = colour_counts(&start);
        let seeds = [(); PLAYOUTS_PER_ROUND].map(|()| rng.next_u64());
        let playouts = seeds.par_iter().map(|&seed| {
            let rng = &mut Rng::new(seed);
            let mut board = start.clone();
            let mut moves = prefix.to_vec();
            let rank = rng.below(TABU_CANDIDATES).min(rng.below(TABU_CANDIDATES));
            let tabu = colours.get(rank).map_or(0, |&(colour, _)| colour);
            let is_finished = tabu_playout(&mut board, tabu, &mut moves, rng, meter);
            is_finished.then(|| Line { moves, value: goal.value(&board) })
        });
        if let Some(line) = playouts.flatten().max_by_key(|line| line.value) {
            best.offer(line);
        }
        meter.count((PLAYOUTS_PER_ROUND * best.line().moves.len()) as u64 / 2 + 1);
        round += 1;
        if round % ROUNDS_BETWEEN_BEAMS == 0 {
            finish_by_beam(best, beam);
        }
    }
    best.reaches_upper_bound()
}

/// Plays random moves to the end of the game, removing the tabu colour only when there is no other
/// move. A game on a very large board is long, so this gives up and returns `false` if the budget
/// runs out.
fn tabu_playout(
    board: &mut Board,
    tabu: Colour,
    moves: &mut Vec<Cell>,
    rng: &mut Rng,
    meter: &Meter<'_>,
) -> bool {
    while !meter.is_exhausted() {
        let (mut tabu_groups, mut others): (Vec<_>, Vec<_>) =
            board.groups().partition(|group| group.colour == tabu);
        if others.is_empty() {
            if tabu_groups.is_empty() {
                return true;
            }
            others.push(tabu_groups.swap_remove(rng.below(tabu_groups.len())));
        }
        // Listing the groups costs more than many clicks, so half of each list is played. An entry
        // may be stale by its turn, so each is checked.
        rng.shuffle(&mut others);
        for group in &others[..others.len().div_ceil(2)] {
            if board.get(group.anchor) == group.colour
                && matches!(board.click(group.anchor), Outcome::Removed(_))
            {
                moves.push(group.anchor);
            }
        }
    }
    false
}

/// Searches the incumbent's ending again with a beam, from the first position that fits bitboards.
fn finish_by_beam(best: &mut Incumbent<'_>, beam: &mut BeamSearch<'_>) {
    let moves = &best.line().moves;
    let depths = Vec::from_iter(0..moves.len());
    let board_at = |depth: usize| cropped(&after(&best.root, &moves[..depth]));
    let depth = depths.partition_point(|&depth| board_at(depth).bit_planes().is_none());
    let settings = |_, _| LevelSettings { width: BEAM_WIDTH, strategy: Strategy::DEFAULT };
    if depth < moves.len()
        && let Some(ending) = beam.search(&board_at(depth), best.meter, Aspiration::NONE, settings)
    {
        let moves = [&moves[..depth], &ending.moves].concat();
        let value = best.goal.value(&after(&best.root, &moves));
        best.offer(Line { moves, value });
    }
}
