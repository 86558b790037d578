//! The planner. Every tile is dropped straight into its place, so the field is always part of the
//! target, and a part of a stable field cannot pop.

use super::{Pair, Target};
use crate::{Cell, EMPTY};

/// Drops that build the target from an empty field: (tiles + 5 x odd runs) / 2 of them, where a
/// run is a stretch of neighbouring columns with tiles, and is odd if its number of tiles is.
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
        // The tiles that already stand in the column being built: one or none.
        let mut placed = run.iter().sum::<usize>() % 2;
        if placed == 1 {
            // Both neighbours are still empty, so the five fillers pop alone.
            let (column, bottom) = (start, tile(start, 0));
            let filler = if bottom == 1 { 2 } else { 1 };
            let fillers = Pair::Vertical { column, top: filler, bottom: filler };
            drops.extend([Pair::Vertical { column, top: filler, bottom }, fillers, fillers]);
        }
        for (column, &height) in (start..).zip(run) {
            while placed + 2 <= height {
                let (bottom, top) = (tile(column, placed), tile(column, placed + 1));
                drops.push(Pair::Vertical { column, top, bottom });
                placed += 2;
            }
            // A tile left over goes with the next column's first. The run's last has none over.
            placed = height - placed;
            if placed == 1 {
                let (left, right) = (tile(column, height - 1), tile(column + 1, 0));
                drops.push(Pair::Horizontal { column, left, right });
            }
        }
        start += run.len() + 1;
    }
    drops
}
