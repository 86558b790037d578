//! A module for each command.

pub mod chain;
pub mod check;
pub mod deal_samegame;
pub mod deal_shisen;
pub mod generate;
pub mod nazo;
pub mod perft;
pub mod replay_samegame;
pub mod replay_shisen;
pub mod run;
pub mod serve;
pub mod show;
pub mod solve_samegame;
pub mod solve_shisen;
pub mod solve_tsu;
#[cfg(unix)]
pub mod stress;
pub mod validate;
pub mod vectors;
pub mod verify;
