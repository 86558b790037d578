//! This module has the field of Nazo Puyo, which is made for an exhaustive search.
//!
//! It pops and falls by the kernels of [`tsu`](crate::tsu). It keeps no score, plays a whole move in
//! registers, and forgets any puyo that lands above row 13, so its cells are its whole state.
//!
//! ```
//! use tilefall_engine::nazo::Board;
//! use tilefall_engine::tsu::{Pair, Puyo};
//!
//! let board = Board::new(&"RRR...".parse()?);
//! let pair = Pair { axis: Puyo::Red, child: Puyo::Blue };
//! for placement in board.triggers(pair) {
//!     assert_eq!(board.play(pair, placement, |_| {}).1, 1);
//! }
//! # Ok::<(), tilefall_engine::ReadError>(())
//! ```

mod placements;
mod triggers;

pub use placements::Placements;

use crate::backend::{SimdLevel, dispatch};
use crate::plane::{self, Bits, Isa, Plane};
use crate::tsu::popping::Popping;
use crate::tsu::{GARBAGE, HEIGHT, Layout, Pair, Placement, Rotation, WIDTH};
use crate::{Backend, Cell, Colour, EMPTY, Tiles, Unsupported};

/// The bottom cell of each column.
const FLOOR: u128 = 0x0001_0001_0001_0001_0001_0001;
const COLUMN: u128 = (1 << HEIGHT) - 1;

/// For each column, its 13 cells.
static COLUMNS: [Bits; WIDTH] = {
    let mut table = [bits_of(0); WIDTH];
    let mut column = 0;
    while column < WIDTH {
        table[column] = bits_of(COLUMN << (16 * column));
        column += 1;
    }
    table
};
/// No cells, and all cells.
static BY_BIT: [Bits; 2] = [bits_of(0), bits_of(u128::MAX)];

#[inline(always)]
const fn bits_of(cells: u128) -> Bits {
    Bits([cells as u64, (cells >> 64) as u64, 0, 0])
}

/// Some puyos, as a plane for each bit of their colours. A cell is bit `16 * column + row`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Puyos(pub [u128; 3]);

impl Puyos {
    #[inline(always)]
    fn of<P: Plane>(planes: [P; 3]) -> Self {
        let join = |Bits([low, high, ..])| u128::from(low) | u128::from(high) << 64;
        let [a, b, c] = plane::store_three(planes);
        Self([join(a), join(b), join(c)])
    }

    #[inline(always)]
    fn load<I: Isa>(&self, isa: I) -> [I::Plane; 3] {
        let [a, b, c] = self.0;
        isa.load_three(&[bits_of(a), bits_of(b), bits_of(c)])
    }

    /// Returns the cells that hold a puyo.
    #[inline]
    pub fn occupied(&self) -> u128 {
        self.0[0] | self.0[1] | self.0[2]
    }

    /// Returns the cells of a colour, which is a puyo's number or [`GARBAGE`].
    #[inline]
    pub fn mask(&self, colour: Colour) -> u128 {
        let plane = |bit: usize| if colour >> bit & 1 == 1 { self.0[bit] } else { !self.0[bit] };
        plane(0) & plane(1) & plane(2)
    }
}

/// A field on which nothing floats.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    puyos: Puyos,
    level: SimdLevel,
}

impl Board {
    /// Creates the field that this layout falls into, on the fastest back end. Nothing pops yet.
    pub fn new(layout: &Layout) -> Self {
        Self::with_level(layout, SimdLevel::fastest())
    }

    /// Works like [`Board::new`] on a given bitboard back end, for tests and benchmarks.
    ///
    /// # Errors
    ///
    /// Fails where [`Field::with_backend`](crate::tsu::Field::with_backend) does.
    pub fn with_backend(layout: &Layout, backend: Backend) -> Result<Self, Unsupported> {
        Ok(Self::with_level(layout, SimdLevel::for_backend(backend)?))
    }

    fn with_level(layout: &Layout, level: SimdLevel) -> Self {
        let mut board = Self { puyos: Puyos::default(), level };
        for column in 0..WIDTH {
            (0..HEIGHT).for_each(|row| board.stack(column, layout.get(Cell::new(column, row))));
        }
        board
    }

    /// Puts a puyo on top of a column, unless the column is full.
    fn stack(&mut self, column: usize, colour: Colour) {
        let cell = (self.puyos.occupied() + FLOOR) & COLUMN << (16 * column);
        for (bit, plane) in self.puyos.0.iter_mut().enumerate() {
            *plane |= cell * u128::from(colour >> bit & 1);
        }
    }

