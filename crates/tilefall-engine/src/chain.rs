//! This module plays chains with any group size, as in Mooyo Mooyo, on a field of any size.
//!
//! After a chain step, every group that was large enough is gone. A new one must therefore hold two
//! equal tiles that the fall has brought together: above and below a closed gap, or side by side
//! where a column has moved. Later steps search only from such tiles, and find the second kind by
//! comparing neighbouring columns as slices.

use tilefall_core::unwatched;

use crate::{Cell, Colour, EMPTY, Grid, Step, Tiles};

/// Marks a column in which nothing has popped.
const NO_GAP: usize = usize::MAX;

/// A field on which every group of some size or more pops. Read its cells through [`Tiles`].
///
/// # Examples
///
/// ```
/// use tilefall_engine::Tiles;
/// use tilefall_engine::chain::Field;
///
/// let mut field = Field::new(&"2.\n13\n12".parse()?, 2);
/// assert_eq!([field.step(), field.step(), field.step()], [2, 2, 0]);
/// assert_eq!(field.to_grid(), "..\n..\n.3".parse()?);
/// # Ok::<(), tilefall_engine::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Field {
    width: usize,
    /// The length of a column in `cells`, which is one more than the field's height.
    stride: usize,
    min_group: usize,
    /// The columns from the bottom up. Each ends in an empty cell, and an empty column stands on
    /// either side, so every tile has four neighbours. Columns are counted with those two.
    cells: Vec<Colour>,
    heights: Vec<usize>,
    /// The tiles from which the next step searches.
    seeds: Vec<usize>,
    /// The tiles that this step has searched, as a list and as marks.
    visited: Vec<usize>,
    is_visited: Vec<bool>,
    /// The columns that lose tiles in this step, and the lowest row that each column loses.
    changed: Vec<usize>,
    lowest_gap: Vec<usize>,
}

impl Field {
    /// Creates a field on which groups of `min_group` or more pop. Floating tiles fall at once.
    pub fn new(grid: &Grid, min_group: usize) -> Self {
        let columns = grid.width() + 2;
        let stride = grid.height() + 1;
        let mut cells = vec![EMPTY; columns * stride];
        let mut heights = vec![0; columns];
        for row in grid.rows().rev() {
            for (column, &colour) in (1..).zip(row) {
                cells[column * stride + heights[column]] = colour;
                heights[column] += usize::from(colour != EMPTY);
            }
        }
        // A group of two has a tile with an equal neighbour, and a larger one has a tile with two.
        // Most tiles of a random field have fewer, so they are filtered out without a branch.
        let needed = min_group.clamp(1, 3) - 1;
        let mut seeds = vec![0; heights.iter().sum()];
        let mut count = 0;
        for (column, &height) in heights.iter().enumerate() {
            for at in column * stride..column * stride + height {
                let neighbours = [at - 1, at + 1, at - stride, at + stride];
                let equal = neighbours.map(|neighbour| usize::from(cells[neighbour] == cells[at]));
                seeds[count] = at;
                count += usize::from(equal.iter().sum::<usize>() >= needed);
            }
        }
        let tiles = seeds.len();
        seeds.truncate(count);
        Self {
            width: grid.width(),
            stride,
            min_group,
            seeds,
            visited: Vec::with_capacity(tiles),
            is_visited: vec![false; cells.len()],
            changed: Vec::with_capacity(columns),
            lowest_gap: vec![NO_GAP; columns],
            cells,
            heights,
        }
    }

    /// Plays one chain step: all groups that are large enough pop at once, and the rest falls.
    /// Returns the number of tiles that popped, which is 0 once the chain is over.
    pub fn step(&mut self) -> usize {
        self.step_with(unwatched)
    }

    /// Works like [`Field::step`]. If anything pops, it shows `watch` the pop and then the fall.
    pub fn step_with(&mut self, mut watch: impl FnMut(Step, &dyn Tiles)) -> usize {
        let mut popped = 0;
        while let Some(seed) = self.seeds.pop() {
            if !self.is_visited[seed] {
                popped += self.pop_group(seed);
            }
        }
        for at in self.visited.drain(..) {
            self.is_visited[at] = false;
        }
        if popped > 0 {
            watch(Step::Pop, self);
            self.fall();
            watch(Step::Fall, self);
        }
        popped
    }

    /// Visits the group of a tile, and empties it if it is large enough. Returns the tiles that popped.
    fn pop_group(&mut self, seed: usize) -> usize {
        let Self { cells, visited, is_visited, stride, .. } = self;
        let colour = cells[seed];
        let first = visited.len();
        is_visited[seed] = true;
        visited.push(seed);
        let mut next = first;
        while let Some(&at) = visited.get(next) {
            next += 1;
            for neighbour in [at - 1, at + 1, at - *stride, at + *stride] {
                if (cells[neighbour] == colour) & !is_visited[neighbour] {
                    is_visited[neighbour] = true;
                    visited.push(neighbour);
                }
            }
        }
        let group = &visited[first..];
        if group.len() < self.min_group {
            return 0;
        }
        for &at in group {
            cells[at] = EMPTY;
            let column = at / *stride;
            let row = at % *stride;
            if self.lowest_gap[column] == NO_GAP {
                self.changed.push(column);
            }
            self.lowest_gap[column] = self.lowest_gap[column].min(row);
        }
        group.len()
    }

    /// Closes the gaps, and notes the equal tiles that this brings together.
    fn fall(&mut self) {
        let Self { cells, heights, seeds, stride, .. } = self;
        for &column in &self.changed {
            let floor = column * *stride;
            let lowest = self.lowest_gap[column];
            let mut top = floor + lowest;
            let mut is_above_gap = false;
            for at in floor + lowest..floor + heights[column] {
                let colour = std::mem::replace(&mut cells[at], EMPTY);
                if is_above_gap && colour != EMPTY && colour == cells[top - 1] {
                    seeds.push(top);
                }
                cells[top] = colour;
                is_above_gap = colour == EMPTY;
                top += usize::from(colour != EMPTY);
            }
            heights[column] = top - floor;
        }
        for column in self.changed.drain(..) {
            let lowest = std::mem::replace(&mut self.lowest_gap[column], NO_GAP);
            for other in [column - 1, column + 1] {
                let rows = heights[column].min(heights[other]).saturating_sub(lowest);
                let [start, beside] = [column, other].map(|column| column * *stride + lowest);
                let pairs = cells[start..][..rows].iter().zip(&cells[beside..][..rows]);
                seeds.extend((start..).zip(pairs).filter(|(_, (a, b))| a == b).map(|(at, _)| at));
            }
        }
    }
}

impl Tiles for Field {
    fn width(&self) -> usize {
        self.width
    }

    fn height(&self) -> usize {
        self.stride - 1
    }

    #[inline]
    fn get(&self, Cell { column, row }: Cell) -> Colour {
        let is_inside = column < self.width && row < self.height();
        if is_inside { self.cells[(column + 1) * self.stride + row] } else { EMPTY }
    }
}
