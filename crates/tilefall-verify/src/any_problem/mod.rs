//! The judge's tools for a problem that is chosen at run time.
//!
//! Nothing here knows one problem from another. Each method looks up the problem's type in the
//! registry, and calls the generic code in [`crate::problem`] with it.

mod id;
mod input;
#[cfg(unix)]
mod program;
mod schedule;

pub use id::UnknownProblem;
#[cfg(unix)]
pub use program::{Report, Stress, StressFailure, compare_with_literal};
pub use schedule::Schedule;
