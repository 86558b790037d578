//! SameGame on large boards.

use tilefall_core::samegame::{Polynomial, Rules};
use tilefall_core::{Cell, Game, Grid, MAX_SIDE, Position};

use super::{FreePlay, Games, Gravity, GreedyGames, Move, Script, generate};
use crate::generate::{Choices, Shape, Size, boards, large};
use crate::harness::coverage::{
    COLOUR_COUNT, GROUP, GROUP_COUNT, HEIGHT, LARGEST, MOVES, SCORE, TALLEST, WIDEST, WIDTH,
};
use crate::harness::{Case, LargeCases, Property};

/// The reference checks a playout in time that grows as the square of the area.
const LARGEST_FOR_WHOLE_GAMES: usize = 2500;

const PLAYED: u64 = 480;
const MANY_LEFT: &str = "score with over 65,535 tiles of a colour left";

/// The jobs of large cases.
pub const LARGE_CASES: &[LargeCases] = &[
    LargeCases {
        name: "large-samegame",
        game: Some(Game::Samegame),
        cases: 96,
        coverage_points: &[
            WIDTH.past_8_bits,
            HEIGHT.past_8_bits,
            MOVES.past_8_bits,
            GROUP.past_16_bits,
            SCORE.past_32_bits,
        ],
        check: |number, choices, session| {
            let (width, height) = large::size(number, choices);
            let is_slow =
                width * height > LARGEST_FOR_WHOLE_GAMES && !large::is_nearly_solid(number);
            let size = if is_slow { (width.min(40), height.min(40)) } else { (width, height) };
            Games(vec![large::position(number, choices, size)]).verify(GreedyGames::NAME, session)
        },
    },
    LargeCases {
        name: "large-samegame-play",
        game: Some(Game::Samegame),
        cases: PLAYED + Rules::ALL.len() as u64 + 1,
        coverage_points: &[
            MANY_LEFT,
            WIDTH.past_8_bits,
            HEIGHT.past_8_bits,
            COLOUR_COUNT.past_16_bits,
            GROUP_COUNT.past_16_bits,
            GROUP.past_16_bits,
            SCORE.past_32_bits,
            MOVES.past_8_bits,
            "playout",
        ],
        check: |number, choices, session| {
            if number >= PLAYED {
                session.cover(MANY_LEFT);
                return ending_with_many_left(number).verify(FreePlay::NAME, session);
            }
            let (width, height) = large::size(number, choices);
            let mut script = script(number, choices, (width, height), generate::click);
            let is_small = width * height <= LARGEST_FOR_WHOLE_GAMES / 2;
            script.playout = (is_small && choices.one_in(3)).then_some(number);
            script.verify(FreePlay::NAME, session)
        },
    },
    LargeCases {
        name: "large-gravity",
        game: Some(Game::Samegame),
        cases: 480,
        coverage_points: &[WIDTH.past_8_bits, HEIGHT.past_8_bits, "several columns closed"],
        check: |number, choices, session| {
            let size = large::size(number, choices);
            let board = large::position(number, choices, size);
            let moves = choices.within(1..=3);
            generate::script(choices, board, rules(number), moves, generate::removal)
                .verify(Gravity::NAME, session)
        },
    },
    LargeCases {
        name: "limit-samegame",
        game: Some(Game::Samegame),
        cases: 4,
        coverage_points: &[WIDEST, TALLEST],
        check: |number, choices, session| {
            let (width, height) = large::limit_size(number, choices);
            Games(vec![boards::position(choices, width, height)]).verify(GreedyGames::NAME, session)
        },
    },
    LargeCases {
        name: "limit-samegame-play",
        game: Some(Game::Samegame),
        cases: 98,
        coverage_points: &[WIDEST, TALLEST, LARGEST, SCORE.past_32_bits],
        check: |number, choices, session| {
            let script = match [Shape::Solid, Shape::Blobs].get(number as usize) {
                Some(&shape) => {
                    let board = largest_board(choices, shape);
                    generate::script(choices, board, Rules::Schadd, 2, generate::click)
                }
                None => {
                    let size = large::limit_size(number, choices);
                    script(number, choices, size, generate::click)
                }
            };
            script.verify(FreePlay::NAME, session)
        },
    },
    LargeCases {
        name: "limit-gravity",
        game: Some(Game::Samegame),
        cases: 96,
        coverage_points: &[WIDEST, TALLEST],
        check: |number, choices, session| {
            let size = large::limit_size(number, choices);
            script(number, choices, size, generate::removal).verify(Gravity::NAME, session)
        },
    },
];

/// The number of rule sets shares no factor with the cycles of sizes and boards, so each meets each.
fn rules(number: u64) -> Rules {
    let named = Rules::ALL[number as usize % Rules::ALL.len()];
    match number % 7 {
        6 => with_large_formulas(named),
        _ => named,
    }
}

/// These pass 32 bits, and fit the largest board.
fn with_large_formulas(rules: Rules) -> Rules {
    let rules = rules.with_score(Polynomial::new([7, -32767, 4000, 0]));
    rules.with_leftover_penalty(Polynomial::new([-1, 32767, 3000, 0]))
}

/// Clicks beside a board of one colour, under each rule set and then under formulas.
fn ending_with_many_left(number: u64) -> Script {
    let index = (number - PLAYED) as usize;
    let named = Rules::ALL[index % Rules::ALL.len()];
    let rules = if index < Rules::ALL.len() { named } else { with_large_formulas(named) };
    Script::of_clicks(boards::settled(&Grid::from_fn(257, 256, |_| 1)), rules, &[Cell::new(257, 0)])
}

fn script(
    number: u64,
    choices: &mut Choices<'_>,
    size: Size,
    choose: fn(&mut Choices<'_>, &Grid) -> Move,
) -> Script {
    let board = large::position(number, choices, size);
    let moves = large::moves(number, board.grid());
    generate::script(choices, board, rules(number), moves, choose)
}

/// Makes a 4096x4096 board, with another colour in its far corner.
pub(crate) fn largest_board(choices: &mut Choices<'_>, shape: Shape) -> Position {
    let mut grid = shape.paint(choices, MAX_SIDE, MAX_SIDE, 3);
    grid[Cell::new(MAX_SIDE - 1, MAX_SIDE - 1)] = 4;
    boards::settled(&grid)
}
