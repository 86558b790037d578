//! The `Tsu` class, and the pairs of an eSports match.

use numpy::PyArray2;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use tilefall_core::text::{Symbols, letter_of};
use tilefall_core::tsu::{Bonus, Layout, Reader, Rules, Table, puyop_url};
use tilefall_core::{Colour, Tiles};
use tilefall_engine::tsu::{
    self, Field, GARBAGE, HEIGHT, MatchField, Pair, Placement, Puyo, Rotation, WIDTH,
};
use tilefall_solve::Budget;
use tilefall_solve::tsu::Bot;

use crate::convert::{self, Int, value_error};
use crate::package::{self, NamedTuple};
use crate::search;

static ADVICE: NamedTuple = NamedTuple::called("Advice");
static CHAIN: NamedTuple = NamedTuple::called("Chain");

/// The protocol's names, in the order of [`Rotation::ALL`].
const ROTATIONS: [&str; 4] = ["up", "right", "down", "left"];

/// A player sees the pair in hand and the next two.
pub(crate) const VISIBLE_PAIRS: usize = 3;

fn puyo(colour: Int) -> PyResult<Puyo> {
    Ok(Puyo::ALL[colour.within(1..=Puyo::ALL.len(), "a puyo's colour")? - 1])
}

pub(crate) fn pair_of([axis, child]: [Int; 2]) -> PyResult<Pair> {
    Ok(Pair { axis: puyo(axis)?, child: puyo(child)? })
}

pub(crate) fn colours_of(pair: Pair) -> (Colour, Colour) {
    (pair.axis as Colour, pair.child as Colour)
}

pub(crate) fn named(placement: Placement) -> (usize, &'static str) {
    (placement.column(), ROTATIONS[placement.rotation() as usize])
}

fn column_at(column: Int) -> PyResult<usize> {
    column.within(0..=WIDTH - 1, "the column")
}

pub(crate) fn placement_of((column, name): (Int, String)) -> PyResult<Placement> {
    let column = column_at(column)?;
    let rotations = ROTATIONS.into_iter().zip(Rotation::ALL);
    Placement::new(column, convert::choose(rotations, &name, "the rotation")?).ok_or_else(|| {
        value_error(format_args!("a child to the {name} of column {column} misses the field"))
    })
}

/// Runs the bot, and returns its `Advice`.
pub(crate) fn advise(
    py: Python<'_>,
    field: MatchField,
    pairs: Vec<Pair>,
    target: u32,
    time: Option<f64>,
    nodes: Option<Int>,
) -> PyResult<Bound<'_, PyAny>> {
    let budget = match (time, nodes) {
        (None, None) => Budget::Nodes(Bot::DEFAULT_NODES),
        (time, nodes) => search::budget(time, nodes)?,
    };
    let advice = search::interruptible(py, move |stop| {
        Bot::new(budget).target(target).stop_on(stop).best_move(&field, &pairs)
    })?;
    let plan = advice.plan;
    let moves = plan.moves.iter().map(|each| (colours_of(each.pair), named(each.placement)));
    let moves = Vec::from_iter(moves);
    let chain = CHAIN.of(py, (plan.chain.links, plan.chain.score))?;
    let placement = named(advice.placement);
    ADVICE.of(py, (placement, moves, plan.guessed, chain, advice.is_doomed, advice.nodes))
}

fn table(list: Vec<Int>) -> PyResult<Table> {
    let entries = list.into_iter().map(|entry| entry.within(0..=u16::MAX, "a table's entry"));
    Table::new(&entries.collect::<PyResult<Vec<_>>>()?).map_err(value_error)
}

/// Return the 128 pairs of a four-colour Puyo Puyo eSports match, which then repeat.
///
/// Each is `(axis, child)`, with colours from 1. The seed is below 2**32.
#[pyfunction]
pub(crate) fn esports_pairs(seed: Int) -> PyResult<Vec<(Colour, Colour)>> {
    let pairs = tsu::esports_pairs(seed.within(0..=u32::MAX, "the seed")?);
    Ok(pairs.map(colours_of).to_vec())
}

/// A Puyo Puyo Tsu field, of 6 columns and 13 rows. The top row is hidden.
///
/// `text` is up to 13 rows of `RGBYP`, `O` for garbage and `.`, or a line of 78 such
/// cells, or a share URL. Without it the field is empty. Floating puyos fall, and
/// nothing pops until `resolve()`. Bad text raises `ValueError`.
///
/// The colours are R 1, G 2, B 3, Y 4, P 5 and garbage 6, and columns count from 0. Two
/// fields are equal if their cells are. A move changes the hash, so put a `copy()` in a
/// set or a dict.
///
/// As in a match, a half that lands in row 14 stays there, and bars a second: see `row_14`.
#[pyclass(module = "tilefall")]
#[derive(Clone, Default)]
pub(crate) struct Tsu {
    field: Box<Field>,
    row_14: [bool; WIDTH],
}

