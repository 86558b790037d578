//! All that is particular to one game, in a folder for each.
//!
//! In each folder, `mod.rs` lists the game's properties. `generate`, `large` and `fuzz` make cases:
//! ordinary ones, slow ones, and those that a fuzzer's bytes stand for. The other files hold the
//! oracles, which play a case in lockstep and know nothing of where it came from, and their shrinkers.

pub mod chain;
pub mod link;
pub mod popstar;
pub mod puyo;
pub mod samegame;
pub mod segments;
pub mod shisen;
pub mod tsu;
mod value;
