//! This module simulates the judge's field.
//!
//! A field at rest has no group of four, so a new one must hold a tile that has just moved. The
//! search for groups therefore starts only from those tiles.

use tilefall_core::unwatched;

use super::{BadPair, Chain, Pair, Target};
use crate::{Cell, Colour, EMPTY, Step, Tiles};

const MIN_POPPING_GROUP: usize = 4;

/// A field with no ceiling. Read its cells through [`Tiles`].
///
/// # Examples
///
/// ```
/// use tilefall_engine::puyo::{Field, Pair};
///
/// let mut field = Field::new(2, 4);
/// let pair = Pair::Horizontal { column: 0, left: 1, right: 1 };
/// assert_eq!(field.drop_pair(pair)?.popped, 0);
/// assert_eq!(field.drop_pair(pair)?.popped, 4);
///
/// let over_the_edge = Pair::Horizontal { column: 1, left: 1, right: 1 };
/// assert!(field.drop_pair(over_the_edge).is_err());
/// # Ok::<(), tilefall_engine::puyo::BadPair>(())
/// ```
#[derive(Clone, Debug)]
pub struct Field {
    columns: Vec<Vec<Colour>>,
    rows: usize,
    /// The lowest tile that has just moved, in each column that has one. The tiles above
    /// it moved too.
    moved: Vec<Cell>,
    /// The tiles that pop in this chain step.
    popped: Vec<Cell>,
}

impl Field {
    /// Creates an empty field. It shows at least `rows` rows, and more while tiles stand higher.
    pub fn new(width: usize, rows: usize) -> Self {
        Self { columns: vec![Vec::new(); width], rows, moved: Vec::new(), popped: Vec::new() }
    }

    /// Creates a field on which the target already stands.
    pub fn from_target(target: &Target) -> Self {
        let mut field = Self::new(target.grid().width(), target.grid().height());
        for row in target.grid().rows().rev() {
            for (column, &colour) in field.columns.iter_mut().zip(row) {
                column.extend((colour != EMPTY).then_some(colour));
            }
        }
        field
    }

    /// Drops a pair, and plays the chain that it sets off.
    ///
    /// # Errors
    ///
    /// Returns [`BadPair`] if a half of the pair lies outside the columns or has the colour
    /// [`EMPTY`]. The field is then unchanged.
    pub fn drop_pair(&mut self, pair: Pair) -> Result<Chain, BadPair> {
        self.drop_pair_with(pair, unwatched)
    }

    /// Works like [`Field::drop_pair`], and shows `watch` the landing, and then the pop and the
    /// fall of each chain step.
    ///
    /// # Errors
    ///
    /// Returns [`BadPair`] if a half of the pair lies outside the columns or has the colour
    /// [`EMPTY`]. The field is then unchanged, and `watch` is not called.
    pub fn drop_pair_with(
        &mut self,
        pair: Pair,
        watch: impl FnMut(Step, &dyn Tiles),
    ) -> Result<Chain, BadPair> {
        let mut no_limit = u64::MAX;
        self.play(pair, &mut no_limit, watch).map(Option::unwrap_or_default)
    }

    /// Works like [`Field::drop_pair`], and takes one from `falls_left` each time a tile falls
    /// after a pop. That bounds the time of a chain at the foot of a tall column.
    ///
    /// If too few are left it returns `None`. The field is then stuck in the middle of the chain,
    /// and of no further use.
    ///
    /// # Errors
    ///
    /// Fails where [`Field::drop_pair`] does.
    pub fn drop_pair_within(
        &mut self,
        pair: Pair,
        falls_left: &mut u64,
    ) -> Result<Option<Chain>, BadPair> {
        self.play(pair, falls_left, unwatched)
    }

