//! Generates Tsu fields, which may be full to the hidden row, floating, or built to chain.

use tilefall_core::EMPTY;
use tilefall_core::tsu::{Event, GARBAGE, HEIGHT, Layout, Move, Placement, Rotation, WIDTH};

use super::at_rest::within;
use super::layouts::{any_pair, layout_of};
use super::oracle::Round;
use super::{chains, rules};
use crate::generate::{Choices, boards};

/// Makes a field, and pairs to drop on it. One in four has other rules.
pub(super) fn round(choices: &mut Choices<'_>) -> Round {
    let colours = choices.pick(&[4, 2, 3, 5, 5]);
    let round = if choices.one_in(16) {
        within(choices, colours, true)
    } else {
        let layout = field(choices, colours);
        with_moves(choices, layout, colours)
    };
    let records = if choices.one_in(4) { choices.pick(&[1, 3, 8, 24]) } else { 0 };
    round.under(rules::of_records((0..records).map(|_| [(); 2].map(|()| choices.below(256) as u8))))
}

/// Adds up to twelve random pairs in the first `colours` colours, or falls of garbage.
pub(super) fn with_moves(choices: &mut Choices<'_>, layout: Layout, colours: usize) -> Round {
    let length = choices.pick(&[0, 1, 4, 12]);
    let length = choices.capped(length);
    let any_event = |_| {
        if choices.one_in(12) {
            let rows = choices.below(5);
            return Some(Event::Garbage([(); WIDTH].map(|()| (rows + choices.below(2)) as u8)));
        }
        let pair = any_pair(choices, colours);
        let placement = Placement::new(choices.below(WIDTH), choices.pick(&Rotation::ALL))?;
        Some(Event::Move(Move { pair, placement }))
    };
    Round::printable(layout, (0..length).filter_map(any_event).collect())
}

fn field(choices: &mut Choices<'_>, colours: usize) -> Layout {
    if choices.one_in(6) {
        let steps = choices.length(2..=14);
        return layout_of(&chains::build(choices, colours, steps, 1));
    }
    let mut grid = boards::noisy_pattern(choices, WIDTH, HEIGHT, colours);
    let garbage = choices.pick(&[0, 1, 3]);
    let lowest = choices.pick(&[0, 10, HEIGHT]);
    let heights = [(); WIDTH].map(|()| choices.length(lowest..=HEIGHT));
    for cell in grid.cells() {
        if cell.row >= heights[cell.column] {
            grid[cell] = EMPTY;
        } else if garbage > 0 && choices.below(10) < garbage {
            grid[cell] = GARBAGE;
        }
    }
    if choices.one_in(8) {
        boards::remove_random_tiles(choices, &mut grid, 300);
    }
    layout_of(&grid)
}
