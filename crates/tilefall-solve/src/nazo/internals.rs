//! What the `internals` feature exports for the verifier. It may change in any release.

use tilefall_engine::Backend;

pub use super::cuts::Cut;
use super::{Answers, Solver};

/// Has a solver search on this back end, where that can hold a field.
pub fn on_backend(solver: Solver<'_>, backend: Backend) -> Solver<'_> {
    Solver { backend: Some(backend), ..solver }
}

/// Returns how often a search skipped lines in one way.
pub fn cuts(answers: &Answers, cut: Cut) -> u64 {
    answers.cuts.0[cut as usize]
}
