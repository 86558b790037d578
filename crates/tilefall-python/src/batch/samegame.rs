//! SameGame as a batch plays it.

use std::array;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use tilefall_core::{Cell, Colour, Position, Tiles};
use tilefall_engine::samegame::Board;

use super::{Game, expect_shape};
use crate::convert::{Int, value_error};
use crate::samegame::{SameGame, random_board};

/// The longest side and the most colours that the engine's bitboards hold.
const SIDE: usize = 16;
const COLOURS: Colour = 7;

/// One bit of each cell, with a number for each column and a bit for each row.
type Plane = [u16; SIDE];

#[derive(Clone)]
pub(super) struct Episode {
    board: Board,
    width: usize,
    height: usize,
    colours: Colour,
}

impl Episode {
    pub(super) fn new(game: &SameGame, colours: Int) -> PyResult<Self> {
        let given = game.board();
        let width = Int(given.width() as i128).within(1..=SIDE, "width")?;
        let height = Int(given.height() as i128).within(1..=SIDE, "height")?;
        let colours = colours.within(1..=COLOURS, "colours")?;
        for (colour, _) in given.colour_counts() {
            Int(colour.into()).within(1..=colours, "a tile's colour")?;
        }
        // A game that once had other colours may use other codes, or no bitboards.
        let position = Position::new(given.to_grid()).map_err(value_error)?;
        let board = Board::new(&position).with_rules(given.rules()).with_score(given.score());
        Ok(Self { board, width, height, colours })
    }
}

impl Game for Episode {
    fn sizes(&self) -> (usize, usize) {
        (self.width * self.height, self.width * self.height)
    }

    fn restart(&mut self, seed: u64) -> PyResult<()> {
        let board = random_board(self.width, self.height, self.colours, seed);
        self.board = board.try_with_rules(self.board.rules()).map_err(value_error)?;
        Ok(())
    }

    fn play(&mut self, action: usize) -> (i64, bool) {
        let before = self.board.score();
        self.board.click(Cell::new(action % self.width, self.height - 1 - action / self.width));
        // `total_score` would look for a move a second time.
        let is_over = self.board.is_over();
        let after = if is_over { self.board.final_score() } else { self.board.score() };
        (after - before, is_over)
    }

    fn observe(&self, observation: &mut [u8], mask: &mut [u8]) {
        // The engine uses colours below 8 as their own codes.
        let planes = self.board.bit_planes().expect("the size and the colours were checked");
        unpack(&planes, self.width, self.height, observation);
        unpack(&[movable(&planes)], self.width, self.height, mask);
    }

    fn state(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        SameGame::from(self.board.clone()).into_py_any(py)
    }

    fn in_state(&self, state: &Bound<'_, PyAny>) -> PyResult<Box<dyn Game>> {
        let game = state.cast::<SameGame>()?.borrow();
        expect_shape((self.height, self.width), (game.board().height(), game.board().width()))?;
        Ok(Box::new(Self::new(&game, Int(self.colours.into()))?))
    }

    fn boxed_clone(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}

/// Writes each cell's code, top row first.
///
/// This is the largest part of a step's time. So each row is done 16 cells wide, which the compiler
/// vectorizes, and the next row overwrites the excess.
#[inline(never)]
fn unpack<const BITS: usize>(planes: &[Plane; BITS], width: usize, height: usize, out: &mut [u8]) {
    let mut cells = [0; SIDE * SIDE];
    for (from_top, row) in (0..height).rev().enumerate() {
        for (x, cell) in cells[from_top * width..][..SIDE].iter_mut().enumerate() {
            let bits = planes.iter().enumerate().map(|(bit, plane)| (plane[x] >> row & 1) << bit);
            *cell = bits.fold(0, |code, bit| code | bit) as u8;
        }
    }
    out.copy_from_slice(&cells[..width * height]);
}

/// Returns the tiles that have an equal neighbour, as a plane.
fn movable([a, b, c]: &[Plane; 3]) -> Plane {
    // Entry `x` holds the rows in which columns `x - 1` and `x` have equal tiles.
    let mut across = [0; SIDE + 1];
    for x in 1..SIDE {
        let differ = (a[x] ^ a[x - 1]) | (b[x] ^ b[x - 1]) | (c[x] ^ c[x - 1]);
        across[x] = (a[x] | b[x] | c[x]) & !differ;
    }
    array::from_fn(|x| {
        let differ = (a[x] ^ a[x] >> 1) | (b[x] ^ b[x] >> 1) | (c[x] ^ c[x] >> 1);
        let up = (a[x] | b[x] | c[x]) & !differ;
        up | up << 1 | across[x] | across[x + 1]
    })
}
