//! Reads PopStar cases from a fuzzer's bytes.

use arbitrary::Unstructured;
use tilefall_core::popstar::Click;
use tilefall_core::samegame::Rules;
use tilefall_core::unwatched;
use tilefall_formats::popstar::{Case, Input};
use tilefall_reference::samegame::Game as Reference;

use crate::games::samegame::fuzz::click;
use crate::generate::bytes::{self, BoardCode, any_tile, index, random_records, record};
use crate::generate::{Choices, boards};

/// A board is made square afterwards, so its sides stop just past the bitboards'.
const BOARD: BoardCode =
    BoardCode { colour: any_tile, widest: 17, tallest: 17, most_cells: 17 * 17 };
/// A click that starts with one of these bytes is followed by 16 more, for any two numbers.
const ANY_NUMBERS: u8 = 0xF4;
/// One that starts with a byte from this up is the end of its board.
const NEXT_BOARD: u8 = 0xFC;

/// Reads up to three boards. Each is followed by its clicks, of three bytes each.
pub fn input(bytes: &mut Unstructured<'_>) -> Input {
    let first = case(bytes);
    let others = std::iter::from_fn(|| (!bytes.is_empty()).then(|| case(bytes)));
    Input([first].into_iter().chain(others).take(3).collect())
}

fn case(bytes: &mut Unstructured<'_>) -> Case {
    let grid = BOARD.read(bytes);
    let side = grid.width().max(grid.height());
    let board = boards::settled(&boards::resized(&grid, side, side));
    let mut game = Reference::new(&board, Rules::Popstar);
    let mut clicks = Vec::<Click>::new();
    while clicks.len() < bytes::most_moves(board.grid())
        && let Some([kind @ ..NEXT_BOARD, low, high]) = record(bytes)
    {
        if let Some(cell) = clicks.last().and_then(|previous| previous.cell()) {
            game.click(cell, unwatched);
        }
        // The shift lets a small edit make a small number.
        let mut number =
            |shift: u8| i64::from_le_bytes(record(bytes).unwrap_or_default()) >> (shift % 64);
        clicks.push(match kind {
            ANY_NUMBERS.. => Click { row: number(low), column: number(high) },
            _ => click(game.grid(), kind, index(low, high)).into(),
        });
    }
    Case { board, clicks }
}

/// Spells out a generated input, for a fuzzer to start from.
pub fn seed(choices: &mut Choices<'_>) -> Vec<u8> {
    let case = |choices: &mut Choices<'_>| {
        let side = boards::side(choices).min(BOARD.widest);
        let board = BOARD.write(boards::position(choices, side, side).grid());
        [board, random_records::<3>(choices, 12)].concat()
    };
    let cases: Vec<_> = (0..choices.pick(&[1, 1, 2])).map(|_| case(choices)).collect();
    cases.join(&[NEXT_BOARD; 3][..])
}
