//! Makes and shrinks stable fields.

use tilefall_core::puyo::Target;
use tilefall_core::{Cell, Colour, EMPTY, Grid};

use crate::shrink::{self, Cut};
use crate::{Dice, boards};

/// A target in any shape: full, ragged, or in runs with empty columns between.
pub(crate) fn any(dice: &mut Dice<'_>, width: usize, height: usize, colours: Colour) -> Target {
    let wishes = boards::speckled(dice, width, height, colours.min(8) as usize);
    let skyline = dice.below(5);
    let heights: Vec<usize> = (0..width)
        .map(|_| match skyline {
            0 => dice.within(0..=height),
            1 => dice.edgy(0..=height),
            2 => height - dice.below(2),
            3 => dice.within(0..=height.min(3)),
            _ => height,
        })
        .collect();
    stable(&wishes, &heights, colours)
}

/// The target nearest to `wishes`: a tile that would pop takes another colour, and if no colour
/// will do, its column ends there.
pub(crate) fn stable(wishes: &Grid, heights: &[usize], colours: Colour) -> Target {
    let mut grid = Grid::new(wishes.width(), wishes.height());
    for (column, &height) in heights.iter().enumerate() {
        for cell in (0..height).map(|row| Cell::new(column, row)) {
            let mut choices = [wishes[cell]].into_iter().chain((1..=colours).rev().take(3));
            match choices.find(|&colour| !would_pop(&grid, cell, colour)) {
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

/// Stairs: three of a colour in each column but the first, under one of the next column's colour.
/// One tile of colour 1 on the first column's floor pops them all, a column a link.
pub(crate) fn staircase(width: usize, colours: Colour) -> Target {
    let grid = Grid::from_fn(width, 4, |cell| match cell.column {
        0 => EMPTY,
        column => (column as Colour - 1 + Colour::from(cell.row == 3)) % colours + 1,
    });
    Target::new(grid, colours).expect("stairs have groups of three at most")
}

/// Smaller targets, each with the cut that made it, if one did.
pub(super) fn shrinks(target: &Target) -> impl Iterator<Item = (Target, Option<Cut>)> {
    let grid = target.grid();
    let fewer_colours = [2, target.colours() / 2, target.colours() - 1]
        .into_iter()
        .filter(|&colours| colours < target.colours())
        .filter_map(|colours| Some((Target::new(grid.clone(), colours).ok()?, None)));
    let smaller = Cut::all(grid).map(|cut| (cut.grid(grid), Some(cut)));
    let grids = smaller.chain(shrink::repaints(grid).map(|grid| (grid, None)));
    let settled = grids.filter_map(|(grid, cut)| {
        let fallen = boards::from_stacks(&boards::stacks(&grid), grid.width(), grid.height());
        Some((Target::new(fallen, target.colours()).ok()?, cut))
    });
    settled.chain(fewer_colours)
}

/// The 4x4 parts of a larger target, since the judge has no size between that and 20x20.
pub(crate) fn windows(target: &Target) -> impl Iterator<Item = Target> {
    let grid = target.grid();
    let is_larger = grid.width() > 4 && grid.height() > 4;
    grid.cells().filter(move |_| is_larger).filter_map(|corner| {
        let part =
            |cell: Cell| grid.get(Cell::new(corner.column + cell.column, corner.row + cell.row));
        Target::new(Grid::from_fn(4, 4, part), target.colours()).ok()
    })
}
