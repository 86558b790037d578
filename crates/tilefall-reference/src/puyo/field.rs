//! A Puyo simulator that looks at the whole field after every drop and every fall.

use tilefall_core::puyo::{BadPair, Chain, Pair, Target};
use tilefall_core::{Cell, Colour, EMPTY, Grid, Step, Tiles};

use crate::samegame::neighbours;

/// A field with no ceiling.
#[derive(Clone, Debug)]
pub struct Field {
    /// Each from the bottom up.
    columns: Vec<Vec<Colour>>,
    rows: usize,
}

impl Field {
    /// An empty field. It shows at least `rows` rows, and more while tiles stand higher.
    pub fn new(width: usize, rows: usize) -> Self {
        Self { columns: vec![Vec::new(); width], rows }
    }

    /// A field on which the target already stands.
    pub fn from_target(target: &Target) -> Self {
        let grid = target.grid();
        let mut field = Self::new(grid.width(), grid.height());
        for cell in grid.tiles() {
            field.columns[cell.column].push(grid[cell]);
        }
        field
    }

    /// Drops a pair, and plays out the chain.
    pub fn drop_pair(
        &mut self,
        pair: Pair,
        mut watch: impl FnMut(Step, &dyn Tiles),
    ) -> Result<Chain, BadPair> {
        let halves = match pair {
            Pair::Horizontal { column, left, right } => {
                [(column, left), (column.saturating_add(1), right)]
            }
            Pair::Vertical { column, top, bottom } => [(column, bottom), (column, top)],
        };
        if halves.iter().any(|&(column, colour)| column >= self.columns.len() || colour == EMPTY) {
            return Err(BadPair(pair));
        }
        for (column, colour) in halves {
            self.columns[column].push(colour);
        }
        watch(Step::Land, self);

        let mut chain = Chain::default();
        loop {
            let popping = groups_of_four(&self.to_grid()).concat();
            if popping.is_empty() {
                return Ok(chain);
            }
            chain.links += 1;
            chain.popped += popping.len();
            for cell in popping {
                self.columns[cell.column][cell.row] = EMPTY;
            }
            watch(Step::Pop, self);
            for column in &mut self.columns {
                column.retain(|&colour| colour != EMPTY);
            }
            watch(Step::Fall, self);
        }
    }
}

/// Every group of four or more tiles.
pub(crate) fn groups_of_four(grid: &Grid) -> Vec<Vec<Cell>> {
    let mut seen = vec![vec![false; grid.height()]; grid.width()];
    let mut groups = Vec::new();
    for start in grid.tiles() {
        let mut group = Vec::new();
        let mut pending = vec![start];
        while let Some(cell) = pending.pop() {
            if grid.get(cell) == grid[start] && !seen[cell.column][cell.row] {
                seen[cell.column][cell.row] = true;
                group.push(cell);
                pending.extend(neighbours(cell));
            }
        }
        if group.len() >= 4 {
            groups.push(group);
        }
    }
    groups
}

impl Tiles for Field {
    fn width(&self) -> usize {
        self.columns.len()
    }

    fn height(&self) -> usize {
        let top_tile = |column: &Vec<Colour>| column.iter().rposition(|&colour| colour != EMPTY);
        self.columns.iter().filter_map(top_tile).map(|row| row + 1).fold(self.rows, usize::max)
    }

    fn get(&self, cell: Cell) -> Colour {
        let colour = self.columns.get(cell.column).and_then(|column| column.get(cell.row));
        colour.copied().unwrap_or(EMPTY)
    }
}
