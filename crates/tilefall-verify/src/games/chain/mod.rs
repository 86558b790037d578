//! Chains with any group size: the pop and the fall of every step, and two judge problems over them.

pub(crate) mod boj11559;
mod fuzz;
mod generate;
mod large;
pub(crate) mod mooyo;
mod oracle;

pub(crate) use self::large::LARGE_CASES;
pub use self::oracle::{AnyGroupSize, Field, GroupsOfFour};
