//! Shisen-Sho, which is Lianliankan played to the end. No judge sets it, so it has no `Problem` impl.

mod generate;
mod oracle;
mod turn;

pub use oracle::{Removals, Script};
pub use turn::{Reply, Turn};