impl Tsu {
    fn of(layout: &Layout) -> Self {
        Self { field: Box::new(Field::new(layout)), row_14: [false; WIDTH] }
    }

    fn in_a_match(&self) -> MatchField {
        MatchField::new(*self.field, self.row_14)
    }

    /// Reads a `Tsu`, with its row 14, or whatever `from_numpy` takes.
    pub(crate) fn field_of(object: &Bound<'_, PyAny>) -> PyResult<MatchField> {
        match object.cast::<Self>() {
            Ok(field) => Ok(field.try_borrow()?.in_a_match()),
            Err(_) => Ok(Self::from_numpy(object)?.in_a_match()),
        }
    }
}

impl From<MatchField> for Tsu {
    fn from(field: MatchField) -> Self {
        Self { field: Box::new(field.field), row_14: field.row_14() }
    }
}

#[pymethods]
impl Tsu {
    #[new]
    #[pyo3(signature = (text=None))]
    fn new(py: Python<'_>, text: Option<&str>) -> PyResult<Self> {
        text.map_or_else(|| Ok(Self::default()), |text| convert::only(Self::read_all(py, text)?))
    }

    /// Read every field of a text.
    ///
    /// A share URL gives the field on which its game starts, with a warning if it has pairs,
    /// garbage or a goal.
    #[staticmethod]
    fn read_all(py: Python<'_>, text: &str) -> PyResult<Vec<Self>> {
        let mut reader = Reader::new(text.as_bytes()).map_err(value_error)?;
        let mut fields = vec![];
        while let Some(mut entry) = reader.next_entry().map_err(value_error)? {
            if !entry.events.is_empty() {
                entry.notes.push("the URL's moves are not played: this is its first field".into());
            }
            convert::warn(py, &entry.notes)?;
            fields.push(Self::of(&entry.layout));
        }
        convert::warn(py, &reader.take_notes())?;
        Ok(fields)
    }

    /// Make a field of a 2-D array or nested list of integers, top row first.
    ///
    /// It has 6 columns, and up to 13 rows that rest on the floor. An empty cell is 0.
    #[staticmethod]
    fn from_numpy(array: &Bound<'_, PyAny>) -> PyResult<Self> {
        let grid = convert::grid_of(array, GARBAGE)?;
        let width = grid.width();
        let height = grid.height();
        let layout = Layout::of(&grid).filter(|_| width == WIDTH && height <= HEIGHT);
        let layout = layout.ok_or_else(|| {
            value_error(format_args!("a field has up to 13 rows of 6, not {height} of {width}"))
        })?;
        Ok(Self::of(&layout))
    }

