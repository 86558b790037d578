//! Generates PopStar boards and clicks.

use tilefall_core::popstar::Click;
use tilefall_core::{Position, Tiles};
use tilefall_engine::samegame::Board;
use tilefall_formats::popstar::{self as format};
use tilefall_reference::Mode;

use super::oracle::{Move, ReferencePlayer};
use crate::games::samegame::generate::live_cell;
use crate::generate::{Choices, boards};
use crate::harness::Player;
use tilefall_formats::popstar::Input;

/// Makes up to three boards, each with its clicks.
pub(super) fn input(choices: &mut Choices<'_>) -> Input {
    let case = |choices: &mut Choices<'_>| {
        let side = boards::side(choices);
        let board = boards::position(choices, side, side);
        let count = choices.length(0..=39);
        format::Case { clicks: clicks(choices, &board, count, true), board }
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
    let mut click = |tiles: &dyn Tiles| {
        if allow_off_board && choices.one_in(4) {
            let far = [
                0,
                1,
                -1,
                side as i64,
                side as i64 + 1,
                17,
                i64::MAX,
                i64::MIN,
                257,
                65_537,
                (1 << 32) + 1,
            ];
            let mut number =
                || if choices.one_in(4) { choices.magnitude() as i64 } else { choices.pick(&far) };
            return Click { row: number(), column: number() };
        }
        match choices.one_in(8) {
            true => boards::cell(choices, board.grid()).into(),
            false => live_cell(choices, tiles).into(),
        }
    };
    let mut clicks = Vec::new();
    for _ in 0..count {
        clicks.push(click(game.tiles()));
        game.play(&Move(clicks[clicks.len() - 1]), None);
    }
    clicks
}
