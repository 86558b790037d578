//! Bit operations on the columns of a bitboard.
//!
//! Each colour has a *code* from 1 to 7, and an empty cell has the code 0. A set of rows is a `u16`
//! with one bit for each row.

use tilefall_engine::samegame::Board;

/// The width and the height of a bitboard.
pub(super) const SIDE: usize = 16;

/// The three bit planes of a board, as [`Board::bit_planes`] returns them.
pub(super) type Planes = [[u16; SIDE]; 3];

/// Returns the planes of a board, which must fit bitboards.
#[inline]
pub(super) fn planes_of(board: &Board) -> Planes {
    board.bit_planes().expect("only bitboards are evaluated")
}

/// The tiles of one column, as one word from each plane.
pub(super) type Column = [u16; 3];

/// Returns the column with this index, or an empty column if the index is off the board.
#[inline(always)]
pub(super) fn column_at([a, b, c]: &Planes, at: usize) -> Column {
    if at < a.len() { [a[at], b[at], c[at]] } else { [0; 3] }
}

/// Returns the rows that hold a tile.
#[inline(always)]
pub(super) fn occupied([a, b, c]: Column) -> u16 {
    a | b | c
}

/// Returns the rows in which two columns hold the same colour.
#[inline(always)]
pub(super) fn equal_rows(column @ [a, b, c]: Column, other: Column) -> u16 {
    occupied(column) & !occupied([a ^ other[0], b ^ other[1], c ^ other[2]])
}

/// Returns the rows that hold the colour with this code.
#[inline(always)]
pub(super) fn rows_of_code(column: Column, code: u8) -> u16 {
    let plane = |bit: u8| u16::from(code >> bit & 1).wrapping_neg();
    equal_rows(column, [plane(0), plane(1), plane(2)])
}

/// Returns the rows whose tile has an equal neighbour above or below it.
#[inline(always)]
pub(super) fn vertically_joined(column @ [a, b, c]: Column) -> u16 {
    let lower = equal_rows(column, [a >> 1, b >> 1, c >> 1]);
    lower | lower << 1
}
