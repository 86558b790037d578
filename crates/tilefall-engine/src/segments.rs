//! This module finds paths with any number of turns, as in UVa 710, on a fixed board of any size.
//!
//! A span is a longest straight line of empty cells, and each empty cell lies in one horizontal and
//! one vertical span. A segment stays within one span, and a turn goes from a span to one that
//! crosses it. So the path with the fewest segments is a shortest path in the graph of spans, which
//! a breadth-first search finds without tracking directions or turns.
//!
//! The search stops as soon as it sees a span that ends at the goal. On an open board that is after
//! a few spans, and at worst it looks at each empty cell twice.

pub use tilefall_core::link::Point;

use crate::{Cell, EMPTY, Grid};

/// What stands in place of a span's number at a tile.
const TILE: u32 = u32::MAX;

/// A board that is indexed for paths with any number of turns.
///
/// # Examples
///
/// ```
/// use tilefall_engine::{Cell, segments};
///
/// let board = segments::Board::new(&"111".parse()?);
/// let path = board.path(Cell::new(0, 0), Cell::new(2, 0)).unwrap();
/// // It leaves the board to get round the middle tile, in three segments.
/// assert_eq!(path.len() - 1, 3);
/// # Ok::<(), tilefall_engine::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    /// The size with a ring of empty cells, which is as far out as a path needs to go.
    width: usize,
    height: usize,
    /// The number of the horizontal and of the vertical span of each cell, a row at a time from the
    /// bottom.
    span_at: [Vec<u32>; 2],
    spans: Vec<Span>,
}

#[derive(Clone, Copy, Debug)]
struct Span {
    /// The index of its left or bottom cell.
    first: u32,
    length: u32,
}

/// A span that the search has reached.
#[derive(Clone, Copy)]
struct Visit {
    span: u32,
    /// The cell at which the path enters it.
    corner: u32,
    /// The index of the visit that led here. A span that starts at the first tile has none.
    previous: Option<u32>,
    /// It is 0 for a horizontal span and 1 for a vertical one.
    axis: u8,
}

impl Board {
    /// Indexes the grid, in time linear in its area.
    ///
    /// # Panics
    ///
    /// It panics if the grid has about 2³¹ cells or more.
    pub fn new(grid: &Grid) -> Self {
        let width = grid.width() + 2;
        let height = grid.height() + 2;
        assert!(width * height <= i32::MAX as usize, "the grid is too large to index");
        let mut span_at = [(); 2].map(|()| vec![0; width * height]);
        for (row, colours) in (1..).zip(grid.rows().rev()) {
            for (slot, &colour) in span_at[0][row * width + 1..].iter_mut().zip(colours) {
                *slot = if colour == EMPTY { 0 } else { TILE };
            }
        }
        let mut spans = Vec::<Span>::new();
        let [across, up] = &mut span_at;
        for row_start in (0..width * height).step_by(width) {
            for at in row_start..row_start + width {
                if across[at] == TILE {
                    up[at] = TILE;
                    continue;
                }
                let mut extend = |mut span: u32| {
                    if span == TILE {
                        span = spans.len() as u32;
                        spans.push(Span { first: at as u32, length: 0 });
                    }
                    spans[span as usize].length += 1;
                    span
                };
                across[at] = extend(if at == row_start { TILE } else { across[at - 1] });
                up[at] = extend(if row_start == 0 { TILE } else { up[at - width] });
            }
        }
        Self { width, height, span_at, spans }
    }

    /// Returns the start, the corners and the end of a path that joins two different tiles, whatever
    /// their colours. It crosses only empty cells, may run one cell outside the board, and has the
    /// fewest segments possible.
    pub fn path(&self, from: Cell, to: Cell) -> Option<Vec<Point>> {
        let start = self.tile_index(from)?;
        let goal = self.tile_index(to)?;
        match from.column.abs_diff(to.column) + from.row.abs_diff(to.row) {
            0 => return None,
            1 => return Some(vec![from.into(), to.into()]),
            _ => {}
        }
        let visits = self.search(start, goal)?;
        let way_back = std::iter::successors(visits.last(), |visit| {
            visit.previous.map(|previous| &visits[previous as usize])
        });
        let mut path = vec![to.into()];
        path.extend(way_back.map(|visit| self.point(visit.corner as usize)));
        path.reverse();
        Some(path)
    }

    /// Lists the spans in the order of their distance from `start`, up to one that ends at `goal`.
    fn search(&self, start: usize, goal: usize) -> Option<Vec<Visit>> {
        // A span is new, seen, or new and ending at the goal.
        const NEW: u8 = 0;
        const SEEN: u8 = 1;
        const LAST: u8 = 2;
        self.spans_ending_at(goal).next()?;
        let mut states = vec![NEW; self.spans.len()];
        let mut visits = Vec::new();
        self.spans_ending_at(goal).for_each(|(span, _)| states[span as usize] = LAST);
        let mut is_last = |visit: Visit, visits: &mut Vec<Visit>| {
            let state = std::mem::replace(&mut states[visit.span as usize], SEEN);
            if state != SEEN {
                visits.push(visit);
            }
            state == LAST
        };

        for (span, axis) in self.spans_ending_at(start) {
            if is_last(Visit { span, corner: start as u32, previous: None, axis }, &mut visits) {
                return Some(visits);
            }
        }
        let mut next = 0;
        while let Some(&Visit { span, axis, .. }) = visits.get(next) {
            let Span { first, length } = self.spans[span as usize];
            let (step, axis) = if axis == 0 { (1, 1) } else { (self.width as u32, 0) };
            let crossing = &self.span_at[usize::from(axis)];
            let previous = Some(next as u32);
            for corner in (0..length).map(|index| first + index * step) {
                let span = crossing[corner as usize];
                if is_last(Visit { span, corner, previous, axis }, &mut visits) {
                    return Some(visits);
                }
            }
            next += 1;
        }
        None
    }

    /// Lists the spans that run straight into a tile, each with its axis.
    fn spans_ending_at(&self, tile: usize) -> impl Iterator<Item = (u32, u8)> {
        [(tile - 1, 0), (tile + 1, 0), (tile - self.width, 1), (tile + self.width, 1)]
            .into_iter()
            .map(|(at, axis)| (self.span_at[usize::from(axis)][at], axis))
            .filter(|&(span, _)| span != TILE)
    }

    /// Returns the index of a cell, if it holds a tile.
    fn tile_index(&self, Cell { column, row }: Cell) -> Option<usize> {
        let is_inside = column < self.width - 2 && row < self.height - 2;
        let at = is_inside.then(|| (row + 1) * self.width + column + 1)?;
        (self.span_at[0][at] == TILE).then_some(at)
    }

    fn point(&self, at: usize) -> Point {
        Point { column: (at % self.width) as isize - 1, row: (at / self.width) as isize - 1 }
    }
}
