//! Puyo Puyo: Codeforces Gym 101806 P and Baekjoon 15769. Any plan that builds the target is right.

mod blame;

use std::io::Read;
use std::ops::Range;

use arbitrary::Unstructured;
use tilefall_core::puyo::{self, Pair, Target};
use tilefall_core::text::{Scanner, quote};
use tilefall_core::{Cell, Colour, EMPTY, Game, Grid, ReadError, Tiles};
use tilefall_draw::{Marks, Scene, Window};
use tilefall_engine as fast;
use tilefall_engine::puyo::Field;
use tilefall_formats::puyo::{read_plan, read_target, write_plan};
use tilefall_lockstep::games::puyo::shrink::windows;
use tilefall_lockstep::games::puyo::{DropMove, Plans, Replay, fuzz, generate};
use tilefall_lockstep::generate::{Choices, Shape, boards};
use tilefall_lockstep::harness::{Case, Failure, Property, Session, solo};
use tilefall_reference::{self as reference, Errata, Mode};

use self::blame::{most_falls, replay};
use crate::errors::{Rejection, RunError, StoryError};
use crate::lines::LineCursor;
use crate::output::Output;
use crate::problem::{AnyInput, Description, Input, Problem, any};
use crate::spec::{BadSpec, InputSpec, Kind, Scope, require};

/// The judge's limit on a plan. It applies to targets no larger than the judge's largest.
const MOST_DROPS: usize = 250;
const LONGEST_SIDE: usize = 20;

static DESCRIPTION: Description = Description {
    aliases: &["boj15769"],
    has_original: true,
    has_many_boards: false,
    checker: Some(check),
    megabytes: 1024,
    ..Description::new("puyo", Game::Puyo, "drop")
};

pub(super) struct Gym101806P;

impl Problem for Gym101806P {
    fn description(&self) -> &Description {
        &DESCRIPTION
    }

    fn read(&self, text: &[u8]) -> Result<AnyInput, ReadError> {
        read_target(&mut Scanner::new(text)?).map(any)
    }

    fn solve(
        &self,
        mode: Option<Mode>,
        input: &mut dyn Read,
        out: &mut Output<'_>,
    ) -> Result<(), RunError> {
        let mut scanner = Scanner::new(input)?;
        let target = read_target(&mut scanner)?;
        out.notes.left_out = scanner.left_out();
        let mut errata = mode.map(Errata::new);
        let plan = match &mut errata {
            Some(errata) => {
                reference::puyo::plan(&target, errata).map_err(|cause| out.undefined(cause))?
            }
            None => fast::puyo::plan(&target),
        };
        write_plan(&plan, &mut out.text);
        out.end_case()?;
        out.notes.errata = errata.iter().flat_map(Errata::fired).collect();
        Ok(())
    }

    fn check_spec(&self, spec: &InputSpec) -> Result<(), BadSpec> {
        let fits = |(width, height): (usize, usize)| width.max(height) <= puyo::MAX_SIDE;
        require(spec.size.is_none_or(fits), "a puyo side is at most 256")?;
        require(spec.colours != Some(1), "a puyo target has at least 2 colours")?;
        require(spec.moves.is_none(), "a puyo input has no moves")?;
        if spec.scope == Scope::Wide {
            return Ok(());
        }
        let fits = matches!(spec.size, None | Some((4, 4) | (20, 20)));
        require(fits, "without --wide, a puyo target is 4x4 or 20x20")?;
        let fits = matches!(spec.colours, None | Some(3..=6));
        require(fits, "without --wide, a puyo target has 3 to 6 colours")
    }

    fn generate(&self, spec: &InputSpec, choices: &mut Choices<'_>) -> AnyInput {
        let wide = spec.scope == Scope::Wide;
        let (width, height) = spec.size.unwrap_or_else(|| match wide {
            true => (choices.within(1..=20), choices.within(1..=20)),
            false => choices.pick(&[(4, 4), (20, 20)]),
        });
        let colours = spec
            .colours
            .unwrap_or_else(|| choices.within(if wide { 2..=9 } else { 3..=6 }) as Colour);
        let Some(shape) = spec.shape else {
            return any(generate::target(choices, width, height, colours));
        };
        let wanted = shape.paint(choices, width, height, colours as usize);
        any(generate::stable(&wanted, &vec![height; width], colours))
    }

    fn spec(&self, kind: Kind, scope: Scope, choices: &mut Choices<'_>) -> InputSpec {
        match kind {
            Kind::Example => InputSpec::of_size(4, 4).with_shape(Shape::Noise, 4),
            Kind::Tiny { .. } if scope == Scope::Wide => {
                InputSpec::of_size(choices.within(1..=5), choices.within(1..=5))
            }
            Kind::Tiny { .. } => InputSpec::of_size(4, 4),
            Kind::Ordinary => InputSpec::default(),
        }
    }

    fn corners(&self) -> Vec<InputSpec> {
        let corners = |(side, colours)| {
            let square = InputSpec::of_size(side, side);
            let full = |shape| square.with_shape(shape, colours);
            [full(Shape::Noise), full(Shape::Blobs), InputSpec { colours: Some(colours), ..square }]
        };
        [(4, 3), (4, 6), (20, 3), (20, 6)].into_iter().flat_map(corners).collect()
    }

    fn decode(&self, bytes: &mut Unstructured<'_>) -> AnyInput {
        any(fuzz::target(bytes))
    }

    fn starting_bytes(&self, choices: &mut Choices<'_>) -> Vec<u8> {
        fuzz::target_seed(choices)
    }
}

impl Input for Target {
    fn boards(&self) -> Vec<&Grid> {
        vec![self.grid()]
    }

    fn check_limits(&self, lines: &mut LineCursor) -> Result<(), ReadError> {
        let rows = self.grid().height();
        let columns = self.grid().width();
        let size = format!("R = {rows} and C = {columns}");
        lines.require(matches!((rows, columns), (4, 4) | (20, 20)), "R = C = 4 or 20", size)?;
        lines.require((3..=6).contains(&self.colours()), "K from 3 to 6", self.colours())
    }

    fn smaller(&self) -> Box<dyn Iterator<Item = AnyInput> + '_> {
        Box::new(windows(self).chain(self.shrinks()).map(any))
    }

    fn play_in_lockstep(&self, session: &mut Session) -> Result<(), Box<Failure>> {
        self.verify(Plans::NAME, session)
    }

    fn draw(&self, plan: Option<&[u8]>, session: &mut Session) -> Result<(), StoryError> {
        let pairs = match plan {
            Some(plan) => read_plan(&mut Scanner::new(plan)?, self)?,
            None => fast::puyo::plan(self),
        };
        session.draw_board(pairs.len(), |wanted, session| {
            session.skip_moves(wanted.start, 0);
            draw_drops(self, &pairs, wanted, session)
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
    Ok(Replay { start, pairs: plan[drops].to_vec() }.check(Replay::SHIPPED, session)?)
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

fn check(input: &[u8], output: &str) -> Result<Result<(), Rejection>, RunError> {
    let target = read_target(&mut Scanner::new(input)?)?;
    match read_output(&target, output) {
        Ok(plan) => check_plan(&target, &plan),
        Err(rejection) => Ok(Err(rejection)),
    }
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

fn check_plan(target: &Target, plan: &[Pair]) -> Result<Result<(), Rejection>, RunError> {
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
