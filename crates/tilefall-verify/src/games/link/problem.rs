//! Lianliankan: HDU 1175.

use std::io::Read;

use arbitrary::Unstructured;
use tilefall_core::{Grid, ReadError, link};
use tilefall_engine as fast;
use tilefall_reference::{self as reference, Errata, Erratum, Mode};

use super::fuzz;
use super::oracle::draw_alone;
use super::{Input, Queries, generate};
use crate::game::Game;
use crate::generate::{Choices, Shape, boards};
use crate::harness::{Case, Failure, Property, Session, solo};
use crate::problem::recipe::{require, require_int_colours};
use crate::problem::schedule::extra_size;
use crate::problem::validate::LARGEST_INT;
use crate::problem::{BadRecipe, LineCursor, Output, Problem, Recipe, RunError, Scope, StoryError};

const MOST_ROWS: usize = 1000;
const MOST_COLUMNS: usize = 999;
const MOST_QUERIES: usize = 49;

pub(crate) struct Hdu1175;

impl Problem for Hdu1175 {
    type Input = Input;

    const GAME: Game = Game::Link;
    const ALIASES: &'static [&'static str] = &["hdu1175"];
    const HAS_ORIGINAL: bool = true;
    const MOVE_NAME: &'static str = "query";
    const TERMINATOR: &'static str = link::END_OF_INPUT;
    const STRESS_INPUTS: u64 = 200;
    const TIME_LIMIT_SECONDS: u64 = 10;
    /// The original clears its whole array for each query.
    const MOVES_FOR_ORIGINAL: Option<usize> = Some(8);

    fn read(text: &[u8]) -> Result<Input, ReadError> {
        Input::parse(text)
    }

    fn run(
        mode: Option<Mode>,
        input: &mut dyn Read,
        out: &mut Output<'_>,
    ) -> Result<Vec<Erratum>, RunError> {
        let mut reader = link::Reader::new(input)?;
        while let Some(grid) = reader.next_board()? {
            let is_joined: Box<dyn Fn(link::Query) -> bool> = if let Some(mode) = mode {
                reference::link::check_board(&grid, &Errata::new(mode))
                    .map_err(|cause| out.undefined(cause))?;
                Box::new(move |query| reference::link::is_joined(&grid, query))
            } else {
                let board = fast::link::Board::new(grid);
                Box::new(move |query| board.is_joined(query))
            };
            while let Some(query) = reader.next_query()? {
                out.text.extend_from_slice(link::answer(is_joined(query)).as_bytes());
                out.text.push(b'\n');
                out.end_line()?;
            }
            out.end_case()?;
        }
        out.left_out = reader.left_out();
        Ok(Vec::new())
    }

    fn interchangeable_words(_: usize) -> &'static [&'static str] {
        &["YES", "NO"]
    }

    fn is_empty(input: &Input) -> bool {
        input.0.is_empty()
    }

    fn check_limits(input: &Input, lines: &mut LineCursor) -> Result<(), ReadError> {
        lines.require(!input.0.is_empty(), "at least one case", "none")?;
        for link::Case { grid, queries } in &input.0 {
            let rows = grid.height();
            let columns = grid.width();
            let queries = queries.len();
            lines.require(rows <= MOST_ROWS, "at most 1000 rows", rows)?;
            lines.require(columns <= MOST_COLUMNS, "at most 999 columns", columns)?;
            lines.grid(grid)?;
            lines.require((1..=MOST_QUERIES).contains(&queries), "1 to 49 queries", queries)?;
            lines.advance(1 + queries);
        }
        Ok(())
    }

    /// The statement is silent on a query that names one tile twice.
    fn is_unambiguous(input: &Input) -> bool {
        input.0.iter().flat_map(|case| &case.queries).all(|query| query.from != query.to)
    }

    fn asks_for_output(input: &Input) -> bool {
        input.0.iter().all(|case| !case.queries.is_empty())
    }

    fn check_recipe_limits(recipe: &Recipe) -> Result<(), BadRecipe> {
        let fits = recipe.size.is_none_or(|size| size.0 <= MOST_COLUMNS && size.1 <= MOST_ROWS);
        require(fits, "without --wide, a link board has at most 999 columns and 1000 rows")?;
        let fits = recipe.moves.is_none_or(|queries| (1..=MOST_QUERIES).contains(&queries));
        require(fits, "without --wide, a link board has 1 to 49 queries")?;
        require_int_colours(recipe)
    }

    fn example_recipe() -> Recipe {
        Recipe::of_size(8, 6).with_shape(Shape::Noise, 3).with_moves(20)
    }

    fn generate(recipe: &Recipe, choices: &mut Choices<'_>) -> Input {
        Input(recipe.each_board(|| case(recipe, choices)))
    }

    fn from_bytes(bytes: &mut Unstructured<'_>) -> Input {
        fuzz::input(bytes)
    }

    fn starting_bytes(choices: &mut Choices<'_>) -> Vec<u8> {
        fuzz::seed(choices)
    }

    fn tiny_recipe(number: u64, _: Scope, choices: &mut Choices<'_>) -> Recipe {
        let mut side = || choices.within(2..=3 + extra_size(number));
        match number {
            0 => Recipe::of_size(2, 1),
            1 => Recipe::of_size(1, 2),
            _ => Recipe::of_size(side(), side()).with_boards(8),
        }
    }

    fn ordinary_recipe(_: Scope, _: &mut Choices<'_>) -> Recipe {
        Recipe::of_boards(8)
    }

    fn corner_recipes() -> Vec<Recipe> {
        let largest = Recipe::of_size(MOST_COLUMNS, MOST_ROWS).with_moves(MOST_QUERIES);
        vec![
            Recipe::of_size(1, MOST_ROWS),
            Recipe::of_size(MOST_COLUMNS, 1),
            Recipe::of_size(3, MOST_ROWS),
            Recipe::of_size(MOST_COLUMNS, 3),
            Recipe::of_boards(100).with_moves(1),
            Recipe::of_size(100, 100).with_boards(4),
            Recipe::of_size(10, 10).with_shape(Shape::Blobs, LARGEST_INT - 1),
            largest,
            largest,
            largest.with_shape(Shape::Noise, 1),
            largest.with_shape(Shape::Spiral, 1),
            largest.with_shape(Shape::Solid, LARGEST_INT),
        ]
    }

    fn shrinks(input: &Input) -> impl Iterator<Item = Input> {
        input.shrinks()
    }

    fn verify(input: &Input, session: &mut Session) -> Result<(), Box<Failure>> {
        input.verify(Queries::NAME, session)
    }

    fn boards(input: &Input) -> Vec<&Grid> {
        input.0.iter().map(|case| &case.grid).collect()
    }

    fn play_for_drawing(
        input: &Input,
        _: Option<&[u8]>,
        session: &mut Session,
    ) -> Result<(), StoryError> {
        for case @ link::Case { grid, queries } in &input.0 {
            session.draw_board(queries.len(), |wanted, session| {
                session.skip_moves(wanted.start, 0);
                if solo::is_large(grid) {
                    draw_alone(case, wanted, session);
                    return Ok(());
                }
                let case = link::Case { grid: grid.clone(), queries: queries[wanted].to_vec() };
                Self::verify(&Input(vec![case]), session)
            })?;
        }
        Ok(())
    }
}

