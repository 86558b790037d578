//! The original program for HDU 1175, function for function.
//!
//! | Original | Here |
//! | --- | --- |
//! | `Point` | [`State`] |
//! | `bfs` | [`bfs`] |
//! | `main`, for each board | [`check_board`] |
//! | `main`, for each query | [`is_joined`] |
//!
//! The search is breadth-first over pairs of a cell and the direction in which the path entered it.
//! A visited mark on the cell alone would not be enough, because a path that arrives later may have
//! fewer turns, or face a better way.
//!
//! The original's answers are right, so this file has no erratum. Its one fault is that it never
//! stops on an input without the closing `0 0`, and reading is the job of `tilefall-core`.

use std::collections::VecDeque;

use tilefall_core::link::Query;
use tilefall_core::{Cell, EMPTY, Grid};

use crate::cells::CellMap;
use crate::{Errata, Undefined};

/// The side of the original's square arrays (`MAX_`).
const ARRAY_SIDE: usize = 1010;

/// The end of a path that the search has yet to extend (`Point`).
struct State {
    /// The cell that the path has reached (`x` and `y`).
    cell: Cell,
    /// The number of turns so far (`ch`).
    turns: u8,
    /// The index in [`DIRECTIONS`] of the last step (`d`). It is `None` before the first step.
    heading: Option<usize>,
}

/// The steps up, left, down and right, as (column, row) (`dir`). Opposite steps are two apart.
const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (-1, 0), (0, -1), (1, 0)];

/// `bfs`: returns whether a path with at most two turns leads from `from` to `to` (`p2`).
fn bfs(grid: &Grid, from: Cell, to: Cell) -> bool {
    // This is `vis`: the fewest turns with which each cell has been entered in each direction.
    let mut fewest_turns = CellMap::new(grid, [u8::MAX; 4]);
    let mut queue = VecDeque::from([State { cell: from, turns: 0, heading: None }]);
    fewest_turns[from] = [0; 4];

    while let Some(State { cell, turns, heading }) = queue.pop_front() {
        if cell == to {
            return true;
        }
        // The original's `main` empties the starting cell for as long as the search runs.
        if cell != from && grid[cell] != EMPTY {
            continue;
        }
        for (direction, (right, up)) in DIRECTIONS.into_iter().enumerate() {
            let next =
                Cell::new(cell.column.wrapping_add_signed(right), cell.row.wrapping_add_signed(up));
            if !grid.contains(next) {
                continue;
            }
            let turns = match heading {
                None => 0,
                Some(heading) if heading.abs_diff(direction) == 2 => continue,
                Some(heading) if heading != direction => turns + 1,
                Some(_) => turns,
            };
            if turns > 2 {
                continue;
            }
            if turns < fewest_turns[next][direction] {
                fewest_turns[next][direction] = turns;
                queue.push_back(State { cell: next, turns, heading: Some(direction) });
            }
        }
    }
    false
}

/// Checks that the original could hold this board. This is the part of the original's `main` that
/// reads a board into the array `a`.
///
/// # Errors
///
/// In literal mode, returns [`Undefined`] if a side is longer than 1,009 cells, or if a colour does
/// not fit an `int`. In corrected mode it accepts every board.
pub fn check_board(grid: &Grid, errata: &Errata) -> Result<(), Undefined> {
    errata.check_grid(grid, ARRAY_SIDE)
}

/// Returns the judge's answer to a query. This is the body of the query loop in the original's
/// `main`.
///
/// A query that names one tile twice is joined, as in the original. A query that names an empty
/// cell, or one off the board, is not.
///
/// # Examples
///
/// ```
/// use tilefall_core::link::Query;
/// use tilefall_core::{Cell, Grid};
/// use tilefall_reference::link::is_joined;
///
/// let query = Query { from: Cell::new(0, 0), to: Cell::new(2, 0) };
/// let open: Grid = "...\n121".parse()?;
/// assert!(is_joined(&open, query));
///
/// // The path may not leave the board to get round the other tiles.
/// let blocked: Grid = ".2.\n121".parse()?;
/// assert!(!is_joined(&blocked, query));
/// # Ok::<(), tilefall_core::ReadError>(())
/// ```
pub fn is_joined(grid: &Grid, query: Query) -> bool {
    let Query { from, to } = query;
    if grid.get(from) != grid.get(to) || grid.get(from) == EMPTY {
        return false;
    }
    bfs(grid, from, to)
}
