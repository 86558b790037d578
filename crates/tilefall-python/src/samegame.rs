//! The `SameGame` class.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Instant;

use numpy::{PyArray1, PyArray2};
use pyo3::prelude::*;
use pyo3::types::PyType;
use tilefall_core::samegame::Puzzle;
use tilefall_core::text::Symbols;
use tilefall_core::{Colour, Grid, MAX_SIDE, Position, Rng, Tiles};
use tilefall_engine::samegame::{Board, Outcome, Rules};
use tilefall_solve::samegame::{self, Solver};

use crate::convert::{self, Index, Int, Rows, cell_at, index_of, value_error};
use crate::package::{self, NamedTuple};
use crate::search::{self, SIGNAL_INTERVAL};

static CLICK: NamedTuple = NamedTuple::called("Click");
static GROUP: NamedTuple = NamedTuple::called("Group");
static SOLUTION: NamedTuple = NamedTuple::called("Solution");

pub(crate) const MOST_THREADS: usize = 1024;

/// The arguments of `_restore`.
type Pickled = (Rows, String, i64, Symbols);

fn rules_named(text: &str) -> PyResult<Rules> {
    text.parse().map_err(value_error)
}

/// Return the `rules` of a SameGame with some of their parts replaced.
///
/// `score` is the points of a move that removes n tiles, such as "n^2-3n+4".
/// `clear_bonus` is the points for a cleared board, and `leftover_penalty` the cost
/// of ending with n tiles left. The result is text, as in "standard --score n^2".
#[pyfunction]
#[pyo3(signature = (rules="standard", *, score=None, clear_bonus=None, leftover_penalty=None))]
pub(crate) fn samegame_rules(
    rules: &str,
    score: Option<&str>,
    clear_bonus: Option<Int>,
    leftover_penalty: Option<&str>,
) -> PyResult<String> {
    let mut rules = rules_named(rules)?;
    if let Some(score) = score {
        rules = rules.with_score(score.parse().map_err(value_error)?);
    }
    if let Some(bonus) = clear_bonus {
        rules = rules.with_clear_bonus(bonus.within(i32::MIN..=i32::MAX, "clear_bonus")?);
    }
    if let Some(penalty) = leftover_penalty {
        rules = rules.with_leftover_penalty(penalty.parse().map_err(value_error)?);
    }
    Ok(rules.to_string())
}

/// Deals a full board on which each tile's colour is drawn uniformly.
pub(crate) fn random_board(width: usize, height: usize, colours: Colour, seed: u64) -> Board {
    let mut rng = Rng::new(seed);
    let grid = Grid::from_fn(width, height, |_| 1 + rng.below(colours as usize) as Colour);
    Board::new(&Position::new(grid).expect("a full grid is at rest"))
}

/// A game of SameGame or PopStar.
///
/// `text` is one board: rows of letters, numbers or words with `.` for an empty
/// cell, a judge's input, or a game ID of Simon Tatham's. `rules` is "standard",
/// "schadd", "tatham", "tatham-s1", "popstar" or what `samegame_rules` returns. It
/// defaults to a game ID's own, and otherwise to "standard". `zero` says whether `0` is "empty" or a "colour",
/// where the text leaves that open. Bad text raises `ValueError`.
///
/// A cell is `(row, column)`, from 0 at the top left. Two games are equal if their
/// cells and rules are, whatever their scores. A move changes the hash, so put a
/// `copy()` in a set or a dict.
#[pyclass(module = "tilefall")]
#[derive(Clone)]
pub(crate) struct SameGame {
    board: Box<Board>,
    symbols: Arc<Symbols>,
}

impl SameGame {
    fn of(board: Board, rules: &str) -> PyResult<Self> {
        board.try_with_rules(rules_named(rules)?).map(Self::from).map_err(value_error)
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }
}

impl From<Board> for SameGame {
    fn from(board: Board) -> Self {
        Self { board: Box::new(board), symbols: Arc::default() }
    }
}

#[pymethods]
impl SameGame {
    #[new]
    #[pyo3(signature = (text, rules=None, *, zero=None))]
    fn new(py: Python<'_>, text: &str, rules: Option<&str>, zero: Option<&str>) -> PyResult<Self> {
        convert::only(Self::read_all(py, text, rules, zero)?)
    }

