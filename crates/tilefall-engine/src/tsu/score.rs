//! This module scores a chain step.
//!
//! Every group that pops has at least four puyos, so fewer than eight must be a single group. Most
//! steps are that small, and a flood fill is only needed where one colour pops eight or more.

use tilefall_core::tsu::{Attack, Chain, Pop};

use super::popping::Popping;
use crate::plane::{Isa, Plane, cells_with_code};

const POINTS_PER_GARBAGE: u64 = 70;
/// The fewest popping puyos that can be more than one group.
const TWO_GROUPS: u32 = 8;
/// The bonus for each number of colours that pop together.
const COLOUR_BONUS: [u32; 6] = [0, 0, 3, 6, 12, 24];
/// The bonus for each size of group. The last entry also holds for any larger group.
const GROUP_BONUS: [u32; 12] = [0, 0, 0, 0, 0, 2, 3, 4, 5, 6, 7, 10];

/// Returns the garbage that a score sends to the opponent, and the points that are left over.
pub fn attack(score: u64) -> Attack {
    Attack { garbage: score / POINTS_PER_GARBAGE, leftover: score % POINTS_PER_GARBAGE }
}

/// Counts the cells in the first eight columns of a plane, which cover the whole field.
#[inline(always)]
pub(super) fn count(plane: impl Plane) -> u32 {
    let [low, high, ..] = plane.bits().0;
    low.count_ones() + high.count_ones()
}

#[inline(always)]
fn group_bonus(size: u32) -> u32 {
    GROUP_BONUS[(size as usize).min(GROUP_BONUS.len() - 1)]
}

/// Returns the colour bonus and the sum of the group bonuses.
#[inline(always)]
fn bonuses<I: Isa>(isa: I, planes: [I::Plane; 3], popping: Popping<I::Plane>) -> (u32, u32) {
    let mut colours = 0;
    let mut bonus = 0;
    let mut rest = popping.puyos;
    for code in 1..6 {
        let puyos = cells_with_code(planes, code) & popping.puyos;
        let size = count(puyos);
        colours += usize::from(size != 0);
        if size < TWO_GROUPS {
            bonus += group_bonus(size);
            rest = rest ^ puyos;
        }
    }
    let equal = popping.equal;
    let mut left = count(rest);
    while left >= TWO_GROUPS {
        // After two rounds, the fill's first test seldom fails.
        let group = equal.flood_fill(equal.spread(equal.spread(isa.single_cell(rest.first()))));
        let size = count(group);
        bonus += group_bonus(size);
        left -= size;
        rest = rest ^ group;
    }
    (COLOUR_BONUS[colours], bonus + group_bonus(left))
}

/// Scores the step in which `popping` pops from `planes`, and adds it to the chain.
#[inline(always)]
pub(super) fn add_step<I: Isa>(
    isa: I,
    planes: [I::Plane; 3],
    popping: Popping<I::Plane>,
    chain: &mut Chain,
) -> Pop {
    let puyos = count(popping.puyos);
    let garbage = count(popping.garbage);
    let (colour_bonus, group_bonus) =
        if puyos < TWO_GROUPS { (0, group_bonus(puyos)) } else { bonuses(isa, planes, popping) };
    let chain_power =
        chain.links.saturating_mul(8).min(16).max(chain.links.saturating_sub(2).saturating_mul(32));
    let bonus = chain_power.saturating_add(colour_bonus + group_bonus);
    let score = 10 * puyos * bonus.clamp(1, 999);
    *chain =
        Chain { links: chain.links.saturating_add(1), score: chain.score.saturating_add(score) };
    Pop { puyos, garbage, chain_power, colour_bonus, group_bonus, score }
}
