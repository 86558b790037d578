//! Shisen-Sho, which is Lianliankan played to the end. No judge sets it, so it has no `Problem` impl.

mod fuzz;
mod generate;
mod large;
mod oracle;
mod turn;

pub(crate) use generate::within;
pub(crate) use large::LARGE_CASES;
pub use oracle::{Removals, Script};
pub use turn::{Reply, Turn};
