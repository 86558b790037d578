//! Boards of any size. A click costs what it touches: its group, and the tiles that fall.
//!
//! Each column is a slice of one array, and never moves. Closing a column only drops it from the
//! list of columns.

use std::ops::Range;

use super::{Group, Outcome};
use crate::{Cell, Colour, EMPTY, Grid, Rng, Step, Tiles};

#[derive(Clone, Debug)]
pub(super) struct Large {
    /// The columns from the bottom up, with an empty cell before and after each.
    cells: Vec<Colour>,
    /// The columns that have tiles, from the left.
    columns: Vec<Column>,
    width: usize,
    height: usize,
    /// The group that was lifted last. It is kept for its memory.
    spans: Vec<Span>,
}

#[derive(Clone, Debug)]
struct Column {
    /// Where its floor is in `cells`.
    floor: usize,
    height: usize,
    /// From the lowest hole to just above the highest, or [`NO_HOLES`].
    holes: Range<usize>,
}

#[expect(clippy::reversed_empty_ranges, reason = "any hole then widens it to itself")]
const NO_HOLES: Range<usize> = usize::MAX..0;

/// An upright run of tiles. Small, since a group may have millions.
#[derive(Clone, Copy, Debug)]
struct Span {
    column: u32,
    bottom: u32,
    length: u32,
}

impl Span {
    fn rows(self) -> Range<usize> {
        self.bottom as usize..(self.bottom + self.length) as usize
    }
}

impl Large {
    pub(super) fn new(grid: &Grid) -> Self {
        let (width, height) = (grid.width(), grid.height());
        let mut cells = vec![EMPTY; 1 + width * (height + 1)];
        let floor = |column| 1 + column * (height + 1);
        // In bands of columns, so that the cells being written stay in the cache.
        const BAND: usize = 16;
        for band in (0..width).step_by(BAND) {
            for (row, colours) in grid.rows().rev().enumerate() {
                for (column, &colour) in colours.iter().enumerate().skip(band).take(BAND) {
                    cells[floor(column) + row] = colour;
                }
            }
        }
        let columns = (0..width).map(floor).map(|floor| {
            let height = cells[floor..][..height].partition_point(|&colour| colour != EMPTY);
            Column { floor, height, holes: NO_HOLES }
        });
        let columns = columns.filter(|column| column.height > 0).collect();
        Self { cells, columns, width, height, spans: Vec::new() }
    }

    /// Empties the cells of the group at `cell`, which must hold a tile, and leaves it in `spans`.
    fn lift(&mut self, cell: Cell) -> Group {
        let colour = self.get(cell);
        self.spans.clear();
        self.lift_span(cell.column, cell.row, colour);
        let mut group = Group { anchor: cell, size: 0, colour };
        let mut next = 0;
        while let Some(&span) = self.spans.get(next) {
            next += 1;
            let column = span.column as usize;
            group.anchor = group.anchor.min(Cell::new(column, span.bottom as usize));
            group.size += span.length as usize;
            for beside in [column.wrapping_sub(1), column + 1] {
                let Some(&Column { floor, .. }) = self.columns.get(beside) else { continue };
                for row in span.rows() {
                    if self.cells[floor + row] == colour {
                        self.lift_span(beside, row, colour);
                    }
                }
            }
        }
        group
    }

    #[inline]
    fn lift_span(&mut self, column: usize, row: usize, colour: Colour) {
        let floor = self.columns[column].floor;
        let (mut bottom, mut top) = (floor + row, floor + row);
        while self.cells[top] == colour {
            self.cells[top] = EMPTY;
            top += 1;
        }
        while self.cells[bottom - 1] == colour {
            bottom -= 1;
            self.cells[bottom] = EMPTY;
        }
        let (bottom, length) = ((bottom - floor) as u32, (top - bottom) as u32);
        self.spans.push(Span { column: column as u32, bottom, length });
    }

    /// Undoes [`Large::lift`].
    fn put_back(&mut self, colour: Colour) {
        for span in &self.spans {
            self.cells[self.columns[span.column as usize].floor..][span.rows()].fill(colour);
        }
    }

    /// Fills the holes that `spans` lists.
    fn settle<W: FnMut(Step, &dyn Tiles) + ?Sized>(&mut self, watch: &mut W) {
        watch(Step::Pop, self);
        for span in &self.spans {
            let holes = &mut self.columns[span.column as usize].holes;
            *holes = holes.start.min(span.rows().start)..holes.end.max(span.rows().end);
        }
        let mut emptied = false;
        for span in &self.spans {
            let column = &mut self.columns[span.column as usize];
            let holes = std::mem::replace(&mut column.holes, NO_HOLES);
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

    /// Whether the cell, which must hold a tile, equals the one above or the one to the right.
    #[inline]
    fn links_onward(&self, cell @ Cell { column, row }: Cell) -> bool {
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
            let starts_group = unseen.get(cell) != EMPTY && unseen.links_onward(cell);
            starts_group.then(|| unseen.lift(cell))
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
        copy.lift(cell);
        copy.spans.sort_unstable_by_key(|span| (span.column, span.bottom));
        let cells = |span: Span| span.rows().map(move |row| Cell::new(span.column as usize, row));
        copy.spans.into_iter().flat_map(cells).collect()
    }

    pub(super) fn is_over(&self) -> bool {
        !self.tiles().any(|cell| self.links_onward(cell))
    }

    #[inline]
    pub(super) fn click<W>(&mut self, cell: Cell, watch: &mut W) -> Outcome
    where
        W: FnMut(Step, &dyn Tiles) + ?Sized,
    {
        let Cell { column, row } = cell;
        let colour = self.get(cell);
        if colour == EMPTY {
            return Outcome::Empty;
        }
        let behind =
            [Cell::new(column.wrapping_sub(1), row), Cell::new(column, row.wrapping_sub(1))];
        if !self.links_onward(cell) && behind.iter().all(|&next| self.get(next) != colour) {
            return Outcome::Single;
        }
        let group = self.lift(cell);
        self.settle(watch);
        Outcome::Removed(group)
    }

    pub(super) fn remove(&mut self, cells: &[Cell], watch: &mut dyn FnMut(Step, &dyn Tiles)) {
        self.spans.clear();
        for &cell in cells {
            if self.get(cell) != EMPTY {
                self.cells[self.columns[cell.column].floor + cell.row] = EMPTY;
                let (column, bottom) = (cell.column as u32, cell.row as u32);
                self.spans.push(Span { column, bottom, length: 1 });
            }
        }
        self.settle(watch);
    }

    /// Tries random cells, and plays those that are anchors, so each group is as likely as any.
    pub(super) fn playout(&mut self, rng: &mut Rng, mut record: impl FnMut(Cell, usize)) {
        while !self.is_over() {
            // About as many tries as the test above costs at worst.
            let tallest = self.columns.iter().map(|column| column.height).fold(0, usize::max);
            for _ in 0..self.columns.len() * tallest {
                let cell = Cell::new(rng.below(self.columns.len()), rng.below(tallest));
                if self.get(cell) == EMPTY || !self.links_onward(cell) {
                    continue;
                }
                let group = self.lift(cell);
                if group.anchor == cell {
                    self.settle(&mut tilefall_core::unwatched);
                    record(cell, group.size);
                } else {
                    self.put_back(group.colour);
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

/// Closes the holes of a column, and returns its new height. Only the stretch with holes is
/// sifted; the tiles above it move as one block.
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
