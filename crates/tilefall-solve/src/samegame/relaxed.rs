//! The relaxed game, on which the networks are trained.
//!
//! A player that is stuck may remove a lone tile, and pays the stuck penalty for it. So a weak player
//! still ends with one large group and a cleared board, as a wide search does in the real game.

use tilefall_engine::samegame::{Board, Outcome, Rules};
use tilefall_engine::{Cell, Rng};

use super::Goal;
use super::bitboard::{
    Planes, SIDE, column_at, equal_rows, occupied, planes_of, rows_of_code, vertically_joined,
};
use super::evaluation::{MOVE_COST, Strategy};

/// A player is stuck when it has at most this many moves, not counting those of the tabu colour.
const FEW_MOVES: usize = 2;
/// A player that is stuck chooses among at most this many lone tiles, drawn at random.
const MAX_LONE_CHOICES: usize = 8;

/// Returns whether the game ends here. Under Tatham's rules leftover tiles cost nothing, so it ends
/// when no move is legal. Otherwise the player must clear the board, paying for lone tiles.
pub(super) fn is_finished(goal: Goal, board: &Board) -> bool {
    match goal {
        goal if goal.needs_empty_board() => board.remaining() == 0,
        Goal::Score(Rules::Popstar) => board.remaining() == 0,
        _ => board.is_over(),
    }
}

/// Removes the group or the lone tile at this cell, and returns the penalty for that.
pub(super) fn play(board: &mut Board, cell: Cell, strategy: Strategy) -> f32 {
    if let Outcome::Removed(_) = board.click(cell) {
        return MOVE_COST;
    }
    board.remove(&[cell]);
    strategy.stuck_penalty
}

/// Returns the lone tiles that may be removed, which are none unless the player is stuck.
pub(super) fn lone_moves(board: &Board, tabu: u8, rng: &mut Rng) -> Vec<Cell> {
    let planes = planes_of(board);
    let is_tabu =
        |Cell { column, row }| rows_of_code(column_at(&planes, column), tabu) >> row & 1 == 1;
    if board.groups().filter(|group| !is_tabu(group.anchor)).nth(FEW_MOVES).is_some() {
        return Vec::new();
    }
    let mut lone = lone_tiles(&planes, tabu);
    if lone.is_empty() && board.is_over() {
        lone = lone_tiles(&planes, 0);
    }
    rng.shuffle(&mut lone);
    lone.truncate(MAX_LONE_CHOICES);
    lone
}

/// Returns the tiles that have no equal neighbour, leaving out those with the code `except`.
fn lone_tiles(planes: &Planes, except: u8) -> Vec<Cell> {
    let mut cells = Vec::new();
    for at in 0..SIDE {
        let [left, here, right] = [at.wrapping_sub(1), at, at + 1].map(|at| column_at(planes, at));
        let joined = vertically_joined(here) | equal_rows(here, left) | equal_rows(here, right);
        let lone = occupied(here) & !joined & !rows_of_code(here, except);
        cells.extend((0..SIDE).filter(|row| lone >> row & 1 == 1).map(|row| Cell::new(at, row)));
    }
    cells
}
