//! This module draws constant boards and planes.

use tilefall_core::Cell;

use crate::cells::{Cells, every_cell};

/// A title, with the three planes of a board or the one of a set.
pub(crate) type Picture<'a> = (&'a str, &'a [Cells]);

/// Draws pictures side by side, from the bottom left corner to the last cell that any of them uses.
pub(crate) fn side_by_side(pictures: &[Picture]) -> String {
    let (width, height) = extent(pictures.iter().flat_map(|(_, planes)| *planes));
    let line = |part: &dyn Fn(&Picture) -> String| {
        let padded = |picture| format!("{:1$}", part(picture), width.max(picture.0.len()) + 3);
        pictures.iter().map(padded).collect::<String>().trim_end().to_owned() + "\n"
    };
    let rows = (0..height).rev().map(|row| line(&|(_, planes)| draw_row(planes, row, width)));
    line(&|(title, _)| title.to_string()) + &rows.collect::<String>()
}

/// Draws one picture with no title.
pub(crate) fn alone(planes: &[Cells]) -> String {
    let (width, height) = extent(planes);
    (0..height).rev().map(|row| draw_row(planes, row, width) + "\n").collect()
}

fn extent<'a>(planes: impl IntoIterator<Item = &'a Cells>) -> (usize, usize) {
    let used =
        planes.into_iter().flat_map(|plane| every_cell().filter(|&cell| plane.contains(cell)));
    used.fold((1, 1), |(width, height), cell| {
        (width.max(cell.column + 1), height.max(cell.row + 1))
    })
}

fn draw_row(planes: &[Cells], row: usize, width: usize) -> String {
    let symbol = |column| {
        let bits = planes.iter().rev().map(|plane| plane.contains(Cell::new(column, row)));
        match bits.fold(0, |code, bit| 2 * code + u8::from(bit)) {
            0 => '.',
            _ if planes.len() == 1 => '#',
            code => char::from(b'0' + code),
        }
    };
    (0..width).map(symbol).collect()
}
