//! Holds the Shisen-Sho solver's deadlock test to a plain form of the easier game that it plays.
//!
//! Verify shows that no winnable position has a deadlock, but a fault that blocks one path of many
//! seldom reaches a verdict. The two forms must give the same answer, which is much harder to meet.

use tilefall_core::link::Query;
use tilefall_core::shisen::{Deal, Direction, MAX_SIDE, Rules};
use tilefall_core::{Cell, Colour, EMPTY, Grid, Rng};
use tilefall_lockstep::games::shisen::Script;
use tilefall_reference::shisen::Game;
use tilefall_solve::shisen::internals::has_deadlock;

const WALL: Colour = 99;

/// Releases each tile that a path joins to any of its kind, or whose kind may fall, until none is.
fn has_plain_deadlock(grid: &Grid, rules: Rules) -> bool {
    let tiles = Vec::from_iter(grid.tiles().filter(|&cell| grid[cell] != WALL));
    let is_joined = |held: &Grid, from: Cell, to: Cell| {
        let mut board = held.clone();
        board[to] = grid[to];
        let deal = Deal::new(board, rules.with_gravity(false)).unwrap();
        Game::new(&deal).is_legal(Query { from, to })
    };
    let may_fall = |held: &Grid, tile: Cell| {
        rules.gravity.is_some_and(|direction| {
            (1..)
                .map(|steps| direction.moved(tile, steps))
                .take_while(|&cell| held.contains(cell) && held[cell] != WALL)
                .any(|cell| held[cell] == EMPTY)
        })
    };
    let is_released = |held: &Grid, tile: Cell| {
        let mut kind = tiles.iter().filter(|&&other| grid[other] == grid[tile]);
        kind.any(|&other| may_fall(held, other) || other != tile && is_joined(held, tile, other))
    };
    let mut held = grid.clone();
    while let Some(&tile) =
        tiles.iter().find(|&&tile| held[tile] != EMPTY && is_released(&held, tile))
    {
        held[tile] = EMPTY;
    }
    tiles.iter().any(|&tile| held[tile] != EMPTY)
}

fn small_board(rng: &mut Rng) -> Grid {
    let mut sides = [1 + rng.below(4), 2 + rng.below(4)];
    rng.shuffle(&mut sides);
    let [width, height] = sides;
    let cells = width * height;
    let pairs = 1 + rng.below((cells / 2).min(4));
    let mut tiles = Vec::from_iter(1..=pairs as Colour).repeat(2);
    let holes = rng.below(cells - tiles.len() + 1);
    tiles.resize(cells - holes, WALL);
    tiles.resize(cells, EMPTY);
    rng.shuffle(&mut tiles);
    Grid::from_rows(tiles.chunks(width)).unwrap()
}

/// Stretches one line of the board, with more walls or empty cells, until a side is the longest allowed.
fn stretched(grid: &Grid, rng: &mut Rng) -> Grid {
    let is_wide = rng.below(2) == 0;
    let turned = |a, b| if is_wide { Cell::new(a, b) } else { Cell::new(b, a) };
    let Cell { column: length, row: breadth } = turned(grid.width(), grid.height());
    let start = rng.below(length + 1);
    let added = MAX_SIDE - length;
    let filler = [WALL, EMPTY][rng.below(2)];
    let size = turned(MAX_SIDE, breadth);
    Grid::from_fn(size.column, size.row, |cell| match turned(cell.column, cell.row) {
        Cell { column, .. } if column < start => grid[cell],
        Cell { column, .. } if column < start + added => filler,
        Cell { column, row } => grid[turned(column - added, row)],
    })
}

#[test]
fn the_deadlock_test_agrees_with_its_plain_form() {
    const DEALS: usize = 3000;
    let rng = &mut Rng::new(1);
    let mut deadlocks = 0;
    for number in 0..DEALS {
        let gravity = Direction::ALL.get(rng.below(6)).copied();
        let rules = Rules::default().with_margin(rng.below(2) == 0).with_wall(Some(WALL));
        let rules = rules.with_gravity_towards(gravity);
        let grid = small_board(rng);
        let grid = if number % 12 == 0 { stretched(&grid, rng) } else { grid };
        let script = Script::on(&grid, rules, Vec::new());
        let grid = script.deal.grid();
        let expected = has_plain_deadlock(grid, rules);
        assert_eq!(has_deadlock(grid, rules), expected, "{script}");
        deadlocks += usize::from(expected);
    }
    assert!((DEALS / 5..DEALS * 4 / 5).contains(&deadlocks), "{deadlocks}");
}
