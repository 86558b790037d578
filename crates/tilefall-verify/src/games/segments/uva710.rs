//! The Game: UVa 710 and POJ 1101. Each pair of tiles asks for the fewest segments that join them.

use std::fmt;
use std::io::Read;

use arbitrary::Unstructured;
use tilefall_core::link::{Case as Pairs, END_OF_INPUT, Query};
use tilefall_core::text::Scanner;
use tilefall_core::{Cell, EMPTY, Grid, MAX_SIDE, ReadError};
use tilefall_engine::segments::Board;
use tilefall_reference::{self as reference, Erratum, Mode};

use super::oracle::draw_alone;
use super::{FewestSegments, fuzz, generate};
use crate::game::Game;
use crate::generate::{Choices, Shape, boards};
use crate::harness::{Case, Failure, Property, Session, solo};
use crate::problem::recipe::require;
use crate::problem::schedule::extra_size;
use crate::problem::{
    BadRecipe, LineCursor, Output, Problem, Recipe, Rows, RunError, Scope, StoryError,
};

const LONGEST_SIDE: usize = 75;

/// An input of UVa 710: boards, each with pairs of different tiles. It prints in the judge's format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input(pub(super) Vec<Pairs>);

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Pairs { grid, queries } in &self.0 {
            writeln!(f, "{} {}", grid.width(), grid.height())?;
            for row in grid.rows() {
                let cells = row.iter().map(|&colour| if colour == EMPTY { ' ' } else { 'X' });
                writeln!(f, "{}", String::from_iter(cells))?;
            }
            for query in queries {
                let [y1, x1, y2, x2] = query.judge_numbers(grid.height());
                writeln!(f, "{x1} {y1} {x2} {y2}")?;
            }
            writeln!(f, "0 0 0 0")?;
        }
        f.write_str(END_OF_INPUT)
    }
}

/// Reads the next board, or returns `None` at the end of the input. The closing `0 0` may be missing.
fn next_board(scanner: &mut Scanner<'_>) -> Result<Option<Grid>, ReadError> {
    if scanner.at_end_of_input(true)? {
        return Ok(None);
    }
    let width = scanner.count(0..=MAX_SIDE, "the number of columns")?;
    if width == 0 {
        read_zeros(scanner, 1, "the closing `0 0`")?;
        return scanner.expect_end("the closing `0 0`").map(|()| None);
    }
    let place = scanner.place();
    let height = scanner.count(1..=MAX_SIDE, "the number of rows")?;
    let grid = scanner.drawn_board(width, height, 'X')?;
    if place.column > 1 && grid.tiles().next().is_some_and(|leftmost| leftmost.column > 0) {
        let expected = "no indent, since the spaces before each row would be empty cells";
        return Err(ReadError::at(place, expected, "an indented board"));
    }
    Ok(Some(grid))
}

/// Reads the next pair, or returns `None` at the `0 0 0 0` that closes a board.
fn next_pair(scanner: &mut Scanner<'_>, grid: &Grid) -> Result<Option<Query>, ReadError> {
    let column = scanner.count(0..=grid.width(), "a column, or `0 0 0 0` after the last pair")?;
    if column == 0 {
        return read_zeros(scanner, 3, "`0 0 0 0`").map(|()| None);
    }
    // A row that has lost or gained spaces shows here, as a pair that misses its tiles.
    let tile_in = |column: usize, scanner: &mut Scanner<'_>| {
        let row = scanner.count(1..=grid.height(), "a row")?;
        let cell = Cell::new(column - 1, grid.height() - row);
        if grid[cell] == EMPTY {
            let expected = format_args!("a tile in column {column}, row {row}");
            return Err(scanner.refuse(expected, "an empty cell"));
        }
        Ok(cell)
    };
    let from = tile_in(column, scanner)?;
    let to = tile_in(scanner.count(1..=grid.width(), "a column")?, scanner)?;
    if from == to {
        return Err(scanner.refuse("two different tiles", "one tile twice"));
    }
    Ok(Some(Query { from, to }))
}

fn read_zeros(scanner: &mut Scanner<'_>, count: usize, line: &str) -> Result<(), ReadError> {
    (0..count).try_for_each(|_| match scanner.count(0..=0, "") {
        Err(ReadError::Input(_)) => Err(scanner.unexpected(format_args!("the rest of {line}"))),
        result => result.map(drop),
    })
}

pub(crate) struct Uva710;

impl Problem for Uva710 {
    type Input = Input;

