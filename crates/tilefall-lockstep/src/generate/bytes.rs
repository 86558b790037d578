//! Reads cases from a fuzzer's bytes.
//!
//! A fuzzer improves an input by small edits, which works only if a small edit makes a small change
//! to the case. So there is no header with a size, and no generator in between. A board is a byte
//! for each cell, up each column in turn, with some values set aside to end a column or the board.
//! Changing, inserting or deleting a byte does the same to one tile. Moves follow as records of a
//! fixed length, and the case ends where the bytes do.

use std::ops::RangeInclusive;

use arbitrary::Unstructured;
use tilefall_core::{Cell, Colour, EMPTY, Grid};

use super::{Choices, boards};

/// The four bytes after this one are any colour at all.
const ANY_COLOUR: u8 = 0xDF;
const END_OF_COLUMN: RangeInclusive<u8> = 0xE0..=0xFF;
/// Only one value does this, since it turns all the cells after it into moves.
const END_OF_BOARD: u8 = 0xF5;

/// How one game writes its boards.
pub struct BoardCode {
    /// Gives the colour of a byte below 0xDF. The higher ones mean the same in every game.
    pub colour: fn(u8) -> Colour,
    /// The most columns.
    pub widest: usize,
    /// A column that reaches this height ends by itself.
    pub tallest: usize,
    /// A board ends before it would outgrow this area, since speed is what finds bugs.
    pub most_cells: usize,
}

/// Gives mostly few colours, and sometimes many, large ones or an empty cell.
pub(crate) fn any_tile(byte: u8) -> Colour {
    match byte {
        0x00..0x60 => 1 + Colour::from(byte % 3),
        0x60..0xB8 => 1 + Colour::from(byte % 7),
        0xB8..0xC8 => 8 + Colour::from(byte % 16),
        0xC8..0xD0 => large_colour(byte),
        _ => EMPTY,
    }
}

/// Gives a colour that is just past 8, 16 or 31 bits, or the highest of all.
pub(crate) fn large_colour(byte: u8) -> Colour {
    [255, 256, 257, 258, 65_536, 65_537, (1 << 31) + 1, Colour::MAX][usize::from(byte % 8)]
}

impl BoardCode {
    /// Reads a board of at least one cell.
    pub fn read(&self, bytes: &mut Unstructured<'_>) -> Grid {
        let mut columns = vec![Vec::new()];
        let mut height = 1;
        while let Some([byte]) = record(bytes).filter(|&byte| byte != [END_OF_BOARD]) {
            let ends_column = END_OF_COLUMN.contains(&byte);
            if ends_column || columns[columns.len() - 1].len() == self.tallest {
                if columns.len() == self.widest || (columns.len() + 1) * height > self.most_cells {
                    continue;
                }
                columns.push(Vec::new());
            }
            let colour = match byte {
                _ if ends_column => continue,
                ANY_COLOUR => record(bytes).map_or(EMPTY, Colour::from_le_bytes),
                _ => (self.colour)(byte),
            };
            let width = columns.len();
            let column: &mut Vec<Colour> = &mut columns[width - 1];
            if width * (column.len() + 1) <= self.most_cells {
                column.push(colour);
                height = height.max(column.len());
            }
        }
        boards::from_stacks(&columns, columns.len(), height)
    }

    /// Writes the bytes that [`BoardCode::read`] turns into this grid, if it is within the limits.
    pub fn write(&self, grid: &Grid) -> Vec<u8> {
        let mut bytes = Vec::new();
        for cell in grid.cells() {
            if cell.row == 0 && cell.column > 0 {
                bytes.push(*END_OF_COLUMN.start());
            }
            match (0..ANY_COLOUR).find(|&byte| (self.colour)(byte) == grid[cell]) {
                Some(byte) => bytes.push(byte),
                None => bytes.extend([ANY_COLOUR].into_iter().chain(grid[cell].to_le_bytes())),
            }
        }
        bytes.push(END_OF_BOARD);
        bytes
    }
}

/// Takes the next record of `N` bytes. One that is cut short ends the case.
pub fn record<const N: usize>(bytes: &mut Unstructured<'_>) -> Option<[u8; N]> {
    bytes.bytes(N).ok()?.try_into().ok()
}

/// Joins two bytes into an index.
pub(crate) fn index(low: u8, high: u8) -> usize {
    u16::from_le_bytes([low, high]).into()
}

/// Picks one of the items by an index that wraps round.
pub(crate) fn pick<T: Copy>(items: &[T], index: usize) -> Option<T> {
    items.get(index % items.len().max(1)).copied()
}

/// Picks a cell by an index that wraps round. It may lie up to `beyond` lines past the top or right.
pub(crate) fn cell(grid: &Grid, beyond: usize, index: usize) -> Cell {
    let height = grid.height() + beyond;
    Cell::new(index / height % (grid.width() + beyond), index % height)
}

/// Returns how many moves a case may have. This only stops a stray edit from making a very slow one.
pub(crate) fn most_moves(grid: &Grid) -> usize {
    2500 / (grid.width() * grid.height() + 20)
}

/// Takes a record of `N` bytes for each move that a case on this grid may have.
pub(crate) fn moves<const N: usize>(bytes: &mut Unstructured<'_>, grid: &Grid) -> Vec<[u8; N]> {
    std::iter::from_fn(|| record(bytes)).take(most_moves(grid)).collect()
}

/// Makes up to `most` random records of `N` bytes, as the moves of a seed.
pub(crate) fn random_records<const N: usize>(choices: &mut Choices<'_>, most: usize) -> Vec<u8> {
    let most = choices.pick(&[1, 2, most]).min(most);
    (0..N * choices.within(1..=most)).map(|_| choices.below(256) as u8).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const CODE: BoardCode =
        BoardCode { colour: any_tile, widest: 200, tallest: 200, most_cells: 2000 };

    fn read(code: &BoardCode, bytes: &[u8]) -> Grid {
        code.read(&mut Unstructured::new(bytes))
    }

    #[test]
    fn a_written_board_reads_back() {
        for case in 0..200 {
            let choices = &mut Choices::seeded(1, case);
            let (width, height) = boards::size(choices);
            let board = boards::position(choices, width, height);
            assert_eq!(read(&CODE, &CODE.write(board.grid())), *board.grid());
        }
    }

    #[test]
    fn an_edit_to_a_tile_s_byte_stays_in_its_column() {
        let grid: Grid = "123\n231\n312".parse().unwrap();
        let bytes = CODE.write(&grid);
        let edited =
            |before: &[u8], new: &[u8], after: &[u8]| read(&CODE, &[before, new, after].concat());
        assert_eq!(edited(&bytes[..5], &[0], &bytes[6..]), "123\n211\n312".parse().unwrap());
        assert_eq!(edited(&bytes[..5], &[0], &bytes[5..]), ".2.\n133\n211\n312".parse().unwrap());
        assert_eq!(edited(&bytes[..5], &[], &bytes[6..]), "1.3\n221\n312".parse().unwrap());
    }

    #[test]
    fn a_board_keeps_to_its_limits() {
        let code = BoardCode { widest: 5, tallest: 4, most_cells: 12, ..CODE };
        let size = |bytes: &[u8]| (read(&code, bytes).width(), read(&code, bytes).height());
        assert_eq!([size(&[]), size(&[0; 99]), size(&[0xE0; 99])], [(1, 1), (3, 4), (5, 1)]);
    }
}
