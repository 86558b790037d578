//! Trains a network by TD(λ) learning, from its own play on generated boards.
//!
//! The player always makes the move that the network rates highest. The positions of its games go
//! into a replay buffer with their λ-returns as targets, and `optimizer.rs` fits the network to
//! random batches from that buffer.
//!
//! The player does not search, so it plays far worse than the solver will. Two things make up for
//! that. First, a player that is stuck may remove a lone tile and pay the stuck penalty. Its games
//! then resemble those of a wide search, with one large group and a cleared board. Second, the loss
//! punishes underestimates more than overestimates, because a search finds the lucky lines.
//!
//! So the network predicts the return of an easier game, and not the true score. Its values are
//! useful for ranking positions, but they are not bounds.

mod optimizer;

use std::collections::VecDeque;

use tilefall_engine::samegame::{Board, Rules};
use tilefall_engine::{Cell, Colour, Grid, Position, Rng};

use self::optimizer::{Example, Optimizer};
use super::Goal;
use super::bitboard::{
    Planes, column_at, equal_rows, occupied, planes_of, rows_of_code, vertically_joined,
};
use super::evaluation::{Evaluator, MOVE_COST, Network, Strategy};

/// The λ of TD(λ): the weight of the rest of the game in a target, against that of the next
/// prediction.
const LAMBDA: f32 = 0.8;
/// A player is stuck when it has at most this many moves, not counting those of the tabu colour.
const FEW_MOVES: usize = 2;
/// A player that is stuck chooses among at most this many lone tiles, drawn at random.
const MAX_LONE_CHOICES: usize = 8;
/// The number of gradient steps in a round.
const STEPS_PER_ROUND: usize = 8;
/// The number of examples in a gradient step. About as many new moves are played for each step.
const BATCH_SIZE: usize = 1024;
/// The replay buffer keeps about this many of the latest examples.
const REPLAY_CAPACITY: usize = 1 << 16;
const LEARNING_RATE: f32 = 2e-3;
/// The learning rate rises over this many steps, because Adam's first steps are too large.
const WARM_UP_STEPS: f32 = 50.0;
/// The size of the evaluation cache during play.
const CACHE_SLOTS: usize = 1 << 12;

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
pub fn train(goal: Goal, rounds: usize, seed: u64, mut report: impl FnMut(f64)) -> Vec<u8> {
    let rng = &mut Rng::new(seed);
    let mut optimizer = Optimizer::new(goal.reward_table(), rng);
    let mut evaluator = Evaluator::new(goal.reward_table(), CACHE_SLOTS);
    let mut examples = VecDeque::new();
    for round in 0..rounds {
        let mut values = Vec::new();
        for step in round * STEPS_PER_ROUND..(round + 1) * STEPS_PER_ROUND {
            evaluator.clear_cache();
            examples.drain(..examples.len().saturating_sub(REPLAY_CAPACITY));
            let wanted = (examples.len() + BATCH_SIZE).max(4 * BATCH_SIZE);
            while examples.len() < wanted {
                let board = random_board(goal, rng);
                let strategy = Strategy::random(&board, rng);
                let mut player = GreedyPlayer {
                    goal,
                    strategy,
                    network: &optimizer.network,
                    evaluator: &mut evaluator,
                };
                values.push(player.play(board, rng, &mut examples));
            }
            let rate = LEARNING_RATE
                * (step as f32 / WARM_UP_STEPS).min(1.0 - round as f32 / rounds as f32);
            optimizer.step((0..BATCH_SIZE).map(|_| &examples[rng.below(examples.len())]), rate);
        }
        report(f64::from(values.iter().sum::<f32>()) / values.len() as f64);
    }
    optimizer.network.into_bytes()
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

/// A player that always makes the move that the network rates highest.
struct GreedyPlayer<'a> {
    goal: Goal,
    strategy: Strategy,
    network: &'a Network,
    evaluator: &'a mut Evaluator,
}

