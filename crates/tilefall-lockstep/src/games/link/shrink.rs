//! Lists the smaller forms of a link board and its queries.
//!
//! A fault often needs a path of some length or shape, and then no single row, column or tile can
//! go. So several of these candidates change the board and the queries together.

use tilefall_core::link::Query;
use tilefall_core::{Cell, Grid, MAX_SIDE};
use tilefall_formats::link::Case;

use crate::generate::boards;
use crate::harness::shrink::{self, Cut};

pub(crate) fn smaller_cases(case: &Case) -> impl Iterator<Item = Case> {
    let Case { grid, queries } = case;
    let with_grid = |grid| Case { grid, queries: queries.clone() };
    let fewer = shrink::sublists(queries).map(|queries| Case { grid: grid.clone(), queries });
    let cuts = Cut::all(grid).flat_map(|cut| after_cut(case, &cut));
    let bare = only_ends(case).map(with_grid);
    let simpler = shrink::repaints(grid).map(with_grid);
    fewer.chain(straightened(case)).chain(cropped(case)).chain(bare).chain(cuts).chain(simpler)
}

fn ends(case: &Case) -> impl Iterator<Item = Cell> + Clone {
    case.queries.iter().flat_map(|query| [query.from, query.to])
}

fn moved(case: &Case, to: impl Fn(Cell) -> Cell) -> Vec<Query> {
    case.queries.iter().map(|query| Query { from: to(query.from), to: to(query.to) }).collect()
}

/// Lists the case after a cut, with its queries shifted to match. Where the cut takes an end of a
/// query, a second candidate carries that tile to where the query then points.
fn after_cut(case: &Case, cut: &Cut) -> impl Iterator<Item = Case> + use<> {
    let plain =
        Case { grid: cut.apply(&case.grid), queries: moved(case, |cell| cut.map_cell(cell)) };
    let mut carried = plain.clone();
    ends(case).for_each(|end| carried.grid[cut.map_cell(end)] = case.grid[end]);
    (carried != plain).then_some(carried).into_iter().chain([plain])
}

/// Lists the case cropped to the box round its queries, in both directions or in one. A path of two
/// turns stays between its ends in one direction, so one of these keeps it.
fn cropped(case: &Case) -> impl Iterator<Item = Case> {
    let width = case.grid.width();
    let height = case.grid.height();
    let span = move |of: fn(Cell) -> usize, side: usize, margin: usize| {
        let low = ends(case).map(of).min()?;
        let high = ends(case).map(of).max()?;
        Some(low.saturating_sub(margin)..side.min(high.saturating_add(margin).saturating_add(1)))
    };
    let margins = [(0, 0), (1, 1), (0, usize::MAX), (usize::MAX, 0)];
    margins.into_iter().filter_map(move |(sideways, upwards)| {
        let columns = span(|cell| cell.column, width, sideways)?;
        let rows = span(|cell| cell.row, height, upwards)?;
        let source = |cell: Cell| Cell::new(cell.column + columns.start, cell.row + rows.start);
        (columns.len() * rows.len() < width * height).then(|| Case {
            grid: Grid::from_fn(columns.len(), rows.len(), |cell| case.grid[source(cell)]),
            queries: moved(case, |cell| {
                Cell::new(cell.column - columns.start, cell.row - rows.start)
            }),
        })
    })
}

/// Lists single rows and columns with the two tiles of a lone query at their ends. Those keep the
/// path's length, or the number of cells that a search visits, and nothing else.
fn straightened(Case { grid, queries }: &Case) -> Vec<Case> {
    let [Query { from, to }] = queries[..] else { return Vec::new() };
    if grid.width().min(grid.height()) <= 1 {
        return Vec::new();
    }
    let area = grid.width() * grid.height();
    let line_to = |far: Cell| {
        let near = Cell::new(0, 0);
        let mut line = Grid::new(far.column + 1, far.row + 1);
        line[near] = grid[from];
        line[far] = grid[to];
        Case { grid: line, queries: vec![Query { from: near, to: far }] }
    };
    let lengths = [boards::distance(from, to) + 1, area / 2, area - 1].into_iter();
    let lengths = lengths.filter(|length| (2..area.min(MAX_SIDE + 1)).contains(length));
    let ends = lengths.flat_map(|length| [Cell::new(length - 1, 0), Cell::new(0, length - 1)]);
    ends.map(line_to).collect()
}

/// Returns the board with no tiles but the queries' ends, if it has others.
fn only_ends(case: &Case) -> Option<Grid> {
    let mut bare = Grid::new(case.grid.width(), case.grid.height());
    ends(case).for_each(|end| bare[end] = case.grid[end]);
    (bare != case.grid).then_some(bare)
}
