//! Paths with any number of turns, as in UVa 710. The search walks a cell at a time.

use tilefall_core::link::Query;
use tilefall_core::{Cell, EMPTY, Grid};

use crate::cells::{CellMap, neighbours};

/// Returns the fewest straight segments of a path that joins two different tiles, whatever their
/// colours. The path crosses only empty cells, and may leave the board.
///
/// # Examples
///
/// ```
/// use tilefall_core::Cell;
/// use tilefall_core::link::Query;
/// use tilefall_reference::segments::fewest;
///
/// let query = Query { from: Cell::new(0, 0), to: Cell::new(2, 0) };
/// assert_eq!(fewest(&"111".parse()?, query), Some(3));
/// # Ok::<(), tilefall_core::ReadError>(())
/// ```
pub fn fewest(grid: &Grid, Query { from, to }: Query) -> Option<usize> {
    if from == to || grid.get(from) == EMPTY || grid.get(to) == EMPTY {
        return None;
    }
    // One ring of empty cells is enough, since a path gains nothing by going further out.
    let board = Grid::from_fn(grid.width() + 2, grid.height() + 2, |cell| {
        grid.get(Cell::new(cell.column.wrapping_sub(1), cell.row.wrapping_sub(1)))
    });
    let [from, to] = [from, to].map(|cell| Cell::new(cell.column + 1, cell.row + 1));

    // Each round draws one more segment, from every cell that the round before it passed.
    let mut passed = CellMap::new(&board, [false; 4]);
    let mut starts = vec![from];
    let mut segments = 0;
    while !starts.is_empty() {
        segments += 1;
        for start in std::mem::take(&mut starts) {
            for (direction, mut cell) in neighbours(start).into_iter().enumerate() {
                while board.contains(cell) && board[cell] == EMPTY && !passed[cell][direction] {
                    passed[cell][direction] = true;
                    starts.push(cell);
                    cell = neighbours(cell)[direction];
                }
                if cell == to {
                    return Some(segments);
                }
            }
        }
    }
    None
}
