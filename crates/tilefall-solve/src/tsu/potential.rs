//! The chain that a field holds: the best that a few more puyos of one colour would set off.

use tilefall_engine::tsu::{Field, Puyo, WIDTH};
use tilefall_engine::{Colour, EMPTY};

use super::evaluation::{TOP, open_columns, patterns, roughness};
use super::planes::{Planes, beside, cell, count};
use super::weights::Weights;

/// What a step of the chain is worth, which sets the scale of the weights.
const STEP: i32 = 1000;
/// The 78 cells hold no longer chain.
const MOST_STEPS: usize = 19;

/// The value of a field's chain, and the column in which it is set off.
#[derive(Clone, Copy, Default)]
pub(super) struct Potential {
    pub(super) value: i32,
    pub(super) column: Option<u8>,
}

/// A way to make a group pop.
#[derive(Clone, Copy)]
struct Trigger {
    column: usize,
    puyo: Puyo,
    /// How many such puyos it takes, from 1 to 3.
    added: usize,
    /// The puyos of the field that pop with them.
    group: u128,
}

/// Visits the triggers that could set off two steps or more, on a field where nothing pops.
#[inline(always)]
fn for_each_trigger(field: &Field, heights: &[usize; WIDTH], mut visit: impl FnMut(Trigger)) {
    let planes = Planes::of(field);
    let links = planes.links();
    // A second step needs something to fall, so the first group must lie under something else.
    let loaded = links.groups_of(planes.puyos() & !field.mask(EMPTY) >> 1 & !links.up);
    for column in open_columns(heights) {
        let landing = cell(column, heights[column]);
        let near_one = beside(landing);
        let near_two = beside(landing | landing << 1);
        let mut rest = loaded & near_two;
        while rest != 0 {
            let puyo = planes.first_colour(rest);
            let own = field.mask(puyo as Colour) & planes.puyos();
            rest &= !own;
            let mut group = links.groups_of(own & near_one);
            let mut added = 1;
            if count(group) < 3 {
                group = links.groups_of(own & near_two);
                added = if count(group) < 2 { 3 } else { 2 };
            }
            if heights[column] + added <= TOP {
                visit(Trigger { column, puyo, added, group });
            }
        }
    }
}

/// Values how easily a trigger is pulled, and how much room its chain has to grow.
#[inline(always)]
fn convenience(trigger: Trigger, heights: &[usize; WIDTH], weights: &Weights) -> i32 {
    let Trigger { column, added, .. } = trigger;
    let height = heights[column];
    let is_no_higher = |other: &usize| heights[*other] <= height;
    let room = (0..column).rev().take_while(is_no_higher).count()
        + (column + 1..WIDTH).take_while(is_no_higher).count();
    let crowding = heights.iter().sum::<usize>().saturating_sub(48);
    weights.added[added - 1]
        + weights.added_when_full * (added * crowding) as i32 / 8
        + weights.trigger_height * height as i32
        + weights.trigger_near_top * (height + added).saturating_sub(9) as i32
        + weights.trigger_column[column]
        + weights.trigger_room * room as i32
}

/// Plays the chain of each trigger in the engine, and values the best.
#[inline(always)]
pub(super) fn potential(field: &Field, weights: &Weights) -> Potential {
    let heights = field.heights();
    let mut best = Potential::default();
    let mut best_steps = 0;
    let mut fewest_steps = 2;
    let mut triggers_by_steps = [0; MOST_STEPS + 1];
    let mut last_group = 0;
    let mut steps = 0;
    let mut leftovers = 0;
    for_each_trigger(
        field,
        &heights,
        #[inline(always)]
        |trigger| {
            // A group sets off the same chain from every column, unless garbage is in the way.
            if trigger.group != last_group {
                last_group = trigger.group;
                let mut after = *field;
                for _ in 0..trigger.added {
                    after.drop_puyo(trigger.column, trigger.puyo);
                }
                steps = after.resolve_count() as usize;
                if steps >= fewest_steps {
                    leftovers = patterns(&Planes::of(&after)).value(&weights.leftovers)
                        + weights.leftover_step * roughness(&after.heights());
                }
            }
            triggers_by_steps[steps] += 1;
            if steps >= fewest_steps {
                fewest_steps = fewest_steps.max(steps - 1);
                let chain = weights.any_chain + STEP * steps as i32;
                let value = chain + leftovers + convenience(trigger, &heights, weights);
                if value > best.value {
                    best = Potential { value, column: Some(trigger.column as u8) };
                    best_steps = steps;
                }
            }
        },
    );
    if best.column.is_some() {
        let others = triggers_by_steps[best_steps] + triggers_by_steps[best_steps - 1] - 1;
        best.value += weights.other_trigger * others.min(3);
    }
    best
}
