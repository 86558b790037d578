//! Mooyo Mooyo: USACO December 2018 Silver, and Baekjoon 16768. The input is a field and the size of
//! a group that pops, and the output is the field that its chain leaves.

use std::fmt;
use std::io::Read;

use arbitrary::Unstructured;
use tilefall_core::text::{Place, Scanner};
use tilefall_core::{Colour, Grid, MAX_SIDE, ReadError};
use tilefall_reference::{Erratum, Mode};

use super::{AnyGroupSize, Field, fuzz, generate};
use crate::game::Game;
use crate::generate::bytes::BoardCode;
use crate::generate::{Choices, Shape};
use crate::harness::{Case, Failure, Property, Session};
use crate::problem::recipe::require;
use crate::problem::schedule::extra_size;
use crate::problem::{
    BadRecipe, LineCursor, Output, Problem, Recipe, Rows, RunError, Scope, StoryError,
};

const WIDTH: usize = 10;
const MOST_ROWS: usize = 100;
const COLOURS: Colour = 9;
const BYTES: BoardCode = BoardCode {
    colour: |byte| Colour::from(byte) % (COLOURS + 1),
    widest: WIDTH,
    tallest: 40,
    most_cells: 400,
};

/// An input of Mooyo Mooyo. It prints in the judge's format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input(Field);

impl Input {
    /// Reads an input, and returns it with the place of any text that is left out.
    fn scan(source: impl Read) -> Result<(Self, Option<Place>), ReadError> {
        let mut scanner = Scanner::new(source)?;
        let height = scanner.count(1..=MAX_SIDE, "N, the number of rows")?;
        let line = scanner.place().line;
        let min_group = scanner.count(1..=usize::MAX, "K, the size of a group that pops")?;
        // Rows of digits would pass for N and K if those were missing.
        if scanner.place().line != line {
            return Err(scanner.unexpected("K on the same line as N"));
        }
        let grid = scanner.packed_field(WIDTH, height, "0123456789")?;
        scanner.expect_end(format_args!("the {height} row(s)"))?;
        Ok((Self(Field { grid, min_group }), scanner.left_out()))
    }

    fn widened(field: &Field) -> Self {
        Self(field.resized((WIDTH, field.grid.height())))
    }
}

fn rows(grid: &Grid) -> String {
    grid.to_string().replace(' ', "")
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Field { grid, min_group } = &self.0;
        write!(f, "{} {min_group}\n{}", grid.height(), rows(grid))
    }
}

pub(crate) struct Mooyo;

impl Problem for Mooyo {
    type Input = Input;

