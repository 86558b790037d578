//! Removes from a line the moves in some columns, which is the destroy step of the large
//! neighbourhood search.
//!
//! Moves in distant columns do not depend on each other, so a line can be kept on one side of the
//! board and searched again on the other. Columns shift left when one empties, so the moves that
//! are kept must be renumbered.

use std::ops::Range;

use tilefall_engine::samegame::Board;
use tilefall_engine::{Cell, Tiles};

/// A board that records the index that each of its columns had at the root.
struct TrackedBoard {
    board: Board,
    root_columns: Vec<usize>,
}

impl TrackedBoard {
    fn new(root: &Board) -> Self {
        Self { board: root.clone(), root_columns: Vec::from_iter(0..root.width()) }
    }

    /// Returns the tiles of the group at this cell, with their columns numbered as at the root.
    fn group(&self, cell: Cell) -> Vec<Cell> {
        let tiles = self.board.group_cells(cell).into_iter();
        tiles.map(|tile| Cell::new(self.root_columns[tile.column], tile.row)).collect()
    }

    fn click(&mut self, cell: Cell) {
        let (group, mut column) = (self.board.group_cells(cell), 0);
        self.root_columns.retain(|_| {
            let taken = group.iter().filter(|tile| tile.column == column).count();
            column += 1;
            taken < self.board.height() && self.board.get(Cell::new(column - 1, taken)) != 0
        });
        self.board.click(cell);
    }
}

/// Returns `moves` without those that touch these columns of `root`, and without those that depend
/// on a move that was dropped. The result is a legal line from `root`.
pub(super) fn moves_outside(root: &Board, moves: &[Cell], columns: Range<usize>) -> Vec<Cell> {
    let (mut whole, mut part) = (TrackedBoard::new(root), TrackedBoard::new(root));
    let mut differs = Vec::from_iter((0..root.width()).map(|column| columns.contains(&column)));
    let mut kept = Vec::new();
    for &cell in moves {
        let (group, root_column) = (whole.group(cell), whole.root_columns[cell.column]);
        whole.click(cell);
        let here =
            Cell::new(part.root_columns.partition_point(|&other| other < root_column), cell.row);
        if group.iter().all(|tile| !differs[tile.column]) && part.group(here) == group {
            part.click(here);
            kept.push(here);
        } else {
            group.iter().for_each(|tile| differs[tile.column] = true);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(pairs: &[(usize, usize)]) -> Vec<Cell> {
        pairs.iter().map(|&(column, row)| Cell::new(column, row)).collect()
    }

    #[test]
    fn kept_moves_follow_the_columns_as_they_close() {
        let root = Board::new(&"ABCD\nABCD".parse().unwrap());
        let line = cells(&[(0, 0), (1, 0), (1, 0), (0, 0)]);
        assert_eq!(moves_outside(&root, &line, 0..0), line);
        assert_eq!(moves_outside(&root, &line, 0..1), cells(&[(2, 0), (2, 0), (1, 0)]));
        assert_eq!(moves_outside(&root, &line, 0..4), []);
    }

    #[test]
    fn a_move_goes_with_the_one_that_it_needed() {
        // The Bs become neighbours only after the As are removed.
        let root = Board::new(&"CB.D\nAABD".parse().unwrap());
        let line = cells(&[(0, 0), (1, 0), (1, 0)]);
        assert_eq!(moves_outside(&root, &line, 0..1), cells(&[(3, 0)]));
    }
}
