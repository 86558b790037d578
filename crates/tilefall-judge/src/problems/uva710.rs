//! The Game: UVa 710 and POJ 1101. Each pair of tiles asks for the fewest segments that join them.

use std::io::Read;

use arbitrary::Unstructured;
use tilefall_core::text::Scanner;
use tilefall_core::{Game, Grid, ReadError};
use tilefall_engine::segments::Board;
use tilefall_formats::link::{Case as Pairs, END_OF_INPUT};
use tilefall_formats::uva710::{self, next_board, next_pair};
use tilefall_lockstep::games::segments::{FewestSegments, draw, fuzz, generate};
use tilefall_lockstep::generate::{Choices, Shape, boards};
use tilefall_lockstep::harness::{Case, Failure, Property, Session};
use tilefall_reference::{self as reference, Mode};

use crate::errors::{RunError, StoryError};
use crate::lines::LineCursor;
use crate::output::Output;
use crate::problem::{AnyInput, Description, Input, Problem, Rows, any};
use crate::spec::{BadSpec, InputSpec, Kind, Scope, require};

const LONGEST_SIDE: usize = 75;

static DESCRIPTION: Description = Description {
    aliases: &["poj1101"],
    rows: Rows::Drawn,
    terminator: END_OF_INPUT,
    heading: Some("Board"),
    alternatives: &[&["0", "impossible."]],
    stress_inputs: 200,
    ..Description::new("uva710", Game::Link, "pair")
};

pub(super) struct Uva710;

impl Problem for Uva710 {
    fn description(&self) -> &Description {
        &DESCRIPTION
    }

    fn read(&self, text: &[u8]) -> Result<AnyInput, ReadError> {
        uva710::Input::read(text).map(any)
    }

    fn solve(
        &self,
        mode: Option<Mode>,
        input: &mut dyn Read,
        out: &mut Output<'_>,
    ) -> Result<(), RunError> {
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
        out.notes.left_out = scanner.left_out();
        Ok(())
    }

    fn check_spec(&self, spec: &InputSpec) -> Result<(), BadSpec> {
        require(spec.colours <= Some(1), "uva710 has one kind of tile")?;
        let has_room = spec.size != Some((1, 1)) || spec.moves <= Some(0);
        require(has_room, "a board of one cell has no pair of tiles")?;
        if spec.scope == Scope::Wide {
            return Ok(());
        }
        let fits = spec.size.is_none_or(|size| size.0.max(size.1) <= LONGEST_SIDE);
        require(fits, "without --wide, a side of a uva710 board is at most 75")
    }

    fn generate(&self, spec: &InputSpec, choices: &mut Choices<'_>) -> AnyInput {
        any(uva710::Input(spec.each_board(|| case(spec, choices))))
    }

    fn spec(&self, kind: Kind, _: Scope, choices: &mut Choices<'_>) -> InputSpec {
        match kind {
            Kind::Example => InputSpec::of_size(10, 6).with_shape(Shape::Noise, 1).with_moves(8),
            Kind::Tiny { number: 0, .. } => InputSpec::of_size(3, 1),
            Kind::Tiny { number: 1, .. } => InputSpec::of_size(1, 3),
            Kind::Tiny { extra, .. } => {
                let mut side = || choices.within(2..=4 + extra);
                InputSpec::of_size(side(), side()).with_boards(4)
            }
            Kind::Ordinary => InputSpec::of_boards(6),
        }
    }

    fn corners(&self) -> Vec<InputSpec> {
        // The statement does not limit the pairs, and a slow language must not run out of time.
        let largest = InputSpec::of_size(LONGEST_SIDE, LONGEST_SIDE).with_moves(5);
        let corners = [
            InputSpec::of_size(1, 1).with_boards(2),
            InputSpec::of_size(1, LONGEST_SIDE),
            InputSpec::of_size(LONGEST_SIDE, 1),
            InputSpec::of_boards(100).with_moves(1),
            InputSpec::of_size(10, 10).with_moves(200),
        ];
        corners
            .into_iter()
            .chain([largest.with_boards(2); 6])
            .chain(largest.in_every_shape(1))
            .collect()
    }

    fn decode(&self, bytes: &mut Unstructured<'_>) -> AnyInput {
        any(fuzz::input(bytes))
    }

    fn starting_bytes(&self, choices: &mut Choices<'_>) -> Vec<u8> {
        fuzz::seed(choices)
    }
}

impl Input for uva710::Input {
    fn boards(&self) -> Vec<&Grid> {
        self.0.iter().map(|case| &case.grid).collect()
    }

    fn check_limits(&self, lines: &mut LineCursor) -> Result<(), ReadError> {
        lines.require(!self.0.is_empty(), "at least one board", "none")?;
        for Pairs { grid, queries } in &self.0 {
            let side = grid.width().max(grid.height());
            lines.require(side <= LONGEST_SIDE, "sides up to 75", side)?;
            lines.advance(1 + grid.height() + queries.len() + 1);
        }
        Ok(())
    }

    fn smaller(&self) -> Box<dyn Iterator<Item = AnyInput> + '_> {
        Box::new(self.shrinks().map(any))
    }

    fn play_in_lockstep(&self, session: &mut Session) -> Result<(), Box<Failure>> {
        self.verify(FewestSegments::NAME, session)
    }

    fn draw(&self, _: Option<&[u8]>, session: &mut Session) -> Result<(), StoryError> {
        Ok(draw(self, session)?)
    }
}

fn case(spec: &InputSpec, choices: &mut Choices<'_>) -> Pairs {
    let mut side = || match spec.scope == Scope::Wide && choices.one_in(16) {
        true => choices.within(LONGEST_SIDE + 1..=100),
        false => boards::side(choices),
    };
    let size @ (width, height) = spec.size.unwrap_or_else(|| (side(), side()));
    let pairs = spec.moves.unwrap_or(20.min(width * height));
    let Some(shape) = spec.shape else { return generate::case(choices, size, pairs) };
    // One colour of the pattern becomes the tiles, and noise needs more room than that leaves.
    let colours = match shape {
        Shape::Solid => 1,
        Shape::Noise => 3,
        _ => 2,
    };
    let grid = generate::walls(&shape.paint(choices, width, height, colours));
    generate::with_pairs(choices, grid, pairs)
}
