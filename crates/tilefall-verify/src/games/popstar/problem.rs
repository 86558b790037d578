//! The PopStar problem. No statement is known, so the format is the original program's.

use std::io::Read;

use arbitrary::Unstructured;
use tilefall_core::samegame::Rules;
use tilefall_core::{EMPTY, Grid, Position, ReadError, Tiles, popstar, unwatched};
use tilefall_engine as fast;
use tilefall_reference::{self as reference, Erratum, Mode};

use super::fuzz;
use super::{Clicks, Input, Move, generate};
use crate::game::Game;
use crate::generate::{Choices, Shape, boards};
use crate::harness::lockstep::Contender;
use crate::harness::{Case, Failure, Property, Session, solo};
use crate::problem::recipe::{require, require_int_colours};
use crate::problem::schedule::extra_size;
use crate::problem::validate::LARGEST_INT;
use crate::problem::{BadRecipe, LineCursor, Output, Problem, Recipe, RunError, Scope, StoryError};

/// The largest board that the original program holds.
const LONGEST_SIDE: usize = 298;

pub(crate) struct Popstar;

impl Problem for Popstar {
    type Input = Input;

    const GAME: Game = Game::Popstar;
    const HAS_ORIGINAL: bool = true;
    const MOVE_NAME: &'static str = "click";
    const STRESS_INPUTS: u64 = 1000;

    fn read(text: &[u8]) -> Result<Input, ReadError> {
        Input::parse(text)
    }

    fn run(
        mode: Option<Mode>,
        input: &mut dyn Read,
        out: &mut Output<'_>,
    ) -> Result<Vec<Erratum>, RunError> {
        let mut reader = popstar::Reader::new(input)?;
        let mut original = mode.map(reference::popstar::Game::new);
        while let Some(position) = reader.next_board()? {
            if let Some(game) = &mut original {
                game.load(&position).map_err(|cause| out.undefined(cause))?;
                while let Some(click) = reader.next_click()? {
                    game.click(click, unwatched)
                        .map_err(|cause| out.undefined(cause))?
                        .write(&mut out.text);
                    out.end_line()?;
                }
            } else {
                let mut board = fast::samegame::Board::new(&position);
                drop(position);
                while let Some(click) = reader.next_click()? {
                    fast::popstar::click(&mut board, click).write(&mut out.text);
                    out.end_line()?;
                }
            }
            out.end_case()?;
        }
        out.left_out = reader.left_out();
        Ok(original.iter().flat_map(|game| game.errata().fired()).collect())
    }

