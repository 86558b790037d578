//! Starts, limits and reaps outside programs. It knows no game, and is empty but on Unix.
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

pub use clock::TimeLimit;
pub use dialogue::Dialogue;
pub use ending::Ending;
pub use group::{is_stopped, set_up_judging, stop_all};
pub use run::{Limits, Program, Run};
pub use signals::on_termination;
