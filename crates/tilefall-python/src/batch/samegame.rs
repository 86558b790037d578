//! SameGame as a batch plays it.

use std::array;

use pyo3::PyResult;
use tilefall_core::{Cell, Colour};
use tilefall_engine::samegame::Board;

use super::Game;
use crate::convert::Int;
use crate::samegame::{deal, rules_named};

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
    pub(super) fn new(width: Int, height: Int, colours: Int, rules: &str) -> PyResult<Self> {
        let width = width.within(1..=SIDE, "width")?;
        let height = height.within(1..=SIDE, "height")?;
        let colours = colours.within(1..=COLOURS, "colours")?;
        let board = deal(width, height, colours, 0).with_rules(rules_named(rules)?);
        Ok(Self { board, width, height, colours })
    }

    pub(super) fn cells(&self) -> usize {
        self.width * self.height
    }
}

impl Game for Episode {
    fn restart(&mut self, seed: u64) {
        let board = deal(self.width, self.height, self.colours, seed);
        self.board = board.with_rules(self.board.rules());
    }

    fn play(&mut self, action: usize) -> (i64, bool) {
        let before = self.board.score();
        self.board.click(Cell::new(action % self.width, self.height - 1 - action / self.width));
        (self.board.total_score() - before, self.board.is_over())
    }

    fn observe(&self, observation: &mut [u8], mask: &mut [u8]) {
        // The engine uses colours below 8 as their own codes.
        let planes = self.board.bit_planes().expect("the size and the colours were checked");
        unpack(&planes, self.width, self.height, observation);
        unpack(&[movable(&planes)], self.width, self.height, mask);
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
