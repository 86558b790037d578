//! Shisen-Sho as a batch plays it.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use tilefall_core::{Cell, Colour};
use tilefall_engine::shisen::{Board, Query};
use tilefall_solve::shisen::deal;

use super::{Game, expect_shape};
use crate::convert::{Int, index_of};
use crate::search::solver_error;
use crate::shisen::Shisen;

#[derive(Clone)]
pub(super) struct Episode {
    board: Board,
}

impl Episode {
    pub(super) fn new(game: &Shisen) -> PyResult<Self> {
        let board = game.board().clone();
        let highest = board.grid().rows().flatten().copied().max().unwrap_or_default();
        Int(highest.into()).within(0..=Colour::from(u8::MAX), "a cell")?;
        Ok(Self { board })
    }

    fn shape(&self) -> (usize, usize) {
        (self.board.grid().height(), self.board.grid().width())
    }

    fn cells(&self) -> usize {
        let (height, width) = self.shape();
        height * width
    }
}

impl Game for Episode {
    fn sizes(&self) -> (usize, usize) {
        (self.cells(), self.cells() * self.cells())
    }

    fn restart(&mut self, seed: u64) -> PyResult<()> {
        let (height, width) = self.shape();
        let dealt = deal(width, height, self.board.rules(), seed).map_err(solver_error)?;
        self.board = Board::new(&dealt);
        Ok(())
    }

    fn play(&mut self, action: usize) -> (i64, bool) {
        let (height, width) = self.shape();
        let cell = |number: usize| Cell::new(number % width, height - 1 - number / width);
        let pair = Query { from: cell(action / self.cells()), to: cell(action % self.cells()) };
        (self.board.remove(pair).into(), self.board.pairs().is_empty())
    }

    fn observe(&self, observation: &mut [u8], mask: &mut [u8]) {
        let grid = self.board.grid();
        for (slot, &kind) in observation.iter_mut().zip(grid.rows().flatten()) {
            *slot = kind as u8;
        }
        self.board.for_each_pair(|Query { from, to }| {
            let indices = [from, to].map(|cell| index_of(grid, cell));
            let [first, second] = indices.map(|(row, column)| row * grid.width() + column);
            mask[first * self.cells() + second] = 1;
            mask[second * self.cells() + first] = 1;
        });
    }

    fn state(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        Shisen::without_history(&self.board)?.into_py_any(py)
    }

    fn in_state(&self, state: &Bound<'_, PyAny>) -> PyResult<Box<dyn Game>> {
        let next = Self::new(&state.cast::<Shisen>()?.borrow())?;
        expect_shape(self.shape(), next.shape())?;
        Ok(Box::new(next))
    }

    fn boxed_clone(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}
