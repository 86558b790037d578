//! What the problems about a chain share.

use tilefall_lockstep::games::chain::Field;
use tilefall_lockstep::games::chain::generate::{any_min_group, chain, field};
use tilefall_lockstep::generate::Choices;

use crate::spec::InputSpec;

/// Makes a judge's field in up to `most_colours` colours. The specification's shape fills it, or else its
/// moves are the steps of a chain to build.
pub(super) fn field_to_order(
    spec: &InputSpec,
    choices: &mut Choices<'_>,
    size @ (width, height): (usize, usize),
    most_colours: usize,
    min_group: Option<usize>,
) -> Field {
    let asked = spec.colours.map(|colours| colours as usize);
    let group =
        |choices: &mut Choices<'_>| min_group.unwrap_or_else(|| any_min_group(choices, size));
    let colours = asked.unwrap_or(most_colours);
    match (spec.shape, spec.moves) {
        (Some(shape), _) => {
            Field { grid: shape.paint(choices, width, height, colours), min_group: group(choices) }
        }
        (None, Some(steps)) => {
            let min_group = group(choices);
            chain(choices, size, colours, min_group, steps)
        }
        (None, None) => {
            let colours = asked.unwrap_or_else(|| choices.pick(&[1, 2, 3, 3, 4, colours, colours]));
            field(choices, size, colours, min_group)
        }
    }
}
