//! The original's plan: the odd columns, shortest first, each topped off with a filler that pops;
//! then the even columns.

use tilefall_core::puyo::{Pair, Target};
use tilefall_core::{Cell, EMPTY};

use crate::{Errata, Erratum, Undefined};

/// The side of the original's square array.
const ARRAY_SIDE: usize = 25;

/// The drops that the original prints for this target.
pub fn plan(target: &Target, errata: &mut Errata) -> Result<Vec<Pair>, Undefined> {
    let grid = target.grid();
    errata.check_grid(grid, ARRAY_SIDE)?;
    errata.check_int(target.colours().into())?;
    let tile = |column, row| grid[Cell::new(column, row)];
    let heights: Vec<usize> = (0..grid.width())
        .map(|column| (0..grid.height()).filter(|&row| tile(column, row) != EMPTY).count())
        .collect();

    let mut columns = grid.height().min(grid.width());
    let leaves_out_tiles = heights[columns..].iter().any(|&height| height != 0);
    if leaves_out_tiles && errata.mend(Erratum::PuyoColumnCount) {
        columns = grid.width();
    }

    let stack_pairs = |column: usize| {
        (0..heights[column] / 2).map(move |pair| Pair::Vertical {
            column,
            top: tile(column, 2 * pair + 1),
            bottom: tile(column, 2 * pair),
        })
    };
    let mut odd_columns: Vec<usize> = (0..columns).filter(|&c| heights[c] % 2 == 1).collect();
    odd_columns.sort_by_key(|&column| heights[column]);

    let mut drops = Vec::new();
    for column in odd_columns {
        drops.extend(stack_pairs(column));
        let last = tile(column, heights[column] - 1);
        let filler = if last == target.colours() { 1 } else { target.colours() };
        drops.push(Pair::Vertical { column, top: filler, bottom: last });
        drops.push(Pair::Vertical { column, top: filler, bottom: filler });
        drops.push(Pair::Vertical { column, top: filler, bottom: filler });
    }
    for column in (0..columns).filter(|&c| heights[c].is_multiple_of(2)) {
        drops.extend(stack_pairs(column));
    }
    Ok(drops)
}
