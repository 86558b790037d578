//! How a disagreement is reported.

use std::fmt;

use tilefall_core::Grid;

use tilefall_draw::{Marks, Scene, Style};

/// The first point at which an engine and the reference differ.
#[derive(Clone, Debug)]
pub struct Mismatch(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    engine: String,
    step: String,
    expected: String,
    actual: String,
    picture: Option<Scene>,
}

impl Mismatch {
    /// Records what `engine` gave at some `step`, beside what was expected.
    pub fn new(
        engine: impl ToString,
        step: impl ToString,
        expected: impl ToString,
        actual: impl ToString,
    ) -> Self {
        Self(Box::new(Details {
            engine: engine.to_string(),
            step: step.to_string(),
            expected: expected.to_string(),
            actual: actual.to_string(),
            picture: None,
        }))
    }

    /// Adds the board before the step, and both boards after it with their differences marked.
    pub(crate) fn with_boards(
        mut self,
        style: Style,
        before: &Grid,
        expected: &Grid,
        actual: &Grid,
    ) -> Self {
        let plain = Marks::default();
        let differences = Marks::differences(expected, actual);
        let panels = [
            ("before", before, &plain),
            ("expected", expected, &differences),
            (self.0.engine.as_str(), actual, &differences),
        ];
        let shown = if expected == actual && before == actual { 1 } else { panels.len() };
        self.0.picture = Some(Scene::draw(style, &panels[..shown]));
        self
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { engine, step, expected, actual, picture } = &*self.0;
        writeln!(f, "first difference: {step}")?;
        writeln!(f, "  expected: {expected}")?;
        writeln!(f, "  {engine}: {actual}")?;
        picture.iter().try_for_each(|picture| write!(f, "\n{picture}"))
    }
}

impl std::error::Error for Mismatch {}

/// A shrunk case that fails, and how.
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
    /// Records the failure of a property on a case.
    pub fn new(property: &'static str, case: String, mismatch: Mismatch) -> Self {
        Self { property, case, mismatch }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} fails on this input:\n", self.property)?;
        for line in self.case.lines() {
            writeln!(f, "{}", format!("    {line}").trim_end())?;
        }
        write!(f, "\n{}", self.mismatch)
    }
}

impl std::error::Error for Failure {}

/// The result of verifying a case.
pub(crate) type Verdict = Result<(), Box<Failure>>;
