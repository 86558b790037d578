//! This back end holds a board of any size and any number of colours in arrays.
//!
//! Each column is a slice of one array, and never moves. A click empties its group with a
//! breadth-first search, and notes the range of holes in each column that it touches. Only those
//! columns fall, and closing a column only drops it from the list of columns.
//!
//! Nothing outside those columns can change, so a click costs its group and the tiles that fall,
//! and one pass over the list if a column empties. Empty sentinel cells surround the columns, so
//! the search needs no test for the edges.
//!
//! It keeps no index of the groups. Listing them, or the cells of one, copies the whole board, and
//! a playout finds its moves by trying random cells.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::{Group, Outcome};
use crate::{Cell, Colour, EMPTY, Grid, Rng, Step, Tiles};

#[derive(Clone, Debug)]
pub(super) struct Large {
    /// This holds an empty column, and then each column from the bottom up. An empty cell separates
    /// each column from the next.
    cells: Vec<Colour>,
    /// The columns that have tiles, from the left.
    columns: Vec<Column>,
    width: usize,
    height: usize,
    /// The search's queue of (column, row), which is kept to reuse its memory. A search writes past
    /// its tail.
    queue: Vec<(u32, u32)>,
}

#[derive(Clone, Debug)]
struct Column {
    /// The index of its bottom cell in `cells`.
    floor: usize,
    height: usize,
    /// The rows from its lowest hole to just above its highest, or [`NO_HOLES`].
    holes: Range<usize>,
}

#[expect(clippy::reversed_empty_ranges, reason = "any hole then widens it to itself")]
const NO_HOLES: Range<usize> = usize::MAX..0;
/// The floor of the empty column that stands in for those beyond the edges.
const SENTINEL_FLOOR: usize = 0;

impl Column {
    #[inline]
    fn add_hole(&mut self, row: usize) {
        self.holes = self.holes.start.min(row)..self.holes.end.max(row + 1);
    }

    #[inline]
    fn take_holes(&mut self) -> Range<usize> {
        std::mem::replace(&mut self.holes, NO_HOLES)
    }
}

impl Large {
    pub(super) fn new(grid: &Grid) -> Self {
        let width = grid.width();
        let height = grid.height();
        let floor = |column| (column + 1) * (height + 1);
        let mut cells = vec![EMPTY; floor(width)];
        // The copy goes in bands of columns, so that the cells being written stay in the cache.
        const BAND: usize = 16;
        for band in (0..width).step_by(BAND) {
            let columns = &mut cells[floor(band)..floor(width.min(band + BAND))];
            for (row, colours) in grid.rows().rev().enumerate() {
                for (column, &colour) in columns.chunks_exact_mut(height + 1).zip(&colours[band..])
                {
                    column[row] = colour;
                }
            }
        }
        let columns = (0..width).map(floor).map(|floor| {
            let height = cells[floor..][..height].partition_point(|&colour| colour != EMPTY);
            Column { floor, height, holes: NO_HOLES }
        });
        let columns = columns.filter(|column| column.height > 0).collect();
        Self { cells, columns, width, height, queue: Vec::new() }
    }

    /// Empties the cells of the group at `cell`, which must hold a tile. Returns the group and the
    /// columns that it was in, which the caller passes to [`Large::settle`] or [`Large::put_back`].
    ///
    /// Whether a neighbour is equal is unpredictable, so the search never branches on it. It writes
    /// every neighbour to the queue, and advances the tail only past an equal one.
    fn take_group(&mut self, cell: Cell) -> (Group, Range<usize>) {
        let cells = &mut self.cells[..];
        let columns = &mut self.columns[..];
        let queue = &mut self.queue;
        let colour = std::mem::take(&mut cells[columns[cell.column].floor + cell.row]);
        let mut size = 0;
        let mut first = cell.column;
        let mut last = cell.column;
        let mut head = 0;
        let mut tail = 0;
        let mut next = Some((cell.column as u32, cell.row as u32));
        while let Some((x, y)) = next {
            if tail + 4 > queue.len() {
                queue.copy_within(head..tail, 0);
                tail -= head;
                head = 0;
                queue.resize(queue.len().max(2 * tail + 256), (0, 0));
            }
            let column = x as usize;
            let row = y as usize;
            size += 1;
            first = first.min(column);
            last = last.max(column);
            columns[column].add_hole(row);
            let index_in =
                |column| columns.get(column).map_or(SENTINEL_FLOOR, |c: &Column| c.floor) + row;
            let here = index_in(column);
            for (index, neighbour) in [
                (here + 1, (x, y + 1)),
                (here - 1, (x, y.wrapping_sub(1))),
                (index_in(column + 1), (x + 1, y)),
                (index_in(column.wrapping_sub(1)), (x.wrapping_sub(1), y)),
            ] {
                let is_equal = cells[index] == colour;
                cells[index] = select_unpredictable(is_equal, EMPTY, cells[index]);
                queue[tail] = neighbour;
                tail += usize::from(is_equal);
            }
            next = queue[..tail].get(head).copied();
            head += 1;
        }
        let anchor = Cell::new(first, columns[first].holes.start);
        (Group { anchor, size, colour }, first..last + 1)
    }

