//! The `Shisen` class.

use std::sync::Arc;

use numpy::PyArray2;
use pyo3::prelude::*;
use pyo3::types::PyType;
use tilefall_core::shisen::Puzzle;
use tilefall_core::text::Symbols;
use tilefall_core::{Colour, Grid};
use tilefall_engine::shisen::{Board, Deal, MAX_SIDE, Point, Query, Rules};
use tilefall_solve::shisen::{self, Verdict};

use crate::convert::{self, Index, Int, Rows, cell_at, index_of, value_error};
use crate::package::{self, NamedTuple};
use crate::search;

static VERDICT: NamedTuple = NamedTuple::called("Verdict");

/// Two cells, as Python gets them.
type Pair = (Index, Index);

/// The arguments of `_restore`.
type Pickled = (Rows, bool, bool, Vec<Pair>, Symbols);

/// A game of Shisen-Sho, in which a move removes two equal tiles that a path with at
/// most two turns joins.
///
/// `text` is one board of up to 62x62: rows of letters, numbers or words with `.` for
/// an empty cell. A path may run just outside the board, unless `margin` is false. With
/// `gravity` tiles fall after each move. `zero` says whether `0` is "empty" or a
/// "colour". Bad text raises `ValueError`.
///
/// A cell is `(row, column)`, from 0 at the top left. Two games are equal if their
/// cells and rules are. A move changes the hash, so put a `copy()` in a set or a dict.
#[pyclass(module = "tilefall")]
#[derive(Clone)]
pub(crate) struct Shisen {
    board: Board,
    /// The moves that `undo` can take back. A pickle plays them again.
    played: Vec<Query>,
    symbols: Arc<Symbols>,
}

fn rules(margin: bool, gravity: bool) -> Rules {
    Rules::default().with_margin(margin).with_gravity(gravity)
}

fn pair_of(grid: &Grid, Query { from, to }: Query) -> Pair {
    (index_of(grid, from), index_of(grid, to))
}

impl Shisen {
    fn start(grid: Grid, rules: Rules, symbols: Symbols) -> PyResult<Self> {
        let board = Board::new(&Deal::new(grid, rules).map_err(value_error)?);
        Ok(Self { board, played: Vec::new(), symbols: Arc::new(symbols) })
    }

    fn query(&self, first: [Int; 2], second: [Int; 2]) -> PyResult<Query> {
        let grid = self.board.grid();
        Ok(Query { from: cell_at(grid, first)?, to: cell_at(grid, second)? })
    }
}

#[pymethods]
impl Shisen {
    #[new]
    #[pyo3(signature = (text, *, margin=true, gravity=false, zero=None))]
    fn new(
        py: Python<'_>,
        text: &str,
        margin: bool,
        gravity: bool,
        zero: Option<&str>,
    ) -> PyResult<Self> {
        convert::only(Self::read_all(py, text, margin, gravity, zero)?)
    }

    /// Read every board of a text. The arguments are those of `Shisen`.
    #[staticmethod]
    #[pyo3(signature = (text, *, margin=true, gravity=false, zero=None))]
    fn read_all(
        py: Python<'_>,
        text: &str,
        margin: bool,
        gravity: bool,
        zero: Option<&str>,
    ) -> PyResult<Vec<Self>> {
        let game = |puzzle: Puzzle| {
            convert::warn(py, &puzzle.notes)?;
            Self::start(puzzle.grid, rules(margin, gravity), puzzle.symbols)
        };
        let puzzles = Puzzle::read_all(text.as_bytes(), convert::zero_named(zero)?);
        puzzles.map_err(value_error)?.into_iter().map(game).collect()
    }

    /// Start a game on a 2-D array or nested list of integers, top row first.
    ///
    /// An empty cell is 0. With `gravity`, no tile may float.
    #[staticmethod]
    #[pyo3(signature = (array, *, margin=true, gravity=false))]
    fn from_numpy(array: &Bound<'_, PyAny>, margin: bool, gravity: bool) -> PyResult<Self> {
        Self::start(convert::grid_of(array, Colour::MAX)?, rules(margin, gravity), Symbols::new())
    }

