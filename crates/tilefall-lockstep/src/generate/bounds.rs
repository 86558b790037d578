//! Limits on boards, for engines that hold only some.

use tilefall_core::{Colour, Grid};

use super::boards;
use super::boards::Size;
use super::choices::Choices;

/// The boards that an engine can hold.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// The width and height of every board, if they are fixed.
    pub size: Option<Size>,
    /// The fewest columns and rows.
    pub smallest: Size,
    /// The most columns and rows.
    pub largest: Size,
    /// The highest colour.
    pub colours: Colour,
    /// Whether a board has no empty cell.
    pub is_full: bool,
}

impl Bounds {
    /// Returns the size nearest to the one `wanted`, and now and then the largest.
    pub(crate) fn size(&self, choices: &mut Choices<'_>, wanted: Size) -> Size {
        let wanted = if choices.one_in(40) { self.largest } else { wanted };
        self.nearest(wanted)
    }

    /// Returns the size nearest to this one.
    pub fn nearest(&self, (width, height): Size) -> Size {
        let width = width.max(self.smallest.0).min(self.largest.0);
        let height = height.max(self.smallest.1).min(self.largest.1);
        self.size.unwrap_or((width, height))
    }

    /// Returns the number of colours nearest to the one `wanted`.
    pub fn colours(&self, wanted: usize) -> usize {
        wanted.min(self.colours as usize)
    }

    /// Brings the colours of a grid within the limit. Now and then they become the highest ones.
    pub(crate) fn recolour(&self, choices: &mut Choices<'_>, grid: &Grid) -> Grid {
        let grid = grid.renumbered();
        let is_reversed = choices.one_in(4);
        Grid::from_fn(grid.width(), grid.height(), |cell| match grid[cell].checked_sub(1) {
            Some(index) if is_reversed => self.colours - index % self.colours,
            Some(index) => 1 + index % self.colours,
            None => grid[cell],
        })
    }

    /// Returns the grid, with empty cells added above and to the right if it is too small. It
    /// returns nothing if the result breaks a limit.
    pub fn fit(&self, grid: &Grid) -> Option<Grid> {
        let (width, height) = self.nearest((grid.width(), grid.height()));
        let fits = grid.width() <= self.largest.0
            && grid.height() <= self.largest.1
            && boards::highest_colour(grid) <= self.colours
            && (!self.is_full || grid.tile_count() == width * height);
        fits.then(|| boards::resized(grid, width, height))
    }
}
