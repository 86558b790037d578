//! Chains with any group size, as in Mooyo Mooyo. Each step searches the whole field.

use tilefall_core::{Cell, EMPTY, Grid, Step, Tiles};

use crate::puyo::groups_of_at_least;

/// A field on which every group of some size or more pops.
///
/// # Examples
///
/// ```
/// use tilefall_core::unwatched;
/// use tilefall_reference::chain::Field;
///
/// let mut field = Field::new(&"2.\n1.\n12".parse()?, 2);
/// assert_eq!([(); 3].map(|()| field.step(unwatched)), [2, 2, 0]);
/// # Ok::<(), tilefall_core::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Field {
    grid: Grid,
    min_group: usize,
}

impl Field {
    /// Creates a field on which groups of `min_group` or more pop. Floating tiles fall at once.
    pub fn new(grid: &Grid, min_group: usize) -> Self {
        let mut field = Self { grid: grid.clone(), min_group };
        field.fall();
        field
    }

    /// Returns the tiles.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Plays one chain step, and returns the number of tiles that popped. Unless that is 0, `watch`
    /// sees the field after the pop and after the fall.
    pub fn step(&mut self, mut watch: impl FnMut(Step, &dyn Tiles)) -> usize {
        let popping = groups_of_at_least(&self.grid, self.min_group).concat();
        if popping.is_empty() {
            return 0;
        }
        for &cell in &popping {
            self.grid[cell] = EMPTY;
        }
        watch(Step::Pop, &self.grid);
        self.fall();
        watch(Step::Fall, &self.grid);
        popping.len()
    }

    /// Stacks the tiles of each column on an empty grid, from the bottom up.
    fn fall(&mut self) {
        let mut fallen = Grid::new(self.grid.width(), self.grid.height());
        let mut heights = vec![0; self.grid.width()];
        for tile in self.grid.tiles() {
            fallen[Cell::new(tile.column, heights[tile.column])] = self.grid[tile];
            heights[tile.column] += 1;
        }
        self.grid = fallen;
    }
}
