//! Makes a judge's input to order.

use tilefall_core::MAX_SIDE;
use tilefall_lockstep::generate::Choices;

use crate::lines::LARGEST_INT;
use crate::problem::{AnyInput, Description, Problem};
use crate::spec::{BadSpec, InputSpec, Kind, Scope, require};

/// The most cells and moves that one input is made with, over all its boards.
const MOST_CELLS: usize = 4 * MAX_SIDE * MAX_SIDE;
const MOST_MOVES: usize = 10_000_000;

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
        check_description(self.description(), &spec)?;
        self.check_spec(&spec)?;
        Ok(self.generate(&spec, choices))
    }
}

fn check_common_limits(problem: &Description, spec: &InputSpec) -> Result<(), BadSpec> {
    let (width, height) = spec.size.unwrap_or(problem.size_near(20));
    let boards = spec.boards.unwrap_or(1);
    let moves = spec.moves.unwrap_or(0);
    let is_side = |side| (1..=MAX_SIDE).contains(&side);
    let is_group = |size| (1..=LARGEST_INT as usize).contains(&size);
    let is_empty = spec.colours == Some(0) || boards == 0;
    require(is_side(width) && is_side(height), "a side is from 1 to 4096")?;
    require(!is_empty, "an input has at least one colour and one board")?;
    require(boards <= MOST_CELLS / (width * height), "an input has at most 67,108,864 cells")?;
    require(moves <= MOST_MOVES / boards, "an input has at most 10,000,000 moves")?;
    require(spec.min_group.is_none_or(is_group), "a group size is from 1 to 2147483647")
}

/// Refuses what the description of a format rules out.
fn check_description(problem: &Description, spec: &InputSpec) -> Result<(), BadSpec> {
    let name = problem.name;
    if let Some((width, height)) = spec.size {
        let fits =
            problem.width.unwrap_or(width) == width && problem.height.unwrap_or(height) == height;
        let side = |fixed: Option<usize>| fixed.map_or("N".to_owned(), |side| side.to_string());
        require(
            fits,
            format!("a {name} board is {}x{}", side(problem.width), side(problem.height)),
        )?;
    }
    let fits = problem.has_many_boards || spec.boards <= Some(1);
    require(fits, format!("a {name} input has one board"))?;
    let fits = problem.has_min_group || spec.min_group.is_none();
    require(fits, "this problem's input does not give a group size")
}
