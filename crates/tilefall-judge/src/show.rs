//! Draws a judge's input move by move.

use std::ops::Range;

use tilefall_core::ReadError;
use tilefall_lockstep::draw::Story;
use tilefall_lockstep::harness::{Mismatch, Session};

use crate::problem::Input;

/// Why an input could not be drawn.
#[derive(Debug, thiserror::Error)]
pub enum StoryError {
    /// The plan is malformed.
    #[error(transparent)]
    Plan(#[from] ReadError),
    /// The plan keeps popping tiles under a very tall column, and passes the limit on falls.
    #[error("by drop {0} the field is too tall to draw: its tiles have fallen too often")]
    TooTall(usize),
    /// The engines disagree, which is a fault in Tilefall.
    #[error("Tilefall's own engines disagree, which is a bug: {0}")]
    Disagreement(#[from] Mismatch),
}

impl dyn Input {
    /// Draws the moves with these numbers, from 0. Where several outputs are right, as with Puyo's
    /// plans, the moves are those of `plan` if that is given, and otherwise the engine's.
    ///
    /// # Errors
    ///
    /// It fails if the plan is malformed or its tiles fall too often, or if the engines disagree.
    pub fn story(&self, plan: Option<&[u8]>, moves: Range<usize>) -> Result<Story, StoryError> {
        let mut session = Session::drawing(moves);
        self.draw(plan, &mut session).map(|()| session.into_story())
    }
}
