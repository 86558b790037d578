//! The judge's tools: run, check, validate, generate, draw and stress-test any [`Problem`].
//!
//! ```
//! let link = tilefall_judge::problem_named("link").unwrap();
//! let input = b"1 2\n7 7\n1\n1 1 1 2\n0 0\n";
//! link.validate(input)?;
//! assert!(link.check(input, b"YES\n")?.is_ok());
//! assert!(link.check(input, b"NO\n")?.is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
pub mod directed;
mod errors;
mod example;
mod lines;
mod literal;
#[cfg(unix)]
mod original;
mod output;
mod problem;
mod problems;
mod run;
mod schedule;
mod spec;
#[cfg(unix)]
pub mod stress;
mod validate;

pub use errors::{Rejection, RunError, StoryError};
pub use literal::compare_with_literal;
#[cfg(unix)]
pub use original::test_original;
pub use output::RunNotes;
pub use problem::{AnyInput, Description, Input, Problem, Rows};
pub use problems::{PROBLEMS, problem_named};
pub use run::Engine;
pub use schedule::Schedule;
pub use spec::{BadSpec, InputSpec, Scope};
