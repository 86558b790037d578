//! The `Shisen` class.

use std::sync::Arc;

use numpy::PyArray2;
use pyo3::prelude::*;
use pyo3::types::PyType;
use tilefall_core::shisen::Puzzle;
use tilefall_core::text::Symbols;
use tilefall_core::{Colour, Grid};
use tilefall_engine::shisen::{Board, Deal, Direction, MAX_SIDE, Point, Query, Rules};
use tilefall_solve::shisen::{self, Dealer, Difficulty, Verdict, WinRate};

use crate::convert::{self, Index, Int, Rows, cell_at, index_of, value_error};
use crate::package::{self, NamedTuple};
use crate::search;

static VERDICT: NamedTuple = NamedTuple::called("Verdict");

/// Two cells, as Python gets them.
type Pair = (Index, Index);

/// The arguments of `_restore`.
type Pickled = (Rows, bool, Gravity, Vec<Pair>, Symbols, Option<Colour>);

/// The `gravity` argument. `True` is down.
#[derive(FromPyObject, IntoPyObject)]
enum Gravity {
    Switch(bool),
    Towards(String),
}

const NO_GRAVITY: Gravity = Gravity::Switch(false);

/// A game of Shisen-Sho, in which a move removes two equal tiles that a path with at
/// most two turns joins.
///
/// `text` is one board of up to 62x62: rows of letters, numbers or words with `.` for
/// an empty cell. A path may run just outside the board, unless `margin` is false. With
/// `gravity` tiles fall after each move: down, or "up", "left" or "right". With `walls`,
/// `#` is a wall, which blocks paths and never moves. `zero` says whether `0` is "empty" or a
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

fn rules(margin: bool, gravity: &Gravity) -> PyResult<Rules> {
    let rules = Rules::default().with_margin(margin);
    Ok(match gravity {
        Gravity::Switch(is_on) => rules.with_gravity(*is_on),
        Gravity::Towards(name) => {
            let sides = Direction::ALL.iter().map(|&side| (side.name(), side));
            rules.with_gravity_towards(Some(convert::choose(sides, name, "gravity")?))
        }
    })
}

fn pair_of(grid: &Grid, Query { from, to }: Query) -> Pair {
    (index_of(grid, from), index_of(grid, to))
}

impl Shisen {
    fn start(grid: Grid, rules: Rules, symbols: Symbols) -> PyResult<Self> {
        let board = Board::new(&Deal::new(grid, rules).map_err(value_error)?);
        Ok(Self { board, played: Vec::new(), symbols: Arc::new(symbols) })
    }

    fn dealt(py: Python<'_>, dealer: Dealer, seed: Int, symbols: Symbols) -> PyResult<Self> {
        let seed = seed.seed()?;
        let deal = search::interruptible(py, move |_| dealer.deal(seed))?.deal;
        Self::start(deal.grid().clone(), deal.rules(), symbols)
    }

    /// Returns the board as it stands.
    fn position(&self) -> PyResult<Deal> {
        Deal::new(self.board.grid().clone(), self.board.rules()).map_err(value_error)
    }

