//! Shisen-Sho, by the judge's search. The margin is a ring of empty cells around a copy.

use tilefall_core::link::Query;
use tilefall_core::shisen::{Deal, Rules};
use tilefall_core::{Cell, EMPTY, Grid, Step, Tiles};

use crate::link::is_joined;

/// A game in progress.
#[derive(Clone, Debug)]
pub struct Game {
    grid: Grid,
    rules: Rules,
}

impl Game {
    /// A game on this deal.
    pub fn new(deal: &Deal) -> Self {
        Self { grid: deal.grid().clone(), rules: deal.rules() }
    }

    /// The board.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Whether these are two equal tiles that a line joins.
    pub fn is_legal(&self, Query { from, to }: Query) -> bool {
        let colour = self.grid.get(from);
        if from == to || colour == EMPTY || colour != self.grid.get(to) {
            return false;
        }
        let margin = usize::from(self.rules.margin);
        let moved = |cell: Cell| Cell::new(cell.column + margin, cell.row + margin);
        let mut padded = Grid::new(self.grid.width() + 2 * margin, self.grid.height() + 2 * margin);
        for cell in self.grid.cells() {
            padded[moved(cell)] = self.grid[cell];
        }
        is_joined(&padded, Query { from: moved(from), to: moved(to) })
    }

    /// Every legal pair, sorted, with the lesser cell first.
    pub fn pairs(&self) -> Vec<Query> {
        let mut pairs = Vec::new();
        for from in self.grid.tiles() {
            for to in self.grid.tiles().skip_while(|&to| to != from) {
                if self.is_legal(Query { from, to }) {
                    pairs.push(Query { from, to });
                }
            }
        }
        pairs
    }

    /// Removes a pair if it is legal, and says whether it was.
    pub fn remove(&mut self, pair: Query, mut watch: impl FnMut(Step, &dyn Tiles)) -> bool {
        if !self.is_legal(pair) {
            return false;
        }
        self.grid[pair.from] = EMPTY;
        self.grid[pair.to] = EMPTY;
        watch(Step::Pop, &self.grid);
        if self.rules.gravity {
            while let Some(cell) = self.floating_tile() {
                self.grid[Cell::new(cell.column, cell.row - 1)] = self.grid[cell];
                self.grid[cell] = EMPTY;
            }
            watch(Step::Fall, &self.grid);
        }
        true
    }

    fn floating_tile(&self) -> Option<Cell> {
        self.grid
            .tiles()
            .find(|cell| cell.row > 0 && self.grid[Cell::new(cell.column, cell.row - 1)] == EMPTY)
    }
}
