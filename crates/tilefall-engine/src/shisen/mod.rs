//! This module plays Shisen-Sho. It lists the legal pairs, removes one and takes it back, all
//! without allocating.
//!
//! ```
//! use tilefall_engine::shisen::{Board, Deal, Rules};
//!
//! let deal = Deal::new("1 2 1 2".parse()?, Rules::default())?;
//! let mut board = Board::new(&deal);
//! while let Some(&pair) = board.pairs().first() {
//!     board.remove(pair);
//! }
//! assert_eq!(board.remaining(), 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A pair is tested as in [`link`](crate::link). Here the board is small and it changes, so the
//! free spans and the crossings are kept in tables that each move updates. A test is then six loads
//! with no branch. The tables limit a side to [`MAX_SIDE`] cells.

mod lines;
mod value;

use std::ops::Range;

pub use tilefall_core::link::{Path, Point, Query};
pub use tilefall_core::shisen::{BadDeal, Deal, Direction, MAX_SIDE, Rules};

use self::lines::Lines;
use crate::{Cell, Colour, EMPTY, Grid, Step, Tiles};

/// A game in progress, with the history that undoes it.
///
/// Two boards are equal, and hash equally, if they have the same grid and rules. The history is not
/// part of a position.
///
/// # Examples
///
/// ```
/// use tilefall_engine::Cell;
/// use tilefall_engine::shisen::{Board, Deal, Query, Rules};
///
/// let rules = Rules::default().with_margin(false);
/// let mut board = Board::new(&Deal::new("1 2 2 1".parse()?, rules)?);
/// let pair = |from, to| Query { from: Cell::new(from, 0), to: Cell::new(to, 0) };
/// assert_eq!(board.pairs(), [pair(1, 2)]);
///
/// assert!(board.remove(pair(1, 2)));
/// assert!(board.is_legal(pair(0, 3)));
///
/// assert!(board.undo());
/// assert!(!board.is_legal(pair(0, 3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    grid: Grid,
    rules: Rules,
    rows: Lines,
    columns: Lines,
    /// Every tile of the deal, sorted by kind. Within a kind, the removed tiles come last, with the
    /// latest of them first.
    tiles: Vec<Tile>,
    /// For each kind, the range of its tiles that are still on the board.
    kinds: Vec<Range<usize>>,
    /// For each cell that has a tile, the tile's index in `tiles`. The cells go column by column.
    indices: Vec<u16>,
    /// The kind and the colour of each pair that was removed.
    history: Vec<(u16, Colour)>,
}

#[derive(Clone, Copy, Debug)]
struct Tile {
    column: u8,
    row: u8,
    kind: u16,
}

impl Tile {
    #[inline(always)]
    fn cell(self) -> Cell {
        Cell::new(self.column.into(), self.row.into())
    }
}

impl Board {
    /// Starts a game on this deal.
    pub fn new(deal: &Deal) -> Self {
        let grid = deal.grid().clone();
        let rules = deal.rules();
        let width = grid.width();
        let height = grid.height();
        let mut cells = Vec::from_iter(grid.cells().filter(|&cell| rules.is_tile(grid[cell])));
        cells.sort_by_key(|&cell| grid[cell]);
        let mut tiles = Vec::new();
        let mut kinds = Vec::new();
        let mut indices = vec![0; width * height];
        for same in cells.chunk_by(|&a, &b| grid[a] == grid[b]) {
            let first = tiles.len();
            let kind = kinds.len() as u16;
            for &Cell { column, row } in same {
                indices[column * height + row] = tiles.len() as u16;
                tiles.push(Tile { column: column as u8, row: row as u8, kind });
            }
            kinds.push(first..tiles.len());
        }
        Self {
            rows: Lines::new(height, width, rules.margin, |(row, column)| {
                grid[Cell::new(column, row)] != EMPTY
            }),
            columns: Lines::new(width, height, rules.margin, |(column, row)| {
                grid[Cell::new(column, row)] != EMPTY
            }),
            history: Vec::with_capacity(tiles.len()),
            grid,
            rules,
            tiles,
            kinds,
            indices,
        }
    }

    /// Returns the tiles and the walls.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Returns the rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Returns the number of tiles left.
    pub fn remaining(&self) -> usize {
        self.tiles.len() - 2 * self.history.len()
    }

    #[inline(always)]
    fn has_path(&self, a: Cell, b: Cell) -> bool {
        self.columns.open_crossings((a.column, a.row), (b.column, b.row))
            | self.rows.open_crossings((a.row, a.column), (b.row, b.column))
            != 0
    }

    /// Returns whether these are two equal tiles that a path joins.
    pub fn is_legal(&self, Query { from, to }: Query) -> bool {
        let colour = self.grid.get(from);
        self.rules.is_tile(colour) && colour == self.grid.get(to) && self.has_path(from, to)
    }

