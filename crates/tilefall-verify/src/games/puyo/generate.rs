//! Generates stable Puyo fields, and drops on them.

use tilefall_core::puyo::{Pair, Target};
use tilefall_core::{Cell, Colour, EMPTY, Grid};

use super::Replay;
use crate::generate::{Choices, boards};

/// Makes a field and drops on it. Sometimes the first drop sets off a long chain.
pub(super) fn replay(choices: &mut Choices<'_>) -> Replay {
    let (width, colours) = (boards::side(choices), choices.pick(&[2, 3, 3, 4, 6]));
    let mut pairs = Vec::new();
    let start = if choices.one_in(8) {
        pairs.push(Pair::Vertical { column: 0, top: choices.within(1..=2) as Colour, bottom: 1 });
        staircase(width, colours)
    } else {
        let height = boards::side(choices);
        target(choices, width, height, colours)
    };
    for _ in 0..choices.below(30) {
        let [a, b] = [(); 2].map(|()| choices.within(1..=colours as usize) as Colour);
        pairs.push(match width > 1 && choices.one_in(2) {
            true => Pair::Horizontal { column: choices.below(width - 1), left: a, right: b },
            false => Pair::Vertical { column: choices.below(width), top: a, bottom: b },
        });
    }
    Replay { start, pairs }
}

/// Makes a target of any size, in any number of colours.
pub(super) fn target_to_plan(choices: &mut Choices<'_>) -> Target {
    let (width, height) = (boards::side(choices), boards::side(choices));
    let colours = choices.pick(&[3, 2, 4, 6, 3, 2, 1000, u32::MAX]);
    target(choices, width, height, colours)
}

/// Makes a target in any shape: full, ragged, or in runs with empty columns between.
pub(super) fn target(
    choices: &mut Choices<'_>,
    width: usize,
    height: usize,
    colours: Colour,
) -> Target {
    let wanted = boards::noisy_pattern(choices, width, height, colours.min(8) as usize);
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

/// Makes the target that is nearest to `wanted`. A tile that would pop takes another colour, and if no colour
/// will do, its column ends there.
pub(super) fn stable(wanted: &Grid, heights: &[usize], colours: Colour) -> Target {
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
    let mut group = vec![cell];
    for next in 0..3 {
        let Some(&Cell { column, row }) = group.get(next) else { break };
        let (left, below) = (column.wrapping_sub(1), row.wrapping_sub(1));
        for (column, row) in [(left, row), (column + 1, row), (column, below), (column, row + 1)] {
            let cell = Cell::new(column, row);
            if grid.get(cell) == colour && !group.contains(&cell) {
                group.push(cell);
            }
        }
    }
    group.len() >= 4
}

/// Makes stairs. Each column but the first has three of a colour, under one of the next column's.
/// One tile of colour 1 on the first column's floor pops them all, with a chain step for each column.
fn staircase(width: usize, colours: Colour) -> Target {
    let grid = Grid::from_fn(width, 4, |cell| match cell.column {
        0 => EMPTY,
        column => (column as Colour - 1 + Colour::from(cell.row == 3)) % colours + 1,
    });
    Target::new(grid, colours).expect("stairs have groups of three at most")
}