    /// Read every board of a text. The arguments are those of `SameGame`.
    #[staticmethod]
    #[pyo3(signature = (text, rules=None, *, zero=None))]
    fn read_all(
        py: Python<'_>,
        text: &str,
        rules: Option<&str>,
        zero: Option<&str>,
    ) -> PyResult<Vec<Self>> {
        let rules = rules.map(rules_named).transpose()?;
        let zero = convert::zero_named(zero)?;
        let game = |puzzle: Puzzle| {
            convert::warn(py, &puzzle.notes)?;
            let rules = rules.or(puzzle.rules).unwrap_or_default();
            let board = Board::new(&puzzle.position).try_with_rules(rules).map_err(value_error)?;
            Ok(Self { board: Box::new(board), symbols: Arc::new(puzzle.symbols) })
        };
        Puzzle::read_all(text.as_bytes(), zero)
            .map_err(value_error)?
            .into_iter()
            .map(game)
            .collect()
    }

    /// Start a game on a 2-D array or nested list of integers, top row first.
    ///
    /// An empty cell is 0. The board must be at rest.
    #[staticmethod]
    #[pyo3(signature = (array, rules="standard"))]
    fn from_numpy(array: &Bound<'_, PyAny>, rules: &str) -> PyResult<Self> {
        let position = Position::new(convert::grid_of(array, Colour::MAX)?).map_err(value_error)?;
        Self::of(Board::new(&position), rules)
    }

