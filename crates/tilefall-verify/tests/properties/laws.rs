//! The laws that need no second engine.

use tilefall_core::puyo::Target;
use tilefall_core::samegame::Outcome;
use tilefall_core::{Cell, Colour, EMPTY, Grid, Position, Tiles};
use tilefall_engine::link;
use tilefall_engine::samegame::Board;
use tilefall_lockstep::games::link::Queries;
use tilefall_lockstep::games::puyo::Drops;
use tilefall_lockstep::games::samegame::GreedyGames;

use crate::any::{Any, holds};

/// The board after each greedy move, and the size of the group that it took.
fn greedy(position: &Position) -> impl Iterator<Item = (Board, usize)> {
    let mut board = Board::new(position);
    std::iter::from_fn(move || match board.click(board.largest_group()?.anchor) {
        Outcome::Removed(group) => Some((board.clone(), group.size)),
        outcome => panic!("the largest group gave {outcome:?}"),
    })
}

#[test]
fn tiles_are_conserved() {
    fn law(Any(games): Any<GreedyGames>) -> bool {
        let mut left = games.0[0].grid().tile_count();
        greedy(&games.0[0]).all(|(board, size)| {
            left -= size;
            board.to_grid().tile_count() == left && board.remaining() == left
        })
    }
    holds(law as fn(_) -> _);
}

#[test]
fn renaming_colours_changes_nothing() {
    fn law(Any(games): Any<GreedyGames>, factor: Colour) -> bool {
        // An odd factor renames one to one, and keeps 0.
        let rename = |tiles: &dyn Tiles| {
            Grid::from_fn(tiles.width(), tiles.height(), |cell| {
                tiles.get(cell).wrapping_mul(factor | 1)
            })
        };
        let renamed = Position::new(rename(games.0[0].grid())).unwrap();
        (greedy(&games.0[0]).map(|(board, _)| (rename(&board), board.score())))
            .eq(greedy(&renamed).map(|(board, _)| (board.to_grid(), board.score())))
    }
    holds(law as fn(_, _) -> _);
}

#[test]
fn gravity_is_idempotent() {
    fn law(Any(games): Any<GreedyGames>, pattern: u64) -> bool {
        let grid = games.0[0].grid();
        let mut board = Board::new(&games.0[0]);
        let is_hole = |cell: &Cell| pattern >> ((cell.column * 11 + cell.row) % 64) & 1 == 1;
        board.remove(&grid.cells().filter(is_hole).collect::<Vec<_>>());
        let settled = board.to_grid();
        board.remove(&grid.cells().filter(|&cell| settled[cell] == EMPTY).collect::<Vec<_>>());
        board.to_grid() == settled && Position::new(settled).is_ok()
    }
    holds(law as fn(_, _) -> _);
}

#[test]
fn link_is_symmetric_and_survives_mirroring_and_transposing() {
    fn law(Any(input): Any<Queries>) -> bool {
        let grid = &input.0[0].grid;
        let queries = &input.0[0].queries;
        let width = grid.width();
        let height = grid.height();
        let turns = |(width, height), map: &dyn Fn(Cell) -> Cell, swap: bool| -> Vec<_> {
            let board = link::Board::new(Grid::from_fn(width, height, |cell| grid[map(cell)]));
            let ends = queries.iter().map(|q| if swap { (q.to, q.from) } else { (q.from, q.to) });
            ends.map(|(from, to)| board.path(map(from), map(to)).map(|path| path.turns())).collect()
        };
        let mirror = |cell: Cell| Cell::new(width - 1 - cell.column, cell.row);
        let transpose = |cell: Cell| Cell::new(cell.row, cell.column);
        let plain = turns((width, height), &|cell| cell, false);
        plain == turns((width, height), &|cell| cell, true)
            && plain == turns((width, height), &mirror, false)
            && plain == turns((height, width), &transpose, false)
    }
    holds(law as fn(_) -> _);
}

#[test]
fn a_settled_puyo_field_is_stable_and_has_lost_only_what_popped() {
    fn law(Any(replay): Any<Drops>) -> bool {
        let mut field = tilefall_engine::puyo::Field::from_target(&replay.start);
        let mut tiles = replay.start.grid().tile_count();
        replay.pairs.iter().all(|&pair| {
            tiles = tiles + 2 - field.drop_pair(pair).unwrap().popped;
            Target::new(field.to_grid(), Colour::MAX)
                .is_ok_and(|field| field.grid().tile_count() == tiles)
        })
    }
    holds(law as fn(_) -> _);
}
