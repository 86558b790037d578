//! `tilefall deal link`.

use std::process::ExitCode;

use anyhow::Result;
use tilefall_solve::shisen::deal;

use crate::options::{self, ShisenRules};
use crate::terminal;

/// Deal a Shisen-Sho board that can be won under the options given
#[derive(clap::Args)]
pub struct Args {
    /// Columns and rows, each from 2 to 62
    #[arg(long, value_name = "WxH", default_value = "18x8", value_parser = options::size)]
    size: (usize, usize),
    /// The same seed and options give the same board, within one release
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    rules: ShisenRules,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let (width, height) = self.size;
        terminal::print(deal(width, height, self.rules.get(), self.seed)?.grid())?;
        Ok(ExitCode::SUCCESS)
    }
}
