//! The planner builds a target from pairs.
//!
//! It drops every tile straight into its place, a column at a time. Two tiles of a column go as a
//! vertical pair, and one that is left over goes with the first tile of the next column. So a run
//! of adjacent columns is built exactly if it has an even number of tiles. An odd run starts with
//! one real tile under five fillers of another colour, which pop and leave that tile alone.
//!
//! Apart from those fillers, the field is always a part of the target. The target has no group of
//! four, so no part of it can pop.
//!
//! The planner does not search for the shortest plan, and it does not check a limit on the number
//! of drops. It also needs a field with no ceiling, because the fillers reach the sixth row.

use super::{Pair, Target};
use crate::{Cell, EMPTY};

/// Returns drops that build the target from an empty field.
///
/// There are (tiles + 5 x odd runs) / 2 of them. A run is a stretch of adjacent columns that have
/// tiles, and it is odd if its number of tiles is.
pub fn plan(target: &Target) -> Vec<Pair> {
    let grid = target.grid();
    let mut heights = vec![0; grid.width()];
    for row in grid.rows() {
        for (height, &colour) in heights.iter_mut().zip(row) {
            *height += usize::from(colour != EMPTY);
        }
    }
    let tile = |column, row| grid[Cell::new(column, row)];

    let mut drops = Vec::new();
    let mut start = 0;
    for run in heights.split(|&height| height == 0) {
        // This counts the tiles that stand in the column being built. It starts at one or none.
        let mut placed = run.iter().sum::<usize>() % 2;
        if placed == 1 {
            // Both neighbours are still empty, so the five fillers pop alone.
            let column = start;
            let bottom = tile(start, 0);
            let filler = if bottom == 1 { 2 } else { 1 };
            let fillers = Pair::Vertical { column, top: filler, bottom: filler };
            drops.extend([Pair::Vertical { column, top: filler, bottom }, fillers, fillers]);
        }
        for (column, &height) in (start..).zip(run) {
            while placed + 2 <= height {
                let bottom = tile(column, placed);
                let top = tile(column, placed + 1);
                drops.push(Pair::Vertical { column, top, bottom });
                placed += 2;
            }
            // A tile that is left over goes with the next column's first. The last column of a run
            // never has one left over.
            placed = height - placed;
            if placed == 1 {
                let left = tile(column, height - 1);
                let right = tile(column + 1, 0);
                drops.push(Pair::Horizontal { column, left, right });
            }
        }
        start += run.len() + 1;
    }
    drops
}
