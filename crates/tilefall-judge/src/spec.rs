//! Makes a judge's input to order.

use tilefall_core::{Colour, Grid, MAX_SIDE};
use tilefall_lockstep::generate::{Choices, Shape};

use crate::problem::{AnyInput, Description, Problem};
use crate::schedule::Kind;
use crate::validate::{LARGEST_INT, Scope};

/// The most cells and moves that one input is made with, over all its boards.
const MOST_CELLS: usize = 4 * MAX_SIDE * MAX_SIDE;
const MOST_MOVES: usize = 10_000_000;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadSpec(&'static str);

impl dyn Problem {
    /// Makes an input as `tilefall gen` does. With [`Scope::Statement`] it always passes `validate`,
    /// and a specification with no size gives a small, typical example.
    ///
    /// # Errors
    ///
    /// It fails if the format cannot hold what is asked for, or if the scope rules that out.
    pub fn example(
        &self,
        mut spec: InputSpec,
        choices: &mut Choices<'_>,
    ) -> Result<AnyInput, BadSpec> {
        if spec.scope == Scope::Statement && spec.size.is_none() {
            let example = self.spec(Kind::Example, spec.scope, choices);
            spec.size = example.size;
            spec.shape = spec.shape.or(example.shape);
            spec.colours = spec.colours.or(example.colours);
            spec.moves = spec.moves.or(example.moves);
            spec.min_group = spec.min_group.or(example.min_group);
        }
        check_common_limits(self.description(), &spec)?;
        self.check_spec(&spec)?;
        Ok(self.generate(&spec, choices))
    }
}

fn check_common_limits(problem: &Description, spec: &InputSpec) -> Result<(), BadSpec> {
    let (width, height) = spec.size.unwrap_or(problem.size_near(20));
    let boards = spec.boards.unwrap_or(1);
    let is_side = |side| (1..=MAX_SIDE).contains(&side);
    require(is_side(width) && is_side(height), "a side is from 1 to 4096")?;
    require(
        spec.colours != Some(0) && boards > 0,
        "an input has at least one colour and one board",
    )?;
    require(boards <= MOST_CELLS / (width * height), "an input has at most 67,108,864 cells")?;
    let moves = spec.moves.unwrap_or(0);
    require(moves <= MOST_MOVES / boards, "an input has at most 10,000,000 moves")?;
    require(
        problem.has_min_group || spec.min_group.is_none(),
        "this problem's input does not give a group size",
    )?;
    let fits = spec.min_group.is_none_or(|size| (1..=LARGEST_INT as usize).contains(&size));
    require(fits, "a group size is from 1 to 2147483647")
}

/// Refuses a specification whose colours a contest program's `int` cannot hold.
pub(crate) fn require_int_colours(spec: &InputSpec) -> Result<(), BadSpec> {
    require(spec.colours <= Some(LARGEST_INT), "without --wide, a colour is at most 2147483647")
}

/// Refuses a specification with the rule that it breaks, unless `holds` is true.
pub(crate) fn require(holds: bool, rule: &'static str) -> Result<(), BadSpec> {
    if holds { Ok(()) } else { Err(BadSpec(rule)) }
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
