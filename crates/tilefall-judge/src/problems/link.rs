//! Lianliankan: HDU 1175.

use std::io::Read;

use arbitrary::Unstructured;
use tilefall_core::link::Query;
use tilefall_core::{Game, Grid, ReadError};
use tilefall_engine as fast;
use tilefall_formats::link;
use tilefall_lockstep::games::link::{Queries, draw, fuzz, generate};
use tilefall_lockstep::generate::{Choices, Shape, boards};
use tilefall_lockstep::harness::{Case, Failure, Property, Session};
use tilefall_reference::{self as reference, Errata, Mode};

use crate::directed::Corridor;
use crate::errors::{RunError, StoryError};
use crate::lines::{LARGEST_INT, LineCursor};
use crate::output::Output;
use crate::problem::{AnyInput, Description, Input, Problem, any};
use crate::spec::{BadSpec, InputSpec, Kind, Scope, require, require_int_colours};

const MOST_ROWS: usize = 1000;
const MOST_COLUMNS: usize = 999;
const MOST_QUERIES: usize = 49;

static DESCRIPTION: Description = Description {
    aliases: &["hdu1175", "shisen"],
    has_original: true,
    terminator: link::END_OF_INPUT,
    alternatives: &[&["YES", "NO"]],
    stress_inputs: 200,
    seconds: 10,
    ..Description::new("link", Game::Link, "query")
};

pub(super) struct Hdu1175;

impl Problem for Hdu1175 {
    fn description(&self) -> &Description {
        &DESCRIPTION
    }

    fn read(&self, text: &[u8]) -> Result<AnyInput, ReadError> {
        link::Input::read(text).map(any)
    }

