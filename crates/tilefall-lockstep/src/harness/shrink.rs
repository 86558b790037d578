//! Shrinks a failing case to a small one that still fails.
//!
//! **The idea.** Each kind of case lists candidates that are smaller or simpler than itself, with
//! the boldest first. [`minimize`] takes the first candidate that still fails and starts again from
//! it, until none does. This file has the pieces that those lists are built from: leaving out part
//! of a list, cutting rows or columns out of a board, and repainting tiles. As in delta debugging,
//! each tries halves, then quarters, and so on down to single items.
//!
//! **Why that is enough.** Every candidate is a valid case, so a failure is never an artefact of
//! shrinking. Every candidate has fewer cells, tiles or moves, or lower colours, so shrinking ends.
//!
//! **What it cannot do.** The search is greedy, so it stops at a case that no single candidate
//! improves, which need not be the smallest. It may also slide from one fault to another.

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::{Duration, Instant};

use tilefall_core::{Cell, Colour, EMPTY, Grid};

/// Only this many colours are merged pair by pair, since the pairs grow as their square.
const MOST_MERGED: usize = 8;

/// The most smaller cases that are tried for one failure.
const MOST_ATTEMPTS: usize = 50_000;

/// Takes the first smaller case that still fails, again and again, for up to `time`.
///
/// `attempt` returns the fault of a case if it has one, or nothing at all to end the search.
pub fn minimize<C, Fault>(
    mut smallest: (C, Fault),
    shrinks: impl Fn(&C) -> Box<dyn Iterator<Item = C> + '_>,
    time: Duration,
    mut attempt: impl FnMut(&C) -> Option<Option<Fault>>,
) -> (C, Fault) {
    let start = Instant::now();
    let mut attempts = 0..MOST_ATTEMPTS;
    loop {
        let smaller = shrinks(&smallest.0)
            .take_while(|_| attempts.next().is_some() && start.elapsed() < time)
            .map_while(|case| Some((attempt(&case)?, case)))
            .find_map(|(fault, case)| Some((case, fault?)));
        match smaller {
            Some(smaller) => smallest = smaller,
            None => return smallest,
        }
    }
}

/// Lists `0..length` whole, then in halves, in quarters, and so on down to single places.
fn ranges(length: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let sizes = std::iter::successors(Some(length), |&size| (size > 1).then(|| size.div_ceil(2)));
    sizes.filter(|&size| size > 0).flat_map(move |size| {
        (0..length).step_by(size).map(move |start| start..length.min(start + size))
    })
}

/// Lists the ways to leave a range out of the items.
pub fn sublists<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    ranges(items.len()).map(|gone| [&items[..gone.start], &items[gone.end..]].concat())
}

/// Lists the ways to keep fewer items, but at least one, and then the ways to shrink one item.
pub fn list<'a, T: Clone, Smaller: Iterator<Item = T>>(
    items: &'a [T],
    shrinks: impl Fn(&'a T) -> Smaller,
) -> impl Iterator<Item = Vec<T>> {
    let shrunk = items.iter().enumerate().flat_map(move |(index, item)| {
        shrinks(item).map(move |item| [&items[..index], &[item], &items[index + 1..]].concat())
    });
    sublists(items).filter(|items| !items.is_empty()).chain(shrunk)
}

/// Columns and rows to take out of a board.
#[derive(Clone, Debug)]
pub(crate) struct Cut {
    columns: Range<usize>,
    rows: Range<usize>,
}

impl Cut {
    /// Lists the cuts of columns alone and of rows alone that leave something, the largest first.
    pub(crate) fn all(grid: &Grid) -> impl Iterator<Item = Self> + use<> {
        let columns = ranges(grid.width()).skip(1).map(|columns| Self { columns, rows: 0..0 });
        let rows = ranges(grid.height()).skip(1).map(|rows| Self { columns: 0..0, rows });
        let mut cuts: Vec<Self> = columns.chain(rows).collect();
        cuts.sort_by_key(|cut| {
            std::cmp::Reverse(cut.columns.len() * grid.height() + cut.rows.len() * grid.width())
        });
        cuts.into_iter()
    }

    /// Lists the cuts that keep a square board square.
    pub(crate) fn square(side: usize) -> impl Iterator<Item = Self> {
        ranges(side).skip(1).flat_map(move |columns| {
            let length = columns.len();
            let starts = (0..=side - length).rev().step_by(length.max(side / 8));
            starts.map(move |start| Self { columns: columns.clone(), rows: start..start + length })
        })
    }

    pub(crate) fn apply(&self, grid: &Grid) -> Grid {
        let source = |at, gone: &Range<usize>| if at < gone.start { at } else { at + gone.len() };
        Grid::from_fn(grid.width() - self.columns.len(), grid.height() - self.rows.len(), |cell| {
            grid[Cell::new(source(cell.column, &self.columns), source(cell.row, &self.rows))]
        })
    }

    /// Returns where a cell ends up. One that is cut out moves to the nearest line before the cut.
    pub(crate) fn map_cell(&self, cell: Cell) -> Cell {
        let moved = |at: usize, gone: &Range<usize>| match gone.contains(&at) {
            true => gone.start.saturating_sub(1),
            false if at < gone.start => at,
            false => at - gone.len(),
        };
        Cell::new(moved(cell.column, &self.columns), moved(cell.row, &self.rows))
    }
}

/// Lists the grid with its colours renumbered from 1, then with one colour merged into a lower one,
/// and then with each range of its tiles removed or painted a lower colour.
pub(crate) fn repaints(grid: &Grid) -> impl Iterator<Item = Grid> {
    let colours: BTreeSet<Colour> = grid.tiles().map(|cell| grid[cell]).collect();
    let colours: Vec<Colour> = colours.into_iter().collect();
    let ranked = Grid::from_fn(grid.width(), grid.height(), |cell| {
        colours.binary_search(&grid[cell]).map_or(EMPTY, |rank| rank as Colour + 1)
    });
    let lowest = colours.len().min(MOST_MERGED);
    let merges = (0..lowest).rev().flat_map(|from| (0..from).map(move |into| (from, into)));
    let merged = merges.map(move |(from, into)| {
        let merge = |colour| if colour == colours[from] { colours[into] } else { colour };
        Grid::from_fn(grid.width(), grid.height(), |cell| merge(grid[cell]))
    });
    let tiles: Vec<Cell> = grid.tiles().collect();
    let painted = ranges(tiles.len()).flat_map(|range| [EMPTY, 1, 2].map(|c| (range.clone(), c)));
    let painted = painted.map(move |(range, colour)| {
        let mut grid = grid.clone();
        for &cell in &tiles[range] {
            grid[cell] = grid[cell].min(colour);
        }
        grid
    });
    std::iter::once(ranked).chain(merged).chain(painted).filter(move |smaller| smaller != grid)
}