    /// The number of rows and the number of columns, which is always `(13, 6)`.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.field.height(), self.field.width())
    }

    /// The number of puyos in each column.
    #[getter]
    fn heights(&self) -> [usize; WIDTH] {
        self.field.heights()
    }

    /// Whether each column has a puyo in row 14, which never falls or pops.
    ///
    /// It is not among the cells: copies and pickles keep it, but text, arrays and `==` leave it
    /// out. Set it to restore it, or to six times `False` to forget it, as Nazo Puyo does.
    #[getter]
    fn row_14<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.row_14)
    }

    #[setter]
    fn set_row_14(&mut self, row_14: [bool; WIDTH]) {
        self.row_14 = row_14;
    }

    /// Whether the third column is 12 high, which loses the game once the chain has ended.
    #[getter]
    fn is_lost(&self) -> bool {
        self.field.is_lost()
    }

    /// Whether nothing is left. After a chain, that is an all clear.
    #[getter]
    fn is_empty(&self) -> bool {
        self.field.is_empty()
    }

    /// Return the placements that a player can steer a pair to, as `(column, rotation)`.
    ///
    /// The column is the axis's. The rotation is the side on which the child is: "up",
    /// "right", "down" or "left". None puts a second puyo in a cell of `row_14`.
    fn reachable(&self) -> Vec<(usize, &'static str)> {
        self.in_a_match().reachable().map(named).collect()
    }

    /// Land the pair `(axis, child)` at the placement `(column, rotation)`.
    ///
    /// The placement need not be reachable, but both halves must be over the field. A half
    /// that would rest above the top row goes to `row_14`. Nothing pops until `resolve()`.
    fn drop_pair(&mut self, pair: [Int; 2], placement: (Int, String)) -> PyResult<()> {
        let pair = pair_of(pair)?;
        let placement = placement_of(placement)?;
        let mut next = self.in_a_match();
        next.drop_pair(pair, placement);
        *self = next.into();
        Ok(())
    }

    /// Land one puyo, and return whether the column had room. Nothing pops until `resolve()`.
    fn drop_puyo(&mut self, colour: Int, column: Int) -> PyResult<bool> {
        Ok(self.field.drop_puyo(column_at(column)?, puyo(colour)?))
    }

    /// Land this many garbage puyos in each of the six columns. Those with no room vanish.
    fn drop_garbage(&mut self, counts: [Int; WIDTH]) -> PyResult<()> {
        let mut checked = [0; WIDTH];
        for (slot, count) in checked.iter_mut().zip(counts) {
            *slot = count.within(0..=u8::MAX, "a column's garbage")?;
        }
        self.field.drop_garbage(checked);
        Ok(())
    }

    /// Play the whole chain in place, and return its length `chains` and its `score`.
    ///
    /// With `hidden_garbage_pops`, garbage in the top row pops with a group right under it.
    /// `chain_power` (from the first step), `colour_bonus` (from one colour) and `group_bonus`
    /// (from four puyos) replace Tsu's tables. The last entry of each repeats.
    #[pyo3(signature = (*, hidden_garbage_pops=false, chain_power=None, colour_bonus=None, group_bonus=None))]
    fn resolve<'py>(
        &mut self,
        py: Python<'py>,
        hidden_garbage_pops: bool,
        chain_power: Option<Vec<Int>>,
        colour_bonus: Option<Vec<Int>>,
        group_bonus: Option<Vec<Int>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let mut rules = Rules::default().with_hidden_garbage_pops(hidden_garbage_pops);
        for (bonus, list) in Bonus::ALL.into_iter().zip([chain_power, colour_bonus, group_bonus]) {
            if let Some(list) = list {
                rules = rules.with_table(bonus, table(list)?);
            }
        }
        let chain = self.field.resolve_under(&rules);
        CHAIN.of(py, (chain.links, chain.score))
    }

    /// Find the best placement for the first of the visible `pairs`, to build a long chain.
    ///
    /// Each pair is `(axis, child)`. The bot looks at up to 24, and guesses those that follow.
    /// It fires once a chain is sure to score `target`, which is 80,000 by default. The budget is
    /// `time` in seconds or `nodes`, and by default a fixed number of nodes. The GIL is released,
    /// and Ctrl-C raises `KeyboardInterrupt` at once. A lost field raises `ValueError`.
    #[pyo3(signature = (pairs, *, target=None, time=None, nodes=None))]
    fn best_move<'py>(
        slf: &Bound<'py, Self>,
        pairs: Vec<[Int; 2]>,
        target: Option<Int>,
        time: Option<f64>,
        nodes: Option<Int>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = slf.py();
        let field = slf.try_borrow()?.in_a_match();
        let pairs = pairs.into_iter().map(pair_of).collect::<PyResult<Vec<_>>>()?;
        let target = target.map(|target| target.within(0..=u32::MAX, "the target")).transpose()?;
        advise(py, field, pairs, target.unwrap_or(Bot::DEFAULT_TARGET), time, nodes)
    }

    /// Return the URL that shows this field on puyop.
    fn puyop_url(&self) -> String {
        puyop_url(&self.field.layout(), &[])
    }

    /// Return the cells as a new 13x6 `uint8` array, top row first, with 0 for empty.
    fn to_numpy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        convert::array_of(py, &*self.field, |colour| colour as u8)
    }

    /// Return an independent copy.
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
        self.field == other.field
    }

    fn __hash__(&self) -> u64 {
        convert::hash_of(&self.field)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,), [bool; WIDTH]) {
        (py.get_type::<Self>(), (self.field.to_string(),), self.row_14)
    }

    fn __setstate__(&mut self, row_14: [bool; WIDTH]) {
        self.row_14 = row_14;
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
        format!("{:#}", self.field).trim_end().to_owned()
    }

    fn __repr__(&self) -> String {
        format!("Tsu('{}')", self.__str__().escape_debug())
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        let letter = |colour| Some((colour, letter_of(colour)?.to_string()));
        package::svg(py, &*self.field, &(1..=GARBAGE).filter_map(letter).collect::<Symbols>(), true)
    }
}
