//! Follows the columns of a board as the empty ones close.

use tilefall_engine::samegame::Board;
use tilefall_engine::{Cell, Tiles};

/// A board that records the index that each of its columns had at the root.
#[derive(Clone)]
pub(super) struct TrackedBoard {
    pub(super) board: Board,
    pub(super) root_columns: Vec<usize>,
}

impl TrackedBoard {
    pub(super) fn new(root: &Board) -> Self {
        Self { board: root.clone(), root_columns: Vec::from_iter(0..root.width()) }
    }

    /// Returns the tiles of the group at this cell, with their columns numbered as at the root.
    pub(super) fn group(&self, cell: Cell) -> Vec<Cell> {
        let tiles = self.board.group_cells(cell).into_iter();
        tiles.map(|tile| Cell::new(self.root_columns[tile.column], tile.row)).collect()
    }

    pub(super) fn click(&mut self, cell: Cell) {
        let group = self.board.group_cells(cell);
        let mut column = 0;
        self.root_columns.retain(|_| {
            let taken = group.iter().filter(|tile| tile.column == column).count();
            column += 1;
            taken < self.board.height() && self.board.get(Cell::new(column - 1, taken)) != 0
        });
        self.board.click(cell);
    }
}
