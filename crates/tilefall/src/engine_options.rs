//! What `verify` and `vectors` share: the game, and the limits of an outside engine.

use anyhow::Result;
use tilefall_core::Game;
use tilefall_core::samegame::Rules;
use tilefall_verify::protocol::Options;

use crate::options;
use crate::rules::{Given, SamegameRules, ShisenRules, TsuRules, refuse_unless};

#[derive(clap::Args)]
#[command(next_help_heading = "Limits of the engine")]
pub struct EngineLimits {
    /// Every board has just this size
    #[arg(long, value_name = "WxH", value_parser = options::size)]
    size: Option<(usize, usize)>,
    /// No board is larger [default: 20x20, or 18x18 in link]
    #[arg(long, value_name = "WxH", value_parser = options::size, conflicts_with = "size")]
    max_size: Option<(usize, usize)>,
    /// No board is smaller
    #[arg(long, value_name = "WxH", value_parser = options::size, conflicts_with = "size")]
    min_size: Option<(usize, usize)>,
    /// Colours are from 1 to N [default: samegame 7, tsu 5, puyo 6, link 42]
    #[arg(long, value_name = "N", alias = "colors")]
    colours: Option<u32>,
    /// A board starts with no empty cell
    #[arg(long)]
    full: bool,
    /// Every click is a move, every query names two equal tiles, and every Tsu pair fits
    #[arg(long)]
    legal: bool,
    #[command(flatten)]
    samegame: SamegameRules,
    #[command(flatten)]
    link: ShisenRules,
    /// Tsu fields have no garbage
    #[arg(long)]
    no_garbage: bool,
    #[command(flatten)]
    tsu: TsuRules,
}

impl EngineLimits {
    /// Returns the options of a run. It fails if a limit was given that the game does not have.
    pub fn options(&self, game: Game, seed: u64, cases: Option<u64>) -> Result<Options> {
        let mut options = Options::new(game);
        refuse_unless(matches!(game, Game::Samegame | Game::Popstar), game, self.samegame.given())?;
        refuse_unless(game == Game::Link, game, self.link.given())?;
        refuse_unless(game == Game::Tsu, game, self.tsu.given())?;
        if self.samegame.given().next().is_some() {
            let own = if game == Game::Popstar { Rules::Popstar } else { Rules::Standard };
            options.rules =
                Some(self.samegame.parts_applied_to(self.samegame.rules.unwrap_or(own)));
        }
        if game == Game::Link {
            let rules = self.link.get();
            options.margin = rules.margin;
            options.gravity = rules.gravity.is_some();
            options.direction = rules.gravity.unwrap_or_default();
            options.walls = self.link.walls;
        }
        if game == Game::Puyo {
            // The judge's field has no garbage, and no top that a pair could miss.
            let unused = [("--legal", self.legal), ("--no-garbage", self.no_garbage)];
            options::refuse_unused(game, &unused)?;
        }
        options.size = self.size;
        options.max_size = self.max_size;
        options.min_size = self.min_size;
        options.colours = self.colours;
        options.full = self.full;
        options.legal = self.legal;
        options.no_garbage = self.no_garbage;
        options.tsu_rules = self.tsu.get();
        options.seed = seed;
        options.cases = cases;
        Ok(options)
    }

    /// Lists the limits that were given.
    pub fn given(&self) -> Vec<Given> {
        let size = |(width, height)| format!("{width}x{height}");
        let mut given = vec![
            ("--size", self.size.map(size)),
            ("--max-size", self.max_size.map(size)),
            ("--min-size", self.min_size.map(size)),
            ("--colours", self.colours.map(|colours| colours.to_string())),
        ];
        given.retain(|(_, value)| value.is_some());
        let switches =
            [("--full", self.full), ("--legal", self.legal), ("--no-garbage", self.no_garbage)];
        given.extend(self.samegame.given());
        given
            .extend(switches.into_iter().filter(|&(_, is_on)| is_on).map(|(flag, _)| (flag, None)));
        given.extend(self.link.given().chain(self.tsu.given()));
        given
    }

    /// Writes the limits as they would be typed, each after a space. In link they always name the
    /// margin, so that a copied command does not depend on a default.
    pub fn flags(&self, game: Game) -> String {
        let mut flags = String::new();
        for (flag, value) in self.given() {
            flags += &match value {
                None => format!(" {flag}"),
                // A shell gives a meaning to the marks of a formula.
                Some(value) if value.contains(['^', '(']) => format!(" {flag} '{value}'"),
                Some(value) => format!(" {flag} {value}"),
            };
        }
        if game == Game::Link && !flags.contains("margin") {
            flags += " --margin";
        }
        flags
    }
}
