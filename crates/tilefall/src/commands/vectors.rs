//! `tilefall vectors`.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use tilefall_core::Game;
use tilefall_verify::protocol::Vectors;

use crate::engine_options::EngineLimits;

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
        let mut vectors =
            Vectors::new(self.limits.options(self.game, self.seed, Some(self.cases))?)?;
        let mut out = BufWriter::new(io::stdout().lock());
        match vectors.try_for_each(|line| writeln!(out, "{line}")).and_then(|()| out.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            written => written.context("cannot write the output")?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
