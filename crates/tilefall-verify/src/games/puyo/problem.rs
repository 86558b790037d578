//! Puyo Puyo: Codeforces Gym 101806 P and Baekjoon 15769. Any plan that builds the target is right.

use std::io::Read;
use std::ops::Range;

use arbitrary::Unstructured;
use tilefall_core::puyo::{self, Pair, Target, read_plan};
use tilefall_core::text::Scanner;
use tilefall_core::{Cell, Colour, EMPTY, Grid, ReadError, Tiles};
use tilefall_engine as fast;
use tilefall_engine::puyo::Field;
use tilefall_reference::{self as reference, Errata, Erratum, Mode};

use super::blame::{most_falls, replay};
use super::fuzz;
use super::shrink::windows;
use super::{DropMove, Drops, Plans, Replay, generate};
use crate::draw::{Marks, Scene, Window};
use crate::game::Game;
use crate::generate::{Choices, Shape, boards};
use crate::harness::{Case, Failure, Property, Session, solo};
use crate::problem::check::quote;
use crate::problem::recipe::require;
use crate::problem::{
    BadRecipe, LineCursor, Output, Problem, Recipe, Rejection, RunError, Scope, StoryError,
    TooManyFalls,
};

/// The judge's limit on a plan. It applies to targets no larger than the judge's largest.
const MOST_DROPS: usize = 250;
const LONGEST_SIDE: usize = 20;

pub(crate) struct Gym101806P;

impl Problem for Gym101806P {
    type Input = Target;

