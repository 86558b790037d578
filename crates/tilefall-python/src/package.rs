//! Calls the parts of the package that are written in Python: the result types and the drawings.

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use tilefall_core::Tiles;
use tilefall_core::text::{Symbols, escape};

use crate::convert::rows_of;

/// A named tuple of `tilefall._results`. Being Python's own, those print, compare and pickle.
pub(crate) struct NamedTuple {
    name: &'static str,
    class: PyOnceLock<Py<PyAny>>,
}

impl NamedTuple {
    pub(crate) const fn called(name: &'static str) -> Self {
        Self { name, class: PyOnceLock::new() }
    }

    pub(crate) fn of<'py>(
        &self,
        py: Python<'py>,
        fields: impl PyCallArgs<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.class.import(py, "tilefall._results", self.name)?.call1(fields)
    }
}

/// Draws a board as SVG. Each tile shows its colour's symbol, or else its number.
pub(crate) fn svg(
    py: Python<'_>,
    tiles: &impl Tiles,
    symbols: &Symbols,
    is_tsu: bool,
) -> PyResult<Option<String>> {
    let visible: Symbols = symbols.iter().map(|(&colour, text)| (colour, escape(text))).collect();
    py.import("tilefall._draw")?.call_method1("svg", (rows_of(tiles), visible, is_tsu))?.extract()
}