    /// Start a game on a full board of random colours, which may be impossible to clear.
    #[staticmethod]
    #[pyo3(
        signature = (width=Int(15), height=Int(15), colours=Int(5), *, seed, rules="standard"),
        text_signature = "(width=15, height=15, colours=5, *, seed, rules='standard')"
    )]
    fn random(width: Int, height: Int, colours: Int, seed: Int, rules: &str) -> PyResult<Self> {
        let width = width.within(1..=MAX_SIDE, "width")?;
        let height = height.within(1..=MAX_SIDE, "height")?;
        let colours = colours.within(1..=Colour::MAX, "colours")?;
        Self::of(random_board(width, height, colours, seed.seed()?), rules)
    }

    /// Start a game on a full board that can be cleared, as `tilefall deal samegame` prints it.
    ///
    /// Each side is from 2 to 64, and there are 3 to 9 colours.
    #[staticmethod]
    #[pyo3(
        signature = (width=Int(15), height=Int(15), colours=Int(5), *, seed, rules="standard"),
        text_signature = "(width=15, height=15, colours=5, *, seed, rules='standard')"
    )]
    fn deal(
        py: Python<'_>,
        width: Int,
        height: Int,
        colours: Int,
        seed: Int,
        rules: &str,
    ) -> PyResult<Self> {
        let width = width.within(2..=64, "width")?;
        let height = height.within(2..=64, "height")?;
        let colours = colours.within(3..=9, "colours")?;
        let seed = seed.seed()?;
        let dealt =
            search::interruptible(py, move |_| samegame::deal(width, height, colours, seed))?;
        Self::of(Board::new(&dealt), rules)
    }

    /// The number of rows and the number of columns, which never change.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.board.height(), self.board.width())
    }

    /// The rules that score the game: their name, and any parts that are replaced.
    #[getter]
    fn rules(&self) -> String {
        self.board.rules().to_string()
    }

    /// The points so far, with the closing bonus or penalty once the game is over.
    #[getter]
    fn score(&self) -> i64 {
        self.board.total_score()
    }

    /// The number of tiles left.
    #[getter]
    fn remaining(&self) -> usize {
        self.board.remaining()
    }

    /// Whether no move is left.
    #[getter]
    fn is_over(&self) -> bool {
        self.board.is_over()
    }

    /// Return the number of tiles of each colour that is left.
    fn colour_counts(&self) -> BTreeMap<Colour, usize> {
        self.board.colour_counts().collect()
    }

    /// Return the legal moves, as one cell of each group of two or more.
    fn moves(&self) -> Vec<Index> {
        self.board.groups().map(|group| index_of(&*self.board, group.anchor)).collect()
    }

    /// Return the cell, the size and the colour of each of `moves()`.
    fn groups<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let cell = |anchor| index_of(&*self.board, anchor);
        let groups = self.board.groups();
        groups.map(|group| GROUP.of(py, (cell(group.anchor), group.size, group.colour))).collect()
    }

    /// Return the tile at `cell` and those connected to it, or nothing for an empty cell.
    fn group_cells(&self, cell: [Int; 2]) -> PyResult<Vec<Index>> {
        let cells = self.board.group_cells(cell_at(&*self.board, cell)?);
        Ok(cells.into_iter().map(|cell| index_of(&*self.board, cell)).collect())
    }

    /// Remove the group at `cell`, and return its size and its points.
    ///
    /// An empty cell or a lone tile changes nothing, and gives 0 for both. A cell off
    /// the board raises `ValueError`.
    fn click<'py>(&mut self, py: Python<'py>, cell: [Int; 2]) -> PyResult<Bound<'py, PyAny>> {
        let before = self.board.score();
        let outcome = self.board.click(cell_at(&*self.board, cell)?);
        let removed = if let Outcome::Removed(group) = outcome { group.size } else { 0 };
        CLICK.of(py, (removed, self.board.score() - before))
    }

    /// Return the final scores of `count` random games from here, as an array.
    ///
    /// At each move every group is equally likely. This game does not change. The
    /// GIL is released, and Ctrl-C raises `KeyboardInterrupt` between two games.
    #[pyo3(signature = (count, *, seed=Int(1)), text_signature = "($self, count, *, seed=1)")]
    fn playouts<'py>(
        slf: &Bound<'py, Self>,
        count: Int,
        seed: Int,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let count = count.within(0..=u32::MAX as usize, "count")?;
        let seed = seed.seed()?;
        // With the copy made, other threads may play on this game.
        let py = slf.py();
        let start = Board::clone(&slf.try_borrow()?.board);
        let mut scores = Vec::new();
        while scores.len() < count {
            py.detach(|| {
                let deadline = Instant::now() + SIGNAL_INTERVAL;
                while scores.len() < count && Instant::now() < deadline {
                    let mut board = start.clone();
                    board.playout(&mut Rng::stream(seed, scores.len() as u64));
                    scores.push(board.final_score());
                }
            });
            py.check_signals()?;
        }
        Ok(PyArray1::from_vec(py, scores))
    }

    /// Search for the best way to finish, and leave this game as it is.
    ///
    /// The budget is `time` in seconds (1 by default) or `nodes`. Only `nodes` makes
    /// the answer repeatable. With `clear`, the aim is the fewest tiles left instead
    /// of the highest score. The board may have up to 65,536 cells. The GIL is
    /// released, and Ctrl-C stops the search with `KeyboardInterrupt`.
    #[pyo3(
        signature = (*, time=None, nodes=None, clear=false, threads=Int(1), seed=Int(1)),
        text_signature = "($self, *, time=None, nodes=None, clear=False, threads=1, seed=1)"
    )]
    fn solve<'py>(
        slf: &Bound<'py, Self>,
        time: Option<f64>,
        nodes: Option<Int>,
        clear: bool,
        threads: Int,
        seed: Int,
    ) -> PyResult<Bound<'py, PyAny>> {
        let budget = search::budget(time, nodes)?;
        let seed = seed.seed()?;
        let threads = NonZeroUsize::try_from(threads.within(1..=MOST_THREADS, "threads")?)?;
        let board = Board::clone(&slf.try_borrow()?.board);
        let position = Position::new(board.to_grid()).map_err(value_error)?;
        let rules = board.rules();
        let found = search::interruptible(slf.py(), move |stop| {
            let solver = Solver::new(budget).rules(rules).clear(clear).threads(threads);
            solver.seed(seed).stop_on(stop).solve(&position)
        })?;
        let moves: Vec<Index> = found.moves.iter().map(|&cell| index_of(&board, cell)).collect();
        let score = board.score() + found.score;
        SOLUTION.of(slf.py(), (moves, score, found.remaining, found.proven, found.nodes))
    }

    /// Return the cells as a new `uint32` array, top row first, with 0 for empty.
    fn to_numpy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<Colour>>> {
        convert::array_of(py, &*self.board, |colour| colour)
    }

    /// Return an independent copy, with the same score.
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
        convert::hash_of(&*self.board)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let rows = convert::rows_of(&*self.board);
        let symbols = Symbols::clone(&self.symbols);
        let restore = py.get_type::<Self>().getattr("_restore")?;
        Ok((restore, (rows, self.rules(), self.board.score(), symbols)))
    }

    /// Pickles name this method, so its arguments may only grow.
    #[classmethod]
    fn _restore(
        _class: &Bound<'_, PyType>,
        rows: &Bound<'_, PyAny>,
        rules: &str,
        score: i64,
        symbols: Symbols,
    ) -> PyResult<Self> {
        let board = Box::new(Self::from_numpy(rows, rules)?.board.with_score(score));
        Ok(Self { board, symbols: Arc::new(symbols) })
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
        convert::text_of(&*self.board)
    }

    // Not every board's text reads back, but its rows do: `12` alone is two tiles to a reader.
    fn __repr__(&self) -> String {
        format!(
            "SameGame.from_numpy({:?}, rules='{}')",
            convert::rows_of(&*self.board),
            self.rules()
        )
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        package::svg(py, &*self.board, &self.symbols, false)
    }
}
