//! The operations of the related problems: chains of any group size, and paths of any number of turns.

use anyhow::Result;
use tilefall_core::link::Query;
use tilefall_core::{Cell, Colour, Grid, Rng, Tiles, unwatched};
use tilefall_engine::{chain, segments};
use tilefall_reference as reference;

use super::Row;
use super::library::time_both;

pub fn rows(seed: u64) -> Result<[Row; 3]> {
    let rng = &mut Rng::new(seed);
    Ok([chains(rng, (6, 12), 4, 4)?, chains(rng, (10, 100), 5, 3)?, paths(rng)?])
}

/// Plays whole chains on full, random fields, loading included.
fn chains(rng: &mut Rng, size: (usize, usize), colours: usize, min_group: usize) -> Result<Row> {
    let (width, height) = size;
    let field = |_| Grid::from_fn(width, height, |_| 1 + rng.below(colours) as Colour);
    let fields = Vec::from_iter((0..500).map(field));
    let by_engine = |grid: &Grid| {
        let mut field = chain::Field::new(grid, min_group);
        while field.step() > 0 {}
        field.to_grid()
    };
    let work = format!("chain, {width}x{height}, groups of {min_group}");
    time_both(&work, &fields, by_engine, |grid| {
        let mut field = reference::chain::Field::new(grid, min_group);
        while field.step(unwatched) > 0 {}
        field.grid().clone()
    })
}

/// Joins random tiles on the judge's largest board, of which three cells in ten hold one.
fn paths(rng: &mut Rng) -> Result<Row> {
    let grid = Grid::from_fn(75, 75, |_| Colour::from(rng.below(10) < 3));
    let tiles: Vec<Cell> = grid.tiles().collect();
    let mut tile = || tiles[rng.below(tiles.len())];
    let queries = Vec::from_iter((0..200).map(|_| Query { from: tile(), to: tile() }));
    let board = segments::Board::new(&grid);
    time_both(
        "fewest segments, 75x75",
        &queries,
        |query| board.path(query.from, query.to).map(|path| path.len() - 1),
        |&query| reference::segments::fewest(&grid, query),
    )
}
