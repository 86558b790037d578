//! A Shisen-Sho hint, with its tile and its path.

use tilefall_core::link::{Path, Point, Query};
use tilefall_core::shisen::Deal;
use tilefall_core::text::{Symbols, escape};
use tilefall_draw::{Marks, Scene, Style};
use tilefall_engine::shisen::Board;

/// One legal move on a board.
pub struct Hint<'a> {
    deal: &'a Deal,
    symbols: &'a Symbols,
    pair: Query,
    path: Path,
}

impl<'a> Hint<'a> {
    /// Returns `None` unless the pair is legal.
    pub fn new(deal: &'a Deal, symbols: &'a Symbols, pair: Query) -> Option<Self> {
        Board::new(deal).path(pair).map(|path| Self { deal, symbols, pair, path })
    }

    /// Returns the tile as the board's text has it.
    pub fn tile(&self) -> &str {
        &self.symbols[&self.deal.grid()[self.pair.from]]
    }

    /// Returns both ends and the corners as `[row, column]`, from 1 at the top left.
    pub fn corners(&self) -> Vec<[isize; 2]> {
        let height = self.deal.grid().height() as isize;
        self.path.points().iter().map(|Point { column, row }| [height - row, column + 1]).collect()
    }

    /// Draws the board with the move on it.
    pub fn scene(&self) -> Scene {
        let grid = self.deal.grid();
        let marks = Marks::new([self.pair.from, self.pair.to], self.path.points());
        let [row, column, other_row, other_column] = self.pair.judge_numbers(grid.height());
        let caption = format!(
            "remove `{}` at row {row}, column {column} and at row {other_row}, column {other_column}",
            escape(self.tile())
        );
        let scene = Scene::draw(Style::NumbersFromTop, &[("", grid, &marks)]);
        Scene { caption, symbols: self.symbols.clone(), ..scene }
    }
}
