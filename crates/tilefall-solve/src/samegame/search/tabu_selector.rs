//! Chooses the tabu colour of each restart.
//!
//! The commonest colour is not always the best one to hold back. The network rates each candidate
//! at the root, and a colour is penalized each time it is picked, so that the others are explored
//! too.

use tilefall_engine::samegame::Board;

use crate::samegame::Goal;
use crate::samegame::bitboard::planes_of;
use crate::samegame::evaluation::{Evaluator, Network, Strategy};
use crate::samegame::goal::colour_counts;

/// The [`Strategy::stuck_penalty`] at which the colours are compared.
const STUCK_PENALTY: f32 = 150.0;
/// A colour that has been picked n times loses this much times ln(1 + n).
const REPEAT_PENALTY: f32 = 250.0;

pub(super) struct TabuSelector(Vec<Choice>);

struct Choice {
    code: u8,
    prediction: f32,
    picks: f32,
}

impl TabuSelector {
    pub(super) fn new(root: &Board, goal: Goal, network: &Network) -> Self {
        let mut evaluator = Evaluator::new(goal.reward_table(), 2);
        let planes = planes_of(root);
        let choices = colour_counts(root).into_iter().filter_map(|(code, _)| {
            let code = code as u8;
            let strategy = Strategy { preferred_tabu: code, stuck_penalty: STUCK_PENALTY };
            // A rare colour does not become tabu even when it is preferred, so it is not a
            // candidate.
            let is_tabu = evaluator.tabu_colour(&planes, strategy) == code;
            is_tabu.then(|| Choice {
                code,
                prediction: evaluator.evaluate(network, &planes, strategy),
                picks: 0.0,
            })
        });
        Self(choices.collect())
    }

    /// Returns the code of the colour to try next, or 0 if the board is empty.
    pub(super) fn pick(&mut self) -> u8 {
        let priority = |choice: &Choice| choice.prediction - REPEAT_PENALTY * choice.picks.ln_1p();
        self.0.iter_mut().max_by(|a, b| priority(a).total_cmp(&priority(b))).map_or(0, |choice| {
            choice.picks += 1.0;
            choice.code
        })
    }
}
