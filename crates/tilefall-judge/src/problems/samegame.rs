//! The Same Game: POJ 1027 and UVa 758.

use std::io::Read;

use arbitrary::Unstructured;
use tilefall_core::samegame::{self, Group, JUDGE_COLOURS, JUDGE_HEIGHT, JUDGE_WIDTH, Rules};
use tilefall_core::{Game, Grid, Position, ReadError, unwatched};
use tilefall_engine as fast;
use tilefall_formats::samegame::Line;
use tilefall_lockstep::games::samegame::{Games, GreedyGames, fuzz, generate};
use tilefall_lockstep::generate::{Choices, Shape, boards};
use tilefall_lockstep::harness::{Case, Failure, Property, Session};
use tilefall_reference::{self as reference, Mode};

use crate::errors::{RunError, StoryError};
use crate::lines::LineCursor;
use crate::output::Output;
use crate::problem::{AnyInput, Description, Input, Problem, Rows, any};
use crate::spec::{BadSpec, InputSpec, Kind, Scope, require};

const SIZE: (usize, usize) = (JUDGE_WIDTH, JUDGE_HEIGHT);

static DESCRIPTION: Description = Description {
    aliases: &["poj1027", "uva758"],
    has_original: true,
    width: Some(JUDGE_WIDTH),
    height: Some(JUDGE_HEIGHT),
    rows: Rows::Packed,
    allows_leading_count: true,
    heading: Some("Game"),
    alternatives: &[&["Move", "Final"], &["R,", "G,", "B,"]],
    stress_inputs: 200,
    ..Description::new("samegame", Game::Samegame, "move")
};

pub(super) struct Poj1027;

impl Problem for Poj1027 {
    fn description(&self) -> &Description {
        &DESCRIPTION
    }

    fn read(&self, text: &[u8]) -> Result<AnyInput, ReadError> {
        Games::read_judge_input(text).map(any)
    }

    fn solve(
        &self,
        mode: Option<Mode>,
        input: &mut dyn Read,
        out: &mut Output<'_>,
    ) -> Result<(), RunError> {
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
        out.notes.left_out = reader.left_out();
        Ok(())
    }

    fn check_spec(&self, spec: &InputSpec) -> Result<(), BadSpec> {
        require(spec.colours <= Some(JUDGE_COLOURS), "a samegame board has at most 3 colours")?;
        require(spec.moves.is_none(), "a samegame input has no moves")
    }

    fn generate(&self, spec: &InputSpec, choices: &mut Choices<'_>) -> AnyInput {
        any(Games(spec.each_board(|| match spec.paint(choices, SIZE) {
            Some(grid) => boards::settled(&grid),
            None => generate::judge_board(choices),
        })))
    }

    fn spec(&self, kind: Kind, _: Scope, _: &mut Choices<'_>) -> InputSpec {
        match kind {
            Kind::Example => InputSpec::default().with_shape(Shape::Noise, JUDGE_COLOURS),
            Kind::Tiny { extra, .. } => InputSpec::of_boards(1 + extra),
            Kind::Ordinary => InputSpec::of_boards(20),
        }
    }

    fn corners(&self) -> Vec<InputSpec> {
        let few = InputSpec::of_boards(3);
        let many = InputSpec::of_boards(100);
        let shapes = few.in_every_shape(2).chain(few.in_every_shape(3));
        [many, many.with_shape(Shape::Noise, 3)].into_iter().chain(shapes).collect()
    }

    fn decode(&self, bytes: &mut Unstructured<'_>) -> AnyInput {
        any(fuzz::judge_games(bytes))
    }

    fn starting_bytes(&self, choices: &mut Choices<'_>) -> Vec<u8> {
        fuzz::judge_games_seed(choices)
    }
}

impl Input for Games {
    fn boards(&self) -> Vec<&Grid> {
        self.0.iter().map(Position::grid).collect()
    }

    fn check_limits(&self, lines: &mut LineCursor) -> Result<(), ReadError> {
        lines.require(!self.0.is_empty(), "at least one game", "none")
    }

    fn smaller(&self) -> Box<dyn Iterator<Item = AnyInput> + '_> {
        Box::new(self.judge_shrinks().map(any))
    }

    fn play_in_lockstep(&self, session: &mut Session) -> Result<(), Box<Failure>> {
        self.verify(GreedyGames::NAME, session)
    }

    fn draw(&self, _: Option<&[u8]>, session: &mut Session) -> Result<(), StoryError> {
        for position in &self.0 {
            // The end of a game is drawn as one more move.
            let mut board = fast::samegame::Board::new(position);
            let mut moves = 1;
            while board.play_largest().is_some() {
                moves += 1;
            }
            // The judge's games are short, so one that is wanted at all is played whole.
            let game = || Games(vec![position.clone()]);
            session.draw_board(moves, |_, session| game().check(Games::SHIPPED, session))?;
        }
        Ok(())
    }
}