/// A position in a training game.
struct State {
    board: Board,
    /// The total of the move costs and stuck penalties so far.
    penalties: f32,
    /// The estimated return of the whole game.
    estimate: f32,
}

impl GreedyPlayer<'_> {
    /// Plays one game, adds an example for each position before its end, and returns the game's
    /// return.
    fn play(&mut self, board: Board, rng: &mut Rng, examples: &mut VecDeque<Example>) -> f32 {
        let mut states = vec![self.evaluate_state(board, 0.0)];
        while let Some(state) = states.last().and_then(|last| self.next_state(last, rng)) {
            states.push(state);
        }
        let value = states.pop().map_or(0.0, |ending| ending.estimate);
        let mut target = value;
        for State { board, penalties, estimate } in states.into_iter().rev() {
            let future_return = target + penalties - self.goal.scaled_score(&board);
            examples.push_back(Example {
                planes: planes_of(&board),
                strategy: self.strategy,
                future_return,
            });
            target = estimate + LAMBDA * (target - estimate);
        }
        value
    }

    /// Returns the best successor of a state, or `None` if the game is finished.
    fn next_state(
        &mut self,
        State { board, penalties, .. }: &State,
        rng: &mut Rng,
    ) -> Option<State> {
        if self.is_finished(board) {
            return None;
        }
        let planes = planes_of(board);
        let tabu = self.evaluator.tabu_colour(&planes, self.strategy);
        let mut states = Vec::new();
        let mut non_tabu_moves = 0;
        board.for_each_child(|group, child| {
            let column = column_at(&planes, group.anchor.column);
            non_tabu_moves += usize::from(rows_of_code(column, tabu) >> group.anchor.row & 1 == 0);
            states.push(self.evaluate_state(child.clone(), penalties + MOVE_COST));
        });
        if non_tabu_moves <= FEW_MOVES {
            let mut lone = lone_tiles(&planes, tabu);
            if lone.is_empty() && states.is_empty() {
                lone = lone_tiles(&planes, 0);
            }
            rng.shuffle(&mut lone);
            for &cell in lone.iter().take(MAX_LONE_CHOICES) {
                let mut child = board.clone();
                child.remove(&[cell]);
                states.push(self.evaluate_state(child, penalties + self.strategy.stuck_penalty));
            }
        }
        states.into_iter().max_by(|a, b| a.estimate.total_cmp(&b.estimate))
    }

    /// Returns whether a training game ends here. Under Tatham's rules leftover tiles cost nothing,
    /// so it ends when no move is legal. Otherwise the player must clear the board, paying for lone
    /// tiles.
    fn is_finished(&self, board: &Board) -> bool {
        match self.goal {
            goal if goal.needs_empty_board() => board.remaining() == 0,
            Goal::Score(Rules::Popstar) => board.remaining() == 0,
            _ => board.is_over(),
        }
    }

    fn evaluate_state(&mut self, board: Board, penalties: f32) -> State {
        let mut estimate = self.goal.scaled_score(&board) - penalties;
        if !self.is_finished(&board) {
            estimate += self.evaluator.evaluate(self.network, &planes_of(&board), self.strategy);
        }
        State { board, penalties, estimate }
    }
}

/// Returns the tiles that have no equal neighbour, leaving out those with the code `except`.
fn lone_tiles(planes: &Planes, except: u8) -> Vec<Cell> {
    let mut cells = Vec::new();
    for at in 0..planes[0].len() {
        let [left, here, right] = [at.wrapping_sub(1), at, at + 1].map(|at| column_at(planes, at));
        let joined = vertically_joined(here) | equal_rows(here, left) | equal_rows(here, right);
        let lone = occupied(here) & !joined & !rows_of_code(here, except);
        cells.extend(
            (0..u16::BITS as usize)
                .filter(|row| lone >> row & 1 == 1)
                .map(|row| Cell::new(at, row)),
        );
    }
    cells
}