    /// Returns whether the tile at `cell` has no equal neighbour. The cell must hold a tile.
    #[inline]
    fn is_single(&self, Cell { column, row }: Cell) -> bool {
        let index_in =
            |column| self.columns.get(column).map_or(SENTINEL_FLOOR, |c: &Column| c.floor) + row;
        let here = index_in(column);
        let neighbours =
            [here + 1, here - 1, index_in(column + 1), index_in(column.wrapping_sub(1))];
        // This does not stop at the first equal one, since each test would be an unpredictable branch.
        neighbours.into_iter().filter(|&index| self.cells[index] == self.cells[here]).count() == 0
    }

    /// Undoes [`Large::take_group`].
    fn put_back(&mut self, colour: Colour, columns: Range<usize>) {
        for column in &mut self.columns[columns] {
            let holes = column.take_holes();
            let cells = self.cells[column.floor..][holes].iter_mut();
            cells.filter(|cell| **cell == EMPTY).for_each(|cell| *cell = colour);
        }
    }

    /// Lets the tiles fall into the holes of these columns, and closes any that are left empty.
    fn settle<W>(&mut self, columns: Range<usize>, watch: &mut W)
    where
        W: FnMut(Step, &dyn Tiles) + ?Sized,
    {
        watch(Step::Pop, self);
        let mut emptied = false;
        for column in &mut self.columns[columns] {
            let holes = column.take_holes();
            if holes != NO_HOLES {
                column.height = fall(&mut self.cells[column.floor..][..column.height], holes);
                emptied |= column.height == 0;
            }
        }
        watch(Step::Fall, self);
        if emptied {
            self.columns.retain(|column| column.height > 0);
        }
        watch(Step::Shift, self);
    }

    /// Returns whether the tile at `cell` equals the one above or the one to the right. The cell
    /// must hold a tile.
    #[inline]
    fn equals_above_or_right(&self, cell @ Cell { column, row }: Cell) -> bool {
        let colour = self.get(cell);
        self.get(Cell::new(column, row + 1)) == colour
            || self.get(Cell::new(column + 1, row)) == colour
    }

    fn tiles(&self) -> impl Iterator<Item = Cell> {
        let cells = |(index, column): (usize, &Column)| {
            (0..column.height).map(move |row| Cell::new(index, row))
        };
        self.columns.iter().enumerate().flat_map(cells)
    }

    pub(super) fn groups(&self) -> impl Iterator<Item = Group> {
        let mut unseen = self.clone();
        self.tiles().filter_map(move |cell| {
            let starts_group = unseen.get(cell) != EMPTY && unseen.equals_above_or_right(cell);
            // The holes of earlier groups stay, so the anchor that `take_group` gives may be wrong.
            starts_group.then(|| Group { anchor: cell, ..unseen.take_group(cell).0 })
        })
    }

    pub(super) fn largest_group(&self) -> Option<Group> {
        self.groups().min_by_key(|group| std::cmp::Reverse(group.size))
    }

    pub(super) fn group_cells(&self, cell: Cell) -> Vec<Cell> {
        if self.get(cell) == EMPTY {
            return Vec::new();
        }
        let mut copy = self.clone();
        let (_, columns) = copy.take_group(cell);
        let rows = |column: usize| {
            copy.columns[column].holes.clone().map(move |row| Cell::new(column, row))
        };
        columns.flat_map(rows).filter(|&cell| copy.get(cell) == EMPTY).collect()
    }

