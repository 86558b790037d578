//! The order in which a program meets its inputs. The smallest come first, so that a failure is
//! easy to read. Ordinary ones follow, with the corners of the statement's ranges among them.

use super::{Problem, Recipe, Scope};
use crate::generate::Choices;

/// The number of inputs at the start that are kept tiny.
const TINY: u64 = 48;
/// After those, one input in this many is a corner, until each corner has had its turn.
const CORNER_EVERY: u64 = 6;
/// From then on, one input in this many is.
const LATER_CORNER_EVERY: u64 = 100;

/// How much larger than the first a tiny input may be: 0, then 1, and at last 2.
pub(crate) fn extra_size(number: u64) -> usize {
    (number * 3 / TINY) as usize
}

/// Makes the input with this number, from 0. If `small` is set, all of them are tiny.
pub(crate) fn input<P: Problem>(seed: u64, scope: Scope, small: bool, number: u64) -> P::Input {
    let choices = &mut Choices::seeded(seed, number);
    let recipe = match number.checked_sub(TINY).filter(|_| !small) {
        None => P::tiny_recipe(number % TINY, scope, choices),
        Some(later) => corner::<P>(later).unwrap_or_else(|| P::ordinary_recipe(scope, choices)),
    };
    P::generate(&Recipe { scope, ..recipe }, choices)
}

/// Returns the corner that is due this many inputs after the tiny ones, if one is.
fn corner<P: Problem>(later: u64) -> Option<Recipe> {
    let corners = P::corner_recipes();
    let is_first_turn = later / CORNER_EVERY < corners.len() as u64;
    let every = if is_first_turn { CORNER_EVERY } else { LATER_CORNER_EVERY };
    later.is_multiple_of(every).then(|| corners[(later / every) as usize % corners.len()])
}

/// Makes a test set: tiny inputs, ordinary ones and every corner, each with the name of its kind.
pub(crate) fn suite<P: Problem>(
    seed: u64,
    scope: Scope,
) -> impl Iterator<Item = (&'static str, P::Input)> {
    let tiny =
        (0..TINY).step_by(4).map(move |number| ("tiny", input::<P>(seed, scope, true, number)));
    let ordinary = (TINY..TINY + 24).map(move |number| {
        let choices = &mut Choices::seeded(seed, number);
        let recipe = P::ordinary_recipe(scope, choices);
        ("ordinary", P::generate(&Recipe { scope, ..recipe }, choices))
    });
    let corners = (100..).zip(P::corner_recipes()).map(move |(number, recipe)| {
        ("corner", P::generate(&Recipe { scope, ..recipe }, &mut Choices::seeded(seed, number)))
    });
    tiny.chain(ordinary).chain(corners)
}

/// Counts the inputs up to the last corner's first turn.
#[cfg(test)]
pub(crate) fn inputs_to_pass_every_corner<P: Problem>() -> u64 {
    TINY + CORNER_EVERY * P::corner_recipes().len() as u64
}
