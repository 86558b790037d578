//! Puyo Puyo Tsu on bitboards. Nothing here allocates.
//!
//! ```
//! use tilefall_engine::tsu::{Field, Pair, Puyo, placements};
//!
//! let field = Field::new(&"G.....\nRG....\nRG....\nRG....".parse()?);
//! let pair = Pair { axis: Puyo::Red, child: Puyo::Blue };
//! let scores = placements(pair).map(|placement| {
//!     let mut next = field;
//!     next.drop_pair(pair, placement);
//!     next.resolve().score
//! });
//! assert_eq!(scores.count(), 22);
//! assert_eq!(Field::new(&"G.....\nRRRR..\nGGGB..".parse()?).resolve().score, 360);
//! # Ok::<(), tilefall_engine::ReadError>(())
//! ```

mod score;

pub use score::attack;
pub use tilefall_core::tsu::{
    Attack, Chain, GARBAGE, HEIGHT, Layout, Move, Pair, Placement, Pop, Puyo, Rotation, WIDTH,
};

use crate::backend::{Unit, dispatch};
use crate::plane::{self, Bits, Isa, Links, Plane, code_at, index_of};
use crate::{Backend, Cell, Colour, EMPTY, Step, Tiles, Unsupported};

/// The twelve rows that can pop, and those of them that have another above.
static VISIBLE: Bits = Bits([0x0FFF_0FFF_0FFF_0FFF; 4]);
static BELOW_VISIBLE: Bits = Bits([0x07FF_07FF_07FF_07FF; 4]);

/// A field on which nothing floats. Read its cells through [`Tiles`].
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// The bits of each cell's colour.
    planes: [Bits; 3],
    unit: Unit,
}

/// What pops in one step.
#[derive(Clone, Copy)]
struct Popping<P> {
    links: Links<P>,
    puyos: P,
    garbage: P,
}

impl<P: Plane> Popping<P> {
    #[inline(always)]
    fn find<I: Isa<Plane = P>>(isa: I, planes @ [_, b, c]: [P; 3]) -> Option<Self> {
        // Only garbage has both of the high bits.
        let (all, garbage, visible) = (Links::new(planes), b & c, isa.load(&VISIBLE));
        let links = Links {
            up: all.up & !garbage & isa.load(&BELOW_VISIBLE),
            right: all.right & !garbage & visible,
        };
        let puyos = links.in_fours();
        let beside = puyos.up() | puyos.down() | puyos.left() | puyos.right();
        if puyos.is_empty() {
            None
        } else {
            Some(Self { links, puyos, garbage: garbage & visible & beside })
        }
    }

    #[inline(always)]
    fn holes(self) -> P {
        self.puyos | self.garbage
    }
}

impl Field {
    /// The field that this layout falls into, on the fastest back end. Nothing pops yet.
    pub fn new(layout: &Layout) -> Self {
        Self::on(layout, Unit::fastest())
    }

    /// Like [`Field::new`], on one bitboard back end: for tests and benchmarks.
    pub fn with_backend(layout: &Layout, backend: Backend) -> Result<Self, Unsupported> {
        Ok(Self::on(layout, Unit::of(backend)?))
    }

    fn on(layout: &Layout, unit: Unit) -> Self {
        let mut field = Self { planes: Default::default(), unit };
        for column in 0..WIDTH {
            (0..HEIGHT).for_each(|row| field.stack(column, layout.get(Cell::new(column, row))));
        }
        field
    }

    /// The number of puyos in a column.
    #[inline]
    pub fn column_height(&self, column: usize) -> usize {
        let columns = plane::occupied(self.planes).columns();
        columns.get(column).map_or(0, |cells| cells.trailing_ones() as usize)
    }

    #[inline]
    fn stack(&mut self, column: usize, colour: Colour) {
        let row = self.column_height(column);
        let cell = u64::from(row < HEIGHT) << (16 * (column % 4) + row);
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            plane.0[column / 4] += cell * u64::from(colour >> bit & 1);
        }
    }

    /// Lands a pair. A half that would rest above row 13 vanishes. Nothing pops yet.
    #[inline]
    pub fn drop_pair(&mut self, Pair { axis, child }: Pair, placement: Placement) {
        let (column, turn) = (placement.column(), placement.rotation());
        let (first, second) = if turn == Rotation::Down { (child, axis) } else { (axis, child) };
        self.stack(column, first as Colour);
        self.stack(
            column + usize::from(turn == Rotation::Right) - usize::from(turn == Rotation::Left),
            second as Colour,
        );
    }

    /// Plays the whole chain.
    pub fn resolve(&mut self) -> Chain {
        dispatch!(self.unit, isa => {
            let (mut planes, mut chain) = (isa.load_three(&self.planes), Chain::default());
            while let Some(popping) = Popping::find(isa, planes) {
                score::add_step(isa, planes, popping, &mut chain);
                planes = isa.fall(planes, popping.holes());
            }
            self.planes = plane::store_three(planes);
            chain
        })
    }

    /// [`Field::resolve`] without the scoring: it returns only the number of steps.
    pub fn resolve_count(&mut self) -> u32 {
        dispatch!(self.unit, isa => {
            let (mut planes, mut links) = (isa.load_three(&self.planes), 0);
            while let Some(popping) = Popping::find(isa, planes) {
                planes = isa.fall(planes, popping.holes());
                links += 1;
            }
            self.planes = plane::store_three(planes);
            links
        })
    }

    /// Plays the next step of a chain, if anything pops, and adds it to the chain.
    pub fn pop(&mut self, chain: &mut Chain) -> Option<Pop> {
        self.pop_with(chain, tilefall_core::unwatched)
    }

    /// [`Field::pop`], showing the pop and the fall.
    pub fn pop_with(
        &mut self,
        chain: &mut Chain,
        mut watch: impl FnMut(Step, &dyn Tiles),
    ) -> Option<Pop> {
        dispatch!(self.unit, isa => {
            let planes @ [a, b, c] = isa.load_three(&self.planes);
            let popping = Popping::find(isa, planes)?;
            let holes = popping.holes();
            self.planes = plane::store_three([a & !holes, b & !holes, c & !holes]);
            watch(Step::Pop, self);
            self.planes = plane::store_three(isa.fall(planes, holes));
            watch(Step::Fall, self);
            Some(score::add_step(isa, planes, popping, chain))
        })
    }

    /// Whether column 3, row 12 is filled, which loses the game once the chain has ended.
    pub fn is_lost(&self) -> bool {
        self.column_height(2) >= 12
    }

    /// Whether nothing is left: after a chain, an all clear.
    pub fn is_empty(&self) -> bool {
        plane::occupied(self.planes).is_empty()
    }
}

/// The 22 placements of a pair, or the 11 that differ if its colours are equal.
pub fn placements(pair: Pair) -> impl Iterator<Item = Placement> {
    let rotations = Rotation::ALL.into_iter().take(if pair.axis == pair.child { 2 } else { 4 });
    rotations
        .flat_map(|rotation| (0..WIDTH).filter_map(move |column| Placement::new(column, rotation)))
}

impl Tiles for Field {
    fn width(&self) -> usize {
        WIDTH
    }

    fn height(&self) -> usize {
        HEIGHT
    }

    #[inline]
    fn get(&self, cell: Cell) -> Colour {
        index_of(cell).map_or(EMPTY, |index| code_at(&self.planes, index) as Colour)
    }
}
