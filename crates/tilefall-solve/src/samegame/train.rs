//! Teaches a network from its own play on generated boards, by temporal differences.
//!
//! It plays with no search, and so far worse than the solver will. Two things make up for that:
//! tiles left at the end cost points, as if the board could have been cleared, and a guess that was
//! too low is corrected harder than one too high, since a search finds the lucky lines.

use tilefall_engine::samegame::{Board, Rules};
use tilefall_engine::{Colour, Grid, Position, Rng};

use super::descent::{Descent, Example};
use super::features::{FEATURES, LANES};
use super::network::{Evaluator, Network};
use super::{Goal, planes_of};

/// The widths of the hidden layers. Three times as many neurons play no better.
const HIDDEN: [usize; 2] = [32, 16];
/// How much of a target comes from the rest of the game, and not from the next guess.
const LAMBDA: f32 = 0.7;
/// What a tile left at the end costs, where clearing the board earns a bonus. Twice this clears
/// more boards, but with a smaller last group.
const LEFTOVER_COST: f32 = 20.0;
/// The moves that a round plays, and its steps of descent.
const MOVES: usize = 8192;
const STEPS: usize = 48;
/// Examples are drawn from the latest this many.
const MEMORY: usize = 4 * MOVES;
const RATE: f32 = 1e-3;
/// Adam's first steps are too long, so the rate rises over this many.
const WARM_UP: f32 = 300.0;

/// Trains a network for the goal, and returns its file. After each round, of about 8,000 moves,
/// `report` is told the mean worth of that round's games.
pub fn train(goal: Goal, rounds: usize, seed: u64, mut report: impl FnMut(f64)) -> Vec<u8> {
    let rng = &mut Rng::new(seed);
    let mut network = Network::random(HIDDEN[0], HIDDEN[1], rng);
    let (mut evaluator, mut examples) = (Evaluator::new(&network, goal), Vec::new());
    let mut play_round = |network: &Network, examples: &mut Vec<Example>, rng: &mut Rng| {
        examples.drain(..examples.len().saturating_sub(MEMORY - MOVES));
        let (enough, mut worths) = (examples.len() + MOVES, Vec::new());
        while examples.len() < enough {
            worths.push(play(any_board(goal, rng), goal, network, &mut evaluator, examples));
        }
        worths.iter().sum::<i64>() as f64 / worths.len() as f64
    };
    for _ in 0..MEMORY / MOVES {
        play_round(&network, &mut examples, rng);
    }
    let mut descent = Descent::new(&mut network, goal, &examples);
    for round in 0..rounds {
        report(play_round(&network, &mut examples, rng));
        for step in round * STEPS..(round + 1) * STEPS {
            let rate = RATE * (step as f32 / WARM_UP).min(1.0 - round as f32 / rounds as f32);
            descent.step(
                &mut network,
                &std::array::from_fn(|_| examples[rng.below(examples.len())]),
                rate,
            );
        }
    }
    network.to_bytes()
}

/// Mostly the size that the goal is usually played at, and otherwise any. One colour is a little
/// commoner than chance would make it, which gives more games that end in one large group.
fn any_board(goal: Goal, rng: &mut Rng) -> Board {
    let rules = if let Goal::Score(rules) = goal { rules } else { Rules::Standard };
    let (width, height, colours) = match rules {
        _ if rng.below(8) == 0 => (5 + rng.below(12), 5 + rng.below(12), 3 + rng.below(4)),
        Rules::Popstar => (10, 10, 5),
        Rules::Tatham => (15, 10, 3 + rng.below(2)),
        _ => (15, 15, 5),
    };
    let extra_percent = rng.below(8);
    let colour =
        |_| if rng.below(100) < extra_percent { 1 } else { rng.below(colours) as Colour + 1 };
    let position = Position::new(Grid::from_fn(width, height, colour));
    Board::new(&position.expect("a full grid is at rest")).with_rules(rules)
}

/// Plays the move that the network likes best until the game ends, adds an example for each
/// position on the way, and returns the game's worth.
fn play(
    mut board: Board,
    goal: Goal,
    network: &Network,
    evaluator: &mut Evaluator,
    examples: &mut Vec<Example>,
) -> i64 {
    let has_bonus = matches!(goal, Goal::Score(Rules::Standard | Rules::Popstar));
    let leftover_cost = if has_bonus { LEFTOVER_COST } else { 0.0 };
    // Each position with what it had earned, its features, and its promise.
    let (mut game, mut children) = (Vec::new(), vec![board.clone()]);
    while !children.is_empty() {
        let mut best = (f32::MIN, Example { features: [0; FEATURES], earns: 0.0 });
        for chunk in children.chunks(LANES) {
            chunk
                .iter()
                .enumerate()
                .for_each(|(lane, child)| evaluator.batch.set(lane, &planes_of(child)));
            let guesses = evaluator.evaluate(network);
            let promise = |(lane, child): (usize, &Board)| match evaluator.is_over(lane) {
                true => (goal.worth(child) as f32 - leftover_cost * child.remaining() as f32, lane),
                false => (goal.earned(child) as f32 + guesses.0.as_flattened()[lane], lane),
            };
            let likeliest =
                chunk.iter().enumerate().map(promise).max_by(|a, b| a.0.total_cmp(&b.0));
            if let Some((promise, lane)) = likeliest.filter(|&(promise, _)| promise > best.0) {
                best.0 = promise;
                best.1.features =
                    std::array::from_fn(|feature| evaluator.features[feature].0[lane]);
                board.clone_from(&chunk[lane]);
            }
        }
        game.push((goal.earned(&board) as f32, best.1, best.0));
        children.clear();
        board.for_each_child(|_, child| children.push(child.clone()));
    }

    let mut target = game.pop().map_or(0.0, |(.., ending)| ending);
    for (earned, example, promise) in game.into_iter().rev() {
        examples.push(Example { earns: target - earned, ..example });
        target = promise + LAMBDA * (target - promise);
    }
    goal.worth(&board)
}
