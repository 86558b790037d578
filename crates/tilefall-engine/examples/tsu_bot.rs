//! Builds long Puyo Puyo Tsu chains by beam search. It plays the eSports seeds 1 to 20 until it
//! fires a chain of 10 or more, and prints each game as a URL that `tilefall chain` opens.
//!
//! ```sh
//! cargo run --release -p tilefall-engine --example tsu_bot
//! ```

use std::cmp::Reverse;
use std::collections::HashSet;
use std::time::Instant;

use tilefall_engine::tsu::{Field, Layout, Move, Pair, Placement, Puyo, esports_pairs, puyop_url};
use tilefall_engine::{Colour, Rng};

const TARGET: u32 = 10;
const BEAM_WIDTH: usize = 60;
/// A player sees the pair in hand and the next two. The bot guesses those that follow.
const VISIBLE: usize = 3;
const DEPTH: usize = 8;
const COLOURS: [Puyo; 4] = [Puyo::Red, Puyo::Green, Puyo::Blue, Puyo::Yellow];

/// Favours the longest chain that a few more puyos would set off, equal neighbours, and a field
/// that is lowest in the middle.
fn evaluate(field: &Field) -> i32 {
    let heights = field.heights();
    let mut potential = 0;
    let mut neighbours = 0;
    for puyo in COLOURS {
        let mask = field.mask(puyo as Colour);
        neighbours += (mask & mask >> 1).count_ones() + (mask & mask >> 16).count_ones();
        let beside = mask << 1 | mask << 16 | mask >> 16;
        for column in (0..6).filter(|&column| beside >> (16 * column + heights[column]) & 1 == 1) {
            let mut trial = *field;
            for added in 1..=(12 - heights[column] as i32).min(3) {
                trial.drop_puyo(column, puyo);
                if let steps @ 1.. = trial.resolve_count() {
                    potential = potential.max(100 * steps as i32 - 30 * added);
                    break;
                }
            }
        }
    }
    let mean = heights.iter().sum::<usize>() as i32 / 6;
    let offsets = heights.iter().zip([2, 0, -2, -1, 0, 2]);
    let roughness: i32 =
        offsets.map(|(&height, ideal)| (height as i32 - mean - ideal).pow(2)).sum();
    potential + 12 * neighbours as i32 - 2 * roughness
}

/// Returns the first placement of the best line through these pairs, or `None` if all lose.
fn search(field: Field, pairs: &[Pair], nodes: &mut u64) -> Option<Placement> {
    let mut beam = vec![(0, field, None)];
    let mut best = None;
    for (depth, &pair) in pairs.iter().enumerate() {
        let mut children = Vec::new();
        let mut seen = HashSet::new();
        for &(_, parent, first) in &beam {
            for placement in parent.reachable() {
                let mut child = parent;
                let first = first.or(Some(placement));
                child.drop_pair(pair, placement);
                *nodes += 1;
                let steps = child.resolve_count();
                if steps >= TARGET && depth < VISIBLE && !child.is_lost() {
                    return first;
                }
                if !child.is_lost() && seen.insert(child) {
                    children.push((evaluate(&child), child, first));
                }
            }
        }
        children.sort_by_key(|&(value, ..)| Reverse(value));
        children.truncate(BEAM_WIDTH);
        best = children.first().map_or(best, |&(.., first)| first);
        beam = children;
        if beam.iter().all(|&(.., first)| first == best) {
            break;
        }
    }
    best
}

/// Plays one seed, and returns the length of its longest chain and its moves.
fn play(seed: u32, nodes: &mut u64) -> (u32, Vec<Move>) {
    let mut field = Field::default();
    let mut rng = Rng::new(seed.into());
    let mut longest = 0;
    let mut moves = Vec::new();
    for visible in esports_pairs(seed).windows(VISIBLE).take(60) {
        let mut guess = || COLOURS[rng.below(COLOURS.len())];
        let mut pairs = visible.to_vec();
        pairs.resize_with(DEPTH, || Pair { axis: guess(), child: guess() });
        let Some(placement) = search(field, &pairs, nodes) else { break };
        field.drop_pair(pairs[0], placement);
        moves.push(Move { pair: pairs[0], placement });
        longest = longest.max(field.resolve_count());
        if longest >= TARGET {
            break;
        }
    }
    (longest, moves)
}

fn main() {
    let start = Instant::now();
    let mut nodes = 0;
    let mut reached = 0;
    for seed in 1..=20 {
        let (longest, moves) = play(seed, &mut nodes);
        let url = puyop_url(&Layout::default(), &moves);
        println!("seed {seed}: a chain of {longest} in {} moves, {url}", moves.len());
        reached += u32::from(longest >= TARGET);
    }
    let rate = nodes as f64 / start.elapsed().as_secs_f64();
    println!("{reached} of 20 games reach {TARGET}, with {nodes} nodes at {rate:.0} a second");
}
