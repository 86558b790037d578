//! Shisen-Sho, played with the path search of the judge problem in [`link`](crate::link).
//!
//! That search never leaves its board. So where the rules allow a margin, it runs on a copy of the
//! board with a ring of empty cells around it.

use tilefall_core::link::Query;
use tilefall_core::shisen::{Deal, Direction, Rules};
use tilefall_core::{Cell, EMPTY, Grid, Rng, Step, Tiles, unwatched};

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
/// assert_eq!(game.remaining(), 0);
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

    /// Returns the number of tiles left, without the walls.
    pub fn remaining(&self) -> usize {
        self.grid.cells().filter(|&cell| self.is_tile(cell)).count()
    }

    pub(crate) fn is_tile(&self, cell: Cell) -> bool {
        let colour = self.grid.get(cell);
        colour != EMPTY && self.rules.wall != Some(colour)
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
        if from == to || !self.is_tile(from) || colour != self.grid.get(to) {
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
        if let Some(direction) = self.rules.gravity {
            while self.fall_one_cell(direction) {}
            watch(Step::Fall, &self.grid);
        }
        true
    }

    /// Removes random pairs until none is legal, and returns whether that cleared the board.
    pub fn play_at_random(mut self, rng: &mut Rng) -> bool {
        loop {
            let pairs = self.pairs();
            if pairs.is_empty() {
                return self.remaining() == 0;
            }
            self.remove(pairs[rng.below(pairs.len())], unwatched);
        }
    }

    /// Moves each tile that has an empty cell on this side into it, and returns whether any moved.
    fn fall_one_cell(&mut self, direction: Direction) -> bool {
        let mut has_moved = false;
        for cell @ Cell { column, row } in self.grid.cells() {
            let next = match direction {
                Direction::Down => Cell::new(column, row.wrapping_sub(1)),
                Direction::Up => Cell::new(column, row + 1),
                Direction::Left => Cell::new(column.wrapping_sub(1), row),
                Direction::Right => Cell::new(column + 1, row),
            };
            if self.is_tile(cell) && self.grid.contains(next) && self.grid[next] == EMPTY {
                self.grid[next] = self.grid[cell];
                self.grid[cell] = EMPTY;
                has_moved = true;
            }
        }
        has_moved
    }
}
