//! Checks Python's arguments, and converts cells and boards between its forms and the engine's.

use std::fmt::Display;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::ops::RangeInclusive;

use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArray2, PyUntypedArray};
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;
use tilefall_core::text::{Zero, escape};
use tilefall_core::{Cell, Colour, EMPTY, Grid, MAX_SIDE, Tiles};

/// A cell as Python gets it, which is its row from the top and its column.
pub(crate) type Index = (usize, usize);

/// A board's colours, top row first.
pub(crate) type Rows = Vec<Vec<Colour>>;

pub(crate) fn value_error(reason: impl Display) -> PyErr {
    PyValueError::new_err(reason.to_string())
}

/// An integer argument that is yet to be checked. PyO3's own integers raise `OverflowError`, which
/// names neither the argument nor its range.
#[derive(Clone, Copy)]
pub(crate) struct Int(pub(crate) i128);

impl FromPyObject<'_, '_> for Int {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        // Under the stable ABI, 128 bits take several calls to read.
        let number = object.extract::<i64>().map(i128::from).or_else(|_| object.extract());
        number.map(Self).map_err(|error| {
            let is_too_large = error.is_instance_of::<PyOverflowError>(object.py());
            if is_too_large { value_error("the integer is too large") } else { error }
        })
    }
}

impl Int {
    pub(crate) fn within<T>(self, range: RangeInclusive<T>, name: &str) -> PyResult<T>
    where
        T: TryFrom<i128> + PartialOrd + Display,
    {
        T::try_from(self.0).ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let least = range.start();
            let most = range.end();
            value_error(format_args!("{name} must be from {least} to {most}, not {}", self.0))
        })
    }

    pub(crate) fn seed(self) -> PyResult<u64> {
        self.within(0..=u64::MAX, "the seed")
    }
}

/// Returns the option that has this name.
pub(crate) fn choose<T: Copy>(
    options: impl Iterator<Item = (&'static str, T)> + Clone,
    name: &str,
    what: &str,
) -> PyResult<T> {
    options.clone().find_map(|(known, option)| (known == name).then_some(option)).ok_or_else(|| {
        let names: Vec<_> = options.map(|(known, _)| known).collect();
        let names = names.join("', '");
        let name = escape(name);
        value_error(format_args!("{what} must be one of '{names}', not '{name}'"))
    })
}

pub(crate) fn zero_named(name: Option<&str>) -> PyResult<Option<Zero>> {
    let options = [("empty", Zero::Empty), ("colour", Zero::Colour)];
    name.map(|name| choose(options.into_iter(), name, "zero")).transpose()
}

/// Returns the board of a text that must have just one.
pub(crate) fn only<T>(boards: Vec<T>) -> PyResult<T> {
    let [board] = boards.try_into().map_err(|boards: Vec<T>| {
        value_error(format_args!("the text has {} boards, so use read_all", boards.len()))
    })?;
    Ok(board)
}

/// Passes a reader's notes, such as that a title was left out, to `warnings.warn`.
pub(crate) fn warn(py: Python<'_>, notes: &[String]) -> PyResult<()> {
    notes.iter().try_for_each(|note| py.import("warnings")?.call_method1("warn", (note,)).map(drop))
}

pub(crate) fn cell_at(tiles: &impl Tiles, [row, column]: [Int; 2]) -> PyResult<Cell> {
    let top = tiles.height() - 1;
    let row = row.within(0..=top, "the row")?;
    Ok(Cell::new(column.within(0..=tiles.width() - 1, "the column")?, top - row))
}

pub(crate) fn index_of(tiles: &impl Tiles, cell: Cell) -> Index {
    (tiles.height() - 1 - cell.row, cell.column)
}

pub(crate) fn rows_of(tiles: &impl Tiles) -> Rows {
    tiles.to_grid().rows().map(<[Colour]>::to_vec).collect()
}

/// Writes a board as numbers. An empty cell is `.`, since a reader may take `0` for a colour.
pub(crate) fn text_of(tiles: &impl Tiles) -> String {
    let token = |&colour: &Colour| if colour == EMPTY { ".".into() } else { colour.to_string() };
    let line = |row: &[Colour]| row.iter().map(token).collect::<Vec<_>>().join(" ");
    tiles.to_grid().rows().map(line).collect::<Vec<_>>().join("\n")
}

pub(crate) fn hash_of(board: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(board)
}

/// Returns a new array of a value for each cell's colour, top row first.
pub(crate) fn array_of<'py, T: Element>(
    py: Python<'py>,
    tiles: &impl Tiles,
    value: impl Fn(Colour) -> T,
) -> PyResult<Bound<'py, PyArray2<T>>> {
    let values = tiles.to_grid().rows().flatten().copied().map(value).collect();
    PyArray1::from_vec(py, values).reshape([tiles.height(), tiles.width()])
}

/// Does the work of `__array__` for a board that has been copied into `array`.
pub(crate) fn as_requested<'py>(
    array: Bound<'py, PyAny>,
    dtype: Option<Bound<'py, PyAny>>,
    copy: Option<bool>,
) -> PyResult<Bound<'py, PyAny>> {
    match (dtype, copy) {
        (_, Some(false)) => Err(value_error("a board cannot be an array without a copy")),
        (Some(dtype), _) => array.call_method1("astype", (dtype,)),
        (None, _) => Ok(array),
    }
}

/// Reads an array of bytes, if that is what `table` is and nothing is wrong with it.
fn grid_of_observation(table: &Bound<'_, PyAny>, highest: Colour) -> Option<Grid> {
    let array = table.cast::<PyArray2<u8>>().ok()?.try_readonly().ok()?;
    let (height, width) = array.as_array().dim();
    [height, width].iter().all(|side| (1..=MAX_SIDE).contains(side)).then_some(())?;
    let colours: Vec<Colour> = array.as_array().iter().map(|&colour| colour.into()).collect();
    colours.iter().all(|&colour| colour <= highest).then_some(())?;
    Grid::from_rows(colours.chunks(width)).ok()
}

/// Reads whatever NumPy can make a table of integers from, with colours up to `highest`.
pub(crate) fn grid_of(table: &Bound<'_, PyAny>, highest: Colour) -> PyResult<Grid> {
    // A vector environment reads a thousand observations at once, and NumPy's calls would dominate.
    if let Some(grid) = grid_of_observation(table, highest) {
        return Ok(grid);
    }
    let py = table.py();
    let array = py.import("numpy")?.call_method1("asarray", (table,))?;
    let array = array.cast::<PyUntypedArray>()?;
    let &[height, width] = array.shape() else {
        return Err(value_error(format_args!("a board has 2 dimensions, not {}", array.ndim())));
    };
    Int(height as i128).within(1..=MAX_SIDE, "the number of rows")?;
    Int(width as i128).within(1..=MAX_SIDE, "the number of columns")?;
    if !b"iu".contains(&array.dtype().kind()) {
        return Err(value_error(format_args!("a board holds integers, not {}", array.dtype())));
    }
    for extreme in ["min", "max"] {
        array.call_method0(extreme)?.extract::<Int>()?.within(0..=highest, "a cell")?;
    }
    let in_rows = [("order", "C")].into_py_dict(py)?;
    let colours = array.call_method("astype", (Colour::get_dtype(py),), Some(&in_rows))?;
    let colours = colours.cast::<PyArray2<Colour>>()?.to_vec()?;
    Grid::from_rows(colours.chunks(width)).map_err(value_error)
}