    pub(super) fn is_over(&self) -> bool {
        !self.tiles().any(|cell| self.equals_above_or_right(cell))
    }

    /// Most clicks on a large board hit an empty cell, so only that test is inlined.
    #[inline(always)]
    pub(super) fn click<W>(&mut self, cell: Cell, watch: &mut W) -> Outcome
    where
        W: FnMut(Step, &dyn Tiles) + ?Sized,
    {
        if self.may_have_tile(cell) { self.click_tile(cell, watch) } else { Outcome::Empty }
    }

    /// Returns true for every tile, and for hardly any other cell. Whether a click misses the columns
    /// or passes over one is unpredictable, so one comparison tests both.
    #[inline(always)]
    fn may_have_tile(&self, Cell { column, row }: Cell) -> bool {
        let Some(last) = self.columns.len().checked_sub(1) else { return false };
        let nearest = column.min(last);
        ((column - nearest) << 16 | row) < self.columns[nearest].height
    }

    fn click_tile<W>(&mut self, cell: Cell, watch: &mut W) -> Outcome
    where
        W: FnMut(Step, &dyn Tiles) + ?Sized,
    {
        if self.get(cell) == EMPTY {
            return Outcome::Empty;
        }
        if self.is_single(cell) {
            return Outcome::Single;
        }
        let (group, columns) = self.take_group(cell);
        self.settle(columns, watch);
        Outcome::Removed(group)
    }

    pub(super) fn remove(&mut self, cells: &[Cell], watch: &mut dyn FnMut(Step, &dyn Tiles)) {
        for &cell in cells {
            if self.get(cell) != EMPTY {
                self.cells[self.columns[cell.column].floor + cell.row] = EMPTY;
                self.columns[cell.column].add_hole(cell.row);
            }
        }
        self.settle(0..self.columns.len(), watch);
    }

    /// Tries random cells and plays those that are anchors, so every group is equally likely.
    pub(super) fn playout(&mut self, rng: &mut Rng, mut record: impl FnMut(Cell, usize)) {
        while !self.is_over() {
            // A batch has about as many tries as the test above has cells to read at worst.
            let tallest = self.columns.iter().map(|column| column.height).fold(0, usize::max);
            for _ in 0..self.columns.len() * tallest {
                let cell = Cell::new(rng.below(self.columns.len()), rng.below(tallest));
                if self.get(cell) == EMPTY || !self.equals_above_or_right(cell) {
                    continue;
                }
                let (group, columns) = self.take_group(cell);
                if group.anchor == cell {
                    self.settle(columns, &mut tilefall_core::unwatched);
                    record(cell, group.size);
                } else {
                    self.put_back(group.colour, columns);
                }
            }
        }
    }

    pub(super) fn remaining(&self) -> usize {
        self.columns.iter().map(|column| column.height).sum()
    }

    pub(super) fn colour_counts(&self) -> Vec<usize> {
        let mut colours: Vec<Colour> = self.tiles().map(|cell| self.get(cell)).collect();
        colours.sort_unstable();
        colours.chunk_by(|a, b| a == b).map(<[_]>::len).collect()
    }
}

/// Closes the holes of a column, and returns its new height. Only the range with holes is compacted
/// a cell at a time, and the tiles above it move as one block.
#[inline]
fn fall(column: &mut [Colour], holes: Range<usize>) -> usize {
    let mut filled = holes.start;
    for row in holes.clone() {
        let colour = column[row];
        column[filled] = colour;
        filled += usize::from(colour != EMPTY);
    }
    column.copy_within(holes.end.., filled);
    let height = column.len() - (holes.end - filled);
    column[height..].fill(EMPTY);
    height
}

impl Tiles for Large {
    fn width(&self) -> usize {
        self.width
    }

    fn height(&self) -> usize {
        self.height
    }

    #[inline]
    fn get(&self, cell: Cell) -> Colour {
        match self.columns.get(cell.column) {
            Some(column) if cell.row < column.height => self.cells[column.floor + cell.row],
            _ => EMPTY,
        }
    }
}
