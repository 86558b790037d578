//! PopStar, played as the original program plays it.
//!
//! A click on a group of two or more equal tiles removes it. The tiles above then fall, and empty
//! columns close to the left.

mod original;
mod view;

pub use original::Game;
