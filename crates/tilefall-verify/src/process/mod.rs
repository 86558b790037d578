//! Starts, limits and reaps outside programs. This is the only code that needs Unix.
#![cfg(unix)]

mod clock;
mod dialogue;
mod ending;
mod files;
mod group;
mod pipes;
mod proc;
mod reap;
mod run;
mod runtimes;
mod signals;

pub(crate) use clock::TimeLimit;
pub(crate) use dialogue::Dialogue;
pub use ending::Ending;
pub(crate) use group::is_stopped;
pub use group::{set_up_judging, stop_all};
pub use run::{Limits, Program, Run};
pub use signals::on_termination;
