//! Draws games. A [`Story`] has a [`Scene`] for each move, and a scene has a [`Panel`] for each step.
//!
//! Snapshots, failure reports, `tilefall show` and the replay page are all drawn from these.
//! A report also names its [`Difference`].

mod comparison;
mod crop;
mod difference;
mod excerpt;
mod outline;
mod scene;
mod text;
mod words;

use std::fmt;
use std::ops::Range;

use tilefall_core::Grid;

pub use difference::Difference;
pub use excerpt::{abridged, one_line};
pub use scene::{Marks, Panel, Scene, Spot, Style, Window};
pub use words::{counted, why_not_linked};

/// The pictures of some moves of one or more games, with a [`Scene`] for each move.
///
/// It prints as plain text, and with `{:#}` in colour.
#[derive(Clone, Debug, Default)]
pub struct Story {
    wanted: Range<usize>,
    moves: usize,
    /// The moves that were passed over on the current board.
    pub skipped_moves: usize,
    /// What those moves scored.
    pub skipped_points: i64,
    scenes: Vec<Scene>,
    first_board: Option<Scene>,
}

impl Story {
    /// Starts a story that draws the moves with these numbers, from 0.
    pub fn of_moves(wanted: Range<usize>) -> Self {
        Self { wanted, ..Self::default() }
    }

    /// Makes the story of scenes that have been drawn already.
    pub fn of_scenes(scenes: Vec<Scene>) -> Self {
        Self { moves: scenes.len(), scenes, ..Self::default() }
    }

    /// Draws the board that a game starts on, if it is the story's first.
    pub fn start_board(&mut self, style: Style, board: &Grid) {
        self.first_board.get_or_insert_with(|| Scene {
            sentence: "There are no moves to show.".to_owned(),
            ..Scene::draw(style, &[("", board, &Marks::default())])
        });
    }

    /// The moves that were drawn or, if there are none, the board alone.
    pub fn scenes_or_board(&self) -> &[Scene] {
        if self.scenes.is_empty() { self.first_board.as_slice() } else { &self.scenes }
    }

    /// Counts a move, and draws it if it is wanted.
    pub fn add_move(&mut self, draw: impl FnOnce() -> Scene) {
        if self.wanted.contains(&self.moves) {
            self.scenes.push(draw());
        }
        self.moves += 1;
    }

    /// Returns those of the next `moves` moves that are wanted, counted from the first of them.
    pub fn wanted_of(&self, moves: usize) -> Range<usize> {
        let within = |number: usize| number.saturating_sub(self.moves).min(moves);
        within(self.wanted.start)..within(self.wanted.end)
    }

    /// Counts the first moves of a board without seeing them. They scored these points.
    pub fn skip(&mut self, moves: usize, points: i64) {
        self.moves += moves;
        self.skipped_moves = moves;
        self.skipped_points = points;
    }

    /// Ends a board, after which this many moves have been played in all.
    pub fn end_board(&mut self, moves: usize) {
        self.moves = moves;
        self.skipped_moves = 0;
        self.skipped_points = 0;
    }

    /// Returns the scene of the latest move, if that move was drawn.
    pub fn latest(&mut self) -> Option<&mut Scene> {
        self.scenes.last_mut().filter(|_| self.moves <= self.wanted.end)
    }

    /// The moves that were drawn.
    pub fn scenes(&self) -> &[Scene] {
        &self.scenes
    }

    /// The number of moves in all, drawn or not.
    pub fn moves(&self) -> usize {
        self.moves
    }
}

impl fmt::Display for Story {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, scene) in self.scenes.iter().enumerate() {
            if index > 0 {
                f.write_str(scene.separator())?;
            }
            fmt::Display::fmt(scene, f)?;
        }
        Ok(())
    }
}
