//! Draws moves on a large board with the fast engine alone.
//!
//! Lockstep copies and compares the whole board at every step. Here a move costs what the engine
//! takes to play it, and the cells that its picture shows.

use tilefall_core::{Grid, Step, Tiles};

use super::action::{Action, Player, add_captions};
use tilefall_draw::{Scene, Style, Window};

/// The most cells of a board that is drawn in lockstep.
const MOST_LOCKSTEP_CELLS: usize = 64 * 64;
/// The most steps of one move that are drawn. A longer chain then skips to its last step.
const MOST_STEPS: usize = 200;

/// Whether a board is too large to draw in lockstep.
pub fn is_large(board: &dyn Tiles) -> bool {
    board.width() * board.height() > MOST_LOCKSTEP_CELLS
}

/// Plays the move with this number, from 1, and draws what it does within the window.
pub fn draw_move<A: Action>(
    player: &mut dyn Player<A>,
    action: &A,
    number: usize,
    window: &Window,
) -> Scene {
    let before = window.copy(player.tiles());
    let mut steps: Vec<(Step, Grid)> = Vec::new();
    let mut watch = |step, tiles: &dyn Tiles| {
        steps.truncate(MOST_STEPS - 1);
        steps.push((step, window.copy(tiles)));
    };
    let reply = player.play(action, Some(&mut watch));
    let frames: Vec<_> = steps.iter().map(|(step, board)| (*step, board)).collect();
    let mut scene = window.scene_of_move(Style::Numbers, &before, &frames, &action.marks(&reply));
    add_captions(&mut scene, number, action, &reply);
    scene
}

/// Asks the question with this number, from 1, and draws its answer on the board.
pub(crate) fn draw_query<A: Action>(
    player: &mut dyn Player<A>,
    action: &A,
    number: usize,
    board: &Grid,
    style: Style,
) -> Scene {
    let reply = player.play(action, None);
    let mut scene = Scene::of_move(style, board, &[], action.marks(&reply));
    add_captions(&mut scene, number, action, &reply);
    scene
}