    fn solve(
        &self,
        mode: Option<Mode>,
        input: &mut dyn Read,
        out: &mut Output<'_>,
    ) -> Result<(), RunError> {
        let mut reader = link::Reader::new(input)?;
        while let Some(grid) = reader.next_board()? {
            let is_joined: Box<dyn Fn(Query) -> bool> = if let Some(mode) = mode {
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
        out.notes.left_out = reader.left_out();
        Ok(())
    }

    fn check_spec(&self, spec: &InputSpec) -> Result<(), BadSpec> {
        if spec.scope == Scope::Wide {
            return Ok(());
        }
        let fits = spec.size.is_none_or(|size| size.0 <= MOST_COLUMNS && size.1 <= MOST_ROWS);
        require(fits, "without --wide, a link board has at most 999 columns and 1000 rows")?;
        let fits = spec.moves.is_none_or(|queries| (1..=MOST_QUERIES).contains(&queries));
        require(fits, "without --wide, a link board has 1 to 49 queries")?;
        require_int_colours(spec)
    }

    fn generate(&self, spec: &InputSpec, choices: &mut Choices<'_>) -> AnyInput {
        any(link::Input(spec.each_board(|| case(spec, choices))))
    }

    fn spec(&self, kind: Kind, _: Scope, choices: &mut Choices<'_>) -> InputSpec {
        match kind {
            Kind::Example => InputSpec::of_size(8, 6).with_shape(Shape::Noise, 3).with_moves(20),
            Kind::Tiny { number: 0, .. } => InputSpec::of_size(2, 1),
            Kind::Tiny { number: 1, .. } => InputSpec::of_size(1, 2),
            Kind::Tiny { extra, .. } => {
                let mut side = || choices.within(2..=3 + extra);
                InputSpec::of_size(side(), side()).with_boards(8)
            }
            Kind::Ordinary => InputSpec::of_boards(8),
        }
    }

    fn corners(&self) -> Vec<InputSpec> {
        let largest = InputSpec::of_size(MOST_COLUMNS, MOST_ROWS).with_moves(MOST_QUERIES);
        vec![
            InputSpec::of_size(1, MOST_ROWS),
            InputSpec::of_size(MOST_COLUMNS, 1),
            InputSpec::of_size(3, MOST_ROWS),
            InputSpec::of_size(MOST_COLUMNS, 3),
            InputSpec::of_boards(100).with_moves(1),
            InputSpec::of_size(100, 100).with_boards(4),
            InputSpec::of_size(10, 10).with_shape(Shape::Blobs, LARGEST_INT - 1),
            largest,
            largest,
            largest.with_shape(Shape::Noise, 1),
            largest.with_shape(Shape::Spiral, 1),
            largest.with_shape(Shape::Solid, LARGEST_INT),
        ]
    }

    /// Every shape of path against one edge, both open and blocked by one tile.
    fn directed(&self, number: usize, choices: &mut Choices<'_>) -> Option<AnyInput> {
        let corridors = Corridor::all_on(*Corridor::EDGES.get(number)?, Corridor::SIZE, 3, choices);
        let mut cases = Vec::new();
        for Corridor { mut grid, query, cells } in corridors {
            cases.push(link::Case { grid: grid.clone(), queries: vec![query] });
            if !cells.is_empty() {
                grid[choices.pick(&cells)] = grid[query.from];
                cases.push(link::Case { grid, queries: vec![query] });
            }
        }
        Some(any(link::Input(cases)))
    }

    fn decode(&self, bytes: &mut Unstructured<'_>) -> AnyInput {
        any(fuzz::input(bytes))
    }

    fn starting_bytes(&self, choices: &mut Choices<'_>) -> Vec<u8> {
        fuzz::seed(choices)
    }
}

impl Input for link::Input {
    fn boards(&self) -> Vec<&Grid> {
        self.0.iter().map(|case| &case.grid).collect()
    }

    fn check_limits(&self, lines: &mut LineCursor) -> Result<(), ReadError> {
        lines.require(!self.0.is_empty(), "at least one case", "none")?;
        for link::Case { grid, queries } in &self.0 {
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
    fn is_unambiguous(&self) -> bool {
        self.0.iter().flat_map(|case| &case.queries).all(|query| query.from != query.to)
    }

    fn asks_for_output(&self) -> bool {
        self.0.iter().all(|case| !case.queries.is_empty())
    }

    fn smaller(&self) -> Box<dyn Iterator<Item = AnyInput> + '_> {
        Box::new(self.shrinks().map(any))
    }

    fn play_in_lockstep(&self, session: &mut Session) -> Result<(), Box<Failure>> {
        self.verify(Queries::NAME, session)
    }

    fn draw(&self, _: Option<&[u8]>, session: &mut Session) -> Result<(), StoryError> {
        Ok(draw(self, session)?)
    }
}

fn case(spec: &InputSpec, choices: &mut Choices<'_>) -> link::Case {
    let size = spec.size.unwrap_or_else(|| match (boards::side(choices), boards::side(choices)) {
        (1, 1) => (2, 1),
        size => size,
    });
    let allow_same_cell = spec.scope == Scope::Wide || size == (1, 1);
    let count = spec.moves.unwrap_or(MOST_QUERIES.min(size.0 * size.1 * 2));
    let Some(mut grid) = spec.paint(choices, size) else {
        return generate::case(choices, size, count, LARGEST_INT, allow_same_cell);
    };
    // A full board has no paths to speak of. A pattern loses one colour, and noise any cells.
    match spec.shape {
        Some(Shape::Solid) => {}
        Some(Shape::Noise) | None => {
            // The sparser choices would leave a small board with hardly a tile.
            let is_small = size.0 * size.1 < 100;
            let per_mille = if is_small { 600 } else { choices.pick(&[500, 700, 900, 990]) };
            boards::remove_random_tiles(choices, &mut grid, per_mille);
        }
        Some(shape) => {
            let pattern =
                shape.paint(choices, size.0, size.1, spec.colours.unwrap_or(1) as usize + 1);
            grid = Grid::from_fn(size.0, size.1, |cell| pattern[cell].wrapping_sub(1));
        }
    }
    link::Case { queries: generate::queries(choices, &grid, count, allow_same_cell), grid }
}
