//! Puyo on wide fields and tall columns. A target has at most 256 of each, but play can go higher.

use tilefall_core::puyo::{MAX_SIDE, Pair, Target};
use tilefall_core::{Cell, Colour, Game, Grid};

use super::{Drops, Plans, Replay, generate};
use crate::generate::{Choices, Shape};
use crate::harness::coverage::{CHAIN, HEIGHT, MOVES, POPPED, WIDTH};
use crate::harness::{Case, LargeCases, Property};

/// The jobs of large cases.
pub const LARGE_CASES: &[LargeCases] = &[
    LargeCases {
        name: "large-puyo-plan",
        game: Some(Game::Puyo),
        cases: 48,
        coverage_points: &[WIDTH.past_8_bits, HEIGHT.past_8_bits, MOVES.past_8_bits],
        check: |number, choices, session| field(number, choices).verify(Plans::NAME, session),
    },
    LargeCases {
        name: "large-puyo-drops",
        game: Some(Game::Puyo),
        cases: 360,
        coverage_points: &[
            WIDTH.past_8_bits,
            HEIGHT.past_8_bits,
            MOVES.past_8_bits,
            CHAIN.past_8_bits,
            POPPED.past_8_bits,
        ],
        check: |number, choices, session| {
            let (mut replay, drops) = match number % 20 {
                0 => (longest_staircase(choices), 4),
                1 | 2 => (tower(choices), 4),
                3 | 4 => (Replay::on(field(number, choices)), 300),
                _ => (Replay::on(field(number, choices)), 40),
            };
            generate::add_drops(choices, &mut replay, drops);
            replay.verify(Drops::NAME, session)
        },
    },
    LargeCases {
        name: "limit-puyo-plan",
        game: Some(Game::Puyo),
        cases: 1,
        coverage_points: &[WIDTH.past_8_bits, HEIGHT.past_8_bits],
        check: |_, choices, session| {
            // The reference would take hours to replay the plan of a full field of this size.
            let wanted = Shape::Noise.paint(choices, MAX_SIDE, MAX_SIDE, 5);
            let height = |column| if column % 255 == 0 { MAX_SIDE } else { choices.within(1..=2) };
            let heights: Vec<usize> = (0..MAX_SIDE).map(height).collect();
            generate::stable(&wanted, &heights, 5).verify(Plans::NAME, session)
        },
    },
    LargeCases {
        name: "limit-puyo-drops",
        game: Some(Game::Puyo),
        cases: 10,
        coverage_points: &[WIDTH.past_8_bits, HEIGHT.past_8_bits],
        check: |_, choices, session| {
            let mut replay = Replay::on(generate::target(choices, MAX_SIDE, MAX_SIDE, 4));
            generate::add_drops(choices, &mut replay, 40);
            replay.verify(Drops::NAME, session)
        },
    },
];

/// Makes a thin field whose long side is at the limit, or anywhere from 34 up to it.
fn field(number: u64, choices: &mut Choices<'_>) -> Target {
    let long = [MAX_SIDE, MAX_SIDE - 1, choices.within(34..=MAX_SIDE)][number as usize % 3];
    let thin = choices.within(1..=3);
    let colours = choices.pick(&[3, 4, 6, Colour::MAX]);
    let (width, height) = if number.is_multiple_of(2) { (long, thin) } else { (thin, long) };
    generate::target(choices, width, height, colours)
}

/// Makes stairs across the widest field, with one more step before them: 256 steps in all.
#[expect(clippy::missing_panics_doc, reason = "the stairs are at rest for any choices")]
pub fn longest_staircase(choices: &mut Choices<'_>) -> Replay {
    let colours = choices.within(3..=6) as Colour;
    let mut grid = generate::staircase(MAX_SIDE, colours).grid().clone();
    (0..3).for_each(|row| grid[Cell::new(0, row)] = 3);
    let start = Target::new(grid, colours).expect("colour 3 has only colour 1 beside it");
    Replay { start, pairs: vec![Pair::Vertical { column: 0, top: 1, bottom: 3 }] }
}

/// Makes a column that is the same read from either end, in pairs, and pops its middle. The chain
/// then eats the whole column, with a long fall at every step.
fn tower(choices: &mut Choices<'_>) -> Replay {
    let half = 2 * choices.within_favouring_ends(20..=MAX_SIDE / 4 - 1);
    let grid = Grid::from_fn(2, 2 * half + 3, |Cell { column, row }| {
        match (column, row.min(2 * half + 2 - row)) {
            (0, from_end) if from_end < half => (from_end / 2 % 2 + 1) as Colour,
            (0, _) => 3,
            _ if row < half => (row % 2 + 4) as Colour,
            _ => 0,
        }
    });
    let start = Target::new(grid, 5).expect("no group has more than three tiles");
    Replay { start, pairs: vec![Pair::Vertical { column: 1, top: 4, bottom: 3 }] }
}
