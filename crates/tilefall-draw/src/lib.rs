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

use std::fmt;
use std::ops::Range;

pub use difference::Difference;
pub use excerpt::{abridged, one_line};
pub use scene::{Marks, Panel, Scene, Spot, Style, Window};

/// Writes a number with its noun, as in `1 tile` and `2 tiles`.
pub fn counted(number: impl ToString, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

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