    fn play(
        &mut self,
        pair: Pair,
        falls_left: &mut u64,
        mut watch: impl FnMut(Step, &dyn Tiles),
    ) -> Result<Option<Chain>, BadPair> {
        self.land(pair).ok_or(BadPair(pair))?;
        watch(Step::Land, self);
        let mut chain = Chain::default();
        while self.pop() {
            chain = Chain { links: chain.links + 1, popped: chain.popped + self.popped.len() };
            watch(Step::Pop, self);
            self.fall();
            watch(Step::Fall, self);
            let fallen = self.moved.iter().map(|low| self.columns[low.column].len() - low.row);
            let Some(left) = falls_left.checked_sub(fallen.sum::<usize>() as u64) else {
                return Ok(None);
            };
            *falls_left = left;
        }
        Ok(Some(chain))
    }

    fn land(&mut self, pair: Pair) -> Option<()> {
        self.moved.clear();
        match pair {
            Pair::Vertical { column, top: top @ 1.., bottom: bottom @ 1.. } => {
                let tiles = self.columns.get_mut(column)?;
                self.moved.push(Cell::new(column, tiles.len()));
                tiles.extend([bottom, top]);
            }
            Pair::Horizontal { column, left: left @ 1.., right: right @ 1.. } => {
                let [first, second] = self.columns.get_mut(column..)?.first_chunk_mut()?;
                self.moved
                    .extend([Cell::new(column, first.len()), Cell::new(column + 1, second.len())]);
                first.push(left);
                second.push(right);
            }
            _ => return None,
        }
        Some(())
    }

    /// Empties every group of four or more that holds a moved tile, and returns whether there was
    /// one.
    fn pop(&mut self) -> bool {
        self.popped.clear();
        while let Some(Cell { column, row: lowest }) = self.moved.pop() {
            for row in lowest..self.columns[column].len() {
                self.pop_group(Cell::new(column, row));
            }
        }
        !self.popped.is_empty()
    }

    /// Pops the group at `start` if it is large enough. Emptying a cell marks it as seen, so a
    /// group that proves too small is put back.
    fn pop_group(&mut self, start: Cell) {
        let colour = std::mem::replace(&mut self.columns[start.column][start.row], EMPTY);
        if colour == EMPTY {
            return;
        }
        let first = self.popped.len();
        self.popped.push(start);
        let mut next = first;
        while let Some(&Cell { column, row }) = self.popped.get(next) {
            next += 1;
            let left = column.wrapping_sub(1);
            let below = row.wrapping_sub(1);
            for (column, row) in
                [(left, row), (column + 1, row), (column, below), (column, row + 1)]
            {
                if self.get(Cell::new(column, row)) == colour {
                    self.columns[column][row] = EMPTY;
                    self.popped.push(Cell::new(column, row));
                }
            }
        }
        if self.popped.len() - first < MIN_POPPING_GROUP {
            for cell in self.popped.drain(first..) {
                self.columns[cell.column][cell.row] = colour;
            }
        }
    }

    fn fall(&mut self) {
        self.popped.sort_unstable();
        for holes in self.popped.chunk_by(|a, b| a.column == b.column) {
            let tiles = &mut self.columns[holes[0].column];
            for (closed, hole) in holes.iter().enumerate() {
                let end = holes.get(closed + 1).map_or(tiles.len(), |next| next.row);
                tiles.copy_within(hole.row + 1..end, hole.row - closed);
            }
            tiles.truncate(tiles.len() - holes.len());
            self.moved.push(holes[0]);
        }
    }
}

impl Tiles for Field {
    fn width(&self) -> usize {
        self.columns.len()
    }

    fn height(&self) -> usize {
        let holes_on_top =
            |tiles: &[Colour]| tiles.iter().rev().take_while(|&&c| c == EMPTY).count();
        self.columns
            .iter()
            .map(|tiles| tiles.len() - holes_on_top(tiles))
            .fold(self.rows, usize::max)
    }

    #[inline]
    fn get(&self, cell: Cell) -> Colour {
        self.columns.get(cell.column).and_then(|tiles| tiles.get(cell.row)).map_or(EMPTY, |&c| c)
    }
}
