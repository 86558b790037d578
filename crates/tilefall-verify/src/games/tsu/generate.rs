//! Generates Tsu fields, which may be full to the hidden row, floating, or built to chain.

use tilefall_core::tsu::{
    Chain, GARBAGE, HEIGHT, Layout, Move, Pair, Placement, Puyo, Rotation, WIDTH,
};
use tilefall_core::{Colour, EMPTY, Grid, unwatched};
use tilefall_reference::tsu::Field;

use super::Round;
use crate::generate::{Choices, boards};

/// Groups of four, as their numbers of puyos in neighbouring columns.
const SHAPES: [&[usize]; 7] = [&[3, 1], &[1, 3], &[2, 2], &[4], &[2, 1, 1], &[1, 2, 1], &[1, 1, 2]];

/// Makes a field, and pairs to drop on it.
pub(super) fn round(choices: &mut Choices<'_>) -> Round {
    let colours = choices.pick(&[4, 2, 3, 5, 5]);
    let (layout, length) = (field(choices, colours), choices.pick(&[0, 1, 4, 12]));
    let any_move = |_| {
        let [axis, child] = [(); 2].map(|()| choices.pick(&Puyo::ALL[..colours]));
        let placement = Placement::new(choices.below(WIDTH), choices.pick(&Rotation::ALL))?;
        Some(Move { pair: Pair { axis, child }, placement })
    };
    Round::new(layout, (0..length).filter_map(any_move).collect())
}

fn field(choices: &mut Choices<'_>, colours: usize) -> Layout {
    if choices.one_in(6) {
        return layout_of(&chain(choices, colours));
    }
    let mut grid = boards::noisy_pattern(choices, WIDTH, HEIGHT, colours);
    let (garbage, lowest) = (choices.pick(&[0, 1, 3]), choices.pick(&[0, 10, HEIGHT]));
    let heights = [(); WIDTH].map(|()| choices.within(lowest..=HEIGHT));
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

fn layout_of(grid: &Grid) -> Layout {
    Layout::of(grid).expect("the grid is a field's size, in its colours")
}

/// Builds a chain from its last step backwards. Each new group is pushed into the field,
/// and is kept only if popping it gives that field back.
fn chain(choices: &mut Choices<'_>, colours: usize) -> Grid {
    let (mut grid, mut column, mut row) = (Grid::new(WIDTH, HEIGHT), choices.below(WIDTH), 0);
    for _ in 0..choices.pick(&[20, 150]) {
        let (shape, colour) = (choices.pick(&SHAPES), choices.within(1..=colours) as Colour);
        let left = (column + 1).saturating_sub(choices.below(4)).min(WIDTH - shape.len());
        let mut stacks = boards::stacks(&grid);
        let floor = (row + choices.below(3)).min(stacks[left].len());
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
