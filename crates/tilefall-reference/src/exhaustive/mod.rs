//! Searches that try every move and prune nothing. The solvers' verdicts are held against them.

mod samegame;
mod shisen;

pub use samegame::{GameGraph, Optimum};
pub use shisen::{TooLarge, WinSearch};
