//! Link queries on boards whose lines take many 64-bit words.

use tilefall_core::{Colour, Game, MAX_SIDE};
use tilefall_formats::link::Input;

use super::oracle::THIRD_WORD;
use super::{Queries, generate};
use crate::generate::{Choices, Size, large};
use crate::harness::coverage::{HEIGHT, LARGEST, PATH, TALLEST, WIDEST, WIDTH};
use crate::harness::{Case, LargeCases, Property};

/// The jobs of large cases.
pub const LARGE_CASES: &[LargeCases] = &[
    LargeCases {
        name: "large-link",
        game: Some(Game::Link),
        cases: 2400,
        coverage_points: &[WIDTH.past_8_bits, HEIGHT.past_8_bits, PATH.past_8_bits, THIRD_WORD],
        check: |number, choices, session| {
            let size = large::size(number, choices);
            input(choices, size).verify(Queries::NAME, session)
        },
    },
    LargeCases {
        name: "limit-link",
        game: Some(Game::Link),
        cases: 204,
        coverage_points: &[WIDEST, TALLEST, LARGEST],
        check: |number, choices, session| {
            let size =
                if number < 4 { (MAX_SIDE, MAX_SIDE) } else { large::limit_size(number, choices) };
            input(choices, size).verify(Queries::NAME, session)
        },
    },
];

fn input(choices: &mut Choices<'_>, (width, height): Size) -> Input {
    let queries = if width.min(height) > 255 { 8 } else { 20 };
    Input(vec![generate::case(choices, (width, height), queries, Colour::MAX, true)])
}
