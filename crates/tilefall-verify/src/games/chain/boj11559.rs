//! Puyo Puyo: Baekjoon 11559. The input is one field, and the output is the length of its chain.

use std::fmt::{self, Write};
use std::io::Read;

use arbitrary::Unstructured;
use tilefall_core::text::{Place, Scanner};
use tilefall_core::{Colour, Grid, ReadError};
use tilefall_reference::{Erratum, Mode};

use super::oracle::{PUYO_COLOURS as COLOURS, PUYO_GROUP as MIN_GROUP, PUYO_SIZE as SIZE};
use super::{Field, GroupsOfFour, fuzz, generate};
use crate::game::Game;
use crate::generate::Choices;
use crate::harness::{Case, Failure, Property, Session};
use crate::problem::recipe::require;
use crate::problem::schedule::extra_size;
use crate::problem::{
    BadRecipe, LineCursor, Output, Problem, Recipe, Rows, RunError, Scope, StoryError,
};

/// The empty cell, and then the colours from 1.
const SYMBOLS: &str = ".RGBYP";

/// An input of Baekjoon 11559. It prints in the judge's format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input(Field);

impl Input {
    /// Reads an input, and returns it with the place of any text that is left out.
    fn scan(source: impl Read) -> Result<(Self, Option<Place>), ReadError> {
        let mut scanner = Scanner::starting_with_rows(source, SYMBOLS)?;
        let grid = scanner.packed_field(SIZE.0, SIZE.1, SYMBOLS)?;
        scanner.expect_end("the 12 rows")?;
        Ok((Self(Field { grid, min_group: MIN_GROUP }), scanner.left_out()))
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.grid.rows().try_for_each(|row| {
            let mut symbols = row.iter().map(|&colour| SYMBOLS.as_bytes()[colour as usize]);
            symbols.try_for_each(|symbol| f.write_char(symbol.into()))?;
            writeln!(f)
        })
    }
}

pub(crate) struct Boj11559;

impl Problem for Boj11559 {
    type Input = Input;

    const GAME: Game = Game::Puyo;
    const MOVE_NAME: &'static str = "chain step";
    const FIXED_SIZE: Option<(usize, usize)> = Some(SIZE);
    const HAS_MANY_BOARDS: bool = false;
    const ROWS: Rows = Rows::Packed;
    const ANSWERS_EACH_MOVE: bool = false;
    const STRESS_INPUTS: u64 = 1000;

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
        out.text.extend(format!("{}\n", field.resolve(mode).0).bytes());
        out.end_case().map(|()| Vec::new())
    }

    /// The format holds nothing that the statement rules out.
    fn check_limits(_: &Input, _: &mut LineCursor) -> Result<(), ReadError> {
        Ok(())
    }

    fn check_recipe(recipe: &Recipe) -> Result<(), BadRecipe> {
        require(recipe.size.is_none_or(|size| size == SIZE), "a boj11559 field is 6x12")?;
        require(recipe.colours <= Some(COLOURS as Colour), "boj11559 has at most 5 colours")?;
        require(recipe.boards <= Some(1), "a boj11559 input has one field")
    }

    fn example_recipe() -> Recipe {
        Recipe::default().with_moves(4)
    }

    fn generate(recipe: &Recipe, choices: &mut Choices<'_>) -> Input {
        Input(generate::to_order(recipe, choices, SIZE, COLOURS, Some(MIN_GROUP)))
    }

    fn from_bytes(bytes: &mut Unstructured<'_>) -> Input {
        Input(fuzz::puyo_field(bytes).resized(SIZE))
    }

    fn starting_bytes(choices: &mut Choices<'_>) -> Vec<u8> {
        GroupsOfFour::starting_bytes(choices)
    }

    fn tiny_recipe(number: u64, _: Scope, choices: &mut Choices<'_>) -> Recipe {
        Recipe::default().with_moves(choices.within(0..=2 + extra_size(number)))
    }

    fn ordinary_recipe(_: Scope, _: &mut Choices<'_>) -> Recipe {
        Recipe::default()
    }

    fn corner_recipes() -> Vec<Recipe> {
        let any = Recipe::default();
        let longest = Recipe::default().with_moves(18);
        any.in_every_shape(2).chain(any.in_every_shape(5)).chain([longest; 8]).collect()
    }

    fn shrinks(Input(field): &Input) -> impl Iterator<Item = Input> {
        let smaller = field.shrinks().map(|smaller| smaller.resized(SIZE));
        smaller.filter(move |smaller| smaller.min_group == MIN_GROUP && smaller != field).map(Input)
    }

    fn verify(input: &Input, session: &mut Session) -> Result<(), Box<Failure>> {
        input.0.verify(GroupsOfFour::NAME, session)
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
