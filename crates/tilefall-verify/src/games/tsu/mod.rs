//! Puyo Puyo Tsu, the real game. No judge sets it, so it has no problem.

mod generate;
mod oracle;
mod turn;

pub use oracle::{Chains, Round};
pub use turn::{Status, Turn};
