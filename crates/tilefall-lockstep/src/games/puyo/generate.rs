//! Generates stable Puyo fields, and drops on them.

use tilefall_core::puyo::{Pair, Target};
use tilefall_core::{Cell, Colour, EMPTY, Grid};

use super::drops::Replay;
use crate::generate::{Bounds, Choices, boards};

/// Makes a field and drops on it. Sometimes the first drop sets off a long chain.
pub fn replay(choices: &mut Choices<'_>) -> Replay {
    let width = boards::side(choices);
    let colours = choices.pick(&[2, 3, 3, 4, 6, Colour::MAX]);
    let mut replay = if choices.one_in(8) {
        let trigger = Pair::Vertical { column: 0, top: choices.within(1..=2) as Colour, bottom: 1 };
        Replay { start: staircase(width, colours), pairs: vec![trigger] }
    } else {
        let height = boards::side(choices);
        Replay::on(target(choices, width, height, colours))
    };
    let count = choices.length(0..=29);
    add_drops(choices, &mut replay, count);
    replay
}

/// Works like [`replay`], on a field within the bounds.
pub fn within(choices: &mut Choices<'_>, bounds: &Bounds) -> Replay {
    let wanted = (boards::side(choices), boards::side(choices));
    let (width, height) = bounds.size(choices, wanted);
    let colours = choices.pick(&[2, 3, 3, 4, 6, bounds.colours]).min(bounds.colours);
    let mut replay = if choices.one_in(8) && height >= 4 {
        let trigger = Pair::Vertical { column: 0, top: 2, bottom: 1 };
        Replay { start: staircase(width, colours), pairs: vec![trigger] }
    } else {
        Replay::on(target(choices, width, height, colours))
    };
    let count = choices.length(1..=29);
    add_drops(choices, &mut replay, count);
    replay
}

/// Adds random drops, in the colours that the field has or else the lowest ones.
pub fn add_drops(choices: &mut Choices<'_>, replay: &mut Replay, count: usize) {
    let grid = replay.start.grid();
    let mut colours: Vec<Colour> =
        grid.colour_counts().into_iter().map(|(colour, _)| colour).collect();
    if colours.len() < 2 {
        colours.extend(1..=replay.start.colours().min(4));
    }
    // Drops that keep to a few columns build high, and pop more.
    let near = boards::coordinate(choices, grid.width());
    let spread = choices.pick(&[2, grid.width()]);
    for _ in 0..count {
        let a = choices.pick(&colours);
        let b = choices.pick(&colours);
        let column = (near + choices.below(spread)) % grid.width();
        replay.pairs.push(match grid.width() > 1 && choices.one_in(2) {
            true => Pair::Horizontal { column: column.min(grid.width() - 2), left: a, right: b },
            false => Pair::Vertical { column, top: a, bottom: b },
        });
    }
}

/// Makes a target of any size, in any number of colours.
pub(super) fn target_to_plan(choices: &mut Choices<'_>) -> Target {
    let width = boards::side(choices);
    let height = boards::side(choices);
    let colours = choices.pick(&[3, 2, 4, 6, 3, 2, 1000, u32::MAX]);
    target(choices, width, height, colours)
}

/// Makes a target in any shape: full, ragged, or in runs with empty columns between.
pub fn target(choices: &mut Choices<'_>, width: usize, height: usize, colours: Colour) -> Target {
    let used = if colours > 8 { choices.within(2..=8) } else { colours as usize };
    let mut wanted = boards::noisy_pattern(choices, width, height, used);
    if colours > 8 && choices.one_in(2) {
        boards::spread_colours(choices, &mut wanted, colours);
    }
    let skyline = choices.below(5);
    let heights: Vec<usize> = (0..width)
        .map(|_| match skyline {
            0 => choices.within(0..=height),
            1 => choices.within_favouring_ends(0..=height),
            2 => height - choices.below(2),
            3 => choices.within(0..=height.min(3)),
            _ => height,
        })
        .collect();
    stable(&wanted, &heights, colours)
}

/// Makes the target that is nearest to `wanted`. A tile that would pop takes another colour, and if
/// no colour will do, its column ends there.
#[expect(clippy::missing_panics_doc, reason = "the target is built to be stable")]
pub fn stable(wanted: &Grid, heights: &[usize], colours: Colour) -> Target {
    let mut grid = Grid::new(wanted.width(), wanted.height());
    for (column, &height) in heights.iter().enumerate() {
        for cell in (0..height).map(|row| Cell::new(column, row)) {
            let mut candidates = [wanted[cell]].into_iter().chain((1..=colours).rev().take(3));
            match candidates.find(|&colour| !would_pop(&grid, cell, colour)) {
                Some(colour) => grid[cell] = colour,
                None => break,
            }
        }
    }
    Target::new(grid, colours).expect("no tile that pops was placed")
}

fn would_pop(grid: &Grid, cell: Cell, colour: Colour) -> bool {
    boards::group_size::<4>(cell, |other| grid.get(other) == colour) == 4
}

/// Makes stairs. Each column but the first has three of a colour, under one of the next column's.
/// One tile of colour 1 on the first column's floor pops them all, with a chain step for each column.
pub(super) fn staircase(width: usize, colours: Colour) -> Target {
    let grid = Grid::from_fn(width, 4, |cell| match cell.column {
        0 => EMPTY,
        column => (column as Colour - 1 + Colour::from(cell.row == 3)) % colours + 1,
    });
    Target::new(grid, colours).expect("stairs have groups of three at most")
}
