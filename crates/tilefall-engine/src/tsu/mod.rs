//! This module plays Puyo Puyo Tsu on bitboards, and never allocates.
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
//!
//! # How a chain step works
//!
//! The field is three bit planes, each narrow enough for a 128-bit register.
//! A step finds the equal neighbours among the coloured puyos of the twelve visible rows, and from
//! them every puyo in a group of four or more. Those pop with the visible garbage beside them, and
//! all the columns fall at once.
//!
//! A puyo is in such a group exactly if one of a few small patterns lies next to it, so finding
//! what pops needs no flood fill. Only the score has to tell groups apart.
//!
//! # The rest of a match
//!
//! A field accepts any placement, and knows nothing of row 14 or an opponent. A [`MatchField`] adds
//! row 14, and lists the legal moves. A [`Player`] adds the [`esports_pairs`] and a [`GarbageTray`],
//! and a [`Match`] has two players. [`Entry::puyop_url`] shares the game. Time is not modelled.

mod garbage;
mod match_field;
pub(crate) mod popping;
mod score;
mod sequence;
mod steering;
mod value;
mod variant;
mod versus;

pub use garbage::GarbageTray;
pub use match_field::MatchField;
pub use score::attack;
pub use sequence::esports_pairs;
pub use tilefall_core::tsu::{
    Attack, Bonus, Chain, Entry, Event, Exchange, GARBAGE, HEIGHT, Layout, Move, Pair, Placement,
    Pop, Puyo, Rotation, Rules, RulesError, Table, WIDTH, puyop_url,
};
pub use versus::{Match, MoveError, Player};

use self::popping::Popping;
use crate::backend::{SimdLevel, dispatch};
use crate::plane::{self, Bits, Isa, Plane, code_at, index_of};
use crate::{Backend, Cell, Colour, EMPTY, Step, Tiles, Unsupported};

/// A field on which nothing floats. Read its cells through [`Tiles`].
///
/// Two fields are equal, and hash equally, if their cells are, whichever back ends hold them.
///
/// # Examples
///
/// ```
/// use tilefall_engine::tsu::{Field, Pair, Placement, Puyo, Rotation};
///
/// let mut field = Field::new(&"RR....".parse()?);
/// let placement = Placement::new(2, Rotation::Up).unwrap();
/// field.drop_pair(Pair { axis: Puyo::Red, child: Puyo::Red }, placement);
/// assert_eq!(field.resolve().score, 40);
/// assert!(field.is_empty());
/// # Ok::<(), tilefall_engine::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// The bits of each cell's colour.
    planes: [Bits; 3],
    level: SimdLevel,
}

impl Field {
    /// Creates the field that this layout falls into, on the fastest back end. Nothing pops yet.
    pub fn new(layout: &Layout) -> Self {
        Self::with_level(layout, SimdLevel::fastest())
    }

    /// Works like [`Field::new`] on a given bitboard back end, for tests and benchmarks.
    ///
    /// # Errors
    ///
    /// Returns [`Unsupported`] for [`Backend::Large`], which does not play Tsu, and for a back end
    /// that is not among [`Backend::available`].
    pub fn with_backend(layout: &Layout, backend: Backend) -> Result<Self, Unsupported> {
        Ok(Self::with_level(layout, SimdLevel::for_backend(backend)?))
    }

    fn with_level(layout: &Layout, level: SimdLevel) -> Self {
        let mut field = Self { planes: Default::default(), level };
        for column in 0..WIDTH {
            (0..HEIGHT).for_each(|row| field.stack(column, layout.get(Cell::new(column, row))));
        }
        field
    }

    /// Returns the number of puyos in a column, or 0 for a column outside the field.
    #[inline]
    pub fn column_height(&self, column: usize) -> usize {
        let columns = plane::occupied(self.planes).columns();
        columns.get(column).map_or(0, |cells| cells.trailing_ones() as usize)
    }

    /// Puts a puyo on top of a column, unless the column is full.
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
        let column = placement.column();
        let rotation = placement.rotation();
        let (first, second) =
            if rotation == Rotation::Down { (child, axis) } else { (axis, child) };
        self.stack(column, first as Colour);
        self.stack(
            column + usize::from(rotation == Rotation::Right)
                - usize::from(rotation == Rotation::Left),
            second as Colour,
        );
    }

    /// Lands this many garbage puyos in each column. Those that would rest above row 13 vanish.
    pub fn drop_garbage(&mut self, counts: [u8; WIDTH]) {
        for (column, count) in counts.into_iter().enumerate() {
            (0..count).for_each(|_| self.stack(column, GARBAGE));
        }
    }

    /// Plays the whole chain, and returns its length in steps and its score.
    pub fn resolve(&mut self) -> Chain {
        dispatch!(self.level, isa => {
            let isa = isa.narrow();
            let mut planes = isa.load_three(&self.planes);
            let mut chain = Chain::default();
            while let Some(popping) = Popping::find(isa, planes) {
                // The fall goes first, so that it runs while the score's branches are mispredicted.
                let before = planes;
                planes = isa.fall(planes, popping.holes());
                score::add_step(isa, before, popping, &mut chain);
            }
            self.planes = plane::store_three(planes);
            chain
        })
    }

    /// Works like [`Field::resolve`] without the scoring, and returns the chain's length in steps.
    pub fn resolve_count(&mut self) -> u32 {
        dispatch!(self.level, isa => {
            let isa = isa.narrow();
            let mut planes = isa.load_three(&self.planes);
            let mut steps = 0;
            while let Some(popping) = Popping::find(isa, planes) {
                planes = isa.fall(planes, popping.holes());
                steps += 1;
            }
            self.planes = plane::store_three(planes);
            steps
        })
    }

    /// Plays the next step of a chain and adds it to `chain`. Returns `None` if nothing pops.
    pub fn pop(&mut self, chain: &mut Chain) -> Option<Pop> {
        self.pop_with(chain, tilefall_core::unwatched)
    }

    /// Works like [`Field::pop`], and shows the pop and the fall to `watch`.
    pub fn pop_with(
        &mut self,
        chain: &mut Chain,
        mut watch: impl FnMut(Step, &dyn Tiles),
    ) -> Option<Pop> {
        dispatch!(self.level, isa => {
            let isa = isa.narrow();
            let planes = isa.load_three(&self.planes);
            let popping = Popping::find(isa, planes)?;
            let holes = popping.holes();
            self.planes = plane::store_three(plane::without(planes, holes));
            watch(Step::Pop, self);
            self.planes = plane::store_three(isa.fall(planes, holes));
            watch(Step::Fall, self);
            Some(score::add_step(isa, planes, popping, chain))
        })
    }

    /// Returns whether column 3, row 12 (counted from 1) is filled, which loses the game once the
    /// chain has ended.
    pub fn is_lost(&self) -> bool {
        self.column_height(2) >= 12
    }

    /// Returns whether nothing is left. After a chain, that is an all clear.
    pub fn is_empty(&self) -> bool {
        plane::occupied(self.planes).is_empty()
    }
}

/// Returns the 22 placements of a pair, or the 11 that differ if its two colours are equal.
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
