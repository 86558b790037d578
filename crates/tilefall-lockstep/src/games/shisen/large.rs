//! Shisen-Sho on boards up to the limit, with hundreds of kinds, tiles of a kind, and removals.

use tilefall_core::shisen::{Direction, MAX_SIDE, Rules};
use tilefall_core::{Cell, Colour, Game, Grid};

use super::generate::{Builder, add_walls, likely_pair};
use super::oracle::{DEEP_UNDO, LARGEST};
use super::turn::Move;
use super::{Removals, Script};
use crate::generate::{Choices, boards};
use crate::harness::coverage::COLOUR_COUNT;
use crate::harness::{Case, LargeCases, Property};

/// The jobs of large cases.
pub const LARGE_CASES: &[LargeCases] = &[LargeCases {
    name: "large-shisen",
    game: Some(Game::Link),
    cases: 120,
    coverage_points: &[LARGEST, COLOUR_COUNT.past_8_bits, DEEP_UNDO, "path in the margin"],
    check: |number, choices, session| script(number, choices).verify(Removals::NAME, session),
}];

fn script(number: u64, choices: &mut Choices<'_>) -> Script {
    let gravity = (number & 2 == 2).then_some(Direction::ALL[number as usize / 4 % 4]);
    let rules = Rules::default().with_margin(number & 1 == 1).with_gravity_towards(gravity);
    let rules = rules.with_wall((number % 7 == 1).then_some(Colour::MAX));
    let mut side = || choices.within_favouring_ends(9..=MAX_SIDE);
    let is_long_game = number.is_multiple_of(15);
    let (width, height) = match number % 5 {
        _ if is_long_game => (26, 24),
        1 => (MAX_SIDE, MAX_SIDE),
        _ => (side(), side()),
    };
    // A list of the pairs takes the reference a search for each two equal tiles.
    let may_list = !number.is_multiple_of(3);
    let kinds = if may_list { width * height / 3 } else { choices.within(1..=3) };
    let mut grid = Grid::from_fn(width, height, |_| choices.within(1..=kinds) as Colour);
    // A copy of a neighbour makes a pair that can be removed from the start.
    for cell in grid.cells().filter(|cell| cell.row % 2 == 1 && cell.column % 2 == 0) {
        grid[cell] = grid[Cell::new(cell.column, cell.row - 1)];
    }
    if !is_long_game {
        let per_mille = choices.pick(&[0, 500, 900, 970]);
        boards::remove_random_tiles(choices, &mut grid, per_mille);
        add_walls(choices, &mut grid, rules);
    }

    let mut builder = Builder::new(&grid, rules);
    let tiles = grid.tile_count();
    for _ in (0..600).filter(|_| is_long_game) {
        if tiles - builder.position().grid().tile_count() < 2 * 270 {
            builder.play(Move::Remove(likely_pair(choices, builder.position())));
        }
    }
    builder.mix(choices, 16, false);
    let undos = if is_long_game { 300 } else { 1 };
    (0..undos).for_each(|_| builder.play(Move::Undo));
    if may_list {
        builder.play(Move::List);
    }
    builder.script
}
