//! Generates link boards, and queries whose answers hang on one cell or one turn.

use tilefall_core::link::Query;
use tilefall_core::{Cell, Colour, EMPTY, Grid};
use tilefall_formats::link::{Case, Input};

use crate::generate::{Choices, Shape, Size, boards};

/// Makes one board with its queries. Now and then both of its sides cross a 64-bit word.
pub(super) fn input(choices: &mut Choices<'_>) -> Input {
    let (width, height) = match choices.one_in(100) {
        true => (choices.length(62..=132), choices.length(62..=132)),
        false => boards::size(choices),
    };
    let queries = choices.length(1..=30);
    Input(vec![case(choices, (width, height), queries, Colour::MAX, true)])
}

/// Makes a board with tiles up to `highest`, and this many queries on it.
pub fn case(
    choices: &mut Choices<'_>,
    (width, height): Size,
    count: usize,
    highest: Colour,
    allow_same_cell: bool,
) -> Case {
    let kinds = choices.pick(&[1, 1, 2, 3]);
    let mut grid = match choices.one_in(4) {
        // Taking one colour out of a pattern leaves corridors.
        true => {
            let pattern = boards::noisy_pattern(choices, width, height, kinds + 1);
            Grid::from_fn(width, height, |cell| pattern[cell] - 1)
        }
        false => {
            let mut grid = Shape::Noise.paint(choices, width, height, kinds);
            // At about two tiles a line, a path across the board is as likely open as not.
            let critical = 1000 - (2000 / width.max(height)).min(500);
            let per_mille = choices.pick(&[critical, critical, 500, 700, 800, 950, 100, 0, 1000]);
            boards::remove_random_tiles(choices, &mut grid, per_mille);
            grid
        }
    };
    let counts = if width.max(height) > 32 { [1, 2, 4, 8] } else { [0, 1, 2, 4] };
    let carved = choices.pick(&counts).min(count);
    let mut asked: Vec<Query> = (0..carved).map(|_| carve_path(choices, &mut grid)).collect();
    if choices.one_in(4) {
        boards::spread_colours(choices, &mut grid, highest);
    }
    asked.retain(|query| allow_same_cell || query.from != query.to);
    asked.extend(queries(choices, &grid, count - asked.len(), allow_same_cell));
    Case { grid, queries: asked }
}

/// Clears a path of up to three turns, and puts equal tiles at its ends. One in four is then blocked
/// by a single tile, so that the answer hangs on that cell.
fn carve_path(choices: &mut Choices<'_>, grid: &mut Grid) -> Query {
    let from = boards::cell(choices, grid);
    let mut to = from;
    let mut horizontal = choices.one_in(2);
    let mut legs = Vec::new();
    for _ in 0..choices.pick(&[3, 4, 3, 2, 1]) {
        let start = to;
        let target = boards::cell(choices, grid);
        if horizontal {
            to.column = target.column;
        } else {
            to.row = target.row;
        }
        horizontal = !horizontal;
        boards::rectangle(start, to).for_each(|cell| grid[cell] = EMPTY);
        legs.push((start.min(to), start.max(to)));
    }
    if choices.one_in(4) {
        let (low, high) = choices.pick(&legs);
        let cell = boards::cell(choices, grid);
        let column = cell.column.clamp(low.column, high.column);
        let row = cell.row.clamp(low.row, high.row);
        grid[Cell::new(column, row)] = 2;
    }
    grid[from] = 1;
    grid[to] = 1;
    Query { from, to }
}

/// Makes queries that mostly name two equal tiles. A board of one cell gets none, unless a query
/// may name the same cell twice.
pub fn queries(
    choices: &mut Choices<'_>,
    grid: &Grid,
    count: usize,
    allow_same_cell: bool,
) -> Vec<Query> {
    let tiles: Vec<Cell> = grid.tiles().collect();
    let mut queries = Vec::new();
    while queries.len() < count && (allow_same_cell || grid.width() * grid.height() > 1) {
        let query = if tiles.is_empty() || choices.one_in(8) {
            boards::query(choices, grid)
        } else {
            let from = choices.pick(&tiles);
            let mut others = [(); 3].map(|()| choices.pick(&tiles));
            others.sort_by_key(|&to| to == from || grid[to] != grid[from]);
            Query { from, to: others[0] }
        };
        if allow_same_cell || query.from != query.to {
            queries.push(query);
        }
    }
    queries
}