    /// Returns the path with the fewest turns that joins a pair, or `None` if the pair is not
    /// legal.
    pub fn path(&self, pair @ Query { from, to }: Query) -> Option<Path> {
        self.is_legal(pair).then_some(())?;
        let start = Point::from(from);
        let end = Point::from(to);
        // If a path with fewer than two turns exists, the first search that succeeds finds one.
        let corners = match self.columns.crossing((from.column, from.row), (to.column, to.row)) {
            Some(row) => [Point { row, ..start }, Point { row, ..end }],
            None => {
                let column = self.rows.crossing((from.row, from.column), (to.row, to.column))?;
                [Point { column, ..start }, Point { column, ..end }]
            }
        };
        Some(Path::through([start, corners[0], corners[1], end]))
    }

    /// Calls `visit` once with each legal pair, whose lesser cell comes first. Pairs of one kind
    /// come together.
    #[inline]
    pub fn for_each_pair(&self, mut visit: impl FnMut(Query)) {
        for kind in &self.kinds {
            let mut tiles = &self.tiles[kind.clone()];
            while let [first, others @ ..] = tiles {
                for other in others {
                    let a = first.cell();
                    let b = other.cell();
                    if self.has_path(a, b) {
                        visit(Query { from: a.min(b), to: a.max(b) });
                    }
                }
                tiles = others;
            }
        }
    }

    /// Collects the pairs of [`Board::for_each_pair`] into a new list, which does allocate.
    pub fn pairs(&self) -> Vec<Query> {
        let mut pairs = Vec::new();
        self.for_each_pair(|pair| pairs.push(pair));
        pairs
    }

    /// Removes a pair if it is legal, and returns whether it was.
    pub fn remove(&mut self, pair: Query) -> bool {
        self.remove_with(pair, tilefall_core::unwatched)
    }

    /// Works like [`Board::remove`], and shows `watch` the pop and, with gravity, the fall.
    pub fn remove_with(&mut self, pair: Query, mut watch: impl FnMut(Step, &dyn Tiles)) -> bool {
        if !self.is_legal(pair) {
            return false;
        }
        // If one tile would fall after the other has gone, it goes first.
        let mut cells = [pair.from.max(pair.to), pair.from.min(pair.to)];
        if matches!(self.rules.gravity, Some(Direction::Up | Direction::Right)) {
            cells.reverse();
        }
        let kind = self.tiles[self.tile_index(pair.from)].kind;
        let colour = self.grid[pair.from];
        self.history.push((kind, colour));
        for cell in cells {
            let index = self.tile_index(cell);
            let live = &mut self.kinds[usize::from(kind)];
            live.end -= 1;
            let last = live.end;
            self.tiles.swap(index, last);
            self.set_tile_cell(index, self.tiles[index].cell());
            self.grid[cell] = EMPTY;
        }
        watch(Step::Pop, &self.grid);
        for mut hole in cells {
            if let Some(direction) = self.rules.gravity {
                while let above = direction.moved(hole, -1)
                    && self.rules.is_tile(self.grid.get(above))
                {
                    self.move_tile(above, hole);
                    hole = above;
                }
            }
            self.toggle(hole);
        }
        if self.rules.gravity.is_some() {
            watch(Step::Fall, &self.grid);
        }
        true
    }

    /// Takes back the latest removal, and returns whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some((kind, colour)) = self.history.pop() else { return false };
        for _ in 0..2 {
            let index = self.kinds[usize::from(kind)].end;
            self.kinds[usize::from(kind)].end += 1;
            let cell = self.tiles[index].cell();
            let top = self.rules.gravity.map_or(cell, |direction| self.lift(cell, direction));
            self.toggle(top);
            self.set_tile_cell(index, cell);
            self.grid[cell] = colour;
        }
        true
    }

    /// Empties a cell by moving the tiles from it on against gravity. Returns the cell that is filled.
    fn lift(&mut self, cell: Cell, direction: Direction) -> Cell {
        let mut top = cell;
        while self.grid[top] != EMPTY {
            top = direction.moved(top, -1);
        }
        let mut hole = top;
        while hole != cell {
            let below = direction.moved(hole, 1);
            self.move_tile(below, hole);
            hole = below;
        }
        top
    }

    fn tile_index(&self, cell: Cell) -> usize {
        self.indices[cell.column * self.grid.height() + cell.row].into()
    }

    fn set_tile_cell(&mut self, index: usize, cell: Cell) {
        self.indices[cell.column * self.grid.height() + cell.row] = index as u16;
        self.tiles[index].column = cell.column as u8;
        self.tiles[index].row = cell.row as u8;
    }

    fn move_tile(&mut self, from: Cell, to: Cell) {
        self.set_tile_cell(self.tile_index(from), to);
        self.grid[to] = std::mem::replace(&mut self.grid[from], EMPTY);
    }

    /// Tells the tables that a cell has been emptied or filled.
    fn toggle(&mut self, Cell { column, row }: Cell) {
        self.columns.toggle((column, row));
        self.rows.toggle((row, column));
    }
}
