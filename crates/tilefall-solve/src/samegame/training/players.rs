//! The two players of the [relaxed game](crate::samegame::relaxed), whose games become examples.

use tilefall_engine::samegame::Board;
use tilefall_engine::{Cell, Rng};

use super::optimizer::Example;
use crate::Budget;
use crate::budget::Meter;
use crate::samegame::bitboard::planes_of;
use crate::samegame::evaluation::{Evaluator, MOVE_COST, Network, Strategy};
use crate::samegame::search::{Aspiration, BeamSearch, LevelSettings};
use crate::samegame::{Goal, relaxed};

/// The λ of TD(λ): the weight of the rest of the game in a target, against that of the next
/// prediction.
const LAMBDA: f32 = 0.8;
const CACHE_SLOTS: usize = 1 << 12;
/// A wider beam plays better, but its fewer games teach no more.
const BEAM_WIDTH: usize = 16;
const BEAM_MEMORY: usize = 1 << 20;

/// Plays with one state of the network.
pub(super) struct Player<'a> {
    goal: Goal,
    network: &'a Network,
    evaluator: Evaluator,
    /// Without one, it always makes the move that the network rates highest.
    beam: Option<BeamSearch<'a>>,
}

/// A position in a training game.
struct State {
    board: Board,
    /// The total of the move costs and stuck penalties so far.
    penalties: f32,
    /// The estimated return of the whole game.
    estimate: f32,
}

impl<'a> Player<'a> {
    pub(super) fn greedy(goal: Goal, network: &'a Network) -> Self {
        let evaluator = Evaluator::new(goal.reward_table(), CACHE_SLOTS);
        Self { goal, network, evaluator, beam: None }
    }

    /// Makes the expert, which plays the line of a narrow beam search.
    pub(super) fn searching(goal: Goal, network: &'a Network, seed: u64) -> Self {
        let beam = BeamSearch::new(goal, network, BEAM_MEMORY, seed).relaxed();
        Self { beam: Some(beam), ..Self::greedy(goal, network) }
    }

    /// Plays one game, adds an example for each position before its end, and returns the game's
    /// return.
    pub(super) fn play(
        &mut self,
        board: Board,
        rng: &mut Rng,
        examples: &mut impl Extend<Example>,
    ) -> f32 {
        let strategy = Strategy::random(&board, rng);
        let mut line = self.search(&board, strategy).into_iter();
        let mut state = self.evaluate(board, 0.0, strategy);
        let mut states = Vec::new();
        while !relaxed::is_finished(self.goal, &state.board) {
            let next = match line.next() {
                Some(cell) => self.after(&state, cell, strategy),
                None => self.best_successor(&state, strategy, rng),
            };
            states.push(std::mem::replace(&mut state, next));
        }
        let mut target = state.estimate;
        for State { board, penalties, estimate } in states.into_iter().rev() {
            let future_return = target + penalties - self.goal.scaled_score(&board);
            examples.extend([Example { planes: planes_of(&board), strategy, future_return }]);
            target = estimate + LAMBDA * (target - estimate);
        }
        state.estimate
    }

    /// Returns the beam's line. It is empty if there is no beam, or if pruning left it no move.
    fn search(&mut self, board: &Board, strategy: Strategy) -> Vec<Cell> {
        let Some(beam) = &mut self.beam else { return Vec::new() };
        let unlimited = Meter::start(Budget::Nodes(u64::MAX), None);
        let settings = |_, _| LevelSettings { width: BEAM_WIDTH, strategy };
        beam.search(board, &unlimited, Aspiration::NONE, settings)
            .map_or(Vec::new(), |line| line.moves)
    }

    fn best_successor(&mut self, state: &State, strategy: Strategy, rng: &mut Rng) -> State {
        let mut states = Vec::new();
        state.board.for_each_child(|_, child| {
            states.push(self.evaluate(child.clone(), state.penalties + MOVE_COST, strategy));
        });
        let tabu = self.evaluator.tabu_colour(&planes_of(&state.board), strategy);
        for cell in relaxed::lone_moves(&state.board, tabu, rng) {
            states.push(self.after(state, cell, strategy));
        }
        let best = states.into_iter().max_by(|a, b| a.estimate.total_cmp(&b.estimate));
        best.expect("a board with tiles has a group or a lone tile")
    }

    fn after(&mut self, state: &State, cell: Cell, strategy: Strategy) -> State {
        let mut board = state.board.clone();
        let penalty = relaxed::play(&mut board, cell, strategy);
        self.evaluate(board, state.penalties + penalty, strategy)
    }

    fn evaluate(&mut self, board: Board, penalties: f32, strategy: Strategy) -> State {
        let mut estimate = self.goal.scaled_score(&board) - penalties;
        if !relaxed::is_finished(self.goal, &board) {
            estimate += self.evaluator.evaluate(self.network, &planes_of(&board), strategy);
        }
        State { board, penalties, estimate }
    }
}
