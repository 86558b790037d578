//! What `verify` and `vectors` share: the game, and the limits of an outside engine.

use clap::builder::TypedValueParser;
use tilefall_core::samegame::Rules;
use tilefall_verify::protocol::{Options, Variant};

use crate::options;

pub fn variant() -> impl TypedValueParser<Value = Variant> {
    options::one_of(Variant::ALL, Variant::name)
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Limits of the engine")]
pub struct EngineLimits {
    /// Every board has just this size
    #[arg(long, value_name = "WxH", value_parser = options::size)]
    size: Option<(usize, usize)>,
    /// No board is larger [default: 20x20, or 18x18 in link]
    #[arg(long, value_name = "WxH", value_parser = options::size)]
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
    /// In link, a line may run one cell outside the board
    #[arg(long)]
    margin: bool,
    /// In link, tiles fall after each removal
    #[arg(long)]
    gravity: bool,
    /// Tsu fields have no garbage
    #[arg(long)]
    no_garbage: bool,
}

impl EngineLimits {
    pub fn options(&self, variant: Variant, seed: u64, cases: Option<u64>) -> Options {
        let mut options = Options::new(variant);
        (options.size, options.max_size, options.colours) =
            (self.size, self.max_size, self.colours);
        (options.full, options.legal, options.rules) = (self.full, self.legal, self.rules);
        (options.margin, options.gravity, options.no_garbage) =
            (self.margin, self.gravity, self.no_garbage);
        (options.seed, options.cases) = (seed, cases);
        options
    }

    /// Writes the limits as they would be typed, each after a space.
    pub fn flags(&self) -> String {
        let sizes = [("size", self.size), ("max-size", self.max_size)].into_iter();
        let mut flags: String = sizes
            .filter_map(|(flag, size)| {
                size.map(|(width, height)| format!(" --{flag} {width}x{height}"))
            })
            .collect();
        flags.extend(self.colours.map(|colours| format!(" --colours {colours}")));
        flags.extend(self.rules.map(|rules| format!(" --rules {}", rules.name())));
        let switches = [
            (self.full, " --full"),
            (self.legal, " --legal"),
            (self.margin, " --margin"),
            (self.gravity, " --gravity"),
            (self.no_garbage, " --no-garbage"),
        ];
        flags.extend(switches.into_iter().filter_map(|(is_on, flag)| is_on.then_some(flag)));
        flags
    }
}
