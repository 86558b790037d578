//! Teaches a network from its own play on generated boards, by temporal differences.
//!
//! It plays with no search, and so far worse than the solver will. Two things make up for that.
//! When it is stuck it may buy its way out, by taking a lone tile for a price, so its games go as a
//! wide search's do: one large group, and a cleared board. And a guess that was too low is corrected
//! harder than one too high, since a search finds the lucky lines.

use std::collections::VecDeque;

use tilefall_engine::samegame::{Board, Rules};
use tilefall_engine::{Cell, Colour, Grid, Position, Rng};

use super::column::{column_at, equal, occupied, of_code, stacked};
use super::descent::{Descent, Example};
use super::evaluator::Evaluator;
use super::network::Network;
use super::style::Style;
use super::{Goal, Planes, planes_of};

/// How much of a target comes from the rest of the game, and not from the next guess.
const LAMBDA: f32 = 0.8;
/// A game counts as stuck with this few moves, those of the saved colour aside.
const FEW_MOVES: usize = 2;
/// The lone tiles that a stuck game may choose from.
const WAYS_OUT: usize = 8;
/// A small price on each move. A beam compares positions after equally many moves, which would
/// favour those that dawdle.
const MOVE_COST: f32 = 10.0;
/// The steps of descent in a round, and the examples in each, for which as many moves are played.
const STEPS: usize = 8;
const BATCH: usize = 1024;
/// Examples are drawn from the latest this many.
const MEMORY: usize = 1 << 16;
const RATE: f32 = 2e-3;
/// Adam's first steps are too long, so the rate rises over this many.
const WARM_UP: f32 = 50.0;
/// The windows that are kept during a game.
const SLOTS: usize = 1 << 12;

/// Trains a network for the goal, and returns its file. After each round, of about 8,000 moves,
/// `report` is told the mean worth of that round's games, which rises as it learns. That is their
/// points, less what they paid for their moves and for getting stuck.
pub fn train(goal: Goal, rounds: usize, seed: u64, mut report: impl FnMut(f64)) -> Vec<u8> {
    let rng = &mut Rng::new(seed);
    let mut descent = Descent::new(goal.prizes(), rng);
    let (mut evaluator, mut examples) = (Evaluator::new(goal.prizes(), SLOTS), VecDeque::new());
    for round in 0..rounds {
        let mut worths = Vec::new();
        for step in round * STEPS..(round + 1) * STEPS {
            evaluator.forget();
            examples.drain(..examples.len().saturating_sub(MEMORY));
            let enough = (examples.len() + BATCH).max(4 * BATCH);
            while examples.len() < enough {
                let board = any_board(goal, rng);
                let style = Style::any(&board, rng);
                let mut player =
                    Player { goal, style, network: &descent.network, evaluator: &mut evaluator };
                worths.push(player.play(board, rng, &mut examples));
            }
            let rate = RATE * (step as f32 / WARM_UP).min(1.0 - round as f32 / rounds as f32);
            descent.step((0..BATCH).map(|_| &examples[rng.below(examples.len())]), rate);
        }
        report(f64::from(worths.iter().sum::<f32>()) / worths.len() as f64);
    }
    descent.network.into_bytes()
}

/// Mostly the size that the goal is usually played at, and otherwise any. One colour is a little
/// commoner than chance would make it, which gives more games that end in one large group.
fn any_board(goal: Goal, rng: &mut Rng) -> Board {
    let rules = if let Goal::Score(rules) = goal { rules } else { Rules::Standard };
    let (width, height, colours) = match rules {
        _ if rng.below(10) == 0 => (5 + rng.below(12), 5 + rng.below(12), 3 + rng.below(4)),
        Rules::Popstar => (10, 10, 5),
        Rules::Tatham => (15, 10, 3 + rng.below(2)),
        _ => (15, 15, 5),
    };
    let extra_percent = rng.below(6);
    let colour =
        |_| if rng.below(100) < extra_percent { 1 } else { rng.below(colours) as Colour + 1 };
    let position = Position::new(Grid::from_fn(width, height, colour));
    Board::new(&position.expect("a full grid is at rest")).with_rules(rules)
}

/// Plays the move that the network likes best.
struct Player<'a> {
    goal: Goal,
    style: Style,
    network: &'a Network,
    evaluator: &'a mut Evaluator,
}

/// A game after some move.
struct Turn {
    board: Board,
    /// What its moves and its ways out have cost.
    paid: f32,
    /// What the whole game is guessed to be worth.
    promise: f32,
}

impl Player<'_> {
    /// Adds an example for each position of a game, and returns the game's worth.
    fn play(&mut self, board: Board, rng: &mut Rng, examples: &mut VecDeque<Example>) -> f32 {
        let mut turns = vec![self.judge(board, 0.0)];
        while let Some(turn) = turns.last().and_then(|last| self.next_turn(last, rng)) {
            turns.push(turn);
        }
        let worth = turns.pop().map_or(0.0, |ending| ending.promise);
        let mut target = worth;
        for Turn { board, paid, promise } in turns.into_iter().rev() {
            let earns = target + paid - self.goal.credit(&board);
            examples.push_back(Example { planes: planes_of(&board), style: self.style, earns });
            target = promise + LAMBDA * (target - promise);
        }
        worth
    }

    fn next_turn(&mut self, Turn { board, paid, .. }: &Turn, rng: &mut Rng) -> Option<Turn> {
        if self.is_finished(board) {
            return None;
        }
        let planes = planes_of(board);
        let saved = self.evaluator.saved(&planes, self.style);
        let (mut turns, mut free_moves) = (Vec::new(), 0);
        board.for_each_child(|group, child| {
            let column = column_at(&planes, group.anchor.column);
            free_moves += usize::from(of_code(column, saved) >> group.anchor.row & 1 == 0);
            turns.push(self.judge(child.clone(), paid + MOVE_COST));
        });
        if free_moves <= FEW_MOVES {
            let mut lone = lone_tiles(&planes, saved);
            if lone.is_empty() && turns.is_empty() {
                lone = lone_tiles(&planes, 0);
            }
            rng.shuffle(&mut lone);
            for &cell in lone.iter().take(WAYS_OUT) {
                let mut child = board.clone();
                child.remove(&[cell]);
                turns.push(self.judge(child, paid + self.style.caution));
            }
        }
        turns.into_iter().max_by(|a, b| a.promise.total_cmp(&b.promise))
    }

    /// Where tiles left over do no harm, there is no need to buy them off.
    fn is_finished(&self, board: &Board) -> bool {
        match self.goal {
            Goal::Score(Rules::Tatham | Rules::TathamS1) => board.is_over(),
            _ => board.remaining() == 0,
        }
    }

    fn judge(&mut self, board: Board, paid: f32) -> Turn {
        let mut promise = self.goal.credit(&board) - paid;
        if !self.is_finished(&board) {
            promise += self.evaluator.appraise(self.network, &planes_of(&board), self.style);
        }
        Turn { board, paid, promise }
    }
}

/// The tiles with no equal neighbour, but for those of one code.
fn lone_tiles(planes: &Planes, except: u8) -> Vec<Cell> {
    let mut cells = Vec::new();
    for at in 0..planes[0].len() {
        let [left, here, right] = [at.wrapping_sub(1), at, at + 1].map(|at| column_at(planes, at));
        let joined = stacked(here) | equal(here, left) | equal(here, right);
        let lone = occupied(here) & !joined & !of_code(here, except);
        cells.extend(
            (0..u16::BITS as usize)
                .filter(|row| lone >> row & 1 == 1)
                .map(|row| Cell::new(at, row)),
        );
    }
    cells
}
