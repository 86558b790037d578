//! Makes a judge's input to order.

use tilefall_core::{Colour, Grid, MAX_SIDE};

use super::validate::LARGEST_INT;
use super::{Problem, Scope};
use crate::generate::{Choices, Shape};

/// The most cells and moves that one input is made with, over all its boards.
const MOST_CELLS: usize = 4 * MAX_SIDE * MAX_SIDE;
const MOST_MOVES: usize = 10_000_000;

/// What an input should be like. Whatever is `None` is chosen at random.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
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

/// The error for a recipe that the problem's format cannot hold, or that its statement rules out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadRecipe(&'static str);

/// Makes a valid input, unless the format cannot hold what the recipe asks for.
pub(crate) fn generate<P: Problem>(
    recipe: &Recipe,
    choices: &mut Choices<'_>,
) -> Result<P::Input, BadRecipe> {
    check::<P>(recipe).map(|()| P::generate(recipe, choices))
}

/// Makes an input for a person. Within the statement's scope it passes `validate`, and a recipe
/// with no size is completed from the problem's example.
pub(crate) fn example<P: Problem>(
    recipe: &Recipe,
    choices: &mut Choices<'_>,
) -> Result<P::Input, BadRecipe> {
    let mut recipe = *recipe;
    if recipe.scope == Scope::Statement && recipe.size.is_none() {
        let example = P::example_recipe();
        recipe.size = example.size;
        recipe.shape = recipe.shape.or(example.shape);
        recipe.colours = recipe.colours.or(example.colours);
        recipe.moves = recipe.moves.or(example.moves);
        recipe.min_group = recipe.min_group.or(example.min_group);
    }
    check::<P>(&recipe)?;
    if recipe.scope == Scope::Statement {
        P::check_recipe_limits(&recipe)?;
    }
    Ok(P::generate(&recipe, choices))
}

fn check<P: Problem>(recipe: &Recipe) -> Result<(), BadRecipe> {
    let (width, height) = recipe.size.or(P::FIXED_SIZE).unwrap_or((20, 20));
    let boards = recipe.boards.unwrap_or(1);
    let is_side = |side| (1..=MAX_SIDE).contains(&side);
    require(is_side(width) && is_side(height), "a side is from 1 to 4096")?;
    require(
        recipe.colours != Some(0) && boards > 0,
        "an input has at least one colour and one board",
    )?;
    require(boards <= MOST_CELLS / (width * height), "an input has at most 67,108,864 cells")?;
    let moves = recipe.moves.unwrap_or(0);
    require(moves <= MOST_MOVES / boards, "an input has at most 10,000,000 moves")?;
    require(
        P::HAS_MIN_GROUP || recipe.min_group.is_none(),
        "this problem's input does not give a group size",
    )?;
    let fits = recipe.min_group.is_none_or(|size| (1..=LARGEST_INT as usize).contains(&size));
    require(fits, "a group size is from 1 to 2147483647")?;
    P::check_recipe(recipe)
}

/// Returns the size that is nearest to a square with this side, among those that the format has.
pub(crate) fn size_near<P: Problem>(side: usize) -> (usize, usize) {
    P::FIXED_SIZE.unwrap_or((P::FIXED_WIDTH.unwrap_or(side), side))
}

/// Refuses a recipe whose colours a contest program's `int` cannot hold.
pub(crate) fn require_int_colours(recipe: &Recipe) -> Result<(), BadRecipe> {
    require(recipe.colours <= Some(LARGEST_INT), "without --wide, a colour is at most 2147483647")
}

/// Refuses a recipe with the rule that it breaks, unless `holds` is true.
pub(crate) fn require(holds: bool, rule: &'static str) -> Result<(), BadRecipe> {
    if holds { Ok(()) } else { Err(BadRecipe(rule)) }
}

impl Recipe {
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
