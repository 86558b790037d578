//! Chains whose length, whose groups or whose field outgrow a narrow integer.

use tilefall_core::{Colour, Game, Grid, MAX_SIDE};

use super::oracle::{PUYO_COLOURS, PUYO_GROUP, PUYO_SIZE};
use super::{AnyGroupSize, Field, GroupsOfFour, generate};
use crate::generate::{Choices, Shape, Size, boards, large};
use crate::harness::coverage::{CHAIN, HEIGHT, LARGEST, POPPED, TALLEST, WIDEST, WIDTH};
use crate::harness::{Case, LargeCases, Property};

/// The jobs of large cases.
pub const LARGE_CASES: &[LargeCases] = &[
    LargeCases {
        name: "large-mooyo",
        game: Some(Game::Puyo),
        cases: 64,
        coverage_points: &[
            WIDTH.past_8_bits,
            HEIGHT.past_8_bits,
            CHAIN.past_8_bits,
            POPPED.past_16_bits,
        ],
        check: |number, choices, session| {
            let field = match (number % 32, large::size(number, choices)) {
                (12, _) => generate::towers(choices, (2, 600), 4, 2),
                (13, _) => staircase(choices.within(257..=260), 2),
                (15, size) => solid(choices, size, 0),
                (31, size) => solid(choices, size, 1),
                (_, size) => field(choices, size),
            };
            field.verify(AnyGroupSize::NAME, session)
        },
    },
    LargeCases {
        name: "large-boj11559",
        game: Some(Game::Puyo),
        cases: 24,
        coverage_points: &["chain of 10 or more"],
        check: |_, choices, session| {
            let field = generate::chain(choices, PUYO_SIZE, PUYO_COLOURS, PUYO_GROUP, 18);
            field.verify(GroupsOfFour::NAME, session)
        },
    },
    LargeCases {
        name: "limit-mooyo",
        game: Some(Game::Puyo),
        cases: 20,
        coverage_points: &[WIDEST, TALLEST, LARGEST],
        check: |number, choices, session| {
            let field = match (number, large::limit_size(number, choices)) {
                (0, _) => solid(choices, (MAX_SIDE, MAX_SIDE), 0),
                (1, _) => generate::towers(choices, (2, MAX_SIDE), 4, 2),
                (_, size) => field(choices, size),
            };
            field.verify(AnyGroupSize::NAME, session)
        },
    },
];

fn field(choices: &mut Choices<'_>, (width, height): Size) -> Field {
    let colours = choices.within(2..=5);
    let grid = boards::noisy_pattern(choices, width, height, colours);
    Field { grid, min_group: choices.pick(&[2, 3, 4, 5, 256, 257]) }
}

/// Makes one group that fills the field, and is this many tiles short of popping.
fn solid(choices: &mut Choices<'_>, (width, height): Size, short: usize) -> Field {
    Field { grid: Shape::Solid.paint(choices, width, height, 3), min_group: width * height + short }
}

/// Makes a chain that runs along the floor, with a step for each column. Each column's top tile
/// falls beside the equal ones of the next.
fn staircase(width: usize, min_group: usize) -> Field {
    let grid =
        Grid::from_fn(width, min_group, |cell| match (cell.column, cell.row + 1 < min_group) {
            (0, is_low) => Colour::from(is_low),
            (column, is_low) => (column + usize::from(!is_low)) as Colour,
        });
    Field { grid, min_group }
}
