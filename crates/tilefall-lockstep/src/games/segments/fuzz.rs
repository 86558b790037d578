//! Reads boards and pairs of tiles from a fuzzer's bytes.

use arbitrary::Unstructured;
use tilefall_core::link::Query;
use tilefall_core::{Cell, Colour};
use tilefall_formats::link::Case;
use tilefall_formats::uva710::Input;

use super::generate;
use crate::generate::Choices;
use crate::generate::bytes::{self, BoardCode, index, random_records};

/// A thin board may pass 256 in either direction.
const BOARD: BoardCode =
    BoardCode { colour: |byte| Colour::from(byte % 2), widest: 300, tallest: 300, most_cells: 400 };

/// Reads a board, and then a pair from every four bytes: the indices of two tiles.
pub fn input(bytes: &mut Unstructured<'_>) -> Input {
    let mut grid = BOARD.read(bytes);
    grid.cells().for_each(|cell| grid[cell] = grid[cell].min(1));
    let tiles: Vec<Cell> = grid.tiles().collect();
    let query = |[a, b, c, d]: [u8; 4]| {
        let from = bytes::pick(&tiles, index(a, b))?;
        let to = bytes::pick(&tiles, index(c, d))?;
        (from != to).then_some(Query { from, to })
    };
    let queries = bytes::moves(bytes, &grid).into_iter().filter_map(query).collect();
    Input(vec![Case { grid, queries }])
}

/// Spells out a generated input, for a fuzzer to start from.
pub fn seed(choices: &mut Choices<'_>) -> Vec<u8> {
    let board = BOARD.write(&generate::input(choices).0[0].grid);
    [board, random_records::<4>(choices, 12)].concat()
}
