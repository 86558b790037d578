//! Every game of Shisen-Sho, up to the first that is won.

use std::collections::HashSet;

use tilefall_core::link::Query;
use tilefall_core::{Grid, unwatched};

use crate::shisen::Game;

/// A search for wins, on any number of positions under the same rules.
///
/// # Examples
///
/// ```
/// use tilefall_core::shisen::{Deal, Rules};
/// use tilefall_reference::exhaustive::WinSearch;
/// use tilefall_reference::shisen::Game;
///
/// let crossed = Deal::new("AB\nBA".parse()?, Rules::default())?;
/// assert_eq!(WinSearch::new(100).win(&Game::new(&crossed)), Ok(None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct WinSearch {
    lost: HashSet<Grid>,
    positions_left: usize,
}

/// The search has used up the positions that it was allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge;

impl WinSearch {
    /// Starts a search that may try the moves of this many positions in all.
    pub fn new(positions: usize) -> Self {
        Self { lost: HashSet::new(), positions_left: positions }
    }

    /// Returns pairs that clear the board, or `None` if no order of moves does.
    ///
    /// # Errors
    ///
    /// It fails if it runs out of positions first.
    pub fn win(&mut self, game: &Game) -> Result<Option<Vec<Query>>, TooLarge> {
        if self.lost.contains(game.grid()) {
            return Ok(None);
        }
        if game.remaining() == 0 {
            return Ok(Some(Vec::new()));
        }
        self.positions_left = self.positions_left.checked_sub(1).ok_or(TooLarge)?;
        let grid = game.grid();
        let tiles = Vec::from_iter(grid.cells().filter(|&cell| game.is_tile(cell)));
        let mut next = game.clone();
        for (index, &from) in tiles.iter().enumerate() {
            for &to in &tiles[index + 1..] {
                let pair = Query { from, to };
                if grid[from] == grid[to] && next.remove(pair, unwatched) {
                    if let Some(mut line) = self.win(&next)? {
                        line.insert(0, pair);
                        return Ok(Some(line));
                    }
                    next = game.clone();
                }
            }
        }
        self.lost.insert(grid.clone());
        Ok(None)
    }
}
