//! The properties of the text formats: the parsers on any bytes, and printing followed by parsing.

mod large;
mod notation;
mod parsers;
mod round_trip;

pub(crate) use large::LARGE_CASES;
pub use parsers::{Bytes, Parsers};
pub use round_trip::{MangledInput, Mangling, RoundTrip};

use crate::generate::Choices;
use crate::problem::recipe::size_near;
use crate::problem::{Problem, Recipe, Scope};
use crate::registry::{Input, ProblemId, Registered, with_problem};

/// Makes a small input of any problem.
fn any_input(choices: &mut Choices<'_>) -> Input {
    with_problem!(choices.pick(ProblemId::ALL), P => P::wrap(small_input::<P>(choices)))
}

fn small_input<P: Problem>(choices: &mut Choices<'_>) -> P::Input {
    let side = choices.pick(&[2, 1, 3, 5, 9, 20]);
    let side = choices.capped(side);
    let recipe = Recipe {
        scope: Scope::Wide,
        size: Some(size_near::<P>(side)),
        boards: P::HAS_MANY_BOARDS.then(|| choices.within(1..=3)),
        ..Recipe::default()
    };
    P::generate(&recipe, choices)
}
