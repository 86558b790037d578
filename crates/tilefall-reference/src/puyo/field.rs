//! A Puyo simulator that searches the whole field for groups after every drop and every fall.

use tilefall_core::puyo::{BadPair, Chain, Pair, Target};
use tilefall_core::{Cell, Colour, EMPTY, Step, Tiles};

use super::groups_of_four;

/// A field of the judge's Puyo problem. It has no ceiling.
///
/// # Examples
///
/// ```
/// use tilefall_core::puyo::{Chain, Pair};
/// use tilefall_core::unwatched;
/// use tilefall_reference::puyo::Field;
///
/// let mut field = Field::new(2, 2);
/// let pair = Pair::Horizontal { column: 0, left: 1, right: 1 };
/// assert_eq!(field.drop_pair(pair, unwatched)?, Chain::default());
/// assert_eq!(field.drop_pair(pair, unwatched)?, Chain { links: 1, popped: 4 });
/// # Ok::<(), tilefall_core::puyo::BadPair>(())
/// ```
#[derive(Clone, Debug)]
pub struct Field {
    /// Each column lists its tiles from the bottom up.
    columns: Vec<Vec<Colour>>,
    /// The height that the field reports while no tile stands higher.
    min_rows: usize,
}

impl Field {
    /// Creates an empty field. Its height reads as `rows`, or as more while tiles stand higher.
    pub fn new(width: usize, rows: usize) -> Self {
        Self { columns: vec![Vec::new(); width], min_rows: rows }
    }

    /// Creates a field on which the target already stands.
    pub fn from_target(target: &Target) -> Self {
        let grid = target.grid();
        let mut field = Self::new(grid.width(), grid.height());
        for cell in grid.tiles() {
            field.columns[cell.column].push(grid[cell]);
        }
        field
    }

    /// Drops a pair, and plays the chain that it sets off. `watch` sees the field after the
    /// landing, and after the pop and the fall of each chain step.
    ///
    /// # Errors
    ///
    /// Returns [`BadPair`], and changes nothing, if a half misses the field or has no colour.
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

impl Tiles for Field {
    fn width(&self) -> usize {
        self.columns.len()
    }

    fn height(&self) -> usize {
        let top_tile = |column: &Vec<Colour>| column.iter().rposition(|&colour| colour != EMPTY);
        self.columns.iter().filter_map(top_tile).map(|row| row + 1).fold(self.min_rows, usize::max)
    }

    #[inline]
    fn get(&self, cell: Cell) -> Colour {
        let colour = self.columns.get(cell.column).and_then(|column| column.get(cell.row));
        colour.copied().unwrap_or(EMPTY)
    }
}
