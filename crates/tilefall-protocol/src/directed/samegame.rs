//! Groups of every size, endings with every number of tiles left, and a long game.
//!
//! Every board is full, so that it suits any limits. Its cells are counted up each column in turn,
//! which makes any run of them from the first or to the last one connected.

use std::ops::Range;

use tilefall_core::samegame::Rules;
use tilefall_core::{Cell, Colour, Grid};
use tilefall_lockstep::games::samegame::Script as Clicks;
use tilefall_lockstep::generate::{Bounds, Choices, boards};

use super::MOST_MOVES;
use crate::reach::{MOST_LEFT, MOST_REMOVED};
use crate::script::Script;

/// Groups on both sides of what a signed and an unsigned byte hold.
const LARGE_GROUPS: [usize; 4] = [127, 128, 255, 256];

pub(super) fn games(bounds: &Bounds, rules: Rules, choices: &mut Choices<'_>) -> Vec<Script> {
    let (width, height) = bounds.largest;
    let area = width * height;
    let mut games = Vec::new();
    for tiles in (2..=MOST_REMOVED).chain(LARGE_GROUPS).chain([area]).filter(|&tiles| tiles <= area)
    {
        games.push(one_group(size_for(tiles, bounds), 0..tiles, bounds, choices));
    }
    for left in (0..=MOST_LEFT).filter(|left| left + 2 <= area) {
        let size @ (width, height) = size_for(left + 2, bounds);
        games.push(one_group(size, left..width * height, bounds, choices));
    }
    games.push(pairs(bounds));
    let script = |(grid, clicks): (Grid, Vec<Cell>)| {
        Script::Samegame(Clicks::of_clicks(boards::settled(&grid), rules, &clicks))
    };
    games.into_iter().map(script).collect()
}

/// Returns a small size that is allowed, and has at least so many cells.
fn size_for(cells: usize, bounds: &Bounds) -> (usize, usize) {
    let (width, _) = bounds.nearest((cells.isqrt(), 1));
    let (_, height) = bounds.nearest((1, cells.div_ceil(width)));
    bounds.nearest((cells.div_ceil(height), height))
}

/// Makes a chequered board with one group on these cells, and clicks that. A second click finds what
/// has taken its place.
fn one_group(
    (width, height): (usize, usize),
    group: Range<usize>,
    bounds: &Bounds,
    choices: &mut Choices<'_>,
) -> (Grid, Vec<Cell>) {
    let colours = bounds.colours as usize;
    let first = choices.below(colours);
    let grid = Grid::from_fn(width, height, |Cell { column, row }| {
        let is_in_group = group.contains(&(column * height + row));
        let kind = if is_in_group { 0 } else { 1 + (column + row) % 2 };
        ((first + kind) % colours + 1) as Colour
    });
    let clicked = choices.within(group.start..=group.end - 1);
    (grid, vec![Cell::new(clicked / height, clicked % height); 2])
}

/// Fills the largest board with upright pairs, and clicks them from the last, so that none merge.
fn pairs(bounds: &Bounds) -> (Grid, Vec<Cell>) {
    let (width, height) = bounds.largest;
    let levels = (height / 2).max(1);
    let grid = Grid::from_fn(width, height, |Cell { column, row }| {
        (column + (row / 2).min(levels - 1)) as Colour % bounds.colours + 1
    });
    let clicks = (0..width * levels).rev().map(|pair| Cell::new(pair / levels, pair % levels * 2));
    (grid, clicks.take(MOST_MOVES).collect())
}
