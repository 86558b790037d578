//! Draws a judge's input move by move.

use std::ops::Range;

use tilefall_core::ReadError;

use super::Problem;
use crate::draw::Story;
use crate::harness::{Failure, Session};

/// Why an input could not be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoryError {
    /// The plan is malformed.
    #[error(transparent)]
    Plan(#[from] ReadError),
    /// The plan keeps popping tiles under a very tall column, and passes the limit on falls.
    #[error("by drop {0} the field is too tall to draw: its tiles have fallen too often")]
    TooTall(usize),
    /// The engines disagree, which is a fault in Tilefall.
    #[error("Tilefall's own engines disagree, which is a bug: {0}")]
    Disagreement(#[from] Box<Failure>),
}

/// Draws the moves with these numbers, from 0.
pub(crate) fn story<P: Problem>(
    input: &P::Input,
    output: Option<&[u8]>,
    moves: Range<usize>,
) -> Result<Story, StoryError> {
    let mut session = Session::drawing(moves);
    P::play_for_drawing(input, output, &mut session).map(|()| session.into_story())
}
