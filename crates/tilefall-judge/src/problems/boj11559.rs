//! Puyo Puyo: Baekjoon 11559. The input is one field, and the output is the length of its chain.

use std::fmt::{self, Write};
use std::io::Read;

use arbitrary::Unstructured;
use tilefall_core::text::{Place, Scanner};
use tilefall_core::{Colour, Game, Grid, ReadError};
use tilefall_lockstep::games::chain::{
    Field, GroupsOfFour, PUYO_COLOURS as COLOURS, PUYO_GROUP as MIN_GROUP, PUYO_SIZE as SIZE, fuzz,
};
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::{Case, Failure, Property, Session};
use tilefall_reference::Mode;

use super::chain::field_to_order;
use crate::directed::{LONGEST_CHAIN, chain_of};
use crate::errors::{RunError, StoryError};
use crate::lines::LineCursor;
use crate::output::Output;
use crate::problem::{AnyInput, Description, Input, Problem, Rows, any};
use crate::spec::{BadSpec, InputSpec, Kind, Scope, require};

/// The empty cell, and then the colours from 1.
const SYMBOLS: &str = ".RGBYP";

/// An input of Baekjoon 11559. It prints in the judge's format.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Boj11559Input(Field);

impl Boj11559Input {
    /// Reads an input, and returns it with the place of any text that is left out.
    fn scan(source: impl Read) -> Result<(Self, Option<Place>), ReadError> {
        let mut scanner = Scanner::starting_with_rows(source, SYMBOLS)?;
        let grid = scanner.packed_field(SIZE.0, SIZE.1, SYMBOLS)?;
        // A number under the field can only be its answer.
        let (place, line) = scanner.peek_line()?;
        if line.trim().parse::<u8>().is_ok() {
            scanner.leave_out_from(place);
        }
        scanner.expect_end_of_field(SIZE.1, SYMBOLS)?;
        Ok((Self(Field { grid, min_group: MIN_GROUP }), scanner.left_out()))
    }
}

impl fmt::Display for Boj11559Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.grid.rows().try_for_each(|row| {
            let mut symbols = row.iter().map(|&colour| SYMBOLS.as_bytes()[colour as usize]);
            symbols.try_for_each(|symbol| f.write_char(symbol.into()))?;
            writeln!(f)
        })
    }
}

static DESCRIPTION: Description = Description {
    width: Some(SIZE.0),
    height: Some(SIZE.1),
    rows: Rows::Packed,
    has_many_boards: false,
    answers_each_move: false,
    ..Description::new("boj11559", Game::Puyo, "chain step")
};

pub(super) struct Boj11559;

impl Problem for Boj11559 {
    fn description(&self) -> &Description {
        &DESCRIPTION
    }

    fn read(&self, text: &[u8]) -> Result<AnyInput, ReadError> {
        Ok(any(Boj11559Input::scan(text)?.0))
    }

    fn solve(
        &self,
        mode: Option<Mode>,
        input: &mut dyn Read,
        out: &mut Output<'_>,
    ) -> Result<(), RunError> {
        let (Boj11559Input(field), left_out) = Boj11559Input::scan(input)?;
        out.notes.left_out = left_out;
        out.text.extend(format!("{}\n", field.resolve(mode).0).bytes());
        out.end_case()
    }

    fn check_spec(&self, spec: &InputSpec) -> Result<(), BadSpec> {
        require(spec.colours <= Some(COLOURS as Colour), "boj11559 has at most 5 colours")
    }

    fn generate(&self, spec: &InputSpec, choices: &mut Choices<'_>) -> AnyInput {
        any(Boj11559Input(field_to_order(spec, choices, SIZE, COLOURS, Some(MIN_GROUP))))
    }

    fn spec(&self, kind: Kind, _: Scope, choices: &mut Choices<'_>) -> InputSpec {
        match kind {
            Kind::Example => InputSpec::default().with_moves(4),
            Kind::Tiny { extra, .. } => {
                InputSpec::default().with_moves(choices.within(0..=2 + extra))
            }
            Kind::Ordinary => InputSpec::default(),
        }
    }

    fn corners(&self) -> Vec<InputSpec> {
        let any = InputSpec::default();
        let longest = InputSpec::default().with_moves(18);
        any.in_every_shape(2).chain(any.in_every_shape(5)).chain([longest; 8]).collect()
    }

    fn directed(&self, number: usize, choices: &mut Choices<'_>) -> Option<AnyInput> {
        (number < LONGEST_CHAIN).then(|| any(Boj11559Input(chain_of(number + 1, choices))))
    }

    fn decode(&self, bytes: &mut Unstructured<'_>) -> AnyInput {
        any(Boj11559Input(fuzz::puyo_field(bytes).resized(SIZE)))
    }

    fn starting_bytes(&self, choices: &mut Choices<'_>) -> Vec<u8> {
        GroupsOfFour::STARTING_BYTES(choices)
    }
}

impl Input for Boj11559Input {
    fn boards(&self) -> Vec<&Grid> {
        vec![&self.0.grid]
    }

    /// The format holds nothing that the statement rules out.
    fn check_limits(&self, _: &mut LineCursor) -> Result<(), ReadError> {
        Ok(())
    }

    fn smaller(&self) -> Box<dyn Iterator<Item = AnyInput> + '_> {
        let smaller = self.0.shrinks().map(|smaller| Self(smaller.resized(SIZE)));
        let is_new = move |smaller: &Self| smaller.0.min_group == MIN_GROUP && smaller != self;
        Box::new(smaller.filter(is_new).map(any))
    }

    fn play_in_lockstep(&self, session: &mut Session) -> Result<(), Box<Failure>> {
        self.0.verify(GroupsOfFour::NAME, session)
    }

    fn draw(&self, _: Option<&[u8]>, session: &mut Session) -> Result<(), StoryError> {
        Ok(self.0.draw(session)?)
    }
}
