//! Puyo Puyo Tsu as a batch plays it: alone, with the pairs of an eSports match.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use tilefall_core::{Cell, Tiles};
use tilefall_engine::tsu::{HEIGHT, MatchField, Pair, Placement, Rotation, WIDTH, esports_pairs};

use super::Game;
use crate::convert::Int;
use crate::tsu::{Tsu, VISIBLE_PAIRS, colours_of, pair_of};

const ACTIONS: usize = 22;

/// Returns a placement's number. They go up, right, down and left, each by ascending column.
fn action_of(placement: Placement) -> usize {
    let column = placement.column();
    match placement.rotation() {
        Rotation::Up => column,
        Rotation::Right => 6 + column,
        Rotation::Down => 11 + column,
        Rotation::Left => 17 + (column - 1),
    }
}

#[derive(Clone)]
pub(super) struct Episode {
    field: MatchField,
    pairs: [Pair; 128],
    dropped: usize,
}

impl Episode {
    /// Reads a `Tsu` and its 128 pairs, from the one in hand.
    pub(super) fn new(state: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (field, given): (Bound<'_, PyAny>, [[Int; 2]; 128]) = state.extract()?;
        let mut pairs = [pair_of(given[0])?; 128];
        for (slot, pair) in pairs.iter_mut().zip(given) {
            *slot = pair_of(pair)?;
        }
        Ok(Self { field: Tsu::field_of(&field)?, pairs, dropped: 0 })
    }

    fn pair(&self, ahead: usize) -> Pair {
        self.pairs[(self.dropped + ahead) % self.pairs.len()]
    }
}

impl Game for Episode {
    fn sizes(&self) -> (usize, usize) {
        (WIDTH * HEIGHT + 2 * VISIBLE_PAIRS, ACTIONS)
    }

    /// The match's seed is the low 32 bits of this one.
    fn restart(&mut self, seed: u64) -> PyResult<()> {
        let pairs = esports_pairs(seed as u32);
        *self = Self { field: MatchField::default(), pairs, dropped: 0 };
        Ok(())
    }

    fn play(&mut self, action: usize) -> (i64, bool) {
        let mut reward = 0;
        if let Some(placement) = self.field.reachable().find(|&at| action_of(at) == action) {
            reward = self.field.play(self.pair(0), placement).score.into();
            self.dropped += 1;
        }
        (reward, self.field.field.is_lost())
    }

    fn observe(&self, observation: &mut [u8], mask: &mut [u8]) {
        let (cells, pairs) = observation.split_at_mut(WIDTH * HEIGHT);
        let field = &self.field.field;
        for (column, height) in field.heights().into_iter().enumerate() {
            for row in 0..height {
                let colour = field.get(Cell::new(column, row));
                cells[(HEIGHT - 1 - row) * WIDTH + column] = colour as u8;
            }
        }
        for (ahead, halves) in pairs.chunks_exact_mut(2).enumerate() {
            let Pair { axis, child } = self.pair(ahead);
            halves.copy_from_slice(&[axis as u8, child as u8]);
        }
        self.field.reachable().for_each(|placement| mask[action_of(placement)] = 1);
    }

    fn state(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        let pairs = (0..self.pairs.len()).map(|ahead| colours_of(self.pair(ahead)));
        (Tsu::from(self.field), Vec::from_iter(pairs)).into_py_any(py)
    }

    fn in_state(&self, state: &Bound<'_, PyAny>) -> PyResult<Box<dyn Game>> {
        Ok(Box::new(Self::new(state)?))
    }

    fn boxed_clone(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}
