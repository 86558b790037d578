//! Trains a network by TD(λ) learning, from its own play on generated boards.
//!
//! The positions of its games go into a replay buffer with their λ-returns as targets, and
//! `optimizer.rs` fits the network to random batches from that buffer. There are two stages:
//!
//! 1. In [`train`] the player always makes the move that the network rates highest, which is quick.
//! 2. In [`refine`] it plays the line of a narrow beam search, which is expert iteration. The network
//!    then learns which troubles a search gets out of, and which it does not.
//!
//! Both play far worse than the solver will. Two things make up for that. They play the easier game of
//! `relaxed.rs`, and the loss punishes underestimates more than overestimates, because a wide search
//! finds the lucky lines. So the network's values are useful for ranking positions, but they are
//! neither scores nor bounds.

mod optimizer;
mod players;

use std::collections::VecDeque;

use tilefall_engine::samegame::{Board, Rules};
use tilefall_engine::{Colour, Grid, Position, Rng};

use self::optimizer::Optimizer;
use self::players::Player;
use super::Goal;
use super::evaluation::Network;

/// The number of gradient steps in a round.
const STEPS_PER_ROUND: usize = 8;
/// The number of examples in a gradient step. About as many new moves are played for each step.
const BATCH_SIZE: usize = 1024;
/// The replay buffer keeps about this many of the latest examples.
const REPLAY_CAPACITY: usize = 1 << 16;
/// The learning rate rises over this many steps, because Adam's first steps are too large.
const WARM_UP_STEPS: f32 = 50.0;

/// What differs between the stages of training.
struct Stage {
    searches: bool,
    learning_rate: f32,
    /// An underestimate counts this many times as much as an overestimate, as in expectile regression.
    underestimate_weight: f32,
}

const GREEDY: Stage = Stage { searches: false, learning_rate: 2e-3, underestimate_weight: 4.0 };
const EXPERT: Stage = Stage { searches: true, learning_rate: 7e-4, underestimate_weight: 1.0 };

/// Trains a network for the goal, and returns the contents of its weight file.
///
/// A round plays about 8,000 moves. After each one, `report` is called with the mean return of that
/// round's games, which rises as the network learns. A game's return is its scaled points, less the
/// penalties for its moves and for getting stuck.
///
/// The seed fixes the boards and the initial weights, within one release of Tilefall only. The
/// solver's networks are built into the crate, and `cargo xtask train` replaces them with this
/// function's output.
///
/// # Examples
///
/// This takes a few minutes in a release build.
///
/// ```no_run
/// use tilefall_solve::samegame::{Goal, train};
///
/// let weights = train(Goal::Clear, 500, 1, |mean| println!("mean return: {mean:.0}"));
/// std::fs::write("clear.bin", weights)?;
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn train(goal: Goal, rounds: usize, seed: u64, report: impl FnMut(f64)) -> Vec<u8> {
    let rng = &mut Rng::new(seed);
    let optimizer = Optimizer::new(goal.reward_table(), rng);
    GREEDY.run(goal, optimizer, rounds, rng, report)
}

/// Trains a network further, on the games of a beam search, and returns its new weight file.
///
/// It returns `None` if `weights` has not the size of a weight file. The other arguments are those of
/// [`train`], and a round takes about four times as long.
pub fn refine(
    goal: Goal,
    weights: &[u8],
    rounds: usize,
    seed: u64,
    report: impl FnMut(f64),
) -> Option<Vec<u8>> {
    let optimizer = Optimizer::resuming(goal.reward_table(), Network::from_bytes(weights)?);
    Some(EXPERT.run(goal, optimizer, rounds, &mut Rng::stream(seed, 1), report))
}

impl Stage {
    fn run(
        &self,
        goal: Goal,
        mut optimizer: Optimizer,
        rounds: usize,
        rng: &mut Rng,
        mut report: impl FnMut(f64),
    ) -> Vec<u8> {
        let mut examples = VecDeque::new();
        for round in 0..rounds {
            let mut values = Vec::new();
            for step in round * STEPS_PER_ROUND..(round + 1) * STEPS_PER_ROUND {
                examples.drain(..examples.len().saturating_sub(REPLAY_CAPACITY));
                let wanted = (examples.len() + BATCH_SIZE).max(4 * BATCH_SIZE);
                let mut player = match self.searches {
                    true => Player::searching(goal, &optimizer.network, rng.next_u64()),
                    false => Player::greedy(goal, &optimizer.network),
                };
                while examples.len() < wanted {
                    values.push(player.play(random_board(goal, rng), rng, &mut examples));
                }
                let rate = self.learning_rate
                    * (step as f32 / WARM_UP_STEPS).min(1.0 - round as f32 / rounds as f32);
                let batch = (0..BATCH_SIZE).map(|_| &examples[rng.below(examples.len())]);
                optimizer.step(batch, rate, self.underestimate_weight);
            }
            report(f64::from(values.iter().sum::<f32>()) / values.len() as f64);
        }
        optimizer.network.into_bytes()
    }
}

/// Generates a training board. Nine in ten have the usual size for the rules, and the rest have a
/// random size. One colour is made slightly commoner, so that more games end in one large group.
fn random_board(goal: Goal, rng: &mut Rng) -> Board {
    let rules = if let Goal::Score(rules) = goal { rules } else { Rules::Standard };
    let (width, height, colours) = match rules {
        _ if rng.below(10) == 0 => (5 + rng.below(12), 5 + rng.below(12), 3 + rng.below(4)),
        Rules::Popstar => (10, 10, 5),
        Rules::Tatham => (15, 10, 3 + rng.below(2)),
        Rules::Standard | Rules::Schadd | Rules::TathamS1 | Rules::Custom(_) => (15, 15, 5),
    };
    let extra_percent = rng.below(6);
    let colour =
        |_| if rng.below(100) < extra_percent { 1 } else { rng.below(colours) as Colour + 1 };
    let position = Position::new(Grid::from_fn(width, height, colour));
    Board::new(&position.expect("a full grid is at rest")).with_rules(rules)
}
