//! Exhaustive sweeps, which check every small board and not a sample.
//!
//! A case's number spells out its board, so a sweep can be split and resumed anywhere.

use tilefall_core::{Cell, Colour, EMPTY, Game, Grid};

use super::mismatch::{Failure, Verdict};
use super::session::Session;
use crate::generate::boards;

/// The coverage point that counts the boards of a sweep.
pub const BOARDS_COVERAGE: &str = "boards";

/// The columns, rows and colours of a set of boards.
pub(crate) type Family = (usize, usize, Colour);

/// Which grids of a size a sweep goes through.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Grids {
    /// Those on which no tile floats, up to the renaming of colours.
    Stacked,
    /// Those with any set of cells filled, in one colour.
    AnyCellsFilled,
}

/// Checks one grid, given its number of colours. Returns false if it is no board of the game.
type Check = fn(Grid, Colour, &mut Session) -> Result<bool, Box<Failure>>;

/// All the boards of one game up to some sizes.
pub struct Sweep {
    /// The game.
    pub game: Game,
    pub(crate) grids: Grids,
    /// The largest sizes of a default run. Every smaller size is swept too.
    pub(crate) default: &'static [Family],
    /// The largest sizes that a deep run adds.
    pub(crate) deep: &'static [Family],
    pub(crate) check: Check,
}

impl Sweep {
    /// Numbers the grids. Those of a default run come first, so they keep their numbers in a deep one.
    pub fn numbering(&self, deep: bool) -> Numbering {
        let mut sizes = Vec::new();
        let added = if deep { self.deep } else { &[] };
        for &(widest, tallest, colours) in self.default.iter().chain(added) {
            for size in (1..=widest).flat_map(|w| (1..=tallest).map(move |h| (w, h, colours))) {
                if !sizes.contains(&size) {
                    sizes.push(size);
                }
            }
        }
        Numbering { grids: self.grids, sizes }
    }

    /// Checks the board with this number, if the number stands for one.
    ///
    /// # Errors
    ///
    /// If the board fails, it is shrunk and returned with its first difference.
    pub fn verify(&self, numbering: &Numbering, number: u64, session: &mut Session) -> Verdict {
        if let Some((grid, colours)) = numbering.grid(number) {
            let is_board = (self.check)(grid, colours, session)?;
            session.cover_if(is_board, BOARDS_COVERAGE);
        }
        Ok(())
    }
}

/// Gives each grid of a sweep a number.
pub struct Numbering {
    grids: Grids,
    sizes: Vec<Family>,
}

impl Numbering {
    /// Counts the numbers in use. Some stand for no valid board, or for a renamed one.
    pub fn total(&self) -> u64 {
        self.sizes.iter().map(|&size| self.count(size)).sum()
    }

    fn count(&self, (width, height, colours): Family) -> u64 {
        match self.grids {
            Grids::AnyCellsFilled => 1 << (width * height),
            Grids::Stacked => stack_count(height, colours).pow(width as u32),
        }
    }

    /// Returns the grid with this number, unless it is a renaming of another.
    fn grid(&self, mut number: u64) -> Option<(Grid, Colour)> {
        for &size @ (width, height, colours) in &self.sizes {
            if number >= self.count(size) {
                number -= self.count(size);
            } else if self.grids == Grids::AnyCellsFilled {
                let bit = |cell: Cell| number >> (cell.row * width + cell.column) & 1;
                return Some((Grid::from_fn(width, height, |cell| bit(cell) as Colour), colours));
            } else {
                let base = stack_count(height, colours);
                let stacks: Vec<_> = (0..width)
                    .map(|at| stack(number / base.pow(at as u32) % base, colours))
                    .collect();
                let in_order = |highest: Colour, &colour: &Colour| {
                    (colour <= highest + 1).then_some(highest.max(colour))
                };
                stacks.iter().flatten().try_fold(EMPTY, in_order)?;
                return Some((boards::from_stacks(&stacks, width, height), colours));
            }
        }
        None
    }
}

/// Counts the columns of up to `height` tiles.
fn stack_count(height: usize, colours: Colour) -> u64 {
    (0..=height as u32).map(|tiles| u64::from(colours).pow(tiles)).sum()
}

/// Returns the column with this number, whose tiles are its digits in bijective base `colours`.
fn stack(mut number: u64, colours: Colour) -> Vec<Colour> {
    let mut tiles = Vec::new();
    while let Some(rest) = number.checked_sub(1) {
        tiles.push((rest % u64::from(colours)) as Colour + 1);
        number = rest / u64::from(colours);
    }
    tiles
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use tilefall_core::Position;

    use super::*;

    fn grids(grids: Grids, size: Family) -> Vec<Grid> {
        let sweep = Numbering { grids, sizes: vec![size] };
        let grids: Vec<Grid> = (0..sweep.total()).filter_map(|n| Some(sweep.grid(n)?.0)).collect();
        assert_eq!(grids.iter().collect::<HashSet<_>>().len(), grids.len(), "no board comes twice");
        grids
    }

    #[test]
    fn positions_come_once_for_each_renaming() {
        // A column has 2 + 4 + 8 fillings, and exchanging the colours pairs off all but the empty board.
        let positions = grids(Grids::Stacked, (3, 3, 2))
            .into_iter()
            .filter_map(|grid| Position::new(grid).ok());
        assert_eq!(positions.count(), 1 + (14 + 14 * 14 + 14 * 14 * 14) / 2);
    }

    #[test]
    fn link_layouts_are_all_there() {
        assert_eq!(grids(Grids::AnyCellsFilled, (3, 2, 1)).len(), 64);
    }
}
