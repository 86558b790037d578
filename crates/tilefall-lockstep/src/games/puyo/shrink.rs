//! Lists the smaller forms of a Puyo field.

use tilefall_core::puyo::Target;
use tilefall_core::{Cell, Grid};

use crate::generate::boards;
use crate::harness::shrink::{self, Cut};

/// Lists smaller targets, each with the cut that made it, if one did.
pub(super) fn smaller_targets(target: &Target) -> impl Iterator<Item = (Target, Option<Cut>)> {
    let grid = target.grid();
    let fewer_colours = [2, target.colours() / 2, target.colours() - 1]
        .into_iter()
        .filter(|&colours| colours < target.colours())
        .filter_map(|colours| Some((Target::new(grid.clone(), colours).ok()?, None)));
    let smaller = Cut::all(grid).map(|cut| (cut.apply(grid), Some(cut)));
    let grids = smaller.chain(shrink::repaints(grid).map(|grid| (grid, None)));
    let at_rest = |grid: &Grid| Target::new(boards::fallen(grid), target.colours()).ok();
    let settled = grids.filter_map(move |(grid, cut)| Some((at_rest(&grid)?, cut)));
    settled.chain(fewer_colours)
}

/// Lists the 4x4 parts of a larger target, since the judge has no size between that and 20x20.
pub fn windows(target: &Target) -> impl Iterator<Item = Target> {
    let grid = target.grid();
    let is_larger = grid.width() > 4 && grid.height() > 4;
    grid.cells().filter(move |_| is_larger).filter_map(|corner| {
        let part =
            |cell: Cell| grid.get(Cell::new(corner.column + cell.column, corner.row + cell.row));
        Target::new(Grid::from_fn(4, 4, part), target.colours()).ok()
    })
}
