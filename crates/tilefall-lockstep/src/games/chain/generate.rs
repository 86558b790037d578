//! Generates fields whose chains are long, or hang on one tile.
//!
//! Random fields seldom chain for more than a few steps. So most are built backwards: groups are
//! pushed into a field so that popping them gives that field back.

use tilefall_core::{Cell, Colour, EMPTY, Grid, unwatched};
use tilefall_reference::chain::Field as Reference;

use super::oracle::{Field, PUYO_COLOURS, PUYO_GROUP, PUYO_SIZE};
use crate::generate::{Choices, Shape, Size, boards};

/// How often one more step of a chain is tried for, before the latest ones are taken back.
const ATTEMPTS: usize = 16;
/// The most cells that building one chain looks at, over all its attempts.
const MOST_WORK: usize = 400_000;

/// Makes a field of any size, in any colours.
pub(super) fn any_field(choices: &mut Choices<'_>) -> Field {
    let size = boards::size(choices);
    let colours = choices.pick(&[1, 2, 3, 3, 4, 5, 9]);
    let mut field = field(choices, size, colours, None);
    if choices.one_in(4) {
        boards::spread_colours(choices, &mut field.grid, Colour::MAX);
    }
    field
}

/// Makes a field of the real game.
pub(super) fn puyo_field(choices: &mut Choices<'_>) -> Field {
    let colours = choices.within(1..=PUYO_COLOURS);
    field(choices, PUYO_SIZE, colours, Some(PUYO_GROUP))
}

/// Makes a field of any kind. A group size that is not given is at most the field's area.
pub fn field(
    choices: &mut Choices<'_>,
    size @ (width, height): Size,
    colours: usize,
    min_group: Option<usize>,
) -> Field {
    let chosen = min_group.unwrap_or_else(|| any_min_group(choices, size));
    match choices.below(8) {
        0..3 => {
            // A long chain takes long to build.
            let steps = if choices.one_in(16) { 12 } else { choices.pick(&[2, 3, 4, 6]) };
            chain(choices, size, colours, chosen, steps)
        }
        3 if colours > 1 => towers(choices, size, colours, chosen),
        kind => {
            let mut grid = boards::noisy_pattern(choices, width, height, colours);
            if choices.one_in(2) {
                cut_skyline(choices, &mut grid, height);
            }
            // Here one group has just enough tiles, or is one short.
            let on_the_edge = (kind == 4).then(|| {
                let cell = Cell::new(choices.below(width), 0);
                (whole_group_size(&grid, cell) + choices.below(2)).clamp(1, width * height)
            });
            Field { grid, min_group: min_group.or(on_the_edge).unwrap_or(chosen) }
        }
    }
}

/// Chooses the size of a group that pops.
pub fn any_min_group(choices: &mut Choices<'_>, (width, height): Size) -> usize {
    choices.pick(&[2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 1, 12]).min(width * height)
}

/// Cuts each column down to a random height, of `highest` at most.
fn cut_skyline(choices: &mut Choices<'_>, grid: &mut Grid, highest: usize) {
    for column in 0..grid.width() {
        for row in choices.within_favouring_ends(0..=highest)..grid.height() {
            grid[Cell::new(column, row)] = EMPTY;
        }
    }
}

/// Counts the cells that are connected to this one and equal to it.
fn whole_group_size(grid: &Grid, start: Cell) -> usize {
    let mut rest = grid.clone();
    let mut pending = vec![start];
    let mut size = 0;
    while let Some(cell) = pending.pop() {
        if rest.get(cell) != EMPTY && rest[cell] == grid[start] {
            rest[cell] = EMPTY;
            size += 1;
            pending.extend(boards::neighbours(cell));
        }
    }
    size
}

