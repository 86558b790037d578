//! What every property is checked with, whatever its game: lockstep play, shrinking, exhaustive
//! sweeps, and the counts and reports that they leave.

mod action;
pub mod coverage;
mod in_process;
mod large;
mod lockstep;
mod mismatch;
mod panics;
mod property;
mod session;
pub mod shrink;
pub mod solo;
pub mod sweep;

pub use action::{Action, Player, Watch};
pub(crate) use action::{Answerer, or_no_op};
pub use in_process::InProcess;
pub(crate) use in_process::OtherGame;
pub use large::LargeCases;
pub(crate) use lockstep::Lockstep;
pub use lockstep::{EngineUnderTest, Engines, ReferenceGame};
pub(crate) use mismatch::Verdict;
pub use mismatch::{Failure, Mismatch};
pub use panics::{catch_panic, quiet_caught_panics};
pub use property::{AnyProperty, Case, Fuzzed, Property};
pub use session::{Session, Tally};
