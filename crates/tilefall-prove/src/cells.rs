//! Boards and sets of cells, as the specifications see them: a cell at a time.

use std::array::from_fn;

use tilefall_core::{Cell, Colour};
use tilefall_engine::internals::{Bits, SIDE};

use crate::symbolic::{Bit, SymbolicPlane, all, any};

/// Returns every cell of a 16x16 board.
pub(crate) fn every_cell() -> impl Iterator<Item = Cell> {
    (0..SIDE * SIDE).map(|index| Cell::new(index / SIDE, index % SIDE))
}

/// A set of cells, as a bit for each column and row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cells(pub(crate) [[Bit; SIDE]; SIDE]);

impl Cells {
    pub(crate) fn from_fn(mut has: impl FnMut(Cell) -> Bit) -> Self {
        Self(from_fn(|column| from_fn(|row| has(Cell::new(column, row)))))
    }

    pub(crate) fn unknown() -> Self {
        Self::from_fn(|cell| Bit::unknown(cell.column))
    }

    /// A cell off the board is in no set.
    pub(crate) fn has(&self, Cell { column, row }: Cell) -> Bit {
        if column < SIDE && row < SIDE { self.0[column][row] } else { Bit::FALSE }
    }

    pub(crate) fn is_constant(&self) -> bool {
        self.0.as_flattened().iter().all(|bit| bit.value().is_some())
    }

    /// Returns whether a constant set has a cell.
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.has(cell).value().expect("the set is a constant")
    }

    pub(crate) fn plane(self) -> SymbolicPlane {
        SymbolicPlane::new(self.0)
    }

    /// Returns a constant set as the engine stores it.
    pub(crate) fn bits(&self) -> Bits {
        let mut words = [0; 4];
        for (index, cell) in every_cell().enumerate() {
            words[index / 64] |= u64::from(self.contains(cell)) << (index % 64);
        }
        Bits(words)
    }
}

impl From<Bits> for Cells {
    fn from(Bits(words): Bits) -> Self {
        Self::from_fn(|cell| {
            let index = SIDE * cell.column + cell.row;
            Bit::from(words[index / 64] >> (index % 64) & 1 == 1)
        })
    }
}

/// What a cell holds, as three bits. It is 0 for an empty cell, and otherwise the tile's colour.
#[derive(Clone, Copy)]
pub(crate) struct Code([Bit; 3]);

impl Code {
    pub(crate) fn constant(colour: Colour) -> Self {
        Self(from_fn(|bit| Bit::from(colour >> bit & 1 == 1)))
    }

    pub(crate) fn is_tile(self) -> Bit {
        any(self.0)
    }

    pub(crate) fn equals(self, other: Self) -> Bit {
        all((0..3).map(|bit| self.0[bit].equals(other.0[bit])))
    }

    pub(crate) fn is(self, colour: Colour) -> Bit {
        self.equals(Self::constant(colour))
    }

    /// Returns this code if the condition holds, and an empty cell if not.
    pub(crate) fn only_if(self, condition: Bit) -> Self {
        Self(self.0.map(|bit| bit & condition))
    }

    /// Returns whichever of two codes is a tile. They must not both be.
    pub(crate) fn or(self, other: Self) -> Self {
        Self(from_fn(|bit| self.0[bit] | other.0[bit]))
    }
}

/// A board, as a set for each bit of its cells' codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board(pub(crate) [Cells; 3]);

impl Board {
    pub(crate) fn from_fn(mut code_at: impl FnMut(Cell) -> Code) -> Self {
        let mut board = Self([Cells([[Bit::FALSE; SIDE]; SIDE]); 3]);
        every_cell().for_each(|cell| board.set(cell, code_at(cell)));
        board
    }

    pub(crate) fn constant(mut colour_at: impl FnMut(Cell) -> Colour) -> Self {
        Self::from_fn(|cell| Code::constant(colour_at(cell)))
    }

    /// A cell off the board is empty.
    pub(crate) fn at(&self, cell: Cell) -> Code {
        Code(from_fn(|bit| self.0[bit].has(cell)))
    }

    pub(crate) fn set(&mut self, cell: Cell, code: Code) {
        for (cells, bit) in self.0.iter_mut().zip(code.0) {
            cells.0[cell.column][cell.row] = bit;
        }
    }

    /// Returns what a cell of a constant board holds.
    pub(crate) fn colour(&self, cell: Cell) -> Colour {
        (0..3).map(|bit| Colour::from(self.0[bit].contains(cell)) << bit).sum()
    }
}

/// What a kernel is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Input {
    pub(crate) board: Board,
    /// The holes of a fall, or the cells that a flood fill starts from.
    pub(crate) marked: Cells,
}

impl Input {
    pub(crate) fn constant(mut cell_at: impl FnMut(Cell) -> (Colour, bool)) -> Self {
        let cells: Vec<_> = every_cell().map(&mut cell_at).collect();
        let at = |cell: Cell| cells[SIDE * cell.column + cell.row];
        Self {
            board: Board::constant(|cell| at(cell).0),
            marked: Cells::from_fn(|cell| at(cell).1.into()),
        }
    }

    /// Returns the colour of a cell of a constant input, and whether it is marked.
    pub(crate) fn get(&self, cell: Cell) -> (Colour, bool) {
        (self.board.colour(cell), self.marked.contains(cell))
    }

    pub(crate) fn is_constant(&self) -> bool {
        self.board.0.iter().all(Cells::is_constant) && self.marked.is_constant()
    }
}
