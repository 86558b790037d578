//! One column of a board on bitboards. A set of its rows is a word, with a bit for each.

use super::Planes;

/// A column's tiles, as a word from each plane.
pub(super) type Column = [u16; 3];

/// The column with this index, which is empty off the board.
#[inline(always)]
pub(super) fn column_at([a, b, c]: &Planes, at: usize) -> Column {
    if at < a.len() { [a[at], b[at], c[at]] } else { [0; 3] }
}

/// The rows that hold a tile.
#[inline(always)]
pub(super) fn occupied([a, b, c]: Column) -> u16 {
    a | b | c
}

/// The rows at which two columns hold the same colour.
#[inline(always)]
pub(super) fn equal(column @ [a, b, c]: Column, other: Column) -> u16 {
    occupied(column) & !occupied([a ^ other[0], b ^ other[1], c ^ other[2]])
}

/// The rows that hold this code.
#[inline(always)]
pub(super) fn of_code(column: Column, code: u8) -> u16 {
    let plane = |bit: u8| u16::from(code >> bit & 1).wrapping_neg();
    equal(column, [plane(0), plane(1), plane(2)])
}

/// The rows whose tile has an equal one just above or below.
#[inline(always)]
pub(super) fn stacked(column @ [a, b, c]: Column) -> u16 {
    let lower = equal(column, [a >> 1, b >> 1, c >> 1]);
    lower | lower << 1
}
