//! Mooyo Mooyo: USACO December 2018 Silver, and Baekjoon 16768. The input is a field and the size of
//! a group that pops, and the output is the field that its chain leaves.

use std::fmt;
use std::io::Read;

use arbitrary::Unstructured;
use tilefall_core::text::{Place, Scanner, quote};
use tilefall_core::{Colour, Game, Grid, MAX_SIDE, ReadError};
use tilefall_lockstep::games::chain::{AnyGroupSize, Field, fuzz};
use tilefall_lockstep::generate::bytes::BoardCode;
use tilefall_lockstep::generate::{Choices, Shape};
use tilefall_lockstep::harness::{Case, Failure, Property, Session};
use tilefall_reference::Mode;

use super::chain::field_to_order;
use crate::directed::{LONGEST_CHAIN, chain_of, tower};
use crate::errors::{RunError, StoryError};
use crate::lines::LineCursor;
use crate::output::Output;
use crate::problem::{AnyInput, Description, Input, Problem, Rows, any};
use crate::spec::{BadSpec, InputSpec, Kind, Scope, require};

const WIDTH: usize = 10;
const SYMBOLS: &str = "0123456789";
const MOST_ROWS: usize = 100;
const COLOURS: Colour = 9;
const BYTES: BoardCode = BoardCode {
    colour: |byte| Colour::from(byte) % (COLOURS + 1),
    widest: WIDTH,
    tallest: 40,
    most_cells: 400,
};

/// An input of Mooyo Mooyo. It prints in the judge's format.
#[derive(Clone, Debug, PartialEq, Eq)]
struct MooyoInput(Field);

impl MooyoInput {
    /// Reads an input, and returns it with the place of any text that is left out.
    fn scan(source: impl Read) -> Result<(Self, Option<Place>), ReadError> {
        let mut scanner = Scanner::new(source)?;
        let height = scanner.count(1..=MAX_SIDE, "N, the number of rows")?;
        let line = scanner.place().line;
        let min_group = scanner.count(1..=usize::MAX, "K, the size of a group that pops")?;
        // Rows of digits would pass for N and K if those were missing.
        if scanner.place().line != line {
            return Err(scanner.unexpected("K on the same line as N"));
        }
        let field = Field { grid: scanner.packed_field(WIDTH, height, SYMBOLS)?, min_group };
        let last_line = scanner.place().line;
        let (place, line) = scanner.peek_line()?;
        if line.starts_with(|c: char| c.is_ascii_digit()) {
            // With no blank line above it, only the right answer shows that N is not too small.
            let is_answer = scanner.packed_field(WIDTH, height, SYMBOLS).is_ok_and(|below| {
                place.line > last_line + 1 || below == field.resolve(Some(Mode::Corrected)).1
            });
            if !is_answer || scanner.expect_end_of_field(height, SYMBOLS).is_err() {
                let expected = format!("the end of the field after {height} row(s), or its answer");
                return Err(ReadError::at(place, expected, quote(line.trim())));
            }
            scanner.leave_out_from(place);
        }
        scanner.expect_end_of_field(height, SYMBOLS)?;
        Ok((Self(field), scanner.left_out()))
    }

    fn widened(field: &Field) -> Self {
        Self(field.resized((WIDTH, field.grid.height())))
    }
}

fn rows(grid: &Grid) -> String {
    grid.to_string().replace(' ', "")
}

impl fmt::Display for MooyoInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Field { grid, min_group } = &self.0;
        write!(f, "{} {min_group}\n{}", grid.height(), rows(grid))
    }
}

static DESCRIPTION: Description = Description {
    aliases: &["boj16768"],
    width: Some(WIDTH),
    rows: Rows::Packed,
    has_min_group: true,
    has_many_boards: false,
    answers_each_move: false,
    stress_inputs: 500,
    file_stem: Some("mooyomooyo"),
    ..Description::new("mooyo", Game::Puyo, "chain step")
};

pub(super) struct Mooyo;

impl Problem for Mooyo {
    fn description(&self) -> &Description {
        &DESCRIPTION
    }

    fn read(&self, text: &[u8]) -> Result<AnyInput, ReadError> {
        Ok(any(MooyoInput::scan(text)?.0))
    }

    fn solve(
        &self,
        mode: Option<Mode>,
        input: &mut dyn Read,
        out: &mut Output<'_>,
    ) -> Result<(), RunError> {
        let (MooyoInput(field), left_out) = MooyoInput::scan(input)?;
        out.notes.left_out = left_out;
        out.text.extend(rows(&field.resolve(mode).1).bytes());
        out.end_case()
    }

