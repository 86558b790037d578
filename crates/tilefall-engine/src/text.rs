//! This module prints a board in a form that parses back to the same grid.
//!
//! Bare rows of numbers will not do. The commands refuse a top row of `1 2 3 4 5`, which could be
//! column numbers, and a reader takes a lone `12` for two cells.

use std::fmt::{self, Write};

use crate::{EMPTY, Grid};

pub(crate) fn write_grid(f: &mut fmt::Formatter<'_>, grid: &Grid) -> fmt::Result {
    if grid.rows().flatten().all(|&colour| colour <= 9) {
        let symbol = |&colour| if colour == EMPTY { '.' } else { char::from(b'0' + colour as u8) };
        let mut text = grid.rows().flat_map(|row| row.iter().map(symbol).chain(['\n']));
        text.try_for_each(|character| f.write_char(character))
    } else if grid.width() == 1 {
        writeln!(f, "{:?}", Vec::from_iter(grid.rows()))
    } else {
        write!(f, "{}x{}\n{grid}", grid.width(), grid.height())
    }
}
