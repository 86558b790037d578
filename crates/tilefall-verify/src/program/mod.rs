//! Runs other people's programs under limits, on Unix.

mod family;
mod original;
mod reap;
mod run;
mod stress;

pub use family::{stop_all, take_charge};
pub use original::compare_with_literal;
pub use run::{Ending, Limits, Program, Run};
pub use stress::{Attempt, Found, Progress, Report, Stress, Verdict};
