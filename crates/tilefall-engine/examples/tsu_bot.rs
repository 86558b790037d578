//! Builds long Puyo Puyo Tsu chains by beam search. It plays the eSports seeds 1 to 20 until it
//! fires a chain of 10 or more, and prints each game as a URL that `tilefall chain` opens.
//!
//! It is a small bot to learn from. `tilefall_solve::tsu::Bot` is a far stronger one.
//!
//! ```sh
//! cargo run --release -p tilefall-engine --example tsu_bot
//! ```

use std::cmp::Reverse;
use std::collections::HashSet;
use std::time::Instant;

use tilefall_engine::tsu::{
    Field, Layout, MatchField, Move, Pair, Placement, Puyo, WIDTH, esports_pairs, puyop_url,
};
use tilefall_engine::{Colour, Rng};

const TARGET: u32 = 10;
const BEAM_WIDTH: usize = 60;
/// A player sees the pair in hand and the next two. The bot guesses those that follow.
const VISIBLE: usize = 3;
const DEPTH: usize = 8;
const MAX_MOVES: usize = 60;
const COLOURS: [Puyo; 4] = [Puyo::Red, Puyo::Green, Puyo::Blue, Puyo::Yellow];

/// How far above the mean each column should stand. The field is lowest in the middle.
const IDEAL_SHAPE: [i32; WIDTH] = [2, 0, -2, -1, 0, 2];
/// A mask has bit `16 * column + row` for each cell, so these shifts move it by a row or a column.
const ROW: usize = 1;
const COLUMN: usize = 16;

/// Values the chain that up to three puyos of one colour would set off in this column.
fn trigger_value(mut field: Field, column: usize, puyo: Puyo) -> i32 {
    let room = 12 - field.heights()[column] as i32;
    for added in 1..=room.min(3) {
        field.drop_puyo(column, puyo);
        let steps = field.resolve_count() as i32;
        if steps > 0 {
            return 100 * steps - 30 * added;
        }
    }
    0
}

/// Returns the value of the best trigger. It tries a colour only where it would touch its own.
fn potential(field: &Field) -> i32 {
    let mut best = 0;
    for puyo in COLOURS {
        let mask = field.mask(puyo as Colour);
        let beside = (mask << ROW) | (mask << COLUMN) | (mask >> COLUMN);
        for (column, height) in field.heights().into_iter().enumerate() {
            let landing = 1 << (COLUMN * column + height);
            if beside & landing != 0 {
                best = best.max(trigger_value(*field, column, puyo));
            }
        }
    }
    best
}

/// Counts the places where two puyos of one colour touch.
fn connections(field: &Field) -> i32 {
    let mut count = 0;
    for puyo in COLOURS {
        let mask = field.mask(puyo as Colour);
        count += (mask & (mask >> ROW)).count_ones();
        count += (mask & (mask >> COLUMN)).count_ones();
    }
    count as i32
}

/// Measures how far the surface is from the ideal shape.
fn roughness(field: &Field) -> i32 {
    let heights = field.heights();
    let mean = heights.iter().sum::<usize>() / WIDTH;
    let mut total = 0;
    for column in 0..WIDTH {
        let error = heights[column] as i32 - mean as i32 - IDEAL_SHAPE[column];
        total += error * error;
    }
    total
}

/// Says how promising a field is. Change this first to make a bot of your own.
fn evaluate(field: &Field) -> i32 {
    potential(field) + 12 * connections(field) - 2 * roughness(field)
}

/// A field that the search has reached.
struct Node {
    field: MatchField,
    value: i32,
    /// The first placement on the way here. The starting field has none.
    first: Option<Placement>,
}

/// Returns the first placement of the best line through these pairs, or `None` if all lose.
fn search(start: MatchField, pairs: &[Pair], nodes: &mut u64) -> Option<Placement> {
    let mut beam = vec![Node { field: start, value: 0, first: None }];
    let mut best = None;
    for (depth, &pair) in pairs.iter().enumerate() {
        let mut children = Vec::new();
        let mut seen = HashSet::new();
        for parent in &beam {
            for placement in parent.field.reachable() {
                *nodes += 1;
                let mut field = parent.field;
                field.drop_pair(pair, placement);
                let steps = field.field.resolve_count();
                if field.field.is_lost() {
                    continue;
                }
                let first = parent.first.or(Some(placement));
                // A chain is certain only if it needs no guessed pair.
                if steps >= TARGET && depth < VISIBLE {
                    return first;
                }
                if seen.insert(field) {
                    children.push(Node { field, value: evaluate(&field.field), first });
                }
            }
        }
        children.sort_by_key(|node| Reverse(node.value));
        children.truncate(BEAM_WIDTH);
        beam = children;
        if let Some(node) = beam.first() {
            best = node.first;
        }
        // Once every line starts alike, a deeper search cannot change the answer.
        if beam.iter().all(|node| node.first == best) {
            break;
        }
    }
    best
}

fn random_pair(rng: &mut Rng) -> Pair {
    let axis = COLOURS[rng.below(COLOURS.len())];
    let child = COLOURS[rng.below(COLOURS.len())];
    Pair { axis, child }
}

/// Plays one seed, and returns the length of its longest chain and its moves.
fn play(seed: u32, nodes: &mut u64) -> (u32, Vec<Move>) {
    let queue = esports_pairs(seed);
    let mut rng = Rng::new(u64::from(seed));
    let mut field = MatchField::default();
    let mut longest = 0;
    let mut moves = Vec::new();
    for turn in 0..MAX_MOVES {
        let mut pairs = queue[turn..turn + VISIBLE].to_vec();
        while pairs.len() < DEPTH {
            pairs.push(random_pair(&mut rng));
        }
        let Some(placement) = search(field, &pairs, nodes) else { break };
        field.drop_pair(queue[turn], placement);
        moves.push(Move { pair: queue[turn], placement });
        longest = longest.max(field.field.resolve_count());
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
        if longest >= TARGET {
            reached += 1;
        }
    }
    let rate = nodes as f64 / start.elapsed().as_secs_f64();
    println!("{reached} of 20 games reach {TARGET}, with {nodes} nodes at {rate:.0} a second");
}
