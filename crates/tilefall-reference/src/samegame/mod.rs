//! SameGame, built on the original program for POJ 1027 and UVa 758.
//!
//! The original always takes the largest group, and knows one way of scoring. [`Game`] adds moves
//! of the player's choice, a list of all groups, and the other rule sets. The original has no
//! faults, so there is no [`Mode`](crate::Mode) to choose.

mod game;
mod original;
mod scoring;

pub use game::Game;
pub(crate) use scoring::end_score;
pub use scoring::move_score;
