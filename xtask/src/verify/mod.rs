//! `cargo xtask verify`.

mod known_answers;
mod nazo_table;
mod tsu_tables;

use std::convert::Infallible;
use std::path::PathBuf;

use anyhow::Result;
use tilefall::{CampaignOptions, Summary};

use crate::options::{self, GameCommand};

/// Play both engines in lockstep, and compare them at every step
///
/// Exits with 0 if they agree, 1 if they do not or a coverage point is missed, and 2 if it cannot run.
/// Only a shard, a case or a run with --partial may miss one.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    campaign: CampaignOptions,
    /// Also check DIR/GAME/NAME.in against NAME.out
    #[arg(long, value_name = "DIR")]
    answers: Option<PathBuf>,
    /// Elsewhere this is a number, so here it only leads to `--answers`
    #[arg(long, hide = true, value_name = "DIR", value_parser = refuse_cases)]
    cases: Option<Infallible>,
    /// Also check the Puyo Puyo Tsu fields in DIR/NAME.txt, each line `FIELD CHAINS SCORE FINAL`, and
    /// the steering and pairs in DIR/reachable.tsv and DIR/sequences.tsv
    #[arg(long, value_name = "DIR")]
    tsu: Option<PathBuf>,
    /// Also check the Nazo Puyo puzzles of a table with the columns `url`, `answers` and `lines`
    #[arg(long, value_name = "FILE")]
    nazo: Option<PathBuf>,
    /// Also hold literal mode against a compiled original, on 1,000 inputs. May be repeated
    #[arg(long, value_name = "GAME=COMMAND", value_parser = options::game_command)]
    original: Vec<GameCommand>,
}

fn refuse_cases(_: &str) -> Result<Infallible, &'static str> {
    Err("give a folder of known answers with `--answers DIR`")
}

impl Args {
    pub fn run(self) -> Result<bool> {
        // The known answers come first, since a wrong path should not wait for the rest.
        self.campaign.run("cargo xtask verify", |summary| self.check_known_answers(summary))
    }
}
