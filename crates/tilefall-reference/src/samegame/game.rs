//! A game with free choice of moves and rules, made from the original's functions.

use std::collections::BTreeMap;

use tilefall_core::samegame::{Group, Outcome, Rules};
use tilefall_core::{Cell, Colour, EMPTY, Grid, Position, Step, Tiles};

use super::original::{area, del_area, new_map, play_move, search_area};
use super::scoring::{end_score, move_score};
use crate::cells::CellMap;

/// A game of SameGame in progress.
///
/// Each method that removes tiles takes a watcher, which sees the board after the pop, the fall and
/// the shift.
///
/// # Examples
///
/// ```
/// use tilefall_core::samegame::{Outcome, Rules};
/// use tilefall_core::{Cell, unwatched};
/// use tilefall_reference::samegame::Game;
///
/// let mut game = Game::new(&"RGG\nRGG".parse()?, Rules::Standard);
/// assert_eq!(game.groups().len(), 2);
///
/// // The greedy move takes the four green tiles, and a click takes the two red ones.
/// assert_eq!(game.play_largest(unwatched).map(|group| group.size), Some(4));
/// assert!(matches!(game.click(Cell::new(0, 1), unwatched), Outcome::Removed(_)));
/// assert_eq!((game.score(), game.final_score()), (4, 1004));
/// # Ok::<(), tilefall_core::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    map: Grid,
    rules: Rules,
    score: i64,
}

impl Game {
    /// Starts a game on this board.
    pub fn new(board: &Position, rules: Rules) -> Self {
        Self { map: board.grid().clone(), rules, score: 0 }
    }

    /// Returns the board as it stands.
    pub fn grid(&self) -> &Grid {
        &self.map
    }

    /// Returns every group of two or more tiles, sorted by anchor: from left to right, and then
    /// from the bottom up.
    pub fn groups(&self) -> Vec<Group> {
        let mut visited = CellMap::new(&self.map, false);
        let mut queue = Vec::new();
        let mut groups = Vec::new();
        for cell in self.map.cells() {
            if !visited[cell] && self.map[cell] != EMPTY {
                let size = area(&self.map, cell, &mut visited, &mut queue);
                if size > 1 {
                    groups.push(Group { anchor: cell, size, colour: self.map[cell] });
                }
            }
        }
        groups
    }

    /// Returns the group that the original would take next, or `None` if no move is left. Of the
    /// largest groups, that is the first in the order of [`Game::groups`].
    pub fn largest_group(&self) -> Option<Group> {
        search_area(&self.map).filter(|largest| largest.size > 1)
    }

    /// Returns the tile at `cell` and all the equal tiles connected to it, sorted. The list is
    /// empty if there is no tile at `cell`.
    pub fn group_cells(&self, cell: Cell) -> Vec<Cell> {
        let mut cells = Vec::new();
        if self.map.get(cell) != EMPTY {
            area(&self.map, cell, &mut CellMap::new(&self.map, false), &mut cells);
        }
        cells.sort();
        cells
    }

    /// Plays a click on any cell, on the board or off it.
    pub fn click(&mut self, cell: Cell, watch: impl FnMut(Step, &dyn Tiles)) -> Outcome {
        match self.group_cells(cell)[..] {
            [] => Outcome::Empty,
            [_] => Outcome::Single,
            ref cells @ [anchor, ..] => {
                let group = Group { anchor, size: cells.len(), colour: self.map[anchor] };
                del_area(&mut self.map, anchor);
                new_map(&mut self.map, watch);
                self.score += move_score(self.rules, group.size);
                Outcome::Removed(group)
            }
        }
    }

    /// Plays the original's greedy move and returns the group that it removed, or `None` if no move
    /// is left.
    pub fn play_largest(&mut self, watch: impl FnMut(Step, &dyn Tiles)) -> Option<Group> {
        let group = play_move(&mut self.map, watch)?;
        self.score += move_score(self.rules, group.size);
        Some(group)
    }

    /// Takes any tiles off the board, for no points, and lets the rest settle. Cells that are off
    /// the board are ignored.
    pub fn remove(&mut self, cells: &[Cell], watch: impl FnMut(Step, &dyn Tiles)) {
        for &cell in cells {
            if self.map.contains(cell) {
                self.map[cell] = EMPTY;
            }
        }
        new_map(&mut self.map, watch);
    }

    /// Returns each colour that is left with its number of tiles, lowest colour first.
    pub fn colour_counts(&self) -> Vec<(Colour, usize)> {
        let mut counts = BTreeMap::new();
        for cell in self.map.tiles() {
            *counts.entry(self.map[cell]).or_default() += 1;
        }
        counts.into_iter().collect()
    }

    /// Returns the points of the moves so far.
    pub fn score(&self) -> i64 {
        self.score
    }

    /// Returns the score with the bonus or penalty for ending the game on the present board.
    pub fn final_score(&self) -> i64 {
        self.score + end_score(self.rules, &self.map)
    }
}
