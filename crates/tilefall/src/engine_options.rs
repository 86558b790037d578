//! What `verify` and `vectors` share: the game, and the limits of an outside engine.

use anyhow::Result;
use tilefall_core::Game;
use tilefall_core::samegame::Rules;
use tilefall_verify::protocol::Options;

use crate::options::{self, ShisenRules};

#[derive(clap::Args)]
#[command(next_help_heading = "Limits of the engine")]
pub struct EngineLimits {
    /// Every board has just this size
    #[arg(long, value_name = "WxH", value_parser = options::size)]
    size: Option<(usize, usize)>,
    /// No board is larger [default: 20x20, or 18x18 in link]
    #[arg(long, value_name = "WxH", value_parser = options::size, conflicts_with = "size")]
    max_size: Option<(usize, usize)>,
    /// Colours are from 1 to N [default: samegame 7, tsu 5, puyo 6, link 42]
    #[arg(long, value_name = "N", alias = "colors")]
    colours: Option<u32>,
    /// A board starts with no empty cell
    #[arg(long)]
    full: bool,
    /// Every click is a move, every query names two equal tiles, and every Tsu pair fits
    #[arg(long)]
    legal: bool,
    /// How SameGame is scored [default: standard]
    #[arg(long, value_parser = options::one_of(Rules::ALL, Rules::name))]
    rules: Option<Rules>,
    #[command(flatten)]
    link: ShisenRules,
    /// Tsu fields have no garbage
    #[arg(long)]
    no_garbage: bool,
}

impl EngineLimits {
    /// Returns the options of a run. It fails if a limit was given that the game does not have.
    pub fn options(&self, game: Game, seed: u64, cases: Option<u64>) -> Result<Options> {
        let mut options = Options::new(game);
        if game == Game::Link {
            options.margin = self.link.get().margin;
            options.gravity = self.link.get().gravity;
        } else {
            options::refuse_unused(game, &self.link.given())?;
        }
        if game == Game::Puyo {
            // The judge's field has no garbage, and no top that a pair could miss.
            let unused = [("--legal", self.legal), ("--no-garbage", self.no_garbage)];
            options::refuse_unused(game, &unused)?;
        }
        options.size = self.size;
        options.max_size = self.max_size;
        options.colours = self.colours;
        options.full = self.full;
        options.legal = self.legal;
        options.rules = self.rules;
        options.no_garbage = self.no_garbage;
        options.seed = seed;
        options.cases = cases;
        Ok(options)
    }

    /// Lists each option, and whether it was given.
    pub fn given(&self) -> Vec<(&'static str, bool)> {
        let mut given = vec![
            ("--size", self.size.is_some()),
            ("--max-size", self.max_size.is_some()),
            ("--colours", self.colours.is_some()),
            ("--full", self.full),
            ("--legal", self.legal),
            ("--rules", self.rules.is_some()),
            ("--no-garbage", self.no_garbage),
        ];
        given.extend(self.link.given());
        given
    }

    /// Writes the limits as they would be typed, each after a space. In link they always name the
    /// margin, so that a copied command does not depend on a default.
    pub fn flags(&self, game: Game) -> String {
        let sizes = [("size", self.size), ("max-size", self.max_size)].into_iter();
        let mut flags: String = sizes
            .filter_map(|(flag, size)| {
                size.map(|(width, height)| format!(" --{flag} {width}x{height}"))
            })
            .collect();
        flags.extend(self.colours.map(|colours| format!(" --colours {colours}")));
        flags.extend(self.rules.map(|rules| format!(" --rules {}", rules.name())));
        let link = self.link.get();
        let switches = [
            (self.full, " --full"),
            (self.legal, " --legal"),
            (game == Game::Link, if link.margin { " --margin" } else { " --no-margin" }),
            (link.gravity, " --gravity"),
            (self.no_garbage, " --no-garbage"),
        ];
        flags.extend(switches.into_iter().filter_map(|(is_on, flag)| is_on.then_some(flag)));
        flags
    }
}
