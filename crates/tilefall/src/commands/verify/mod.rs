//! `tilefall verify`.

#[cfg(unix)]
mod outside;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use tilefall_core::Game;

use crate::campaign::CampaignOptions;
use crate::engine_options::EngineLimits;
use crate::page::Html;

/// Play any engine in lockstep with the reference, and shrink the game that it gets wrong
///
/// The engine reads a request from each line of its input, and writes a reply on each line of its
/// output, both in JSON. With no command, Tilefall's own engine is checked on this processor.
///
/// Exits with 0 if the engines agree, 1 if they do not or --time was too short, and 2 for bad usage, a
/// command that cannot start or a run that compared nothing. Ctrl-C reports what has been found, and exits with 130.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tilefall verify samegame --size 15x15 --colours 5 -- python3 engine.py\n  \
    tilefall verify link --no-margin -- ./a.out\n  tilefall vectors tsu --cases 1    # what is sent, and what is right\n  tilefall verify"
)]
pub struct Args {
    /// The game that the engine plays
    #[arg(value_name = "GAME", value_parser = crate::options::game(Game::ALL), conflicts_with = "game")]
    played: Option<Game>,
    #[command(flatten)]
    campaign: CampaignOptions,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    limits: EngineLimits,
    /// The engine and its arguments
    #[arg(last = true, requires = "played", help_heading = None)]
    #[arg(conflicts_with_all = ["game", "only", "case", "deep", "threads", "shard"])]
    command: Vec<OsString>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "With a command")]
struct RunOptions {
    /// Games to play [default: 2000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// Seconds for each reply. The first has at least 5, to start up [default: 5]
    #[arg(long, value_name = "S", value_parser = crate::seconds::parse)]
    time_limit: Option<Duration>,
    /// Where the requests of a failure are saved [default: test]
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Send just the requests in this file, which has its own boards and rules
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cases", "time", "partial", "seed"])]
    replay: Option<PathBuf>,
    /// Leave this key out of every reply. It may be given several times
    #[arg(long, value_name = "KEY")]
    ignore: Vec<String>,
    #[command(flatten)]
    html: Html,
}

impl RunOptions {
    /// Lists each option, and whether it was given.
    fn given(&self) -> [(&'static str, bool); 6] {
        [
            ("--cases", self.cases.is_some()),
            ("--time-limit", self.time_limit.is_some()),
            ("--save", self.save.is_some()),
            ("--replay", self.replay.is_some()),
            ("--ignore", !self.ignore.is_empty()),
            ("--html", self.html.is_wanted()),
        ]
    }
}

impl Args {
    pub fn run(mut self) -> Result<ExitCode> {
        if let (Some(game), [_, ..]) = (self.played, &self.command[..]) {
            #[cfg(unix)]
            return self.check_program(game);
            #[cfg(not(unix))]
            bail!("running a program as the {game} engine needs Unix");
        }
        self.campaign.game = self.played.or(self.campaign.game);
        tilefall_lockstep::harness::quiet_caught_panics();
        let passed = self.campaign.run("tilefall verify", |_| self.refuse_engine_options())?;
        Ok(u8::from(!passed).into())
    }

    fn refuse_engine_options(&self) -> Result<()> {
        let limit = self.limits.given().first().map(|&(name, _)| name);
        let option = self.run.given().into_iter().find(|&(_, is_given)| is_given);
        if let Some(name) = limit.or(option.map(|(name, _)| name)) {
            bail!("{name} is for an engine of your own; give its command after `--`");
        }
        Ok(())
    }
}
