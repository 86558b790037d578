//! Reads Shisen-Sho cases from a fuzzer's bytes.

use arbitrary::Unstructured;
use tilefall_core::link::Query;
use tilefall_core::shisen::{Direction, MAX_SIDE, Rules};
use tilefall_core::{Cell, Colour, EMPTY};
use tilefall_reference::shisen::Game as Reference;

use super::generate::{self, Builder};
use super::oracle::Script;
use super::turn::Move;
use crate::generate::Choices;
use crate::generate::bytes::{self, BoardCode, large_colour, random_records, record};

const BOARD: BoardCode =
    BoardCode { colour: tile, widest: MAX_SIDE, tallest: MAX_SIDE, most_cells: 2 * MAX_SIDE };
/// A script ends once its work reaches this. A search costs the board's area, and a list of the
/// pairs takes a search for each two equal tiles.
const MOST_WORK: usize = 6000;

fn tile(byte: u8) -> Colour {
    match byte {
        0x00..0x40 => EMPTY,
        0x40..0x80 => 1 + Colour::from(byte % 4),
        0x80..0xD8 => 1 + Colour::from(byte % 42),
        _ => large_colour(byte),
    }
}

/// Reads the rules from a byte, then a board, and then a move from every three bytes: its kind, and
/// two indices.
pub(super) fn script(bytes: &mut Unstructured<'_>) -> Script {
    let [options] = record(bytes).unwrap_or_default();
    let gravity = (options & 2 == 2).then_some(Direction::ALL[usize::from(options / 4 % 4)]);
    let rules = Rules::default().with_margin(options & 1 == 1).with_gravity_towards(gravity);
    let rules = rules.with_wall((options & 16 == 16).then_some(4));
    let grid = BOARD.read(bytes);
    let equal_pairs: usize =
        grid.colour_counts().iter().map(|(_, count)| count * (count - 1) / 2).sum();
    let mut builder = Builder::new(&grid, rules);
    let mut work = 0;
    let search = (grid.width() + 2) * (grid.height() + 2);
    while work < MOST_WORK
        && let Some([kind, first, second]) = record(bytes).map(|record| record.map(usize::from))
    {
        let any_cells =
            Query { from: bytes::cell(&grid, 0, first), to: bytes::cell(&grid, 0, second) };
        let (step, searches) = match kind {
            0x00..0x90 => {
                let legal = legal_pair(builder.position(), first, second);
                (Move::Remove(legal.unwrap_or(any_cells)), 8)
            }
            0x90..0xB0 => (Move::Remove(any_cells), 3),
            0xE0.. if equal_pairs * search <= 2 * MOST_WORK => (Move::List, 3 + equal_pairs),
            _ => (Move::Undo, 3),
        };
        work += searches * search;
        builder.play(step);
    }
    builder.script
}

/// Picks a tile by its index, and then a partner by its index among the legal ones. If the tile has
/// none, the next few are tried.
fn legal_pair(game: &Reference, first: usize, second: usize) -> Option<Query> {
    let tiles: Vec<Cell> = game.grid().tiles().collect();
    (first..first + 4).find_map(|index| {
        let from = bytes::pick(&tiles, index)?;
        let pairs = tiles.iter().map(|&to| Query { from, to });
        bytes::pick(&Vec::from_iter(pairs.filter(|&pair| game.is_legal(pair))), second)
    })
}

pub(super) fn seed(choices: &mut Choices<'_>) -> Vec<u8> {
    let board = BOARD.write(generate::script(choices).deal.grid());
    [vec![choices.below(32) as u8], board, random_records::<3>(choices, 16)].concat()
}
