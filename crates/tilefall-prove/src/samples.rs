//! Sample inputs. They prove nothing, but they find a plain mistake sooner than the solver does,
//! and a long winding group, which it finds slowly or never.

use tilefall_core::{Cell, Colour, EMPTY, Grid, Rng};
use tilefall_engine::internals::SIDE;

use crate::cells::Input;

/// Returns a board at rest, in a random choice of the colours up to `max_colour`.
pub(crate) fn settled_grid(rng: &mut Rng, width: usize, height: usize, max_colour: Colour) -> Grid {
    let mut palette: Vec<Colour> = (1..=max_colour).collect();
    rng.shuffle(&mut palette);
    palette.truncate(1 + rng.below(palette.len()));
    let is_full = rng.below(2) == 0;
    let columns = 1 + rng.below(width);
    let column_height = |column| match is_full {
        true => height,
        false => usize::from(column < columns) * (1 + rng.below(height)),
    };
    let heights: Vec<usize> = (0..width).map(column_height).collect();
    Grid::from_fn(width, height, |cell| {
        if cell.row < heights[cell.column] { palette[rng.below(palette.len())] } else { EMPTY }
    })
}

/// Returns a random 16x16 board at rest, with anything from one cell marked to nearly all.
pub(crate) fn random_input(rng: &mut Rng) -> (Grid, Input) {
    let grid = settled_grid(rng, SIDE, SIDE, 7);
    let one = Cell::new(rng.below(SIDE), rng.below(SIDE));
    let sixteenths = [0, 1, 8, 15][rng.below(4)];
    let input = Input::constant(|cell| (grid[cell], cell == one || rng.below(16) < sixteenths));
    (grid, input)
}

/// Returns the boards on which one group winds to and fro over every second line, in all eight
/// orientations, with its end marked.
fn snakes() -> impl Iterator<Item = Input> {
    (0..8).map(|orientation| {
        Input::constant(|Cell { column, row }| {
            let flip = |n: usize, bit: u8| if orientation & bit == 0 { n } else { SIDE - 1 - n };
            let column = flip(column, 1);
            let row = flip(row, 2);
            let (along, line) = if orientation & 4 == 0 { (column, row) } else { (row, column) };
            let is_snake = line % 2 == 0 || along == if line % 4 == 1 { SIDE - 1 } else { 0 };
            (if is_snake { 1 } else { 2 }, (along, line) == (0, 0))
        })
    })
}

pub(crate) fn inputs() -> impl Iterator<Item = Input> {
    let mut rng = Rng::new(1);
    std::iter::repeat_with(move || random_input(&mut rng).1).take(24).chain(snakes())
}