fn case(recipe: &Recipe, choices: &mut Choices<'_>) -> link::Case {
    let size =
        recipe.size.unwrap_or_else(|| match (boards::side(choices), boards::side(choices)) {
            (1, 1) => (2, 1),
            size => size,
        });
    let allow_same_cell = recipe.scope == Scope::Wide || size == (1, 1);
    let count = recipe.moves.unwrap_or(MOST_QUERIES.min(size.0 * size.1 * 2));
    let Some(mut grid) = recipe.paint(choices, size) else {
        return generate::case(choices, size, count, LARGEST_INT, allow_same_cell);
    };
    // A full board has no paths to speak of. A pattern loses one colour, and noise any cells.
    match recipe.shape {
        Some(Shape::Solid) => {}
        Some(Shape::Noise) | None => {
            // The sparser choices would leave a small board with hardly a tile.
            let is_small = size.0 * size.1 < 100;
            let per_mille = if is_small { 600 } else { choices.pick(&[500, 700, 900, 990]) };
            boards::remove_random_tiles(choices, &mut grid, per_mille);
        }
        Some(shape) => {
            let pattern =
                shape.paint(choices, size.0, size.1, recipe.colours.unwrap_or(1) as usize + 1);
            grid = Grid::from_fn(size.0, size.1, |cell| pattern[cell].wrapping_sub(1));
        }
    }
    link::Case { queries: generate::queries(choices, &grid, count, allow_same_cell), grid }
}
