//! Shisen-Sho, played with the path search of the judge problem in [`link`](crate::link).
//!
//! That search never leaves its board. So where the rules allow a margin, it runs on a copy of the
//! board with a ring of empty cells around it.

use tilefall_core::link::Query;
use tilefall_core::shisen::{Deal, Rules};
use tilefall_core::{Cell, EMPTY, Grid, Step, Tiles};

use crate::link::is_joined;

/// A game of Shisen-Sho in progress.
///
/// # Examples
///
/// ```
/// use tilefall_core::shisen::{Deal, Rules};
/// use tilefall_core::unwatched;
/// use tilefall_reference::shisen::Game;
///
/// // Each pair can be joined only by a path through the margin.
/// let deal = Deal::new("1212".parse()?, Rules::default().with_margin(true))?;
/// let mut game = Game::new(&deal);
/// while let Some(&pair) = game.pairs().first() {
///     assert!(game.remove(pair, unwatched));
/// }
/// assert_eq!(game.grid().tile_count(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    grid: Grid,
    rules: Rules,
}

impl Game {
    /// Starts a game on this deal.
    pub fn new(deal: &Deal) -> Self {
        Self { grid: deal.grid().clone(), rules: deal.rules() }
    }

    /// Returns the board as it stands.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Returns whether these are two different cells with equal tiles that a path joins.
    pub fn is_legal(&self, pair: Query) -> bool {
        self.is_legal_in(&self.padded(), pair)
    }

    /// Returns the board with its margin, if the rules give it one.
    fn padded(&self) -> Grid {
        let margin = usize::from(self.rules.margin);
        let mut padded = Grid::new(self.grid.width() + 2 * margin, self.grid.height() + 2 * margin);
        for cell in self.grid.cells() {
            padded[self.in_padded(cell)] = self.grid[cell];
        }
        padded
    }

    fn in_padded(&self, cell: Cell) -> Cell {
        let margin = usize::from(self.rules.margin);
        Cell::new(cell.column + margin, cell.row + margin)
    }

    fn is_legal_in(&self, padded: &Grid, Query { from, to }: Query) -> bool {
        let colour = self.grid.get(from);
        if from == to || colour == EMPTY || colour != self.grid.get(to) {
            return false;
        }
        is_joined(padded, Query { from: self.in_padded(from), to: self.in_padded(to) })
    }

    /// Returns every legal pair, sorted. In each pair, `from` sorts before `to`.
    pub fn pairs(&self) -> Vec<Query> {
        let padded = self.padded();
        let tiles = Vec::from_iter(self.grid.tiles());
        let mut pairs = Vec::new();
        for (index, &from) in tiles.iter().enumerate() {
            for &to in &tiles[index + 1..] {
                if self.is_legal_in(&padded, Query { from, to }) {
                    pairs.push(Query { from, to });
                }
            }
        }
        pairs
    }

    /// Removes a pair if it is legal, and returns whether it was. `watch` sees the board after the
    /// pop and, with gravity, after the fall.
    pub fn remove(&mut self, pair: Query, mut watch: impl FnMut(Step, &dyn Tiles)) -> bool {
        if !self.is_legal(pair) {
            return false;
        }
        self.grid[pair.from] = EMPTY;
        self.grid[pair.to] = EMPTY;
        watch(Step::Pop, &self.grid);
        if self.rules.gravity {
            for column in 0..self.grid.width() {
                while let Some(cell) = self.floating_tile(column) {
                    self.grid[Cell::new(column, cell.row - 1)] = self.grid[cell];
                    self.grid[cell] = EMPTY;
                }
            }
            watch(Step::Fall, &self.grid);
        }
        true
    }

    /// Returns a tile of this column that has an empty cell under it, if there is one.
    fn floating_tile(&self, column: usize) -> Option<Cell> {
        let is_empty = |row| self.grid[Cell::new(column, row)] == EMPTY;
        let row = (1..self.grid.height()).find(|&row| !is_empty(row) && is_empty(row - 1))?;
        Some(Cell::new(column, row))
    }
}
