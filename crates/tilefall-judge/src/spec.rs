//! What an input is ordered by.

use tilefall_core::{Colour, Grid};
use tilefall_lockstep::generate::{Choices, Shape};

use crate::lines::LARGEST_INT;

/// Which inputs a program is tested on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    /// Those that any accepted solution must handle.
    #[default]
    Statement,
    /// Those too that the format allows but the statement does not promise.
    Wide,
}

/// The kinds of input that a problem specifies, beside its corners.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// One that is small enough to read, and shows the game at work.
    Example,
    /// One of the tiny inputs that a stress test starts with.
    Tiny {
        /// Its number among them, from 0.
        number: u64,
        /// How much larger than the first it may be: 0, then 1, and at last 2.
        extra: usize,
    },
    /// Any other.
    Ordinary,
}

/// What an input should be like. Whatever is `None` is chosen at random.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InputSpec {
    /// Whether the generator may go beyond the statement.
    pub scope: Scope,
    /// Columns and rows.
    pub size: Option<(usize, usize)>,
    /// The colours are 1 to this.
    pub colours: Option<Colour>,
    /// How the colours are laid out.
    pub shape: Option<Shape>,
    /// Clicks or queries on each board, or the most steps of a chain to build.
    pub moves: Option<usize>,
    /// Boards in the input.
    pub boards: Option<usize>,
    /// The size of a group that pops, where the input gives it.
    pub min_group: Option<usize>,
}

/// The error for a specification that the problem's format cannot hold, or that its statement rules out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadSpec(String);

/// Refuses a specification whose colours a contest program's `int` cannot hold.
pub(crate) fn require_int_colours(spec: &InputSpec) -> Result<(), BadSpec> {
    require(spec.colours <= Some(LARGEST_INT), "without --wide, a colour is at most 2147483647")
}

/// Refuses a specification with the rule that it breaks, unless `holds` is true.
pub(crate) fn require(holds: bool, rule: impl Into<String>) -> Result<(), BadSpec> {
    if holds { Ok(()) } else { Err(BadSpec(rule.into())) }
}

impl InputSpec {
    pub(crate) fn of_size(width: usize, height: usize) -> Self {
        Self { size: Some((width, height)), ..Self::default() }
    }

    pub(crate) fn of_boards(boards: usize) -> Self {
        Self::default().with_boards(boards)
    }

    pub(crate) fn with_boards(self, boards: usize) -> Self {
        Self { boards: Some(boards), ..self }
    }

    pub(crate) fn with_moves(self, moves: usize) -> Self {
        Self { moves: Some(moves), ..self }
    }

    pub(crate) fn with_min_group(self, min_group: usize) -> Self {
        Self { min_group: Some(min_group), ..self }
    }

    pub(crate) fn with_shape(self, shape: Shape, colours: Colour) -> Self {
        Self { shape: Some(shape), colours: Some(colours), ..self }
    }

    pub(crate) fn in_every_shape(self, colours: Colour) -> impl Iterator<Item = Self> {
        Shape::ALL.iter().map(move |&shape| self.with_shape(shape, colours))
    }

    /// Calls `make` once for each board that is asked for.
    pub(crate) fn each_board<Board>(&self, make: impl FnMut() -> Board) -> Vec<Board> {
        std::iter::repeat_with(make).take(self.boards.unwrap_or(1)).collect()
    }

    /// Makes a full grid, if a shape or a number of colours was asked for.
    pub(crate) fn paint(
        &self,
        choices: &mut Choices<'_>,
        (width, height): (usize, usize),
    ) -> Option<Grid> {
        let is_asked = self.shape.is_some() || self.colours.is_some();
        let shape = self.shape.unwrap_or(Shape::Noise);
        let colours = self.colours.unwrap_or(3);
        is_asked.then(|| shape.paint(choices, width, height, colours as usize))
    }
}