    const GAME: Game = Game::Puyo;
    const ALIASES: &'static [&'static str] = &["boj15769"];
    const HAS_ORIGINAL: bool = true;
    const MOVE_NAME: &'static str = "drop";
    const HAS_MANY_BOARDS: bool = false;
    const HAS_ONE_ANSWER: bool = false;
    const STRESS_INPUTS: u64 = 1000;
    const MEMORY_LIMIT_MEGABYTES: u64 = 1024;

    fn read(text: &[u8]) -> Result<Target, ReadError> {
        Target::read(text)
    }

    fn run(
        mode: Option<Mode>,
        input: &mut dyn Read,
        out: &mut Output<'_>,
    ) -> Result<Vec<Erratum>, RunError> {
        let mut scanner = Scanner::new(input)?;
        let target = Target::scan(&mut scanner)?;
        scanner.expect_end("the target")?;
        out.left_out = scanner.left_out();
        let mut errata = mode.map(Errata::new);
        let plan = match &mut errata {
            Some(errata) => {
                reference::puyo::plan(&target, errata).map_err(|cause| out.undefined(cause))?
            }
            None => fast::puyo::plan(&target),
        };
        puyo::write_plan(&plan, &mut out.text);
        out.end_case()?;
        Ok(errata.iter().flat_map(Errata::fired).collect())
    }

    fn check(input: &[u8], output: &str) -> Result<Result<(), Rejection>, RunError> {
        let target = Target::read(input)?;
        match read_output(&target, output) {
            Ok(plan) => Ok(check_plan(&target, &plan)?),
            Err(rejection) => Ok(Err(rejection)),
        }
    }

    fn check_limits(target: &Target, lines: &mut LineCursor) -> Result<(), ReadError> {
        let rows = target.grid().height();
        let columns = target.grid().width();
        let size = format!("R = {rows} and C = {columns}");
        lines.require(matches!((rows, columns), (4, 4) | (20, 20)), "R = C = 4 or 20", size)?;
        lines.require((3..=6).contains(&target.colours()), "K from 3 to 6", target.colours())
    }

    fn check_recipe(recipe: &Recipe) -> Result<(), BadRecipe> {
        let fits = |(width, height): (usize, usize)| width.max(height) <= puyo::MAX_SIDE;
        require(recipe.size.is_none_or(fits), "a puyo side is at most 256")?;
        require(recipe.colours != Some(1), "a puyo target has at least 2 colours")?;
        require(recipe.boards <= Some(1), "a puyo input has one board")?;
        require(recipe.moves.is_none(), "a puyo input has no moves")
    }

    fn check_recipe_limits(recipe: &Recipe) -> Result<(), BadRecipe> {
        let fits = matches!(recipe.size, None | Some((4, 4) | (20, 20)));
        require(fits, "without --wide, a puyo target is 4x4 or 20x20")?;
        let fits = matches!(recipe.colours, None | Some(3..=6));
        require(fits, "without --wide, a puyo target has 3 to 6 colours")
    }

    fn example_recipe() -> Recipe {
        Recipe::of_size(4, 4).with_shape(Shape::Noise, 4)
    }

    fn generate(recipe: &Recipe, choices: &mut Choices<'_>) -> Target {
        let wide = recipe.scope == Scope::Wide;
        let (width, height) = recipe.size.unwrap_or_else(|| match wide {
            true => (choices.within(1..=20), choices.within(1..=20)),
            false => choices.pick(&[(4, 4), (20, 20)]),
        });
        let colours = recipe
            .colours
            .unwrap_or_else(|| choices.within(if wide { 2..=9 } else { 3..=6 }) as Colour);
        match recipe.shape {
            Some(shape) => {
                let wanted = shape.paint(choices, width, height, colours as usize);
                generate::stable(&wanted, &vec![height; width], colours)
            }
            None => generate::target(choices, width, height, colours),
        }
    }

    fn from_bytes(bytes: &mut Unstructured<'_>) -> Target {
        fuzz::target(bytes)
    }

    fn starting_bytes(choices: &mut Choices<'_>) -> Vec<u8> {
        fuzz::target_seed(choices)
    }

    fn tiny_recipe(_: u64, scope: Scope, choices: &mut Choices<'_>) -> Recipe {
        match scope {
            Scope::Wide => Recipe::of_size(choices.within(1..=5), choices.within(1..=5)),
            Scope::Statement => Recipe::of_size(4, 4),
        }
    }

    fn ordinary_recipe(_: Scope, _: &mut Choices<'_>) -> Recipe {
        Recipe::default()
    }

    fn corner_recipes() -> Vec<Recipe> {
        let corners = |(side, colours)| {
            let square = Recipe::of_size(side, side);
            let full = |shape| square.with_shape(shape, colours);
            [full(Shape::Noise), full(Shape::Blobs), Recipe { colours: Some(colours), ..square }]
        };
        [(4, 3), (4, 6), (20, 3), (20, 6)].into_iter().flat_map(corners).collect()
    }

    fn shrinks(target: &Target) -> impl Iterator<Item = Target> {
        windows(target).chain(target.shrinks())
    }

    fn verify(target: &Target, session: &mut Session) -> Result<(), Box<Failure>> {
        target.verify(Plans::NAME, session)
    }

    fn boards(target: &Target) -> Vec<&Grid> {
        vec![target.grid()]
    }

    fn play_for_drawing(
        target: &Target,
        plan: Option<&[u8]>,
        session: &mut Session,
    ) -> Result<(), StoryError> {
        let pairs = match plan {
            Some(plan) => read_plan(&mut Scanner::new(plan)?, target)?,
            None => fast::puyo::plan(target),
        };
        session.draw_board(pairs.len(), |wanted, session| {
            session.skip_moves(wanted.start, 0);
            draw_drops(target, &pairs, wanted, session)
        })
    }
}

/// Draws some drops of a plan, on the field that the earlier ones leave.
fn draw_drops(
    target: &Target,
    plan: &[Pair],
    drops: Range<usize>,
    session: &mut Session,
) -> Result<(), StoryError> {
    let mut field = Field::new(target.grid().width(), target.grid().height());
    let mut start = field.clone();
    let mut falls_left = most_falls(plan);
    let mut is_large = false;
    for (index, &pair) in plan[..drops.end].iter().enumerate() {
        if index == drops.start {
            start = field.clone();
        }
        is_large |= index >= drops.start && solo::is_large(&field);
        // The reader and the planner give only pairs that fit.
        if field.drop_pair_within(pair, &mut falls_left) == Ok(None) {
            return Err(StoryError::TooTall(index + 1));
        }
    }
    if is_large {
        for index in drops {
            session.add_scene(draw_alone(&mut start, plan[index], index + 1));
        }
        return Ok(());
    }
    let start = Target::new(start.to_grid(), target.colours());
    let start = start.expect("a drop leaves the field stable");
    Ok(Replay { start, pairs: plan[drops].to_vec() }.verify(Drops::NAME, session)?)
}

