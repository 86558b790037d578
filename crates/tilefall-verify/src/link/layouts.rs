//! Link boards and queries whose answers hang on one cell or one turn.

use tilefall_core::link::{Case, Query};
use tilefall_core::{Cell, Colour, EMPTY, Grid};

use crate::{Dice, Shape, boards};

/// A board with tiles up to `highest`. Only if `twice` may a query name one cell twice.
pub(crate) fn case(
    dice: &mut Dice<'_>,
    (width, height): (usize, usize),
    queries: usize,
    highest: Colour,
    twice: bool,
) -> Case {
    let kinds = dice.pick(&[1, 1, 2, 3]);
    let mut grid = match dice.one_in(4) {
        // Corridors: one colour of a pattern is taken out.
        true => {
            let pattern = boards::speckled(dice, width, height, kinds + 1);
            Grid::from_fn(width, height, |cell| pattern[cell] - 1)
        }
        false => {
            let mut grid = Shape::Noise.paint(dice, width, height, kinds);
            // At about two tiles a line, a path across the board is as likely open as not.
            let critical = 1000 - (2000 / width.max(height)).min(500);
            let per_mille = dice.pick(&[critical, critical, 500, 700, 800, 950, 100, 0, 1000]);
            boards::thin(dice, &mut grid, per_mille);
            grid
        }
    };
    let mut case_queries = Vec::new();
    for _ in 0..dice.pick(&[0, 1, 2, 4]).min(queries) {
        case_queries.push(dig(dice, &mut grid));
    }
    if dice.one_in(4) {
        boards::rename(dice, &mut grid, highest);
    }
    case_queries.retain(|query| twice || query.from != query.to);
    case_queries.extend(self::queries(dice, &grid, queries - case_queries.len(), twice));
    Case { grid, queries: case_queries }
}

/// Clears a way of up to three turns, and puts equal tiles at its ends.
fn dig(dice: &mut Dice<'_>, grid: &mut Grid) -> Query {
    let from = Cell::new(dice.edgy(0..=grid.width() - 1), dice.edgy(0..=grid.height() - 1));
    let (mut to, mut level) = (from, dice.one_in(2));
    for _ in 0..dice.pick(&[3, 4, 3, 2, 1]) {
        let start = to;
        match level {
            true => to.column = dice.edgy(0..=grid.width() - 1),
            false => to.row = dice.edgy(0..=grid.height() - 1),
        }
        level = !level;
        let (low, high) = (start.min(to), start.max(to));
        for column in low.column..=high.column {
            (low.row..=high.row).for_each(|row| grid[Cell::new(column, row)] = EMPTY);
        }
    }
    (grid[from], grid[to]) = (1, 1);
    Query { from, to }
}

/// Queries that mostly name two equal tiles. There are none if that would need a second cell.
pub(crate) fn queries(dice: &mut Dice<'_>, grid: &Grid, count: usize, twice: bool) -> Vec<Query> {
    let tiles: Vec<Cell> = grid.tiles().collect();
    let mut queries = Vec::new();
    while queries.len() < count && (twice || grid.width() * grid.height() > 1) {
        let query = if tiles.is_empty() || dice.one_in(8) {
            Query { from: boards::cell(dice, grid), to: boards::cell(dice, grid) }
        } else {
            let from = dice.pick(&tiles);
            let mut others = [(); 3].map(|()| dice.pick(&tiles));
            others.sort_by_key(|&to| to == from || grid[to] != grid[from]);
            Query { from, to: others[0] }
        };
        if twice || query.from != query.to {
            queries.push(query);
        }
    }
    queries
}
