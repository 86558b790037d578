//! `tilefall deal samegame`.

use std::process::ExitCode;

use anyhow::Result;
use tilefall_core::{Colour, Game};
use tilefall_engine::samegame::Board;
use tilefall_solve::samegame;

use crate::{options, terminal};

/// Deal a SameGame or PopStar board that can be cleared
#[derive(clap::Args)]
pub struct Args {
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

impl Args {
    pub fn run(self, game: Game) -> Result<ExitCode> {
        let side = if game == Game::Popstar { 10 } else { 15 };
        let (width, height) = self.size.unwrap_or((side, side));
        terminal::print(Board::new(&samegame::deal(width, height, self.colours, self.seed)?))?;
        Ok(ExitCode::SUCCESS)
    }
}
