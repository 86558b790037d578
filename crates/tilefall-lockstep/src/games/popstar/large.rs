//! PopStar on large boards. They are square, so the reference can afford only a few clicks.

use tilefall_core::{Game, Position};
use tilefall_formats::popstar::{Case as BoardAndClicks, Input};

use super::{Clicks, generate};
use crate::games::samegame::large::largest_board;
use crate::generate::{Choices, Shape, large};
use crate::harness::coverage::{COLOUR_COUNT, GROUP, LARGEST, MOVES, SCORE, WIDTH};
use crate::harness::{Case, LargeCases, Property};

/// The jobs of large cases.
pub const LARGE_CASES: &[LargeCases] = &[
    LargeCases {
        name: "large-popstar",
        game: Some(Game::Popstar),
        cases: 48,
        coverage_points: &[
            WIDTH.past_8_bits,
            COLOUR_COUNT.past_16_bits,
            GROUP.past_16_bits,
            SCORE.past_32_bits,
            MOVES.past_8_bits,
            "literal",
        ],
        check: |number, choices, session| {
            let side = match number % 16 {
                0..4 => choices.within(18..=33),
                4..12 => choices.within(34..=130),
                last => 255 + (last as usize - 12),
            };
            let board = large::position(number, choices, (side, side));
            let clicks = large::moves(number, board.grid()).max(4);
            input(choices, board, clicks).verify(Clicks::NAME, session)
        },
    },
    LargeCases {
        name: "limit-popstar",
        game: Some(Game::Popstar),
        cases: 1,
        coverage_points: &[LARGEST],
        check: |_, choices, session| {
            let board = largest_board(choices, Shape::Blobs);
            input(choices, board, 8).verify(Clicks::NAME, session)
        },
    },
];

fn input(choices: &mut Choices<'_>, board: Position, clicks: usize) -> Input {
    Input(vec![BoardAndClicks { clicks: generate::clicks(choices, &board, clicks, true), board }])
}
