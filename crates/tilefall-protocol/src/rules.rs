//! The keys of `load` that say by which rules a game is played. A variant has keys only where it differs.

use tilefall_core::samegame::{self, Polynomial};
use tilefall_core::shisen::{self, Direction};
use tilefall_core::text::quote;
use tilefall_core::tsu::{self, Bonus, Table};

use crate::message::Load;

impl Load {
    pub(crate) fn with_samegame_rules(self, rules: samegame::Rules) -> Self {
        Self {
            rules: Some(rules.name().into()),
            score: rules.score().map(|score| score.to_string()),
            clear_bonus: rules.clear_bonus(),
            leftover_penalty: rules.leftover_penalty().map(|penalty| penalty.to_string()),
            ..self
        }
    }

    /// Reads those keys. Without `rules`, the others change `own`.
    pub(crate) fn samegame_rules(&self, own: samegame::Rules) -> Result<samegame::Rules, String> {
        let formula = |key, text: &str| {
            text.parse::<Polynomial>().map_err(|error| format!("in `{key}`, {error}"))
        };
        let named = self.rules.as_deref().map_or(Ok(own), str::parse);
        let mut rules = named.map_err(|error| error.to_string())?;
        if let Some(score) = &self.score {
            rules = rules.with_score(formula("score", score)?);
        }
        if let Some(bonus) = self.clear_bonus {
            rules = rules.with_clear_bonus(bonus);
        }
        if let Some(penalty) = &self.leftover_penalty {
            rules = rules.with_leftover_penalty(formula("leftover_penalty", penalty)?);
        }
        Ok(rules)
    }

    pub(crate) fn with_link_rules(self, rules: shisen::Rules) -> Self {
        let direction = rules.gravity.filter(|&direction| direction != Direction::Down);
        Self {
            margin: Some(rules.margin),
            gravity: Some(rules.gravity.is_some()),
            direction: direction.map(|direction| direction.to_string()),
            wall: rules.wall,
            ..self
        }
    }

    /// Reads those keys. An option that is left out is off, whatever the default rules are.
    pub(crate) fn link_rules(&self) -> Result<shisen::Rules, String> {
        let gravity = match (self.gravity == Some(true), &self.direction) {
            (true, None) => Some(Direction::Down),
            (true, Some(name)) => Some(name.parse().map_err(|_| {
                format!("`direction` is down, up, left or right, and not {}", quote(name))
            })?),
            (false, None) => None,
            (false, Some(_)) => return Err("`direction` needs `gravity` to be true".into()),
        };
        let rules = shisen::Rules::default().with_margin(self.margin == Some(true));
        Ok(rules.with_gravity_towards(gravity).with_wall(self.wall))
    }

    pub(crate) fn with_tsu_rules(self, rules: &tsu::Rules) -> Self {
        let entries = |bonus| rules.table(bonus).map(|table| table.entries().to_vec());
        Self {
            hidden_garbage_pops: rules.hidden_garbage_pops.then_some(true),
            chain_power: entries(Bonus::ChainPower),
            colour_bonus: entries(Bonus::Colour),
            group_bonus: entries(Bonus::Group),
            ..self
        }
    }

    /// Reads those keys.
    pub(crate) fn tsu_rules(&self) -> Result<tsu::Rules, tsu::RulesError> {
        let mut rules =
            tsu::Rules::default().with_hidden_garbage_pops(self.hidden_garbage_pops == Some(true));
        let lists = [&self.chain_power, &self.colour_bonus, &self.group_bonus];
        for (bonus, list) in Bonus::ALL.into_iter().zip(lists) {
            if let Some(entries) = list {
                rules = rules.with_table(bonus, Table::new(entries)?);
            }
        }
        Ok(rules)
    }
}