    fn interchangeable_words(index: usize) -> &'static [&'static str] {
        if index == 0 { &["empty!", "only", "0"] } else { &[] }
    }

    fn is_empty(input: &Input) -> bool {
        input.0.is_empty()
    }

    fn check_limits(input: &Input, lines: &mut LineCursor) -> Result<(), ReadError> {
        lines.require(!input.0.is_empty(), "at least one case", "none")?;
        for case in &input.0 {
            let side = case.board.grid().width();
            lines.require((1..=LONGEST_SIDE).contains(&side), "a size from 1 to 298", side)?;
            lines.grid(case.board.grid())?;
            for click in &case.clicks {
                for number in [click.row, click.column] {
                    lines.require(i32::try_from(number).is_ok(), "a 32-bit integer", number)?;
                }
                lines.advance(1);
            }
        }
        Ok(())
    }

    fn is_unambiguous(input: &Input) -> bool {
        let [popstar::Case { board, clicks }] = &input.0[..] else { return false };
        let is_on_board =
            |click: &popstar::Click| click.cell().is_some_and(|cell| board.grid().contains(cell));
        board.grid().rows().flatten().all(|&colour| colour != EMPTY)
            && clicks.iter().all(is_on_board)
    }

    fn asks_for_output(input: &Input) -> bool {
        input.0.iter().all(|case| !case.clicks.is_empty())
    }

    fn check_recipe(recipe: &Recipe) -> Result<(), BadRecipe> {
        require(
            recipe.size.is_none_or(|(width, height)| width == height),
            "a popstar board is square",
        )
    }

    fn check_recipe_limits(recipe: &Recipe) -> Result<(), BadRecipe> {
        let fits = recipe.size.is_none_or(|(side, _)| side <= LONGEST_SIDE);
        require(fits, "without --wide, a popstar side is at most 298")?;
        require_int_colours(recipe)
    }

    fn example_recipe() -> Recipe {
        Recipe::of_size(10, 10).with_shape(Shape::Noise, 4).with_moves(15)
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

    fn tiny_recipe(number: u64, scope: Scope, choices: &mut Choices<'_>) -> Recipe {
        let side = if number == 0 { 1 } else { 2 + extra_size(number) };
        let shape = choices.pick(&[Shape::Columns, Shape::Noise]);
        let boards = if scope == Scope::Wide { 1 + extra_size(number) } else { 1 };
        Recipe::of_size(side, side)
            .with_shape(shape, choices.within(2..=3) as u32)
            .with_boards(boards)
    }

    fn ordinary_recipe(scope: Scope, choices: &mut Choices<'_>) -> Recipe {
        Recipe::of_boards(if scope == Scope::Wide { choices.within(1..=3) } else { 1 })
    }

    fn corner_recipes() -> Vec<Recipe> {
        let square = |side| Recipe::of_size(side, side);
        let mut corners = vec![
            square(1).with_moves(1000),
            square(100).with_moves(1),
            square(10).with_moves(1000),
            square(100),
            square(5).with_shape(Shape::Blobs, LARGEST_INT),
            square(100).with_shape(Shape::Blobs, LARGEST_INT),
        ];
        corners.extend(square(100).in_every_shape(2));
        corners
    }

    fn shrinks(input: &Input) -> impl Iterator<Item = Input> {
        input.shrinks()
    }

    fn verify(input: &Input, session: &mut Session) -> Result<(), Box<Failure>> {
        input.verify(Clicks::NAME, session)
    }

    fn boards(input: &Input) -> Vec<&Grid> {
        input.0.iter().map(|case| case.board.grid()).collect()
    }

    fn play_for_drawing(
        input: &Input,
        _: Option<&[u8]>,
        session: &mut Session,
    ) -> Result<(), StoryError> {
        for popstar::Case { board, clicks } in &input.0 {
            session.draw_board(clicks.len(), |wanted, session| {
                let mut game = fast::samegame::Board::new(board).with_rules(Rules::Popstar);
                for &click in &clicks[..wanted.start] {
                    fast::popstar::click(&mut game, click);
                }
                session.skip_moves(wanted.start, game.score());
                if solo::is_large(&game) {
                    for index in wanted {
                        session.add_scene(Move(clicks[index]).draw_alone(&mut game, index + 1));
                    }
                    return Ok(());
                }
                let board = Position::new(game.to_grid()).expect("a click leaves tiles at rest");
                let case = popstar::Case { board, clicks: clicks[wanted].to_vec() };
                // Each contender holds copies of the board, so only the one that users run plays.
                let engine = |board: &Position| {
                    let board = fast::samegame::Board::new(board).with_rules(Rules::Popstar);
                    vec![Contender::new("engine", board)]
                };
                let part = Input(vec![case]);
                part.check(&engine, session).map_err(|mismatch| {
                    Box::new(Failure::new(Clicks::NAME, part.to_string(), mismatch))
                })
            })?;
        }
        Ok(())
    }
}

fn case(recipe: &Recipe, choices: &mut Choices<'_>) -> popstar::Case {
    let wide = recipe.scope == Scope::Wide;
    let side = recipe.size.map_or_else(|| boards::side(choices), |(side, _)| side);
    let painted = recipe.paint(choices, (side, side));
    let mut grid = painted.unwrap_or_else(|| boards::full(choices, side, side, LARGEST_INT));
    if wide && choices.one_in(3) {
        boards::remove_random_tiles(choices, &mut grid, 300);
    }
    let board = boards::settled(&grid);
    let count = recipe.moves.unwrap_or_else(|| (side * side / 2 + choices.within(1..=4)).min(1000));
    let mut clicks = generate::clicks(choices, &board, count, wide);
    for click in &mut clicks {
        click.row = click.row.clamp(-5000, 5000);
        click.column = click.column.clamp(-5000, 5000);
    }
    popstar::Case { board, clicks }
}
