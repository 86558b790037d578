//! How a disagreement is reported.
//!
//! Each part of a report has a bound of its own, so that no oracle can make one that is too long to
//! read. The part that shows the difference is cut around it.

use std::fmt::{self, Debug};

use tilefall_core::Grid;
use tilefall_core::text::cut;

use tilefall_draw::{Difference, Marks, Scene, Style, abridged, counted};

/// A report shows this many characters of an engine's name.
const LONGEST_NAME: usize = 30;

/// The first point at which an engine and the reference differ.
#[derive(Clone, Debug)]
pub struct Mismatch(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    engine: String,
    step: String,
    difference: Difference,
    style: Style,
    /// The board before the step, with what to point out on it.
    before: Option<(Grid, Marks)>,
}

impl Mismatch {
    /// Records what `engine` gave at some `step`, beside what was expected, both in words. Long texts
    /// are shown where they first differ.
    pub fn new(
        engine: impl ToString,
        step: impl ToString,
        expected: impl ToString,
        actual: impl ToString,
    ) -> Self {
        Self::of(engine, step, Difference::of_texts(&expected.to_string(), &actual.to_string()))
    }

    /// Records the first field, item or cell in which two values differ. It takes its name from their
    /// `Debug` forms, so a struct makes a better report than a tuple.
    #[cold]
    pub fn of_values(
        engine: impl ToString,
        step: impl ToString,
        expected: &dyn Debug,
        actual: &dyn Debug,
    ) -> Self {
        Self::of(engine, step, Difference::of_values(Style::default(), expected, actual))
    }

    /// Records the first cell in which two boards differ, after a step from the board `before`.
    pub(crate) fn of_boards(
        engine: &str,
        step: impl ToString,
        style: Style,
        [before, expected, actual]: [&Grid; 3],
    ) -> Self {
        Self::of(engine, step, Difference::of_boards(style, expected, actual))
            .with_boards(style, before, expected, actual)
    }

    pub(super) fn of(engine: impl ToString, step: impl ToString, difference: Difference) -> Self {
        Self(Box::new(Details {
            engine: engine.to_string(),
            step: step.to_string(),
            difference,
            style: Style::default(),
            before: None,
        }))
    }

    /// Adds the board before the step, and both boards after it, unless the difference lies in others.
    pub(crate) fn with_boards(
        mut self,
        style: Style,
        before: &Grid,
        expected: &Grid,
        actual: &Grid,
    ) -> Self {
        let Difference { cells, boards, .. } = &mut self.0.difference;
        boards.get_or_insert_with(|| [expected.clone(), actual.clone()]);
        self.0.before = Some((before.clone(), Marks::new(cells.iter().copied(), &[])));
        self.0.style = style;
        self
    }

    /// Adds the board that the values are about.
    pub(crate) fn on_board(self, style: Style, board: &Grid) -> Self {
        self.with_boards(style, board, board, board)
    }

    /// Points out a move on the board before it, unless the difference names cells of its own.
    pub(crate) fn with_marks(mut self, marks: Marks) -> Self {
        if let (Some(before), []) = (&mut self.0.before, &self.0.difference.cells[..]) {
            before.1 = marks;
        }
        self
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { engine, step, difference, style, before } = &*self.0;
        let engine = cut(engine, LONGEST_NAME);
        writeln!(f, "first difference: {}", difference.place_in(step))?;
        writeln!(f, "  expected: {}", difference.expected)?;
        writeln!(f, "  {engine}: {}", difference.actual)?;
        let Some([expected, actual]) = &difference.boards else { return Ok(()) };
        let before = before.as_ref().map(|(board, marks)| (board, marks));
        write!(f, "\n{}", Scene::of_comparison(*style, before, expected, (&engine, actual)))
    }
}

impl std::error::Error for Mismatch {}

/// A shrunk case that fails, and how. It prints as a report of under [`Failure::MOST_BYTES`].
#[derive(Clone, Debug)]
pub struct Failure {
    /// The property that it breaks.
    pub property: &'static str,
    /// The case, in the text form that regressions are kept in.
    pub case: String,
    /// What goes wrong.
    pub mismatch: Mismatch,
}

impl Failure {
    /// No report is this long, even with a heading and the command that reproduces it.
    pub const MOST_BYTES: usize = 8000;

    /// Records the failure of a property on a case.
    pub fn new(property: &'static str, case: String, mismatch: Mismatch) -> Self {
        Self { property, case, mismatch }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} fails on this input:\n", self.property)?;
        let ends = abridged(&self.case);
        for line in ends.as_ref().unwrap_or(&self.case).lines() {
            writeln!(f, "{}", format!("    {line}").trim_end())?;
        }
        if ends.is_some() {
            let lines = counted(self.case.lines().count(), "line");
            let bytes = self.case.len();
            writeln!(
                f,
                "\nThat is abridged from {lines}, {bytes} bytes. `verify --json` gives it whole."
            )?;
        }
        write!(f, "\n{}", self.mismatch)
    }
}

impl std::error::Error for Failure {}

/// The result of verifying a case.
pub(crate) type Verdict = Result<(), Box<Failure>>;