/// Drops a pair in the fast engine alone, and draws the field around the cells where it lands.
fn draw_alone(field: &mut Field, pair: Pair, number: usize) -> Scene {
    let landing = match pair {
        Pair::Horizontal { column, .. } => [first_gap(field, column), first_gap(field, column + 1)],
        Pair::Vertical { column, .. } => {
            let bottom = first_gap(field, column);
            [bottom, Cell::new(column, bottom.row + 1)]
        }
    };
    let height = landing.iter().map(|cell| cell.row + 1).fold(field.height(), usize::max);
    let window = Window::around(&[&Marks::new(landing, &[])], field.width(), height);
    solo::draw_move(field, &DropMove(pair), number, &window)
}

/// Finds the lowest empty cell of a column by bisection, since it may be millions of rows up.
fn first_gap(field: &Field, column: usize) -> Cell {
    let mut rows = 0..field.height();
    while !rows.is_empty() {
        let middle = rows.start.midpoint(rows.end);
        match field.get(Cell::new(column, middle)) {
            EMPTY => rows.end = middle,
            _ => rows.start = middle + 1,
        }
    }
    Cell::new(column, rows.start)
}

/// Whether a word is an integer in the one form that testlib takes for it.
fn is_plain_integer(word: &str) -> bool {
    match word.strip_prefix('-').unwrap_or(word).as_bytes() {
        [b'1'..=b'9', rest @ ..] => rest.iter().all(u8::is_ascii_digit),
        _ => word == "0",
    }
}

/// Reads a program's plan as strictly as a judge would.
fn read_output(target: &Target, output: &str) -> Result<Vec<Pair>, Rejection> {
    let reject = |malformed, message| Rejection { malformed, message, wrong_move: None };
    // The reader forgives `01`, `+1` and commas.
    for (number, line) in (1..).zip(output.lines()) {
        if let Some(word) = line.split_whitespace().find(|word| !is_plain_integer(word)) {
            let expected = "a number in plain digits, with no `+` or leading zero";
            let found = quote(word);
            return Err(reject(true, format!("line {number}: expected {expected}, found {found}")));
        }
    }
    let plan = Scanner::without_headings(output.as_bytes())
        .and_then(|mut text| read_plan(&mut text, target));
    let plan = plan.map_err(|error| {
        let is_out_of_range = matches!(&error, ReadError::Input(error) if error.out_of_range);
        reject(!is_out_of_range, error.to_string())
    })?;
    let grid = target.grid();
    if grid.width().max(grid.height()) <= LONGEST_SIDE && plan.len() > MOST_DROPS {
        let message = format!("line 1: expected at most {MOST_DROPS} drops, found {}", plan.len());
        return Err(reject(false, message));
    }
    Ok(plan)
}

fn check_plan(target: &Target, plan: &[Pair]) -> Result<Result<(), Rejection>, TooManyFalls> {
    let grid = target.grid();
    let (field, blame) = replay(target, plan)?;
    // The field may be millions of rows tall, but then it differs just above the target.
    let mut cells = boards::rectangle(Cell::new(0, 0), Cell::new(grid.width(), grid.height()));
    let Some(cell) = cells.find(|&cell| field.get(cell) != grid.get(cell)) else {
        return Ok(Ok(()));
    };
    let colour =
        |colour| if colour == EMPTY { "nothing".to_owned() } else { format!("colour {colour}") };
    let cause = match blame {
        Some((index, fault)) => format!("drop {} ({}) {fault}", index + 1, DropMove(plan[index])),
        None => format!("the plan stops short after {} drop(s)", plan.len()),
    };
    let column = cell.column + 1;
    let row = cell.row + 1;
    let found = colour(field.get(cell));
    let wanted = colour(grid.get(cell));
    let effect =
        format!("column {column}, row {row} from the bottom ends with {found}, not {wanted}");
    Ok(Err(Rejection {
        malformed: false,
        message: format!("{cause}: {effect}"),
        wrong_move: blame.map(|(index, _)| index).or(plan.len().checked_sub(1)),
    }))
}
