//! The search for groups that pop, which every form of Puyo shares.

use tilefall_core::{Cell, Grid};

use crate::cells::{CellMap, neighbours};

/// Returns the cells of every group of four or more connected tiles of one colour.
pub(crate) fn groups_of_four(grid: &Grid) -> Vec<Vec<Cell>> {
    groups_of_at_least(grid, 4)
}

/// Returns the cells of every group of `size` or more connected tiles of one colour.
pub(crate) fn groups_of_at_least(grid: &Grid, size: usize) -> Vec<Vec<Cell>> {
    let mut visited = CellMap::new(grid, false);
    let mut groups = Vec::new();
    let mut group = Vec::new();
    let mut pending = Vec::new();
    for start in grid.tiles() {
        group.clear();
        pending.push(start);
        while let Some(cell) = pending.pop() {
            if grid.get(cell) == grid[start] && !visited[cell] {
                visited[cell] = true;
                group.push(cell);
                pending.extend(neighbours(cell));
            }
        }
        if group.len() >= size {
            groups.push(group.clone());
        }
    }
    groups
}
