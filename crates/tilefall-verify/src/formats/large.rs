//! Inputs that fill the readers' buffer many times over, so that words fall across its edges.

use tilefall_core::MAX_SIDE;

use super::notation::Notation;
use super::parsers::with_other_numbers;
use super::{Bytes, MangledInput, Mangling, Parsers, RoundTrip};
use crate::generate::Choices;
use crate::harness::coverage::BYTES;
use crate::harness::{Case, LargeCases, Property};
use crate::problem::recipe::size_near;
use crate::problem::{Problem, Recipe, Scope};
use crate::registry::{Input, ProblemId, Registered, with_problem};

pub(crate) const LARGE_CASES: &[LargeCases] = &[
    LargeCases {
        name: "large-round-trip",
        game: None,
        cases: (ProblemId::ALL.len() * Mangling::ALL.len()) as u64,
        coverage_points: &[BYTES.past_16_bits],
        check: |number, choices, session| {
            let side = choices.within(100..=256);
            let input = input(number, choices, side);
            let mangling =
                Mangling::ALL[number as usize / ProblemId::ALL.len() % Mangling::ALL.len()];
            let notation = Notation::numbered(choices.below(Notation::COUNT));
            MangledInput { input, mangling, notation }.verify(RoundTrip::NAME, session)
        },
    },
    LargeCases {
        name: "large-parsers",
        game: None,
        cases: 40,
        coverage_points: &["popstar", "samegame", "puyo", "link", "boj11559", "mooyo", "uva710"],
        check: |number, choices, session| {
            let side = choices.within(40..=120);
            let text = input(number, choices, side).to_string();
            let text = if number % 3 == 2 { with_other_numbers(choices, &text) } else { text };
            Bytes(text.into()).verify(Parsers::NAME, session)
        },
    },
    LargeCases {
        name: "limit-round-trip",
        game: None,
        cases: 8,
        coverage_points: &[BYTES.past_16_bits],
        check: |number, choices, session| {
            let input = input(number, choices, MAX_SIDE);
            MangledInput {
                input,
                mangling: choices.pick(Mangling::ALL),
                notation: Notation::default(),
            }
            .verify(RoundTrip::NAME, session)
        },
    },
];

/// Makes an input of each problem in turn, with boards of this side or as near as it allows.
fn input(number: u64, choices: &mut Choices<'_>, side: usize) -> Input {
    let problem = ProblemId::ALL[number as usize % ProblemId::ALL.len()];
    with_problem!(problem, P => P::wrap(input_of::<P>(choices, side)))
}

fn input_of<P: Problem>(choices: &mut Choices<'_>, side: usize) -> P::Input {
    let wide = Recipe { scope: Scope::Wide, ..Recipe::default() };
    if P::FIXED_SIZE.is_some() {
        return P::generate(&wide.with_boards(2 * side), choices);
    }
    let mut recipes =
        (1..=side).rev().map(|side| Recipe { size: Some(size_near::<P>(side)), ..wide });
    P::generate(&recipes.find(|recipe| P::check_recipe(recipe).is_ok()).unwrap_or(wide), choices)
}
