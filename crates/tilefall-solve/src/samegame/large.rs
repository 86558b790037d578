//! Boards past 16x16 or 7 colours: the best line is played again from a random point, at random
//! but for saving one colour. If the board shrinks to fit bitboards, a beam search finishes it.

use rayon::prelude::*;
use tilefall_engine::samegame::{Board, Outcome};
use tilefall_engine::{Cell, Colour, Rng, Tiles};

use super::beam::{Beam, Stride};
use super::best::{Best, Line};
use super::goal::colour_counts;
use super::style::Style;
use super::{after, cropped};
use crate::budget::Meter;

/// The games of a round, whatever the number of threads.
const GAMES: usize = 32;
const ROUNDS_BETWEEN_BEAMS: usize = 256;
const BEAM_WIDTH: usize = 200;
/// One of this many of the commonest colours is saved.
const WORTH_SAVING: usize = 3;

/// Uses up the budget, and says whether the best line is proven.
pub(super) fn search(best: &mut Best<'_>, beam: &mut Beam<'_>, rng: &mut Rng) -> bool {
    let (goal, meter) = (best.goal, best.meter);
    let mut round = 0;
    while best.is_open() {
        // The opening is settled first, and the later moves as the budget runs out.
        let moves = &best.line().moves;
        let settled = (moves.len() as f64 * meter.spent().min(1.0)) as usize;
        let kept = &moves[..rng.below(settled + 1)];
        let start = after(&best.root, kept);
        let colours = colour_counts(&start);
        let seeds = [(); GAMES].map(|()| rng.next_u64());
        let games = seeds.par_iter().map(|&seed| {
            let (rng, mut board, mut moves) = (&mut Rng::new(seed), start.clone(), kept.to_vec());
            let rank = rng.below(WORTH_SAVING).min(rng.below(WORTH_SAVING));
            let saved = colours.get(rank).map_or(0, |&(colour, _)| colour);
            let is_whole = play_saving(&mut board, saved, &mut moves, rng, meter);
            is_whole.then(|| Line { moves, worth: goal.worth(&board) })
        });
        if let Some(line) = games.flatten().max_by_key(|line| line.worth) {
            best.offer(line);
        }
        meter.count((GAMES * best.line().moves.len()) as u64 / 2 + 1);
        round += 1;
        if round % ROUNDS_BETWEEN_BEAMS == 0 {
            finish_by_beam(best, beam);
        }
    }
    best.is_unbeatable()
}

/// Plays to the end, taking the saved colour only when nothing else can go. A game on a very large
/// board is long, so it is given up when the time is.
fn play_saving(
    board: &mut Board,
    saved: Colour,
    moves: &mut Vec<Cell>,
    rng: &mut Rng,
    meter: &Meter<'_>,
) -> bool {
    while !meter.is_out() {
        let (mut kept, mut others): (Vec<_>, Vec<_>) =
            board.groups().partition(|group| group.colour == saved);
        if others.is_empty() {
            if kept.is_empty() {
                return true;
            }
            others.push(kept.swap_remove(rng.below(kept.len())));
        }
        // Listing the groups costs more than many clicks, so the list is used while it half holds.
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

fn finish_by_beam(best: &mut Best<'_>, beam: &mut Beam<'_>) {
    let moves = &best.line().moves;
    let depths = Vec::from_iter(0..moves.len());
    let board_at = |depth: usize| cropped(&after(&best.root, &moves[..depth]));
    let depth = depths.partition_point(|&depth| board_at(depth).bit_planes().is_none());
    if depth < moves.len() {
        let ending = beam.search(&board_at(depth), best.meter, |_, _| Stride {
            width: BEAM_WIDTH,
            style: Style::PLAIN,
        });
        let moves = [&moves[..depth], &ending.moves].concat();
        let worth = best.goal.worth(&after(&best.root, &moves));
        best.offer(Line { moves, worth });
    }
}
