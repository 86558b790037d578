//! The ways in which a check can fail.

use std::fmt;

/// Why a check did not pass.
#[derive(Clone, Debug)]
pub enum Failure {
    /// The engine is wrong.
    Refuted(Counterexample),
    /// The check ran out of time.
    OutOfTime,
    /// The check could neither be completed nor refuted, for this reason.
    Unproved(String),
}

/// An input on which the engine is wrong.
#[derive(Clone, Debug)]
pub struct Counterexample {
    /// The board, top row first, with a digit for each tile and a dot for each empty cell.
    pub board: String,
    /// What is wrong, with pictures of the input and of the expected and actual results.
    pub difference: String,
    /// The real back ends that were seen to go wrong on it. It is empty for code that has none.
    pub confirmed_on: Vec<&'static str>,
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refuted(Counterexample { difference, confirmed_on, .. }) => {
                write!(out, "{difference}")?;
                if !confirmed_on.is_empty() {
                    write!(out, "\nconfirmed on: {}", confirmed_on.join(", "))?;
                }
                Ok(())
            }
            Self::OutOfTime => write!(out, "it ran out of time"),
            Self::Unproved(reason) => write!(out, "{reason}"),
        }
    }
}

/// Checks the check: `outcome` is what it made of code that is wrong on purpose.
pub(crate) fn expect_refuted(outcome: Result<u64, Failure>) -> Result<(), Failure> {
    match outcome {
        Err(Failure::Refuted(_)) => Ok(()),
        Err(Failure::OutOfTime) => Err(Failure::OutOfTime),
        Err(other) => Err(Failure::Unproved(format!("its wrong kernel is not refuted: {other}"))),
        Ok(_) => Err(Failure::Unproved("it also passes its wrong kernel".to_owned())),
    }
}
