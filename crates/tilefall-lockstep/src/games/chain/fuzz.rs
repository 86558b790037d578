//! Reads fields from a fuzzer's bytes. Floating tiles fall.

use arbitrary::Unstructured;
use tilefall_core::Colour;

use super::generate;
use super::oracle::{Field, PUYO_COLOURS, PUYO_GROUP, PUYO_SIZE};
use crate::generate::bytes::{BoardCode, any_tile, record};
use crate::generate::{Choices, boards};

/// A thin field may pass 256 in either direction.
const ANY_FIELD: BoardCode =
    BoardCode { colour: any_tile, widest: 300, tallest: 300, most_cells: 400 };

const PUYO_FIELD: BoardCode = BoardCode {
    colour: |byte| Colour::from(byte) % (PUYO_COLOURS as Colour + 1),
    widest: PUYO_SIZE.0,
    tallest: PUYO_SIZE.1,
    most_cells: PUYO_SIZE.0 * PUYO_SIZE.1,
};

/// Reads the group size from one byte, where most values give 1 to 8, and then the field.
pub fn field(code: &BoardCode, bytes: &mut Unstructured<'_>) -> Field {
    let [byte] = record(bytes).unwrap_or_default().map(usize::from);
    let min_group = if byte < 0xA0 { 1 + byte % 8 } else { byte - 0x9F };
    Field { grid: boards::fallen(&code.read(bytes)), min_group }
}

/// Spells out a field, for a fuzzer to start from.
pub fn seed(code: &BoardCode, field: &Field) -> Vec<u8> {
    [vec![(0x9F + field.min_group).min(0xFF) as u8], code.write(&field.grid)].concat()
}

pub(super) fn any_field(bytes: &mut Unstructured<'_>) -> Field {
    field(&ANY_FIELD, bytes)
}

pub(super) fn any_field_seed(choices: &mut Choices<'_>) -> Vec<u8> {
    seed(&ANY_FIELD, &generate::any_field(choices))
}

/// Reads a field that fits the real game's, and has its colours and its group size.
pub fn puyo_field(bytes: &mut Unstructured<'_>) -> Field {
    let mut grid = PUYO_FIELD.read(bytes);
    grid.cells().for_each(|cell| grid[cell] %= PUYO_COLOURS as Colour + 1);
    Field { grid: boards::fallen(&grid), min_group: PUYO_GROUP }
}

pub(super) fn puyo_field_seed(choices: &mut Choices<'_>) -> Vec<u8> {
    PUYO_FIELD.write(&generate::puyo_field(choices).grid)
}
