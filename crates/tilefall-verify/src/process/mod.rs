//! Starts, limits and reaps outside programs. This is the only code that needs Unix.
#![cfg(unix)]

mod dialogue;
mod files;
mod group;
mod java;
mod proc;
mod reap;
mod run;

pub(crate) use dialogue::Dialogue;
pub(crate) use group::is_stopped;
pub use group::{set_up_judging, stop_all};
pub use run::{Ending, Limits, Program, Run};