    /// Deal a full board that can be cleared. One of its sides must be even.
    #[staticmethod]
    #[pyo3(
        signature = (width=Int(18), height=Int(8), *, seed, margin=true, gravity=false),
        text_signature = "(width=18, height=8, *, seed, margin=True, gravity=False)"
    )]
    fn deal(
        py: Python<'_>,
        width: Int,
        height: Int,
        seed: Int,
        margin: bool,
        gravity: bool,
    ) -> PyResult<Self> {
        let width = width.within(2..=MAX_SIDE, "width")?;
        let height = height.within(2..=MAX_SIDE, "height")?;
        let rules = rules(margin, gravity);
        let seed = seed.seed()?;
        let deal = search::interruptible(py, move |_| shisen::deal(width, height, rules, seed))?;
        Self::start(deal.grid().clone(), rules, Symbols::new())
    }

    /// The number of rows and the number of columns, which never change.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.board.grid().height(), self.board.grid().width())
    }

    /// Whether a path may run just outside the board.
    #[getter]
    fn margin(&self) -> bool {
        self.board.rules().margin
    }

    /// Whether tiles fall after each move.
    #[getter]
    fn gravity(&self) -> bool {
        self.board.rules().gravity
    }

    /// The number of tiles left.
    #[getter]
    fn remaining(&self) -> usize {
        self.board.remaining()
    }

    /// Return the pairs of cells that can be removed, sorted.
    fn pairs(&self) -> Vec<Pair> {
        let mut pairs = Vec::new();
        self.board.for_each_pair(|query| {
            let (first, second) = pair_of(self.board.grid(), query);
            pairs.push((first.min(second), first.max(second)));
        });
        // The engine's order depends on the moves that led here.
        pairs.sort_unstable();
        pairs
    }

    /// Return the ends and the corners of a path with the fewest turns between two tiles.
    ///
    /// It is `None` unless the two can be removed. In the margin, a row or a column is -1
    /// or the board's size.
    fn path(&self, first: [Int; 2], second: [Int; 2]) -> PyResult<Option<Vec<(isize, isize)>>> {
        let top = self.board.grid().height() as isize - 1;
        let from_top = |point: &Point| (top - point.row, point.column);
        let path = self.board.path(self.query(first, second)?);
        Ok(path.map(|path| path.points().iter().map(from_top).collect()))
    }

    /// Remove two tiles, or raise `ValueError` if they are not a pair that a path joins.
    fn remove(&mut self, first: [Int; 2], second: [Int; 2]) -> PyResult<()> {
        let query = self.query(first, second)?;
        if !self.board.remove(query) {
            let (first, second) = pair_of(self.board.grid(), query);
            let reason =
                format!("{first:?} and {second:?} are not two equal tiles that a path joins");
            return Err(value_error(reason));
        }
        self.played.push(query);
        Ok(())
    }

    /// Take back the latest move, and return whether there was one.
    fn undo(&mut self) -> bool {
        self.played.pop();
        self.board.undo()
    }

    /// Search for moves that clear the board, and leave this game as it is.
    ///
    /// The budget is `time` in seconds (1 by default) or `nodes`. The GIL is released,
    /// and Ctrl-C raises `KeyboardInterrupt` at once.
    #[pyo3(signature = (*, time=None, nodes=None))]
    fn solve<'py>(
        slf: &Bound<'py, Self>,
        time: Option<f64>,
        nodes: Option<Int>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let budget = search::budget(time, nodes)?;
        let board = slf.try_borrow()?.board.clone();
        let deal = Deal::new(board.grid().clone(), board.rules()).map_err(value_error)?;
        let verdict =
            search::interruptible(slf.py(), move |stop| shisen::solve_until(&deal, budget, stop))?;
        let (solvable, line) = match verdict {
            Verdict::Solved(line) => (Some(true), line),
            Verdict::Unsolvable => (Some(false), Vec::new()),
            Verdict::Unknown => (None, Vec::new()),
        };
        let moves: Vec<Pair> = line.into_iter().map(|query| pair_of(board.grid(), query)).collect();
        VERDICT.of(slf.py(), (solvable, moves))
    }

    /// Return the cells as a new `uint32` array, top row first, with 0 for empty.
    fn to_numpy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<Colour>>> {
        convert::array_of(py, self.board.grid(), |colour| colour)
    }

    /// Return an independent copy, which can undo the same moves.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.board == other.board
    }

    fn __hash__(&self) -> u64 {
        convert::hash_of(&self.board)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let mut start = self.board.clone();
        while start.undo() {}
        let played = self.played.iter().map(|&query| pair_of(start.grid(), query)).collect();
        let rows = convert::rows_of(start.grid());
        let symbols = Symbols::clone(&self.symbols);
        let restore = py.get_type::<Self>().getattr("_restore")?;
        Ok((restore, (rows, self.margin(), self.gravity(), played, symbols)))
    }

    /// Pickles name this method, so its arguments may only grow.
    #[classmethod]
    fn _restore(
        _class: &Bound<'_, PyType>,
        rows: &Bound<'_, PyAny>,
        margin: bool,
        gravity: bool,
        played: Vec<[[Int; 2]; 2]>,
        symbols: Symbols,
    ) -> PyResult<Self> {
        let grid = convert::grid_of(rows, Colour::MAX)?;
        let mut game = Self::start(grid, rules(margin, gravity), symbols)?;
        played.into_iter().try_for_each(|[first, second]| game.remove(first, second))?;
        Ok(game)
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        convert::as_requested(self.to_numpy(py)?.into_any(), dtype, copy)
    }

    fn __str__(&self) -> String {
        convert::text_of(self.board.grid())
    }

    fn __repr__(&self) -> String {
        let rows = convert::rows_of(self.board.grid());
        let [margin, gravity] =
            [self.margin(), self.gravity()].map(|is_on| if is_on { "True" } else { "False" });
        format!("Shisen.from_numpy({rows:?}, margin={margin}, gravity={gravity})")
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        package::svg(py, self.board.grid(), &self.symbols, false)
    }
}
