//! Paths on boards whose sides, and whose counts of segments, outgrow a narrow integer.

use tilefall_core::{Game, MAX_SIDE};
use tilefall_formats::uva710::Input;

use super::{FewestSegments, generate};
use crate::generate::large;
use crate::harness::coverage::{HEIGHT, LARGEST, PATH, TALLEST, WIDEST, WIDTH};
use crate::harness::{Case, LargeCases, Property};

/// The jobs of large cases.
pub const LARGE_CASES: &[LargeCases] = &[
    LargeCases {
        name: "large-uva710",
        game: Some(Game::Link),
        cases: 96,
        coverage_points: &[WIDTH.past_8_bits, HEIGHT.past_8_bits, PATH.past_8_bits],
        check: |number, choices, session| {
            let size = large::size(number, choices);
            let case = if number % 16 == 14 {
                let maze = generate::maze(choices, (101, 101));
                generate::with_pairs(choices, maze, 12)
            } else {
                generate::case(choices, size, 6)
            };
            Input(vec![case]).verify(FewestSegments::NAME, session)
        },
    },
    LargeCases {
        name: "limit-uva710",
        game: Some(Game::Link),
        cases: 42,
        coverage_points: &[WIDEST, TALLEST, LARGEST],
        check: |number, choices, session| {
            let size =
                if number < 2 { (MAX_SIDE, MAX_SIDE) } else { large::limit_size(number, choices) };
            Input(vec![generate::case(choices, size, 4)]).verify(FewestSegments::NAME, session)
        },
    },
];
