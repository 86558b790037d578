//! Puyo Puyo Tsu, the real game. No judge sets it, so it has no `Problem` impl.

mod at_rest;
mod bot_api;
mod chains;
mod fuzz;
mod generate;
mod large;
mod oracle;
mod turn;

pub(crate) use at_rest::within;
pub(crate) use large::LARGE_CASES;
pub use oracle::{Chains, Round};
pub use turn::{Turn, TurnReply};
