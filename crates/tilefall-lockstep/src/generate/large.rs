//! Sizes and boards for the large cases, on which a number outgrows 8 or 16 bits.
//!
//! A run has only a few hundred of these for each property. So a case's number, and not chance,
//! decides what kind it is, and every kind comes up under every seed.

use tilefall_core::{Cell, Colour, Grid, MAX_SIDE, Position};

use super::boards::Size;
use super::{Choices, Shape, boards};

/// Whether this case is one of the few whose board is long in both directions.
fn is_huge(number: u64) -> bool {
    number % 16 == 15
}

/// Chooses a size of which at least one side is long. Most are thin, since the reference looks at
/// the whole board in every move.
pub(crate) fn size(number: u64, choices: &mut Choices<'_>) -> Size {
    let thin = choices.within(1..=4);
    let (long, short) = match number % 16 / 2 {
        _ if is_huge(number) => (choices.within(257..=260), choices.within(257..=260)),
        0 => (255, thin),
        1 => (256, thin),
        2 => (257, thin),
        3 => (choices.within(65..=254), thin),
        4 => (choices.within(258..=600), thin),
        5 => (choices.pick(&[512, 1024, 2048, MAX_SIDE - 1]) + choices.below(3) - 1, thin.min(3)),
        6 => (choices.within(17..=70), choices.within(17..=40)),
        _ => (choices.within(250..=270), choices.within(5..=20)),
    };
    let is_wide = number.is_multiple_of(2) == (number / 16).is_multiple_of(2);
    if is_wide { (long, short) } else { (short, long) }
}

/// Chooses a size with one side at the limit of what the readers accept.
pub(crate) fn limit_size(number: u64, choices: &mut Choices<'_>) -> Size {
    let thin = choices.within(1..=3);
    if number.is_multiple_of(2) { (MAX_SIDE, thin) } else { (thin, MAX_SIDE) }
}

/// Whether this case's board is nearly all one group.
pub(crate) fn is_nearly_solid(number: u64) -> bool {
    (number / 16).is_multiple_of(3)
}

/// Makes a PopStar or SameGame board. A third have one vast group, and a third have a colour for
/// each pair of tiles.
pub(crate) fn position(number: u64, choices: &mut Choices<'_>, (width, height): Size) -> Position {
    let grid = match number / 16 % 3 {
        _ if is_nearly_solid(number) => {
            let mut grid = Shape::Solid.paint(choices, width, height, 3);
            for _ in 0..choices.pick(&[0, 2, 10, 40]) {
                let cell = boards::cell(choices, &grid);
                grid[cell] = choices.within(1..=3) as Colour;
            }
            grid
        }
        1 => {
            // Past 16 bits, the pairs need twice as many cells as a group does.
            let extra = if width.min(height) > 256 { 106 } else { 0 };
            let pair = |cell: Cell| (cell.column * (height + extra) + cell.row) / 2;
            Grid::from_fn(width + extra, height + extra, |cell| pair(cell) as Colour + 1)
        }
        _ => return boards::position(choices, width, height),
    };
    boards::settled(&grid)
}

/// Chooses how many moves to play on a board, so that most cases take about as long. A few games
/// run past 255 moves.
pub(crate) fn moves(number: u64, grid: &Grid) -> usize {
    let cells = grid.width() * grid.height();
    if cells <= 1100 && number.is_multiple_of(7) { 300 } else { (20_000 / cells).clamp(2, 30) }
}
