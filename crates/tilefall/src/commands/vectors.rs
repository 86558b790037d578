//! `tilefall vectors`.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::Result;
use tilefall_core::Game;
use tilefall_verify::protocol::vectors;

use crate::engine_options::EngineLimits;
use crate::terminal;

/// Write requests with their right replies, for any test suite
///
/// Each line is `{"request": ..., "reply": ...}`, and a `load` starts each game. The replies are the
/// reference's.
#[derive(clap::Args)]
pub struct Args {
    /// The game
    #[arg(value_name = "GAME", value_parser = crate::options::game(Game::ALL))]
    game: Game,
    /// Games to write
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..))]
    cases: u64,
    /// Fixes the games, within one release
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    limits: EngineLimits,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let options = self.limits.options(self.game, self.seed, Some(self.cases))?;
        let mut out = BufWriter::new(io::stdout().lock());
        let written = vectors(options)?.try_for_each(|line| writeln!(out, "{line}"));
        terminal::is_still_read(written.and_then(|()| out.flush()))?;
        Ok(ExitCode::SUCCESS)
    }
}
