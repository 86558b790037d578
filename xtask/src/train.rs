//! `cargo xtask train`.

use std::fs;

use anyhow::{Context, Result};
use clap::ValueEnum;
use tilefall::{PERCENT_DONE, print_line, progress_bar};
use tilefall_core::samegame::Rules;
use tilefall_solve::samegame::{Goal, train};

use crate::workspace;

/// Train the SameGame solver's networks again, from its own play on generated boards
///
/// Each replaces its file in crates/tilefall-solve/weights. Judge it with `cargo xtask bench solver`.
#[derive(clap::Args)]
pub struct Args {
    /// Only these networks
    #[arg(value_enum, default_values = ["standard", "popstar", "tatham", "clear"])]
    networks: Vec<Network>,
    /// Rounds of play, each of about 8,000 moves [default: 4000 for standard, 500 for the others]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// Fixes the boards and the first weights
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Network {
    Standard,
    Popstar,
    Tatham,
    Clear,
}

impl Args {
    pub fn run(self) -> Result<bool> {
        workspace::switch_to_release()?;
        for network in self.networks {
            let (name, goal, rounds) = match network {
                Network::Standard => ("standard", Goal::Score(Rules::Standard), 4000),
                Network::Popstar => ("popstar", Goal::Score(Rules::Popstar), 500),
                Network::Tatham => ("tatham", Goal::Score(Rules::Tatham), 500),
                Network::Clear => ("clear", Goal::Clear, 500),
            };
            let rounds = self.rounds.unwrap_or(rounds);
            let bar = progress_bar(rounds.into(), PERCENT_DONE);
            let mut latest = 0.0;
            let weights = train(goal, rounds as usize, self.seed, |mean_return| {
                latest = mean_return;
                bar.inc(1);
                bar.set_message(format!("{name}: {mean_return:.0} a game"));
            });
            bar.finish_and_clear();
            let path = workspace::root().join(format!("crates/tilefall-solve/weights/{name}.bin"));
            fs::write(&path, weights)
                .with_context(|| format!("cannot write {}", path.display()))?;
            print_line(format_args!(
                "wrote {}; its last games, with no search, returned {latest:.0} each",
                workspace::display_path(&path)
            ))?;
        }
        Ok(true)
    }
}
