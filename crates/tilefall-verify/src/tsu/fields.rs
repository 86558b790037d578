//! Generators of Tsu fields: full to the hidden row, floating, or built to chain.

use tilefall_core::tsu::{Chain, GARBAGE, HEIGHT, Layout, WIDTH};
use tilefall_core::{Colour, EMPTY, Grid, unwatched};
use tilefall_reference::tsu::Field;

use crate::{Dice, boards};

/// Groups of four, as their numbers of puyos in neighbouring columns.
const SHAPES: [&[usize]; 7] = [&[3, 1], &[1, 3], &[2, 2], &[4], &[2, 1, 1], &[1, 2, 1], &[1, 1, 2]];

pub(super) fn any(dice: &mut Dice<'_>, colours: usize) -> Layout {
    if dice.one_in(6) {
        return layout_of(&chain(dice, colours));
    }
    let mut grid = boards::speckled(dice, WIDTH, HEIGHT, colours);
    let (garbage, lowest) = (dice.pick(&[0, 1, 3]), dice.pick(&[0, 10, HEIGHT]));
    let heights = [(); WIDTH].map(|()| dice.within(lowest..=HEIGHT));
    for cell in grid.cells() {
        if cell.row >= heights[cell.column] {
            grid[cell] = EMPTY;
        } else if garbage > 0 && dice.below(10) < garbage {
            grid[cell] = GARBAGE;
        }
    }
    if dice.one_in(8) {
        boards::thin(dice, &mut grid, 300);
    }
    layout_of(&grid)
}

fn layout_of(grid: &Grid) -> Layout {
    Layout::of(grid).expect("the grid is a field's size, in its colours")
}

/// Builds a chain from its end: each new group is pushed into the one before, and must split it.
fn chain(dice: &mut Dice<'_>, colours: usize) -> Grid {
    let (mut grid, mut column, mut row) = (Grid::new(WIDTH, HEIGHT), dice.below(WIDTH), 0);
    for _ in 0..dice.pick(&[20, 150]) {
        let (shape, colour) = (dice.pick(&SHAPES), dice.within(1..=colours) as Colour);
        let left = (column + 1).saturating_sub(dice.below(4)).min(WIDTH - shape.len());
        let mut stacks = boards::stacks(&grid);
        let floor = (row + dice.below(3)).min(stacks[left].len());
        for (stack, &count) in stacks[left..].iter_mut().zip(shape) {
            let at = floor.min(stack.len());
            stack.splice(at..at, std::iter::repeat_n(colour, count));
        }
        let longer = boards::from_stacks(&stacks, WIDTH, HEIGHT);
        let mut field = Field::new(&layout_of(&longer));
        if field.pop(&mut Chain::default(), unwatched).is_some() && *field.grid() == grid {
            (grid, column, row) = (longer, left, floor);
        }
    }
    grid
}