    /// Returns the cells.
    #[inline]
    pub fn puyos(&self) -> &Puyos {
        &self.puyos
    }

    /// Returns whether a column, counted from 0, has at least this many puyos, which is 1 to 13.
    #[inline]
    pub fn reaches(&self, column: usize, height: usize) -> bool {
        self.puyos.occupied() >> (16 * column + height - 1) & 1 == 1
    }

    /// Returns whether column 3, row 12 (counted from 1) is filled.
    #[inline]
    pub fn is_lost(&self) -> bool {
        self.reaches(2, 12)
    }

    /// Returns the placements that a pair can be steered to. Of those that are the same for a pair
    /// of one colour, it has the one with the child above or to the right.
    #[inline]
    pub fn placements(&self, pair: Pair) -> Placements {
        Placements::different(pair) & Placements::reachable(self.puyos.occupied())
    }

    /// Returns the placements of the 22 that may start a chain, and leaves out none that does. For a
    /// pair of two colours, every one of them does.
    #[inline]
    pub fn triggers(&self, pair: Pair) -> Placements {
        dispatch!(self.level, isa => {
            let isa = isa.narrow();
            triggers::find(isa, self.puyos.load(isa), pair)
        })
    }

    /// Lands this many garbage puyos in each column. Nothing pops.
    pub fn drop_garbage(&mut self, counts: [u8; WIDTH]) {
        for (column, count) in counts.into_iter().enumerate() {
            (0..count.min(HEIGHT as u8)).for_each(|_| self.stack(column, GARBAGE));
        }
    }

    /// Lands a pair and plays its chain. Returns the field after that, and the chain's length.
    ///
    /// `watch` sees the puyos that pop in each step, garbage too, where they stood.
    #[inline]
    pub fn play(
        &self,
        pair: Pair,
        placement: Placement,
        mut watch: impl FnMut(Puyos),
    ) -> (Self, u32) {
        let [lower, upper] = halves(pair, placement);
        dispatch!(self.level, isa => {
            let isa = isa.narrow();
            let mut planes = land(isa, land(isa, self.puyos.load(isa), lower), upper);
            let mut links = 0;
            while let Some(popping) = Popping::find(isa, planes) {
                let holes = popping.holes();
                watch(Puyos::of([planes[0] & holes, planes[1] & holes, planes[2] & holes]));
                planes = isa.fall(planes, holes);
                links += 1;
            }
            (Self { puyos: Puyos::of(planes), level: self.level }, links)
        })
    }
}

/// Returns the column and the colour of each half of a pair, in the order in which they land.
#[inline(always)]
pub fn halves(pair: Pair, placement: Placement) -> [(usize, Colour); 2] {
    let column = placement.column();
    let rotation = placement.rotation();
    let beside =
        column + usize::from(rotation == Rotation::Right) - usize::from(rotation == Rotation::Left);
    let is_down = rotation == Rotation::Down;
    let first = if is_down { pair.child } else { pair.axis };
    let second = if is_down { pair.axis } else { pair.child };
    [(column, first as Colour), (beside, second as Colour)]
}

/// Returns the lowest empty cell of each column, which is in row 14 for a full one.
#[inline(always)]
fn landing_cells<I: Isa>(isa: I, planes: [I::Plane; 3]) -> I::Plane {
    plane::occupied(planes).plus(isa.load(&bits_of(FLOOR)))
}

/// Returns every cell if a colour has this bit, and else none.
#[inline(always)]
fn spread_bit<I: Isa>(isa: I, colour: Colour, bit: u32) -> I::Plane {
    isa.load(&BY_BIT[(colour >> bit & 1) as usize])
}

#[inline(always)]
fn land<I: Isa>(isa: I, planes: [I::Plane; 3], (column, colour): (usize, Colour)) -> [I::Plane; 3] {
    let cell = landing_cells(isa, planes) & isa.load(&COLUMNS[column]);
    [
        planes[0] | cell & spread_bit(isa, colour, 0),
        planes[1] | cell & spread_bit(isa, colour, 1),
        planes[2] | cell & spread_bit(isa, colour, 2),
    ]
}

impl Tiles for Board {
    fn width(&self) -> usize {
        WIDTH
    }

    fn height(&self) -> usize {
        HEIGHT
    }

    fn get(&self, cell: Cell) -> Colour {
        if cell.column >= WIDTH || cell.row >= HEIGHT {
            return EMPTY;
        }
        let bit =
            |plane: usize| (self.puyos.0[plane] >> (16 * cell.column + cell.row)) as Colour & 1;
        bit(0) | bit(1) << 1 | bit(2) << 2
    }
}
