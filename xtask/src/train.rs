//! `cargo xtask train`.

use std::fs;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use tilefall::{PERCENT_DONE, print_line, progress_bar};
use tilefall_core::samegame::Rules;
use tilefall_solve::samegame::{Goal, refine, train};

use crate::workspace;

/// Train the SameGame solver's networks again, from its own play on generated boards
///
/// Each replaces its file in crates/tilefall-solve/weights. Judge it with `cargo xtask bench solver`.
#[derive(clap::Args)]
pub struct Args {
    /// Only these networks
    #[arg(value_enum, default_values = ["standard", "popstar", "tatham", "clear"])]
    networks: Vec<Network>,
    /// Rounds of greedy play, each of about 8,000 moves. 0 starts from the present file [default: 4000
    /// for standard, 500 for the others]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// Rounds of play by a beam search after those [default: a tenth of them for standard, else none]
    #[arg(long, value_name = "N")]
    expert_rounds: Option<u32>,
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
            let usual = if matches!(network, Network::Standard) { rounds / 10 } else { 0 };
            let expert_rounds = self.expert_rounds.unwrap_or(usual);
            ensure!(rounds > 0 || expert_rounds > 0, "--rounds 0 needs --expert-rounds");
            let path = workspace::root().join(format!("crates/tilefall-solve/weights/{name}.bin"));
            let bar = progress_bar(u64::from(rounds) + u64::from(expert_rounds), PERCENT_DONE);
            let mut latest = 0.0;
            let mut report = |mean_return| {
                latest = mean_return;
                bar.inc(1);
                bar.set_message(format!("{name}: {mean_return:.0} a game"));
            };
            let mut weights = match rounds {
                0 => fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?,
                _ => train(goal, rounds as usize, self.seed, &mut report),
            };
            if expert_rounds > 0 {
                weights = refine(goal, &weights, expert_rounds as usize, self.seed, &mut report)
                    .with_context(|| format!("{} has not the size of a network", path.display()))?;
            }
            bar.finish_and_clear();
            fs::write(&path, weights)
                .with_context(|| format!("cannot write {}", path.display()))?;
            print_line(format_args!(
                "wrote {}; its last games returned {latest:.0} each",
                workspace::display_path(&path)
            ))?;
        }
        Ok(true)
    }
}
