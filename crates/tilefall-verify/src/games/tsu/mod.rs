//! Puyo Puyo Tsu, the real game. No judge sets it, so it has no `Problem` impl.

mod generate;
mod oracle;
mod turn;

pub use oracle::{Chains, Round};
pub use turn::{Turn, TurnReply};
