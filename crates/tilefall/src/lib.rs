//! The `tilefall` command, and the parts of it that `cargo xtask` shares.
//!
//! These items may change in any release. Programs should use `tilefall-engine` and `tilefall-verify`.

#![cfg_attr(
    not(unix),
    allow(dead_code, reason = "some items serve only the code that runs programs")
)]

mod answer;
mod campaign;
mod ci_report;
mod cli;
mod commands;
mod engine_options;
mod error;
mod files;
mod hint;
mod launch;
mod levels;
mod options;
mod page;
mod puzzle;
mod reading;
mod rules;
mod saved_moves;
mod saving;
pub mod seconds;
mod signals;
mod tables;
mod terminal;

pub use campaign::{CampaignOptions, Summary, missing_backends};
pub use ci_report::{Outcome, Recorder, ReportFiles};
pub use cli::main;
pub use launch::shell_word;
pub use options::Threads;
pub use saving::save_numbered;
pub use tables::{count, table};
pub use terminal::{PERCENT_DONE, print_line, progress_bar, report, say};
