//! SameGame's groups and scoring rules, and the readers of its boards and moves.

mod formula;
mod game_id;
mod judge;
mod moves;
mod polynomial;
mod puzzle;
mod rules;

pub use judge::{JUDGE_COLOURS, JUDGE_HEIGHT, JUDGE_WIDTH, Reader};
pub use moves::read_moves;
pub use polynomial::{Polynomial, PolynomialError};
pub use puzzle::Puzzle;
pub use rules::{Custom, Rules, RulesError};

use crate::{Cell, Colour};

/// Two or more connected tiles of one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Group {
    /// The lowest of the group's leftmost tiles.
    pub anchor: Cell,
    /// The number of tiles.
    pub size: usize,
    /// The colour of the tiles.
    pub colour: Colour,
}

/// The result of a click.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Nothing changed, because there is no tile there.
    Empty,
    /// Nothing changed, because the tile has no equal neighbour.
    Single,
    /// This group was removed.
    Removed(Group),
}
