//! What every property is checked with, whatever its game: lockstep play, shrinking, exhaustive
//! sweeps, and the counts and reports that they leave.

pub(crate) mod lockstep;
mod mismatch;
mod panics;
mod property;
mod session;
pub(crate) mod shrink;
pub(crate) mod sweep;

pub use mismatch::{Failure, JobFailure, Mismatch};
pub use panics::quiet_caught_panics;
pub use property::{Case, Fuzzed, Oracle, Property};
pub use session::{Session, Tally};
