//! Every shape of path on every edge, and a long game.

use tilefall_core::link::Query;
use tilefall_core::shisen::{Deal, Direction, Rules};
use tilefall_core::{Cell, Colour, EMPTY, Grid};
use tilefall_judge::directed::Corridor;
use tilefall_lockstep::games::shisen::{Move, Script as Removals};
use tilefall_lockstep::generate::{Bounds, Choices};

use super::MOST_MOVES;
use crate::script::Script;

/// The reference searches for every two equal tiles to count `pairs`. A long game has about so many.
const MOST_SEARCHES: usize = 400_000;

/// A board, and the moves on it.
type Game = (Grid, Vec<Move>);

pub(super) fn games(bounds: &Bounds, rules: Rules, choices: &mut Choices<'_>) -> Vec<Script> {
    let direction = rules.gravity.unwrap_or_default();
    let swap = |(width, height)| (height, width);
    let upright = match direction {
        Direction::Down | Direction::Up => *bounds,
        Direction::Left | Direction::Right => Bounds {
            size: bounds.size.map(swap),
            smallest: swap(bounds.smallest),
            largest: swap(bounds.largest),
            ..*bounds
        },
    };
    let script = |game| {
        let (grid, moves) = turned(game, direction);
        Some(Script::Link(Removals { deal: Deal::new(grid, rules).ok()?, moves }))
    };
    upright_games(&upright, rules, choices).into_iter().filter_map(script).collect()
}

/// Turns or mirrors a game so that its bottom row comes to lie on this side.
fn turned((grid, moves): Game, direction: Direction) -> Game {
    let top = grid.height() - 1;
    let moved = |Cell { column, row }| match direction {
        Direction::Down => Cell::new(column, row),
        Direction::Up => Cell::new(column, top - row),
        Direction::Left => Cell::new(row, column),
        Direction::Right => Cell::new(top - row, column),
    };
    let mut turned = match direction {
        Direction::Down | Direction::Up => Grid::new(grid.width(), grid.height()),
        Direction::Left | Direction::Right => Grid::new(grid.height(), grid.width()),
    };
    grid.cells().for_each(|cell| turned[moved(cell)] = grid[cell]);
    (turned, moves.into_iter().map(|step| step.moved(moved)).collect())
}

/// Lists the games as they are where tiles fall down, if they fall.
fn upright_games(bounds: &Bounds, rules: Rules, choices: &mut Choices<'_>) -> Vec<Game> {
    let size = bounds.nearest(Corridor::SIZE);
    let colours = bounds.colours(size.0 * size.1 / 4 + 1);
    // Two walls are no pair.
    let mut games = Vec::from_iter(rules.wall.map(|wall| {
        let (grid, moves) = neighbours(bounds);
        (Grid::from_fn(grid.width(), grid.height(), |_| wall), moves)
    }));
    for edge in Corridor::EDGES {
        let corridors = Corridor::all_on(edge, size, colours, choices);
        for corridor in corridors {
            games.extend(rules.wall.and_then(|wall| walled_up(&corridor, wall)));
            games.push(through(corridor, bounds, rules));
        }
    }
    games.push(neighbours(bounds));
    games.push(pairs(bounds));
    games
}

/// Asks about a corridor that is full of walls.
fn walled_up(corridor: &Corridor, wall: Colour) -> Option<Game> {
    let mut grid = corridor.grid.clone();
    corridor.cells.iter().for_each(|&cell| grid[cell] = wall);
    (!corridor.cells.is_empty()).then(|| (grid, vec![Move::Query(corridor.query)]))
}

/// Asks about a corridor while pairs of tiles block it, removes those, and then its own two tiles.
fn through(corridor: Corridor, bounds: &Bounds, rules: Rules) -> Game {
    let Corridor { mut grid, query, cells } = corridor;
    let plugs = if bounds.is_full { cells.len() } else { usize::from(rules.gravity.is_none()) };
    let mut moves = vec![Move::Query(query)];
    for plug in cells.chunks_exact(2).take(plugs) {
        plug.iter().for_each(|&cell| grid[cell] = grid[query.from]);
        moves.push(Move::Remove(Query { from: plug[0], to: plug[1] }));
    }
    if rules.gravity.is_some() {
        // The roof of the corridor would fall in.
        for cell in grid.cells().filter(|cell| cell.row > 0) {
            if grid[Cell::new(cell.column, cell.row - 1)] == EMPTY {
                grid[cell] = EMPTY;
            }
        }
    }
    moves.push(Move::Query(Query { from: query.to, to: query.from }));
    moves.push(Move::Remove(query));
    (grid, moves)
}

/// Asks about a tile and the one above it, which with gravity is the only straight path up or down.
fn neighbours(bounds: &Bounds) -> Game {
    let (width, height) = bounds.nearest((1, 2));
    let grid = Grid::from_fn(width, height, |cell| cell.column as Colour % bounds.colours + 1);
    let low = Cell::new(0, 0);
    let high = Cell::new(0, 1);
    (
        grid,
        vec![
            Move::Query(Query { from: low, to: high }),
            Move::Remove(Query { from: high, to: low }),
        ],
    )
}

/// Fills the largest board with level pairs, and removes them from the top, so that none fall.
fn pairs(bounds: &Bounds) -> Game {
    let (width, height) = bounds.largest;
    let across = width.div_ceil(2);
    let grid = Grid::from_fn(width, height, |Cell { column, row }| {
        (row * across + column / 2) as Colour % bounds.colours + 1
    });
    let searches = (width * height).pow(2) / 2 / bounds.colours as usize + 1;
    let removal = |row, pair| {
        Move::Remove(Query { from: Cell::new(2 * pair, row), to: Cell::new(2 * pair + 1, row) })
    };
    let rows = (0..height).rev();
    let moves = rows.flat_map(|row| (0..width / 2).map(move |pair| removal(row, pair)));
    (grid, moves.take((MOST_SEARCHES / searches).clamp(1, MOST_MOVES)).collect())
}
