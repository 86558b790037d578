//! Lianliankan as the original answers it: a breadth-first search over (cell, direction) that
//! keeps the fewest turns.

use std::collections::VecDeque;

use tilefall_core::link::Query;
use tilefall_core::{Cell, EMPTY, Grid};

use crate::{Errata, Undefined};

/// The side of the original's square arrays.
const ARRAY_SIDE: usize = 1010;
/// Up, left, down, right, as (column, row) steps: opposites are two apart.
const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (-1, 0), (0, -1), (1, 0)];

/// Checks, in literal mode, that the original could hold this board.
pub fn check_board(grid: &Grid, errata: &Errata) -> Result<(), Undefined> {
    errata.check_grid(grid, ARRAY_SIDE)
}

/// The judge's answer. A query that names one tile twice is joined, as in the original.
pub fn is_joined(grid: &Grid, query: Query) -> bool {
    let Query { from, to } = query;
    // The fewest turns with which each cell was entered in each direction.
    let mut fewest = vec![vec![[u8::MAX; 4]; grid.width()]; grid.height()];
    if grid.get(from) != grid.get(to) || grid.get(from) == EMPTY {
        return false;
    }

    fewest[from.row][from.column] = [0; 4];
    let mut queue: VecDeque<(Cell, Option<usize>, u8)> = VecDeque::from([(from, None, 0)]);
    while let Some((cell, heading, turns)) = queue.pop_front() {
        if cell == to {
            return true;
        }
        if cell != from && grid[cell] != EMPTY {
            continue;
        }
        for (direction, (right, up)) in DIRECTIONS.into_iter().enumerate() {
            let next =
                Cell::new(cell.column.wrapping_add_signed(right), cell.row.wrapping_add_signed(up));
            let turns = match heading {
                Some(heading) if heading.abs_diff(direction) == 2 => continue,
                Some(heading) if heading != direction => turns + 1,
                _ => turns,
            };
            if grid.contains(next) && turns <= 2 && turns < fewest[next.row][next.column][direction]
            {
                fewest[next.row][next.column][direction] = turns;
                queue.push_back((next, Some(direction), turns));
            }
        }
    }
    false
}
