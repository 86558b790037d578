//! What every property is checked with, whatever its game: lockstep play, shrinking, exhaustive
//! sweeps, and the counts and reports that they leave.

pub(crate) mod coverage;
mod large;
pub(crate) mod lockstep;
mod mismatch;
mod panics;
mod property;
mod recloned;
mod session;
pub(crate) mod shrink;
pub(crate) mod solo;
pub(crate) mod sweep;

pub(crate) use large::LargeCases;
pub use mismatch::{Failure, JobFailure, Mismatch};
pub(crate) use panics::catch_panic;
pub use panics::quiet_caught_panics;
pub use property::{Case, Fuzzed, Oracle, Property};
pub(crate) use recloned::OtherGame;
pub use session::{Session, Tally};
