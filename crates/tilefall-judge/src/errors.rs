//! Why a tool has no result, and why an output is refused.

use std::io;

use tilefall_core::ReadError;
use tilefall_lockstep::harness::Mismatch;
use tilefall_reference::Undefined;

/// What is wrong with an output.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Rejection {
    /// Whether it is not even in the form of an answer.
    pub malformed: bool,
    /// The first wrong line or drop, and why. It is safe to print.
    pub message: String,
    /// The number of the move that is wrong, from 0 through the whole input, if one is.
    pub wrong_move: Option<usize>,
}

/// Why a run stopped early. The cases before it have been written.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// The input is bad.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The output could not be written.
    #[error("cannot write the output: {0}")]
    Write(#[source] io::Error),
    /// Literal mode has no answer.
    #[error("case {case}: {cause}, so the literal engine has no answer")]
    #[expect(missing_docs, reason = "the message explains both")]
    Undefined { case: usize, cause: Undefined },
    /// Literal mode was asked of a problem that has none.
    #[error("this problem has no original program, so there is no literal engine")]
    NoOriginal,
    /// A Puyo plan keeps popping tiles under a very tall column, which falls whole each time.
    #[error(
        "by drop {drop} tiles have fallen more than {limit} times, \
        which is the limit for a plan of this length"
    )]
    #[expect(missing_docs, reason = "the message explains both")]
    TooManyFalls { drop: usize, limit: u64 },
}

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
