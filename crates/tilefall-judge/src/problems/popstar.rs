//! The PopStar problem. No statement is known, so the format is the original program's.

use std::io::Read;

use arbitrary::Unstructured;
use tilefall_core::popstar::Click;
use tilefall_core::{EMPTY, Game, Grid, ReadError, unwatched};
use tilefall_engine as fast;
use tilefall_formats::popstar::{self, write_answer};
use tilefall_lockstep::games::popstar::{Clicks, draw, fuzz, generate};
use tilefall_lockstep::generate::{Choices, Shape, boards};
use tilefall_lockstep::harness::{Case, Failure, Property, Session};
use tilefall_reference::{self as reference, Mode};

use crate::errors::{RunError, StoryError};
use crate::lines::{LARGEST_INT, LineCursor};
use crate::output::Output;
use crate::problem::{AnyInput, Description, Input, Problem, any};
use crate::spec::{BadSpec, InputSpec, Kind, Scope, require, require_int_colours};

/// The largest board that the original program holds.
const LONGEST_SIDE: usize = 298;

static DESCRIPTION: Description = Description {
    has_original: true,
    alternatives: &[&["empty!", "only", "0"]],
    ..Description::new("popstar", Game::Popstar, "click")
};

pub(super) struct Popstar;

impl Problem for Popstar {
    fn description(&self) -> &Description {
        &DESCRIPTION
    }

    fn read(&self, text: &[u8]) -> Result<AnyInput, ReadError> {
        popstar::Input::read(text).map(any)
    }

    fn solve(
        &self,
        mode: Option<Mode>,
        input: &mut dyn Read,
        out: &mut Output<'_>,
    ) -> Result<(), RunError> {
        let mut reader = popstar::Reader::new(input)?;
        let mut original = mode.map(reference::popstar::Game::new);
        while let Some(position) = reader.next_board()? {
            if let Some(game) = &mut original {
                game.load(&position).map_err(|cause| out.undefined(cause))?;
                while let Some(click) = reader.next_click()? {
                    let answer =
                        game.click(click, unwatched).map_err(|cause| out.undefined(cause))?;
                    write_answer(answer, &mut out.text);
                    out.end_line()?;
                }
            } else {
                let mut board = fast::samegame::Board::new(&position);
                drop(position);
                out.reserve();
                while reader.answer_clicks(
                    &mut out.text,
                    #[inline(always)]
                    |click| fast::popstar::click(&mut board, click),
                )? {
                    out.end_line()?;
                }
            }
            out.end_case()?;
        }
        out.notes.left_out = reader.left_out();
        out.notes.errata = original.iter().flat_map(|game| game.errata().fired()).collect();
        Ok(())
    }

    fn check_spec(&self, spec: &InputSpec) -> Result<(), BadSpec> {
        let is_square = spec.size.is_none_or(|(width, height)| width == height);
        require(is_square, "a popstar board is square")?;
        if spec.scope == Scope::Wide {
            return Ok(());
        }
        let fits = spec.size.is_none_or(|(side, _)| side <= LONGEST_SIDE);
        require(fits, "without --wide, a popstar side is at most 298")?;
        require_int_colours(spec)
    }

    fn generate(&self, spec: &InputSpec, choices: &mut Choices<'_>) -> AnyInput {
        any(popstar::Input(spec.each_board(|| case(spec, choices))))
    }

    fn spec(&self, kind: Kind, scope: Scope, choices: &mut Choices<'_>) -> InputSpec {
        match kind {
            Kind::Example => InputSpec::of_size(10, 10).with_shape(Shape::Noise, 4).with_moves(15),
            Kind::Tiny { number, extra } => {
                let side = if number == 0 { 1 } else { 2 + extra };
                let shape = choices.pick(&[Shape::Columns, Shape::Noise]);
                let boards = if scope == Scope::Wide { 1 + extra } else { 1 };
                InputSpec::of_size(side, side)
                    .with_shape(shape, choices.within(2..=3) as u32)
                    .with_boards(boards)
            }
            Kind::Ordinary if scope == Scope::Wide => InputSpec::of_boards(choices.within(1..=3)),
            Kind::Ordinary => InputSpec::of_boards(1),
        }
    }

    fn corners(&self) -> Vec<InputSpec> {
        let square = |side| InputSpec::of_size(side, side);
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

    fn decode(&self, bytes: &mut Unstructured<'_>) -> AnyInput {
        any(fuzz::input(bytes))
    }

    fn starting_bytes(&self, choices: &mut Choices<'_>) -> Vec<u8> {
        fuzz::seed(choices)
    }
}

impl Input for popstar::Input {
    fn boards(&self) -> Vec<&Grid> {
        self.0.iter().map(|case| case.board.grid()).collect()
    }

    fn check_limits(&self, lines: &mut LineCursor) -> Result<(), ReadError> {
        lines.require(!self.0.is_empty(), "at least one case", "none")?;
        for case in &self.0 {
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

    fn is_unambiguous(&self) -> bool {
        let [popstar::Case { board, clicks }] = &self.0[..] else { return false };
        let is_on_board =
            |click: &Click| click.cell().is_some_and(|cell| board.grid().contains(cell));
        board.grid().rows().flatten().all(|&colour| colour != EMPTY)
            && clicks.iter().all(is_on_board)
    }

    fn asks_for_output(&self) -> bool {
        self.0.iter().all(|case| !case.clicks.is_empty())
    }

    fn smaller(&self) -> Box<dyn Iterator<Item = AnyInput> + '_> {
        Box::new(self.shrinks().map(any))
    }

    fn play_in_lockstep(&self, session: &mut Session) -> Result<(), Box<Failure>> {
        self.verify(Clicks::NAME, session)
    }

    fn draw(&self, _: Option<&[u8]>, session: &mut Session) -> Result<(), StoryError> {
        Ok(draw(self, session)?)
    }
}

fn case(spec: &InputSpec, choices: &mut Choices<'_>) -> popstar::Case {
    let wide = spec.scope == Scope::Wide;
    let side = spec.size.map_or_else(|| boards::side(choices), |(side, _)| side);
    let painted = spec.paint(choices, (side, side));
    let mut grid = painted.unwrap_or_else(|| boards::full(choices, side, side, LARGEST_INT));
    if wide && choices.one_in(3) {
        boards::remove_random_tiles(choices, &mut grid, 300);
    }
    let board = boards::settled(&grid);
    let count = spec.moves.unwrap_or_else(|| (side * side / 2 + choices.within(1..=4)).min(1000));
    let mut clicks = generate::clicks(choices, &board, count, wide);
    for click in &mut clicks {
        click.row = click.row.clamp(-5000, 5000);
        click.column = click.column.clamp(-5000, 5000);
    }
    popstar::Case { board, clicks }
}
