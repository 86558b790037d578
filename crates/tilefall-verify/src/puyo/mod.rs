//! Puyo: the two simulators on any drops, and both planners by replay.

mod drops;
mod plans;
pub(crate) mod targets;

pub use drops::{Drop, DropReply, Drops, Replay};
pub use plans::Plans;
