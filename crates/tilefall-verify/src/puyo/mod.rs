//! Puyo: the two simulators on any drops, and both planners by replay.

mod drops;
mod plans;
pub(crate) mod targets;

pub(crate) use drops::{CHAINS, chain_event};
pub use drops::{Drop, DropReply, Drops, Replay};
pub use plans::Plans;