    const GAME: Game = Game::Puyo;
    const ALIASES: &'static [&'static str] = &["boj16768"];
    const MOVE_NAME: &'static str = "chain step";
    const FIXED_WIDTH: Option<usize> = Some(WIDTH);
    const HAS_MANY_BOARDS: bool = false;
    const HAS_MIN_GROUP: bool = true;
    const ROWS: Rows = Rows::Packed;
    const ANSWERS_EACH_MOVE: bool = false;
    const STRESS_INPUTS: u64 = 500;
    const FILE_STEM: Option<&'static str> = Some("mooyomooyo");

    fn read(text: &[u8]) -> Result<Input, ReadError> {
        Ok(Input::scan(text)?.0)
    }

    fn run(
        mode: Option<Mode>,
        input: &mut dyn Read,
        out: &mut Output<'_>,
    ) -> Result<Vec<Erratum>, RunError> {
        let (Input(field), left_out) = Input::scan(input)?;
        out.left_out = left_out;
        out.text.extend(rows(&field.resolve(mode).1).bytes());
        out.end_case().map(|()| Vec::new())
    }

    fn check_limits(Input(field): &Input, lines: &mut LineCursor) -> Result<(), ReadError> {
        let rows = field.grid.height();
        let min_group = field.min_group;
        lines.require(rows <= MOST_ROWS, "at most 100 rows", rows)?;
        lines.require(min_group <= WIDTH * rows, "K up to 10 times N", min_group)
    }

    fn check_recipe(recipe: &Recipe) -> Result<(), BadRecipe> {
        let fits = recipe.size.is_none_or(|size| size.0 == WIDTH);
        require(fits, "a mooyo field has 10 columns, so its size is 10xN")?;
        require(recipe.colours <= Some(COLOURS), "mooyo has at most 9 colours")?;
        require(recipe.boards <= Some(1), "a mooyo input has one field")
    }

    fn check_recipe_limits(recipe: &Recipe) -> Result<(), BadRecipe> {
        let rows = recipe.size.map_or(1, |size| size.1);
        require(rows <= MOST_ROWS, "without --wide, a mooyo field has at most 100 rows")?;
        let fits = recipe.min_group <= Some(WIDTH * rows);
        require(fits, "without --wide, --min-group is at most the number of cells")
    }

    fn example_recipe() -> Recipe {
        Recipe::of_size(WIDTH, 8).with_moves(4).with_min_group(3)
    }

    fn generate(recipe: &Recipe, choices: &mut Choices<'_>) -> Input {
        let is_wide = recipe.scope == Scope::Wide;
        let size = recipe.size.unwrap_or_else(|| {
            let most = choices.pick(&[6, 20, 20, if is_wide { 2 * MOST_ROWS } else { MOST_ROWS }]);
            (WIDTH, choices.within(1..=most))
        });
        let too_large = (is_wide && choices.one_in(16)).then_some(WIDTH * size.1 + 1);
        let min_group = recipe.min_group.or(too_large);
        Input(generate::to_order(recipe, choices, size, COLOURS as usize, min_group))
    }

    fn from_bytes(bytes: &mut Unstructured<'_>) -> Input {
        let mut field = fuzz::field(&BYTES, bytes);
        field.grid.cells().for_each(|cell| field.grid[cell] = field.grid[cell].min(COLOURS));
        Input::widened(&field)
    }

    fn starting_bytes(choices: &mut Choices<'_>) -> Vec<u8> {
        let recipe = Recipe::of_size(WIDTH, choices.within(1..=12));
        fuzz::seed(&BYTES, &Self::generate(&recipe, choices).0)
    }

    fn tiny_recipe(number: u64, _: Scope, choices: &mut Choices<'_>) -> Recipe {
        Recipe::of_size(WIDTH, choices.within(1..=2 + 2 * extra_size(number)))
    }

    fn ordinary_recipe(_: Scope, _: &mut Choices<'_>) -> Recipe {
        Recipe::default()
    }

    fn corner_recipes() -> Vec<Recipe> {
        let flat = Recipe::of_size(WIDTH, 1);
        let tall = Recipe::of_size(WIDTH, MOST_ROWS);
        let corners = [
            flat.with_shape(Shape::Noise, COLOURS).with_min_group(1),
            flat.with_shape(Shape::Solid, COLOURS).with_min_group(WIDTH),
            tall.with_shape(Shape::Noise, COLOURS).with_min_group(1),
            tall.with_shape(Shape::Noise, COLOURS).with_min_group(2),
            tall.with_shape(Shape::Solid, COLOURS).with_min_group(WIDTH * MOST_ROWS),
            tall.with_shape(Shape::Spiral, 2).with_min_group(WIDTH * MOST_ROWS),
            tall.with_shape(Shape::Spiral, 2).with_min_group(300),
            tall.with_moves(500).with_min_group(2),
            tall.with_moves(500).with_min_group(3),
            tall.with_moves(0),
        ];
        corners.into_iter().chain(tall.with_min_group(4).in_every_shape(3)).collect()
    }

    fn shrinks(input: &Input) -> impl Iterator<Item = Input> {
        let smaller = input.0.shrinks().map(|smaller| Input::widened(&smaller));
        smaller.filter(move |smaller| smaller != input)
    }

    fn verify(input: &Input, session: &mut Session) -> Result<(), Box<Failure>> {
        input.0.verify(AnyGroupSize::NAME, session)
    }

    fn boards(input: &Input) -> Vec<&Grid> {
        vec![&input.0.grid]
    }

    fn play_for_drawing(
        input: &Input,
        _: Option<&[u8]>,
        session: &mut Session,
    ) -> Result<(), StoryError> {
        Ok(input.0.draw(session)?)
    }
}
