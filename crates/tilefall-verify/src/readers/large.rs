//! Inputs that fill the readers' buffer many times over, so that words fall across its edges.

use tilefall_core::MAX_SIDE;
use tilefall_judge::{AnyInput, InputSpec, PROBLEMS, Problem, Scope};
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::coverage::BYTES;
use tilefall_lockstep::harness::{Case, LargeCases, Property};

use super::mangling::Mangling;
use super::notation::Notation;
use super::parsers::{Bytes, Parsers, with_other_numbers};
use super::round_trip::{MangledInput, RoundTrip};

pub(crate) const LARGE_CASES: &[LargeCases] = &[
    LargeCases {
        name: "large-round-trip",
        game: None,
        cases: (PROBLEMS.len() * Mangling::ALL.len()) as u64,
        coverage_points: &[BYTES.past_16_bits],
        check: |number, choices, session| {
            let side = choices.within(100..=256);
            let (problem, input) = input(number, choices, side);
            let mangling = Mangling::ALL[number as usize / PROBLEMS.len() % Mangling::ALL.len()];
            let notation = Notation::numbered(choices.below(Notation::COUNT));
            MangledInput { problem, input, mangling, notation }.verify(RoundTrip::NAME, session)
        },
    },
    LargeCases {
        name: "large-parsers",
        game: None,
        cases: 40,
        coverage_points: &["popstar", "samegame", "puyo", "link", "boj11559", "mooyo", "uva710"],
        check: |number, choices, session| {
            let side = choices.within(40..=120);
            let text = input(number, choices, side).1.to_string();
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
            let (problem, input) = input(number, choices, MAX_SIDE);
            MangledInput {
                problem,
                input,
                mangling: choices.pick(Mangling::ALL),
                notation: Notation::default(),
            }
            .verify(RoundTrip::NAME, session)
        },
    },
];

/// Makes an input of each problem in turn, with boards of this side or as near as it allows.
fn input(number: u64, choices: &mut Choices<'_>, side: usize) -> (&'static dyn Problem, AnyInput) {
    let problem = PROBLEMS[number as usize % PROBLEMS.len()];
    let format = problem.description();
    let wide = InputSpec { scope: Scope::Wide, ..InputSpec::default() };
    let mut sized =
        (1..=side).rev().map(|side| InputSpec { size: Some(format.size_near(side)), ..wide });
    let spec = match format.height {
        Some(_) => InputSpec { boards: Some(2 * side), ..wide },
        None => sized.find(|spec| problem.check_spec(spec).is_ok()).unwrap_or(wide),
    };
    (problem, problem.generate(&spec, choices))
}
