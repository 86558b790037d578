//! The Same Game: POJ 1027 and UVa 758.

use std::io::Read;

use arbitrary::Unstructured;
use tilefall_core::samegame::{self, Group, JUDGE_COLOURS, JUDGE_HEIGHT, JUDGE_WIDTH, Line, Rules};
use tilefall_core::{Grid, Position, ReadError, unwatched};
use tilefall_engine as fast;
use tilefall_reference::{self as reference, Erratum, Mode};

use super::fuzz;
use super::{Games, GreedyGames, generate};
use crate::game::Game;
use crate::generate::{Choices, Shape, boards};
use crate::harness::{Case, Failure, Property, Session};
use crate::problem::recipe::require;
use crate::problem::schedule::extra_size;
use crate::problem::{
    BadRecipe, LineCursor, Output, Problem, Recipe, Rows, RunError, Scope, StoryError,
};

const SIZE: (usize, usize) = (JUDGE_WIDTH, JUDGE_HEIGHT);

pub(crate) struct Poj1027;

impl Problem for Poj1027 {
    type Input = Games;

    const GAME: Game = Game::Samegame;
    const ALIASES: &'static [&'static str] = &["poj1027", "uva758"];
    const HAS_ORIGINAL: bool = true;
    const MOVE_NAME: &'static str = "move";
    const FIXED_SIZE: Option<(usize, usize)> = Some(SIZE);
    const ROWS: Rows = Rows::Packed;
    const ALLOWS_LEADING_COUNT: bool = true;
    const STRESS_INPUTS: u64 = 200;

    fn read(text: &[u8]) -> Result<Games, ReadError> {
        Games::read_judge_input(text)
    }

    fn run(
        mode: Option<Mode>,
        input: &mut dyn Read,
        out: &mut Output<'_>,
    ) -> Result<Vec<Erratum>, RunError> {
        let mut reader = samegame::Reader::new(input)?;
        while let Some((game_number, position)) = reader.next_game()? {
            Line::Game(game_number).write(&mut out.text);
            let mut number = 0;
            let mut before = 0;
            let mut report = |group: Group, score: i64| {
                number += 1;
                Line::Move { number, group, points: score - before }.write(&mut out.text);
                before = score;
            };
            let (score, remaining) = if mode.is_some() {
                let mut game = reference::samegame::Game::new(&position, Rules::Standard);
                while let Some(group) = game.play_largest(unwatched) {
                    report(group, game.score());
                }
                (game.final_score(), game.grid().tile_count())
            } else {
                let mut board = fast::samegame::Board::new(&position);
                while let Some(group) = board.play_largest() {
                    report(group, board.score());
                }
                (board.final_score(), board.remaining())
            };
            Line::End { score, remaining }.write(&mut out.text);
            out.end_case()?;
        }
        out.left_out = reader.left_out();
        Ok(Vec::new())
    }

    fn interchangeable_words(index: usize) -> &'static [&'static str] {
        if index == 0 { &["Move", "Final"] } else { &["R,", "G,", "B,"] }
    }

    fn is_heading(line: &str) -> bool {
        line.starts_with("Game")
    }

    fn is_empty(input: &Games) -> bool {
        input.0.is_empty()
    }

    fn check_limits(games: &Games, lines: &mut LineCursor) -> Result<(), ReadError> {
        lines.require(!games.0.is_empty(), "at least one game", "none")
    }

    fn check_recipe(recipe: &Recipe) -> Result<(), BadRecipe> {
        require(recipe.size.is_none_or(|size| size == SIZE), "a samegame board is 15x10")?;
        require(recipe.colours <= Some(JUDGE_COLOURS), "a samegame board has at most 3 colours")?;
        require(recipe.moves.is_none(), "a samegame input has no moves")
    }

    fn example_recipe() -> Recipe {
        Recipe::default().with_shape(Shape::Noise, JUDGE_COLOURS)
    }

    fn generate(recipe: &Recipe, choices: &mut Choices<'_>) -> Games {
        Games(recipe.each_board(|| match recipe.paint(choices, SIZE) {
            Some(grid) => boards::settled(&grid),
            None => generate::judge_board(choices),
        }))
    }

    fn from_bytes(bytes: &mut Unstructured<'_>) -> Games {
        fuzz::judge_games(bytes)
    }

    fn starting_bytes(choices: &mut Choices<'_>) -> Vec<u8> {
        fuzz::judge_games_seed(choices)
    }

    fn tiny_recipe(number: u64, _: Scope, _: &mut Choices<'_>) -> Recipe {
        Recipe::of_boards(1 + extra_size(number))
    }

    fn ordinary_recipe(_: Scope, _: &mut Choices<'_>) -> Recipe {
        Recipe::of_boards(20)
    }

    fn corner_recipes() -> Vec<Recipe> {
        let few = Recipe::of_boards(3);
        let many = Recipe::of_boards(100);
        let shapes = few.in_every_shape(2).chain(few.in_every_shape(3));
        [many, many.with_shape(Shape::Noise, 3)].into_iter().chain(shapes).collect()
    }

    fn shrinks(games: &Games) -> impl Iterator<Item = Games> {
        games.judge_shrinks()
    }

    fn verify(games: &Games, session: &mut Session) -> Result<(), Box<Failure>> {
        games.verify(GreedyGames::NAME, session)
    }

    fn boards(games: &Games) -> Vec<&Grid> {
        games.0.iter().map(Position::grid).collect()
    }

    fn play_for_drawing(
        games: &Games,
        _: Option<&[u8]>,
        session: &mut Session,
    ) -> Result<(), StoryError> {
        for position in &games.0 {
            // The end of a game is drawn as one more move.
            let mut board = fast::samegame::Board::new(position);
            let mut moves = 1;
            while board.play_largest().is_some() {
                moves += 1;
            }
            // The judge's games are short, so one that is wanted at all is played whole.
            let game = || Games(vec![position.clone()]);
            session.draw_board(moves, |_, session| Self::verify(&game(), session))?;
        }
        Ok(())
    }
}
