//! Generates PopStar boards and clicks.

use tilefall_core::Position;
use tilefall_core::popstar::Click;
use tilefall_engine::samegame::Board;
use tilefall_formats::popstar::{Case, Input};
use tilefall_reference::Mode;

use super::oracle::{Move, ReferencePlayer};
use crate::games::samegame::generate::live_cell;
use crate::generate::{Choices, boards};
use crate::harness::Player;

/// Makes up to three boards, each with its clicks.
pub(super) fn input(choices: &mut Choices<'_>) -> Input {
    let case = |choices: &mut Choices<'_>| {
        let side = boards::side(choices);
        let board = boards::position(choices, side, side);
        let count = choices.length(0..=39);
        Case { clicks: clicks(choices, &board, count, true), board }
    };
    Input((0..choices.pick(&[1, 1, 1, 2, 3])).map(|_| case(choices)).collect())
}

/// Makes clicks that mostly hit what is left of the board. If `allow_off_board` is set, some may miss it.
#[expect(clippy::missing_panics_doc, reason = "the board is within the reference's limits")]
pub fn clicks(
    choices: &mut Choices<'_>,
    board: &Position,
    count: usize,
    allow_off_board: bool,
) -> Vec<Click> {
    /// Beyond this side the reference is too slow to find out what is left.
    const LARGEST_FOR_REFERENCE: usize = 100;
    let side = board.grid().width();
    let mut game: Box<dyn Player<Move>> = match side <= LARGEST_FOR_REFERENCE {
        true => Box::new(ReferencePlayer::start(Mode::Corrected, board).expect("any board fits")),
        false => Box::new(Board::new(board)),
    };
    let allow_off_board = allow_off_board && choices.one_in(4);
    let next_click = |_| {
        let click = if allow_off_board && choices.one_in(4) {
            Click {
                row: any_number(choices, side as i64),
                column: any_number(choices, side as i64),
            }
        } else if choices.one_in(8) {
            boards::cell(choices, board.grid()).into()
        } else {
            live_cell(choices, game.tiles()).into()
        };
        game.play(&Move(click), None);
        click
    };
    (0..count).map(next_click).collect()
}

/// Chooses a row or a column at an edge of the board, far off it, or on it in a narrower integer.
fn any_number(choices: &mut Choices<'_>, side: i64) -> i64 {
    let numbers = [0, 1, -1, side, side + 1, 17, i64::MAX, i64::MIN, 257, 65_537, (1 << 32) + 1];
    if choices.one_in(4) { choices.magnitude() as i64 } else { choices.pick(&numbers) }
}
