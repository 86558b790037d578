//! Reads Tsu cases from a fuzzer's bytes.

use arbitrary::Unstructured;
use tilefall_core::tsu::{Event, GARBAGE, HEIGHT, Move, Pair, Puyo, WIDTH};
use tilefall_core::{Colour, EMPTY, Grid, Tiles};

use super::layouts::{PLACEMENTS, layout_of};
use super::oracle::Round;
use super::{chains, generate, rules};
use crate::generate::Choices;
use crate::generate::bytes::{self, BoardCode, random_records, record};

const FIELD: BoardCode =
    BoardCode { colour: puyo, widest: WIDTH, tallest: HEIGHT, most_cells: WIDTH * HEIGHT };
/// Any position that more moves reach is also a field to start from.
const MOST_MOVES: usize = 4;

fn puyo(byte: u8) -> Colour {
    match byte {
        0x00..0xB0 => 1 + Colour::from(byte % 5),
        0xB0..0xC8 => GARBAGE,
        _ => EMPTY,
    }
}

/// Reads a field, and then a move from every two bytes: the pair, and the index of its placement.
/// The highest five values of the first stand for whole rows of garbage, and the second then adds columns.
/// Any bytes after the last move are rules.
pub(super) fn round(bytes: &mut Unstructured<'_>) -> Round {
    let grid = FIELD.read(bytes);
    let field = Grid::from_fn(WIDTH, HEIGHT, |cell| grid.get(cell).min(GARBAGE));
    let next_move = || {
        let [pair, placement] = record(bytes)?.map(usize::from);
        if let Some(rows) = pair.checked_sub(251) {
            let count = |column| (rows + (placement >> column & 1)) as u8;
            return Some(Event::Garbage(std::array::from_fn(count)));
        }
        let pair = Pair { axis: Puyo::ALL[pair % 5], child: Puyo::ALL[pair / 5 % 5] };
        Some(Event::Move(Move { pair, placement: bytes::pick(&PLACEMENTS, placement)? }))
    };
    let events = std::iter::from_fn(next_move).take(MOST_MOVES).collect();
    let rules = rules::of_records(std::iter::from_fn(|| record(bytes)));
    Round::printable(layout_of(&field), events).under(rules)
}

pub(super) fn seed(choices: &mut Choices<'_>) -> Vec<u8> {
    let field = match choices.one_in(100) {
        true => chains::build(choices, 5, 19, 30),
        false => generate::round(choices).layout.to_grid(),
    };
    let records = choices.pick(&[MOST_MOVES, MOST_MOVES, 4 * MOST_MOVES]);
    [FIELD.write(&field), random_records::<2>(choices, records)].concat()
}