    /// Starts a game on the tiles that a board has left.
    pub(crate) fn without_history(board: &Board) -> PyResult<Self> {
        let symbols = Symbols::from_iter(board.rules().wall.map(|wall| (wall, "#".to_owned())));
        Self::start(board.grid().clone(), board.rules(), symbols)
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    fn query(&self, first: [Int; 2], second: [Int; 2]) -> PyResult<Query> {
        let grid = self.board.grid();
        Ok(Query { from: cell_at(grid, first)?, to: cell_at(grid, second)? })
    }
}

#[pymethods]
impl Shisen {
    #[new]
    #[pyo3(
        signature = (text, *, margin=true, gravity=NO_GRAVITY, walls=false, zero=None),
        text_signature = "(text, *, margin=True, gravity=False, walls=False, zero=None)"
    )]
    fn new(
        py: Python<'_>,
        text: &str,
        margin: bool,
        gravity: Gravity,
        walls: bool,
        zero: Option<&str>,
    ) -> PyResult<Self> {
        convert::only(Self::read_all(py, text, margin, gravity, walls, zero)?)
    }

    /// Read every board of a text. The arguments are those of `Shisen`.
    #[staticmethod]
    #[pyo3(
        signature = (text, *, margin=true, gravity=NO_GRAVITY, walls=false, zero=None),
        text_signature = "(text, *, margin=True, gravity=False, walls=False, zero=None)"
    )]
    fn read_all(
        py: Python<'_>,
        text: &str,
        margin: bool,
        gravity: Gravity,
        walls: bool,
        zero: Option<&str>,
    ) -> PyResult<Vec<Self>> {
        let game = |puzzle: Puzzle| {
            convert::warn(py, &puzzle.notes)?;
            Self::start(
                puzzle.grid,
                rules(margin, &gravity)?.with_wall(puzzle.wall),
                puzzle.symbols,
            )
        };
        let read = if walls { Puzzle::read_all_with_walls } else { Puzzle::read_all };
        let puzzles = read(text.as_bytes(), convert::zero_named(zero)?);
        puzzles.map_err(value_error)?.into_iter().map(game).collect()
    }

    /// Start a game on a 2-D array or nested list of integers, top row first.
    ///
    /// An empty cell is 0, and `wall` is the number that stands for a wall. With `gravity`,
    /// no tile may float.
    #[staticmethod]
    #[pyo3(
        signature = (array, *, margin=true, gravity=NO_GRAVITY, wall=None),
        text_signature = "(array, *, margin=True, gravity=False, wall=None)"
    )]
    fn from_numpy(
        array: &Bound<'_, PyAny>,
        margin: bool,
        gravity: Gravity,
        wall: Option<Int>,
    ) -> PyResult<Self> {
        let wall = wall.map(|wall| wall.within(1..=Colour::MAX, "wall")).transpose()?;
        let symbols = Symbols::from_iter(wall.map(|wall| (wall, "#".to_owned())));
        let rules = rules(margin, &gravity)?.with_wall(wall);
        Self::start(convert::grid_of(array, Colour::MAX)?, rules, symbols)
    }

    /// Deal a full board that can be cleared. One of its sides must be even.
    ///
    /// By default there are four tiles of each kind. `difficulty` is "easy", "medium" or "hard":
    /// a `win_rate` from 0.75, from 0.1, or below that. `ValueError` says if none was found.
    #[staticmethod]
    #[pyo3(
        signature = (
            width=Int(18), height=Int(8), *, seed, margin=true, gravity=NO_GRAVITY, kinds=None,
            difficulty=None
        ),
        text_signature = "(width=18, height=8, *, seed, margin=True, gravity=False, kinds=None, difficulty=None)"
    )]
    #[expect(clippy::too_many_arguments, reason = "Python passes them by name")]
    fn deal(
        py: Python<'_>,
        width: Int,
        height: Int,
        seed: Int,
        margin: bool,
        gravity: Gravity,
        kinds: Option<Int>,
        difficulty: Option<&str>,
    ) -> PyResult<Self> {
        let width = width.within(2..=MAX_SIDE, "width")?;
        let height = height.within(2..=MAX_SIDE, "height")?;
        let rules = rules(margin, &gravity)?;
        let mut dealer = Dealer::rectangle(width, height, rules).map_err(search::solver_error)?;
        if let Some(kinds) = kinds {
            let kinds = kinds.within(1..=width * height / 2, "kinds")?;
            dealer = dealer.with_kinds(kinds).map_err(search::solver_error)?;
        }
        if let Some(name) = difficulty {
            let bands = Difficulty::ALL.iter().map(|&band| (band.name(), band));
            dealer = dealer.with_difficulty(convert::choose(bands, name, "difficulty")?);
        }
        Self::dealt(py, dealer, seed, Symbols::new())
    }

    /// Return a new game that can be won, with the tiles that are left moved among their cells.
    ///
    /// It raises `ValueError` if no tile is left, or if no such game is found.
    #[pyo3(signature = (*, seed))]
    fn reshuffled(slf: &Bound<'_, Self>, seed: Int) -> PyResult<Self> {
        let game = slf.try_borrow()?.clone();
        let dealer = Dealer::reshuffling(&game.position()?).map_err(search::solver_error)?;
        Self::dealt(slf.py(), dealer, seed, Symbols::clone(&game.symbols))
    }

    /// Return the share of 1,000 random games that clear the board, which measures how easy it is.
    fn win_rate(slf: &Bound<'_, Self>) -> PyResult<f64> {
        let deal = slf.try_borrow()?.position()?;
        search::interruptible(slf.py(), move |_| Ok(WinRate::of(&deal).share()))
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

    /// Whether tiles fall down after each move, or else "up", "left" or "right".
    #[getter]
    fn gravity(&self) -> Gravity {
        match self.board.rules().gravity {
            Some(side) if side != Direction::Down => Gravity::Towards(side.to_string()),
            gravity => Gravity::Switch(gravity.is_some()),
        }
    }

    /// The number that stands for a wall in `to_numpy`, or `None`.
    #[getter]
    fn wall(&self) -> Option<Colour> {
        self.board.rules().wall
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
        let deal = slf.try_borrow()?.position()?;
        let grid = deal.grid().clone();
        let verdict =
            search::interruptible(slf.py(), move |stop| shisen::solve_until(&deal, budget, stop))?;
        let (solvable, line) = match verdict {
            Verdict::Solved(line) => (Some(true), line),
            Verdict::Unsolvable => (Some(false), Vec::new()),
            Verdict::Unknown => (None, Vec::new()),
        };
        let moves: Vec<Pair> = line.into_iter().map(|query| pair_of(&grid, query)).collect();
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
        Ok((restore, (rows, self.margin(), self.gravity(), played, symbols, self.wall())))
    }

    /// Pickles name this method, so its arguments may only grow.
    #[classmethod]
    #[pyo3(signature = (rows, margin, gravity, played, symbols, wall=None))]
    fn _restore(
        _class: &Bound<'_, PyType>,
        rows: &Bound<'_, PyAny>,
        margin: bool,
        gravity: Gravity,
        played: Vec<[[Int; 2]; 2]>,
        symbols: Symbols,
        wall: Option<Colour>,
    ) -> PyResult<Self> {
        let grid = convert::grid_of(rows, Colour::MAX)?;
        let mut game = Self::start(grid, rules(margin, &gravity)?.with_wall(wall), symbols)?;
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
        let wall = self.wall().map(|wall| wall.to_string());
        let token = |token| if Some(token) == wall.as_deref() { "#" } else { token };
        let text = convert::text_of(self.board.grid());
        let rows = text.lines().map(|row| Vec::from_iter(row.split(' ').map(token)).join(" "));
        Vec::from_iter(rows).join("\n")
    }

    fn __repr__(&self) -> String {
        let rows = convert::rows_of(self.board.grid());
        let literal = |is_on| if is_on { "True" } else { "False" };
        let margin = literal(self.margin());
        let gravity = match self.gravity() {
            Gravity::Switch(is_on) => literal(is_on).to_owned(),
            Gravity::Towards(side) => format!("'{side}'"),
        };
        let wall = self.wall().map(|wall| format!(", wall={wall}")).unwrap_or_default();
        format!("Shisen.from_numpy({rows:?}, margin={margin}, gravity={gravity}{wall})")
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        package::svg(py, self.board.grid(), &self.symbols, false)
    }
}
