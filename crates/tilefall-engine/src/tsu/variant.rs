//! This module plays chains under other rules than Tsu's own.
//!
//! The standard rules are handed to the methods that have them built in, which are faster.

use super::popping::Popping;
use super::{Bonus, Chain, Field, Pop, Rules, score};
use crate::backend::dispatch;
use crate::plane::{self, Isa, Plane, cells_with_code};
use crate::{Step, Tiles};

impl Field {
    /// Works like [`Field::resolve`] under these rules.
    ///
    /// # Examples
    ///
    /// ```
    /// use tilefall_engine::tsu::{Bonus, Field, Rules};
    ///
    /// let rules = Rules::default().with_table(Bonus::ChainPower, "4,12".parse()?);
    /// let mut field: Field = "G.....\nRRRR..\nGGGB..".parse()?;
    /// assert_eq!(field.resolve_under(&rules).score, 40 * 4 + 40 * 12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn resolve_under(&mut self, rules: &Rules) -> Chain {
        if rules.is_standard() {
            return self.resolve();
        }
        let mut chain = Chain::default();
        while self.pop_under(rules, &mut chain).is_some() {}
        chain
    }

    /// Works like [`Field::resolve_count`] under these rules.
    pub fn resolve_count_under(&mut self, rules: &Rules) -> u32 {
        match rules.hidden_garbage_pops {
            true => self.resolve_under(rules).links,
            false => self.resolve_count(),
        }
    }

    /// Works like [`Field::pop`] under these rules.
    pub fn pop_under(&mut self, rules: &Rules, chain: &mut Chain) -> Option<Pop> {
        if rules.is_standard() {
            return self.pop(chain);
        }
        self.pop_under_with(rules, chain, tilefall_core::unwatched)
    }

    /// Works like [`Field::pop_with`] under these rules.
    pub fn pop_under_with(
        &mut self,
        rules: &Rules,
        chain: &mut Chain,
        mut watch: impl FnMut(Step, &dyn Tiles),
    ) -> Option<Pop> {
        if rules.is_standard() {
            return self.pop_with(chain, watch);
        }
        dispatch!(self.level, isa => {
            let isa = isa.narrow();
            let planes @ [_, b, c] = isa.load_three(&self.planes);
            let mut popping = Popping::find(isa, planes)?;
            if rules.hidden_garbage_pops {
                // Row 13 touches a group only from above, and only garbage has both high bits.
                popping.garbage = popping.garbage | (popping.puyos.up() & b & c);
            }
            let holes = popping.holes();
            self.planes = plane::store_three(plane::without(planes, holes));
            watch(Step::Pop, self);
            self.planes = plane::store_three(isa.fall(planes, holes));
            watch(Step::Fall, self);
            Some(add_step(isa, planes, popping, rules, chain))
        })
    }
}

/// Scores a step as Tsu does, replaces each bonus that has a table, and adds the step to the chain.
#[inline(always)]
fn add_step<I: Isa>(
    isa: I,
    planes: [I::Plane; 3],
    popping: Popping<I::Plane>,
    rules: &Rules,
    chain: &mut Chain,
) -> Pop {
    let before = *chain;
    let mut pop = score::add_step(isa, planes, popping, chain);
    if let Some(table) = rules.table(Bonus::ChainPower) {
        pop.chain_power = table.get(before.links as usize);
    }
    if let Some(table) = rules.table(Bonus::Colour) {
        let mut colours = 0;
        for code in 1..6 {
            colours += usize::from(!(cells_with_code(planes, code) & popping.puyos).is_empty());
        }
        pop.colour_bonus = table.get(colours - 1);
    }
    if let Some(table) = rules.table(Bonus::Group) {
        pop.group_bonus = 0;
        let mut rest = popping.puyos;
        while !rest.is_empty() {
            let group = popping.equal.flood_fill(isa.single_cell(rest.first()));
            pop.group_bonus += table.get(score::count(group) as usize - 4);
            rest = rest ^ group;
        }
    }
    let bonus = pop.chain_power.saturating_add(pop.colour_bonus + pop.group_bonus);
    pop.score = 10 * pop.puyos * bonus.clamp(1, 999);
    chain.score = before.score.saturating_add(pop.score);
    pop
}
