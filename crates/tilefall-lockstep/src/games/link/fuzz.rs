//! Reads link cases from a fuzzer's bytes.

use arbitrary::Unstructured;
use tilefall_core::link::Query;
use tilefall_core::{Cell, Colour, EMPTY};
use tilefall_formats::link::{Case, Input};

use super::generate;
use crate::generate::Choices;
use crate::generate::bytes::{self, BoardCode, index, large_colour, random_records};

/// A thin board may pass 256 in either direction.
const BOARD: BoardCode = BoardCode { colour: tile, widest: 300, tallest: 300, most_cells: 640 };

/// Paths need room, so most bytes are empty cells.
fn tile(byte: u8) -> Colour {
    match byte {
        0x00..0x80 => EMPTY,
        0x80..0xB0 => 1,
        0xB0..0xD8 => 1 + Colour::from(byte % 4),
        _ => large_colour(byte),
    }
}

/// Reads a board, and then a query from every five bytes: its kind and two indices. Most name a
/// tile, and then one of those that equal it. The others name any two cells.
pub fn input(bytes: &mut Unstructured<'_>) -> Input {
    let grid = BOARD.read(bytes);
    let tiles: Vec<Cell> = grid.tiles().collect();
    let query = |[kind, a, b, c, d]: [u8; 5]| {
        let first = index(a, b);
        let second = index(c, d);
        let equal_tiles = bytes::pick(&tiles, first).filter(|_| kind < 0xE0).and_then(|from| {
            let equal = tiles.iter().copied().filter(|&to| grid[to] == grid[from]);
            Some(Query { from, to: bytes::pick(&Vec::from_iter(equal), second)? })
        });
        equal_tiles.unwrap_or(Query {
            from: bytes::cell(&grid, 0, first),
            to: bytes::cell(&grid, 0, second),
        })
    };
    let queries = bytes::moves(bytes, &grid).into_iter().map(query).collect();
    Input(vec![Case { grid, queries }])
}

/// Spells out a generated input, for a fuzzer to start from.
pub fn seed(choices: &mut Choices<'_>) -> Vec<u8> {
    [BOARD.write(&generate::input(choices).0[0].grid), random_records::<5>(choices, 12)].concat()
}
