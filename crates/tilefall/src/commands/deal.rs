//! `tilefall deal`.

use std::process::ExitCode;

use anyhow::Result;
use tilefall_core::shisen::Puzzle;
use tilefall_core::{Colour, Game};
use tilefall_engine::samegame::Board;
use tilefall_solve::{samegame, shisen};

use crate::options;
use crate::rules::ShisenRules;
use crate::terminal;

/// Deal a SameGame or PopStar board that can be cleared
#[derive(clap::Args)]
pub struct SamegameArgs {
    /// Columns and rows, each from 2 to 64 [default: 15x15, or 10x10 in popstar]
    #[arg(long, value_name = "WxH", value_parser = options::size)]
    size: Option<(usize, usize)>,
    /// Colours, from 3 to 9
    #[arg(long, alias = "colors", value_name = "N", default_value_t = 5)]
    colours: Colour,
    /// The same seed and options give the same board, within one release
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl SamegameArgs {
    pub fn run(self, game: Game) -> Result<ExitCode> {
        let side = if game == Game::Popstar { 10 } else { 15 };
        let (width, height) = self.size.unwrap_or((side, side));
        terminal::print(Board::new(&samegame::deal(width, height, self.colours, self.seed)?))?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Deal a Shisen-Sho board that can be won under the options given
#[derive(clap::Args)]
pub struct ShisenArgs {
    /// Columns and rows, each from 2 to 62
    #[arg(long, value_name = "WxH", default_value = "18x8", value_parser = options::size)]
    size: (usize, usize),
    /// The same seed and options give the same board, within one release
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    rules: ShisenRules,
}

impl ShisenArgs {
    pub fn run(self) -> Result<ExitCode> {
        options::refuse_unused("a deal, which is a full board", &[("--walls", self.rules.walls)])?;
        let (width, height) = self.size;
        let rows = shisen::deal(width, height, self.rules.get(), self.seed)?.grid().to_string();
        // A top row such as `2 2` could be read as the size, unless the size stands above it.
        let is_clear = Puzzle::read_all(rows.as_bytes(), None).is_ok();
        terminal::print(if is_clear { rows } else { format!("{width}x{height}\n{rows}") })?;
        Ok(ExitCode::SUCCESS)
    }
}