    fn check_spec(&self, spec: &InputSpec) -> Result<(), BadSpec> {
        require(spec.colours <= Some(COLOURS), "mooyo has at most 9 colours")?;
        if spec.scope == Scope::Wide {
            return Ok(());
        }
        let rows = spec.size.map_or(1, |size| size.1);
        require(rows <= MOST_ROWS, "without --wide, a mooyo field has at most 100 rows")?;
        let fits = spec.min_group <= Some(WIDTH * rows);
        require(fits, "without --wide, --min-group is at most the number of cells")
    }

    fn generate(&self, spec: &InputSpec, choices: &mut Choices<'_>) -> AnyInput {
        let is_wide = spec.scope == Scope::Wide;
        let size = spec.size.unwrap_or_else(|| {
            let most = choices.pick(&[6, 20, 20, if is_wide { 2 * MOST_ROWS } else { MOST_ROWS }]);
            (WIDTH, choices.within(1..=most))
        });
        let too_large = (is_wide && choices.one_in(16)).then_some(WIDTH * size.1 + 1);
        let min_group = spec.min_group.or(too_large);
        any(MooyoInput(field_to_order(spec, choices, size, COLOURS as usize, min_group)))
    }

    fn spec(&self, kind: Kind, _: Scope, choices: &mut Choices<'_>) -> InputSpec {
        match kind {
            Kind::Example => InputSpec::of_size(WIDTH, 8).with_moves(4).with_min_group(3),
            Kind::Tiny { extra, .. } => {
                InputSpec::of_size(WIDTH, choices.within(1..=2 + 2 * extra))
            }
            Kind::Ordinary => InputSpec::default(),
        }
    }

    fn corners(&self) -> Vec<InputSpec> {
        let flat = InputSpec::of_size(WIDTH, 1);
        let tall = InputSpec::of_size(WIDTH, MOST_ROWS);
        let corners = [
            flat.with_shape(Shape::Noise, COLOURS).with_min_group(1),
            flat.with_shape(Shape::Solid, COLOURS).with_min_group(WIDTH),
            tall.with_shape(Shape::Noise, COLOURS).with_min_group(1),
            tall.with_shape(Shape::Noise, COLOURS).with_min_group(2),
            tall.with_shape(Shape::Solid, COLOURS).with_min_group(WIDTH * MOST_ROWS),
            tall.with_shape(Shape::Spiral, 2).with_min_group(WIDTH * MOST_ROWS),
            tall.with_shape(Shape::Spiral, 2).with_min_group(300),
            tall.with_moves(500).with_min_group(2),
            tall.with_moves(500).with_min_group(3),
            tall.with_moves(0),
        ];
        corners.into_iter().chain(tall.with_min_group(4).in_every_shape(3)).collect()
    }

    fn directed(&self, number: usize, choices: &mut Choices<'_>) -> Option<AnyInput> {
        let field = match number.checked_sub(LONGEST_CHAIN) {
            None => chain_of(number + 1, choices),
            Some(later) => tower((WIDTH, MOST_ROWS), *[4, 3, 2].get(later)?),
        };
        Some(any(MooyoInput::widened(&field)))
    }

    fn decode(&self, bytes: &mut Unstructured<'_>) -> AnyInput {
        let mut field = fuzz::field(&BYTES, bytes);
        field.grid.cells().for_each(|cell| field.grid[cell] = field.grid[cell].min(COLOURS));
        any(MooyoInput::widened(&field))
    }

    fn starting_bytes(&self, choices: &mut Choices<'_>) -> Vec<u8> {
        let size = (WIDTH, choices.within(1..=12));
        let field = field_to_order(&InputSpec::default(), choices, size, COLOURS as usize, None);
        fuzz::seed(&BYTES, &field)
    }
}

impl Input for MooyoInput {
    fn boards(&self) -> Vec<&Grid> {
        vec![&self.0.grid]
    }

    fn check_limits(&self, lines: &mut LineCursor) -> Result<(), ReadError> {
        let rows = self.0.grid.height();
        let min_group = self.0.min_group;
        lines.require(rows <= MOST_ROWS, "at most 100 rows", rows)?;
        lines.require(min_group <= WIDTH * rows, "K up to 10 times N", min_group)
    }

    fn smaller(&self) -> Box<dyn Iterator<Item = AnyInput> + '_> {
        let smaller = self.0.shrinks().map(|smaller| Self::widened(&smaller));
        Box::new(smaller.filter(move |smaller| smaller != self).map(any))
    }

    fn play_in_lockstep(&self, session: &mut Session) -> Result<(), Box<Failure>> {
        self.0.verify(AnyGroupSize::NAME, session)
    }

    fn draw(&self, _: Option<&[u8]>, session: &mut Session) -> Result<(), StoryError> {
        Ok(self.0.draw(session)?)
    }
}