/// Makes a chain of `steps` steps, or of as many as are found room for, among a few other tiles.
pub fn chain(
    choices: &mut Choices<'_>,
    (width, height): Size,
    colours: usize,
    min_group: usize,
    steps: usize,
) -> Field {
    let mut others = Shape::Noise.paint(choices, width, height, colours);
    let highest = choices.pick(&[0, 1, 2, height / 3]).min(height);
    cut_skyline(choices, &mut others, highest);
    let mut stable = Reference::new(&others, min_group);
    while stable.step(unwatched) > 0 {}

    // Each entry is a field, and the cells that pop first on it. A dead end is backed out of.
    let mut history = vec![(stable.grid().clone(), vec![Cell::new(choices.below(width), 0)])];
    let mut longest = (0, stable.grid().clone());
    let mut failures = 0;
    // One colour, or groups of one, leave no way to chain.
    let steps = if colours == 1 || min_group == 1 { steps.min(1) } else { steps };
    let attempts =
        (ATTEMPTS * steps).saturating_mul(steps).min(MOST_WORK / (width * height) + ATTEMPTS);
    for _ in 0..attempts {
        let (grid, first_to_pop) = &history[history.len() - 1];
        // A new group must split the one that has popped first so far.
        let near = choices.pick(first_to_pop);
        if let Some(earlier) = step_back(choices, grid, near, colours, min_group) {
            if history.len() > longest.0 {
                longest = (history.len(), earlier.0.clone());
            }
            history.push(earlier);
            failures = 0;
        } else if failures == ATTEMPTS {
            history.truncate(history.len().saturating_sub(choices.within(1..=2)).max(1));
            failures = 0;
        } else {
            failures += 1;
        }
        if longest.0 == steps {
            break;
        }
    }
    Field { grid: longest.1, min_group }
}

/// Tries once for a field that one chain step turns into `grid`. Returns it with its new group.
fn step_back(
    choices: &mut Choices<'_>,
    grid: &Grid,
    near: Cell,
    colours: usize,
    min_group: usize,
) -> Option<(Grid, Vec<Cell>)> {
    let mut stacks = boards::stacks(grid);
    let group = push_in_group(choices, &mut stacks, near, colours, min_group);
    if choices.one_in(8) {
        let anywhere = boards::cell(choices, grid);
        push_in_group(choices, &mut stacks, anywhere, colours, min_group);
    }
    stacks.iter().all(|stack| stack.len() <= grid.height()).then_some(())?;
    let earlier = boards::from_stacks(&stacks, grid.width(), grid.height());
    let mut field = Reference::new(&earlier, min_group);
    (field.step(unwatched) > 0 && field.grid() == grid).then_some((earlier, group))
}

/// Inserts a group that is large enough to pop, from `near` sideways, and returns its cells.
fn push_in_group(
    choices: &mut Choices<'_>,
    stacks: &mut [Vec<Colour>],
    near: Cell,
    colours: usize,
    min_group: usize,
) -> Vec<Cell> {
    let colour = choices.within(1..=colours) as Colour;
    // A larger group would fit no field, and would only take memory.
    let size =
        min_group.min(stacks.len() * tilefall_core::MAX_SIDE) + choices.pick(&[0, 0, 0, 1, 2]);
    let Cell { mut column, mut row } = near;
    let goes_right = choices.one_in(2);
    let mut cells = Vec::new();
    while cells.len() < size {
        let next = if goes_right { column + 1 } else { column.wrapping_sub(1) };
        let left = size - cells.len();
        let length = if next < stacks.len() { choices.within(1..=left) } else { left };
        // Each part but the first is placed so that it touches `row` of the part before it.
        let lift = if cells.is_empty() { 0 } else { choices.below(length) };
        let bottom = row.saturating_sub(lift).min(stacks[column].len());
        stacks[column].splice(bottom..bottom, std::iter::repeat_n(colour, length));
        cells.extend((bottom..bottom + length).map(|row| Cell::new(column, row)));
        column = next;
        row = bottom + choices.below(length);
    }
    cells
}

/// Makes columns that pop from the middle outwards, with a step for each `min_group` rows. It takes
/// two colours, and four for such columns to stand side by side.
pub(super) fn towers(
    choices: &mut Choices<'_>,
    (width, height): Size,
    colours: usize,
    min_group: usize,
) -> Field {
    let tower = |column: usize| {
        let most = height / min_group;
        let is_built = colours >= 4 || column.is_multiple_of(2);
        let steps = if column == 0 { most } else { choices.within_favouring_ends(0..=most) };
        let mut below = Vec::new();
        let mut above = Vec::new();
        for step in (0..steps).filter(|_| is_built) {
            let colour = 1 + column % 2 * 2 + step % 2;
            let under = choices.within(1..=min_group - 1);
            below.extend(std::iter::repeat_n(colour as Colour, under));
            above.extend(std::iter::repeat_n(colour as Colour, min_group - under));
        }
        below.into_iter().rev().chain(above).collect()
    };
    let stacks: Vec<Vec<Colour>> = (0..width).map(tower).collect();
    Field { grid: boards::from_stacks(&stacks, width, height), min_group }
}