    const GAME: Game = Game::Link;
    const ALIASES: &'static [&'static str] = &["poj1101"];
    const MOVE_NAME: &'static str = "pair";
    const ROWS: Rows = Rows::Drawn;
    const TERMINATOR: &'static str = END_OF_INPUT;
    const STRESS_INPUTS: u64 = 200;

    fn read(text: &[u8]) -> Result<Input, ReadError> {
        let scanner = &mut Scanner::new(text)?;
        let mut cases = Vec::new();
        while let Some(grid) = next_board(scanner)? {
            let queries = std::iter::from_fn(|| next_pair(scanner, &grid).transpose());
            cases.push(Pairs { queries: queries.collect::<Result<_, _>>()?, grid });
        }
        Ok(Input(cases))
    }

    fn run(
        mode: Option<Mode>,
        input: &mut dyn Read,
        out: &mut Output<'_>,
    ) -> Result<Vec<Erratum>, RunError> {
        let scanner = &mut Scanner::new(input)?;
        let mut boards = 0_u64;
        while let Some(grid) = next_board(scanner)? {
            boards += 1;
            out.text.extend(format!("Board #{boards}:\n").bytes());
            let index = mode.is_none().then(|| Board::new(&grid));
            let mut pairs = 0_u64;
            while let Some(query) = next_pair(scanner, &grid)? {
                pairs += 1;
                let segments = match &index {
                    Some(board) => board.path(query.from, query.to).map(|path| path.len() - 1),
                    None => reference::segments::fewest(&grid, query),
                };
                let line = match segments {
                    Some(segments) => format!("Pair {pairs}: {segments} segments.\n"),
                    None => format!("Pair {pairs}: impossible.\n"),
                };
                out.text.extend(line.bytes());
                out.end_line()?;
            }
            out.text.push(b'\n');
            out.end_case()?;
        }
        out.left_out = scanner.left_out();
        Ok(Vec::new())
    }

    fn interchangeable_words(index: usize) -> &'static [&'static str] {
        if index == 2 { &["0", "impossible."] } else { &[] }
    }

    fn is_heading(line: &str) -> bool {
        line.starts_with("Board")
    }

    fn is_empty(input: &Input) -> bool {
        input.0.is_empty()
    }

    fn check_limits(input: &Input, lines: &mut LineCursor) -> Result<(), ReadError> {
        lines.require(!input.0.is_empty(), "at least one board", "none")?;
        for Pairs { grid, queries } in &input.0 {
            let side = grid.width().max(grid.height());
            lines.require(side <= LONGEST_SIDE, "sides up to 75", side)?;
            lines.advance(1 + grid.height() + queries.len() + 1);
        }
        Ok(())
    }

    fn check_recipe(recipe: &Recipe) -> Result<(), BadRecipe> {
        require(recipe.colours <= Some(1), "uva710 has one kind of tile")?;
        let has_room = recipe.size != Some((1, 1)) || recipe.moves <= Some(0);
        require(has_room, "a board of one cell has no pair of tiles")
    }

    fn check_recipe_limits(recipe: &Recipe) -> Result<(), BadRecipe> {
        let fits = recipe.size.is_none_or(|size| size.0.max(size.1) <= LONGEST_SIDE);
        require(fits, "without --wide, a side of a uva710 board is at most 75")
    }

    fn example_recipe() -> Recipe {
        Recipe::of_size(10, 6).with_shape(Shape::Noise, 1).with_moves(8)
    }

    fn generate(recipe: &Recipe, choices: &mut Choices<'_>) -> Input {
        Input(recipe.each_board(|| {
            let mut side = || match recipe.scope == Scope::Wide && choices.one_in(16) {
                true => choices.within(LONGEST_SIDE + 1..=100),
                false => boards::side(choices),
            };
            let size @ (width, height) = recipe.size.unwrap_or_else(|| (side(), side()));
            let pairs = recipe.moves.unwrap_or(20.min(width * height));
            let Some(shape) = recipe.shape else { return generate::case(choices, size, pairs) };
            // One colour of the pattern becomes the tiles, and noise needs more room than that leaves.
            let colours = match shape {
                Shape::Solid => 1,
                Shape::Noise => 3,
                _ => 2,
            };
            let grid = generate::walls(&shape.paint(choices, width, height, colours));
            generate::with_pairs(choices, grid, pairs)
        }))
    }

    fn from_bytes(bytes: &mut Unstructured<'_>) -> Input {
        fuzz::input(bytes)
    }

    fn starting_bytes(choices: &mut Choices<'_>) -> Vec<u8> {
        fuzz::seed(choices)
    }

    fn tiny_recipe(number: u64, _: Scope, choices: &mut Choices<'_>) -> Recipe {
        let mut side = || choices.within(2..=4 + extra_size(number));
        match number {
            0 => Recipe::of_size(3, 1),
            1 => Recipe::of_size(1, 3),
            _ => Recipe::of_size(side(), side()).with_boards(4),
        }
    }

    fn ordinary_recipe(_: Scope, _: &mut Choices<'_>) -> Recipe {
        Recipe::of_boards(6)
    }

    fn corner_recipes() -> Vec<Recipe> {
        // The statement does not limit the pairs, and a slow language must not run out of time.
        let largest = Recipe::of_size(LONGEST_SIDE, LONGEST_SIDE).with_moves(5);
        let corners = [
            Recipe::of_size(1, 1).with_boards(2),
            Recipe::of_size(1, LONGEST_SIDE),
            Recipe::of_size(LONGEST_SIDE, 1),
            Recipe::of_boards(100).with_moves(1),
            Recipe::of_size(10, 10).with_moves(200),
        ];
        corners
            .into_iter()
            .chain([largest.with_boards(2); 6])
            .chain(largest.in_every_shape(1))
            .collect()
    }

    fn shrinks(input: &Input) -> impl Iterator<Item = Input> {
        input.shrinks()
    }

    fn verify(input: &Input, session: &mut Session) -> Result<(), Box<Failure>> {
        input.verify(FewestSegments::NAME, session)
    }

    fn boards(input: &Input) -> Vec<&Grid> {
        input.0.iter().map(|case| &case.grid).collect()
    }

    fn play_for_drawing(
        input: &Input,
        _: Option<&[u8]>,
        session: &mut Session,
    ) -> Result<(), StoryError> {
        for case @ Pairs { grid, queries } in &input.0 {
            session.draw_board(queries.len(), |wanted, session| {
                session.skip_moves(wanted.start, 0);
                if solo::is_large(grid) {
                    draw_alone(case, wanted, session);
                    return Ok(());
                }
                let case = Pairs { grid: grid.clone(), queries: queries[wanted].to_vec() };
                Self::verify(&Input(vec![case]), session)
            })?;
        }
        Ok(())
    }
}
