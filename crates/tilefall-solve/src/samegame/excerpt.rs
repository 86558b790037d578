//! Part of a line, to search on from. Moves in columns that lie apart do not depend on each other,
//! so a line can be kept on one side of the board and thought out afresh on another.

use std::ops::Range;

use tilefall_engine::samegame::Board;
use tilefall_engine::{Cell, Tiles};

/// A game that knows where each of its columns stood at the start.
struct Tracked {
    board: Board,
    homes: Vec<usize>,
}

impl Tracked {
    fn new(root: &Board) -> Self {
        Self { board: root.clone(), homes: Vec::from_iter(0..root.width()) }
    }

    /// The group at a cell, each tile with its column's home.
    fn group(&self, cell: Cell) -> Vec<Cell> {
        let tiles = self.board.group_cells(cell).into_iter();
        tiles.map(|tile| Cell::new(self.homes[tile.column], tile.row)).collect()
    }

    fn click(&mut self, cell: Cell) {
        let (group, mut column) = (self.board.group_cells(cell), 0);
        self.homes.retain(|_| {
            let taken = group.iter().filter(|tile| tile.column == column).count();
            column += 1;
            taken < self.board.height() && self.board.get(Cell::new(column - 1, taken)) != 0
        });
        self.board.click(cell);
    }
}

/// The moves that keep out of these columns of `root`, less those that needed one which did not.
pub(super) fn outside(root: &Board, moves: &[Cell], columns: Range<usize>) -> Vec<Cell> {
    let (mut whole, mut part) = (Tracked::new(root), Tracked::new(root));
    let mut differs = Vec::from_iter((0..root.width()).map(|column| columns.contains(&column)));
    let mut kept = Vec::new();
    for &cell in moves {
        let (group, home) = (whole.group(cell), whole.homes[cell.column]);
        whole.click(cell);
        let here = Cell::new(part.homes.partition_point(|&other| other < home), cell.row);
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
        assert_eq!(outside(&root, &line, 0..0), line);
        assert_eq!(outside(&root, &line, 0..1), cells(&[(2, 0), (2, 0), (1, 0)]));
        assert_eq!(outside(&root, &line, 0..4), []);
    }

    #[test]
    fn a_move_goes_with_the_one_that_it_needed() {
        // The Bs meet only once the As have gone.
        let root = Board::new(&"CB.D\nAABD".parse().unwrap());
        let line = cells(&[(0, 0), (1, 0), (1, 0)]);
        assert_eq!(outside(&root, &line, 0..1), cells(&[(3, 0)]));
    }
}
