//! Which colour each new line is to save. The commonest is not always the best to try.

use tilefall_engine::samegame::Board;

use super::evaluator::Evaluator;
use super::goal::colour_counts;
use super::network::Network;
use super::style::Style;
use super::{Goal, planes_of};

/// The caution at which colours are compared.
const CAUTION: f32 = 150.0;
/// What a colour's appeal loses for each e-fold of its turns, since the network may be wrong.
const FATIGUE: f32 = 250.0;

pub(super) struct Palette(Vec<Choice>);

struct Choice {
    code: u8,
    guess: f32,
    turns: f32,
}

impl Palette {
    pub(super) fn new(root: &Board, goal: Goal, network: &Network) -> Self {
        let (mut evaluator, planes) = (Evaluator::new(goal.prizes(), 2), planes_of(root));
        let choices = colour_counts(root).into_iter().filter_map(|(code, _)| {
            let (code, style) = (code as u8, Style { favoured: code as u8, caution: CAUTION });
            // A rare colour is not saved even when it is favoured.
            let is_saved = evaluator.saved(&planes, style) == code;
            is_saved.then(|| Choice {
                code,
                guess: evaluator.appraise(network, &planes, style),
                turns: 0.0,
            })
        });
        Self(choices.collect())
    }

    /// The code of the colour whose turn it is.
    pub(super) fn pick(&mut self) -> u8 {
        let appeal = |choice: &Choice| choice.guess - FATIGUE * choice.turns.ln_1p();
        self.0.iter_mut().max_by(|a, b| appeal(a).total_cmp(&appeal(b))).map_or(0, |choice| {
            choice.turns += 1.0;
            choice.code
        })
    }
}
