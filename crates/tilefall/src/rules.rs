//! The options that change the rules of a game.

use anyhow::Result;
use tilefall_core::Game;
use tilefall_core::samegame::{self, Polynomial};
use tilefall_core::shisen::{self, Direction};
use tilefall_core::tsu::{self, Bonus, Table};

use crate::options::{one_of, refuse_unused};

/// An option that was given, as its flag and its value, which a switch lacks.
pub type Given = (&'static str, Option<String>);

/// Fails on the first of these options, unless they apply to `game`.
pub fn refuse_unless(
    applies: bool,
    game: Game,
    given: impl IntoIterator<Item = Given>,
) -> Result<()> {
    refuse_unused(game, &Vec::from_iter(given.into_iter().map(|(flag, _)| (flag, !applies))))
}

/// The options that say how SameGame is scored.
#[derive(clap::Args)]
pub struct SamegameRules {
    /// How SameGame is scored [default: standard; popstar in popstar; or as a Tatham game ID or the saved moves say]
    #[arg(long, value_parser = one_of(samegame::Rules::ALL, samegame::Rules::name))]
    pub rules: Option<samegame::Rules>,
    /// In SameGame, the points of a move that removes n tiles, such as 'n^2-3n+4'
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    score: Option<Polynomial>,
    /// In SameGame, the points for a cleared board
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    clear_bonus: Option<i32>,
    /// In SameGame, the cost of ending with n tiles left, such as '3n'
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    leftover_penalty: Option<Polynomial>,
}

impl SamegameRules {
    /// Returns `rules` with the parts that were given, whatever `--rules` says.
    pub fn parts_applied_to(&self, rules: samegame::Rules) -> samegame::Rules {
        let rules = self.score.map_or(rules, |score| rules.with_score(score));
        let rules = self.clear_bonus.map_or(rules, |bonus| rules.with_clear_bonus(bonus));
        self.leftover_penalty.map_or(rules, |penalty| rules.with_leftover_penalty(penalty))
    }

    /// Lists the options that were given.
    pub fn given(&self) -> impl Iterator<Item = Given> {
        let name = self.rules.map(|rules| ("--rules", rules.name().to_owned()));
        let parts = self.parts_applied_to(samegame::Rules::default()).options();
        name.into_iter().chain(parts).map(|(flag, value)| (flag, Some(value)))
    }
}

/// The options that change the rules of link.
#[derive(clap::Args)]
pub struct ShisenRules {
    /// In link, a line may run one cell outside the board. This is the default
    #[arg(long)]
    margin: bool,
    /// In link, a line stays on the board, as in HDU 1175
    #[arg(long, conflicts_with = "margin")]
    no_margin: bool,
    /// In link, tiles fall after each removal: down, or as in --gravity=left
    #[arg(
        long,
        value_name = "SIDE",
        num_args = 0..=1,
        require_equals = true,
        default_missing_value = "down",
        value_parser = one_of(Direction::ALL, Direction::name)
    )]
    gravity: Option<Direction>,
    /// In link, boards have walls, which block paths and never move. In a text they are `#`
    #[arg(long)]
    pub walls: bool,
}

impl ShisenRules {
    /// Returns the default rules, changed by the options that were given.
    pub fn get(&self) -> shisen::Rules {
        self.applied_to(shisen::Rules::default())
    }

    /// Returns `rules`, changed by the options that were given.
    pub fn applied_to(&self, rules: shisen::Rules) -> shisen::Rules {
        let margin = self.margin || rules.margin && !self.no_margin;
        rules.with_margin(margin).with_gravity_towards(self.gravity.or(rules.gravity))
    }

    /// Lists the options that were given.
    pub fn given(&self) -> impl Iterator<Item = Given> {
        let switches =
            [("--margin", self.margin), ("--no-margin", self.no_margin), ("--walls", self.walls)];
        let switches = switches.into_iter().filter_map(|(flag, is_on)| is_on.then_some(flag));
        let gravity = self.gravity.map(|direction| match direction {
            Direction::Down => "--gravity",
            Direction::Up => "--gravity=up",
            Direction::Left => "--gravity=left",
            Direction::Right => "--gravity=right",
        });
        switches.chain(gravity).map(|flag| (flag, None))
    }
}

/// The options that change the rules of Tsu.
#[derive(clap::Args)]
pub struct TsuRules {
    /// In tsu, garbage in row 13 pops with a group right under it
    #[arg(long)]
    hidden_garbage_pops: bool,
    /// In tsu, the bonus of each chain step. A list's last entry repeats [default: 0,8,16,32,64,96,...]
    #[arg(long, value_name = "LIST")]
    chain_power: Option<Table>,
    /// In tsu, the bonus for 1 to 5 colours [default: 0,3,6,12,24]
    #[arg(long, value_name = "LIST", alias = "color-bonus")]
    colour_bonus: Option<Table>,
    /// In tsu, the bonus for each size of group, from 4 [default: 0,2,3,4,5,6,7,10]
    #[arg(long, value_name = "LIST")]
    group_bonus: Option<Table>,
}

impl TsuRules {
    fn tables(&self) -> impl Iterator<Item = (Bonus, Table)> {
        let tables = [self.chain_power, self.colour_bonus, self.group_bonus];
        Bonus::ALL.into_iter().zip(tables).filter_map(|(bonus, table)| Some((bonus, table?)))
    }

    /// Returns the standard rules, changed by the options that were given.
    pub fn get(&self) -> tsu::Rules {
        let rules = tsu::Rules::default().with_hidden_garbage_pops(self.hidden_garbage_pops);
        self.tables().fold(rules, |rules, (bonus, table)| rules.with_table(bonus, table))
    }

    /// Lists the options that were given.
    pub fn given(&self) -> impl Iterator<Item = Given> {
        let hidden = self.hidden_garbage_pops.then_some((tsu::Rules::HIDDEN_GARBAGE_FLAG, None));
        let tables = self.tables().map(|(bonus, table)| (bonus.flag(), Some(table.to_string())));
        hidden.into_iter().chain(tables)
    }
}
