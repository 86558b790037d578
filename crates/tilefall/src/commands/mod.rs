//! A module for each command.

pub mod check;
pub mod generate;
pub mod run;
pub mod show;
pub mod stress;
pub mod validate;
