//! The `Nazo` class.

use std::num::NonZeroUsize;

use pyo3::prelude::*;
use pyo3::types::PyType;
use tilefall_core::nazo::{self, Line, Puzzle, Site, Step, parse_steps};
use tilefall_solve::nazo::{Solver, Verdict, replay};

use crate::convert::{self, Int, value_error};
use crate::package::NamedTuple;
use crate::samegame::MOST_THREADS;
use crate::search;

static ANSWERS: NamedTuple = NamedTuple::called("Answers");
static REPLAY: NamedTuple = NamedTuple::called("Replay");

/// A Nazo Puyo puzzle: a Tsu field, the steps that fall on it, and a goal.
///
/// `text` is an Ishikawa or pon2 link, or a field with `pairs` like "RG,BY" and a `goal`
/// like "chain of 5". Hard puyos, floating puyos and other rules raise `ValueError`.
///
/// In a line of moves, `3N` is the axis in column 3, counted from 1, with the child above.
/// `3S` has the child below, `34` has it in column 4, and `..` is a step of garbage.
#[pyclass(module = "tilefall", frozen)]
pub(crate) struct Nazo {
    puzzle: Puzzle,
    /// The placements that its link had.
    placed: Line,
    site: Site,
}

#[pymethods]
impl Nazo {
    #[new]
    #[pyo3(signature = (text, *, pairs=None, goal=None))]
    fn new(py: Python<'_>, text: &str, pairs: Option<&str>, goal: Option<&str>) -> PyResult<Self> {
        convert::only(Self::read_all(py, text, pairs, goal)?)
    }

    /// Read every puzzle of a text.
    #[staticmethod]
    #[pyo3(signature = (text, *, pairs=None, goal=None))]
    fn read_all(
        py: Python<'_>,
        text: &str,
        pairs: Option<&str>,
        goal: Option<&str>,
    ) -> PyResult<Vec<Self>> {
        let steps = pairs.map(parse_steps).transpose().map_err(value_error)?;
        let goal = goal.map(str::parse).transpose().map_err(value_error)?;
        let read = nazo::read(text.as_bytes(), steps.as_deref(), goal).map_err(value_error)?;
        convert::warn(py, &read.notes)?;
        let puzzle = |nazo::Entry { puzzle, placed, site, .. }| Self { puzzle, placed, site };
        Ok(read.entries.into_iter().map(puzzle).collect())
    }

    /// The rows of the field, as `Tsu` reads them.
    #[getter]
    fn field(&self) -> String {
        format!("{:#}", self.puzzle.layout())
    }

    /// The steps, such as "RG" for a pair with a red axis, or "o1_0_0_2_0_0o" for garbage.
    #[getter]
    fn steps(&self) -> Vec<String> {
        self.puzzle.steps().iter().map(Step::to_string).collect()
    }

    /// The goal, in words.
    #[getter]
    fn goal(&self) -> String {
        self.puzzle.goal().to_string()
    }

    /// Return the link to the puzzle, with these moves filled in.
    #[pyo3(signature = (moves=""))]
    fn link(&self, moves: &str) -> PyResult<String> {
        Ok(self.puzzle.link(self.site, &self.puzzle.parse_line(moves).map_err(value_error)?))
    }

    /// Count the answers, and list the first `solutions` of them.
    ///
    /// The search runs to its end, unless it is given `time` in seconds or `nodes`. With
    /// `unique` it stops at the second answer. The GIL is released, and Ctrl-C stops the
    /// search with `KeyboardInterrupt`.
    #[pyo3(
        signature = (*, time=None, nodes=None, unique=false, solutions=Int(5), threads=Int(1)),
        text_signature = "($self, *, time=None, nodes=None, unique=False, solutions=5, threads=1)"
    )]
    fn solve<'py>(
        &self,
        py: Python<'py>,
        time: Option<f64>,
        nodes: Option<Int>,
        unique: bool,
        solutions: Int,
        threads: Int,
    ) -> PyResult<Bound<'py, PyAny>> {
        let mut solver = Solver::new()
            .solutions(solutions.within(0..=Solver::MOST_SOLUTIONS, "solutions")?)
            .threads(NonZeroUsize::try_from(threads.within(1..=MOST_THREADS, "threads")?)?)
            .stop_at(NonZeroUsize::new(2).filter(|_| unique));
        if time.is_some() || nodes.is_some() {
            solver = solver.budget(search::budget(time, nodes)?);
        }
        let puzzle = self.puzzle.clone();
        let found = search::interruptible(py, move |stop| solver.stop_on(stop).solve(&puzzle))?;
        let lines = Vec::from_iter(found.solutions.iter().map(Line::to_string));
        ANSWERS.of(py, (found.count, found.is_complete(), lines))
    }

    /// Say whether these moves meet the goal. Without any, the link's own are played.
    #[pyo3(signature = (moves=None))]
    fn replay<'py>(&self, py: Python<'py>, moves: Option<&str>) -> PyResult<Bound<'py, PyAny>> {
        let given = moves.map(|moves| self.puzzle.parse_line(moves)).transpose();
        let given = given.map_err(value_error)?;
        let (verdict, _) = replay(&self.puzzle, given.as_ref().unwrap_or(&self.placed));
        REPLAY.of(py, (matches!(verdict, Verdict::Solved(_)), verdict.name(), verdict.step()))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.puzzle == other.puzzle
    }

    fn __hash__(&self) -> u64 {
        convert::hash_of(&self.puzzle)
    }

    fn __repr__(&self) -> String {
        format!("Nazo('{}')", self.puzzle.link(self.site, &self.placed))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.puzzle.link(self.site, &self.placed),))
    }
}
