//! The Game: UVa 710 and POJ 1101.

use std::fmt;

use tilefall_core::link::Query;
use tilefall_core::text::Scanner;
use tilefall_core::{Cell, EMPTY, Grid, MAX_SIDE, ReadError};

use crate::link::{Case, END_OF_INPUT};

/// An input of UVa 710: boards, each with pairs of different tiles. It prints in the judge's format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input(pub Vec<Case>);

impl Input {
    /// Reads one.
    ///
    /// # Errors
    ///
    /// Fails where [`next_board`] or [`next_pair`] does.
    pub fn read(text: &[u8]) -> Result<Self, ReadError> {
        let scanner = &mut Scanner::new(text)?;
        let mut cases = Vec::new();
        while let Some(grid) = next_board(scanner)? {
            let queries = std::iter::from_fn(|| next_pair(scanner, &grid).transpose());
            cases.push(Case { queries: queries.collect::<Result<_, _>>()?, grid });
        }
        Ok(Self(cases))
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Case { grid, queries } in &self.0 {
            writeln!(f, "{} {}", grid.width(), grid.height())?;
            for row in grid.rows() {
                let cells = row.iter().map(|&colour| if colour == EMPTY { ' ' } else { 'X' });
                writeln!(f, "{}", String::from_iter(cells))?;
            }
            for query in queries {
                let [y1, x1, y2, x2] = query.judge_numbers(grid.height());
                writeln!(f, "{x1} {y1} {x2} {y2}")?;
            }
            writeln!(f, "0 0 0 0")?;
        }
        f.write_str(END_OF_INPUT)
    }
}

/// Reads the next board, or returns `None` at the end of the input. The closing `0 0` may be missing.
///
/// # Errors
///
/// Fails if the text is not in the format.
pub fn next_board(scanner: &mut Scanner<'_>) -> Result<Option<Grid>, ReadError> {
    if scanner.at_end_of_input(true)? {
        return Ok(None);
    }
    let width = scanner.count(0..=MAX_SIDE, "the number of columns")?;
    if width == 0 {
        read_zeros(scanner, 1, "the closing `0 0`")?;
        return scanner.expect_end("the closing `0 0`").map(|()| None);
    }
    let place = scanner.place();
    let height = scanner.count(1..=MAX_SIDE, "the number of rows")?;
    let grid = scanner.drawn_board(width, height, 'X')?;
    if place.column > scanner.indent() + 1
        && grid.tiles().next().is_some_and(|leftmost| leftmost.column > 0)
    {
        let expected = "no indent, since the spaces before each row would be empty cells";
        return Err(ReadError::at(place, expected, "an indented board"));
    }
    Ok(Some(grid))
}

/// Reads the next pair, or returns `None` at the `0 0 0 0` that closes a board.
///
/// # Errors
///
/// Fails if the text is not a pair of different tiles.
pub fn next_pair(scanner: &mut Scanner<'_>, grid: &Grid) -> Result<Option<Query>, ReadError> {
    let column = scanner.count(0..=grid.width(), "a column, or `0 0 0 0` after the last pair")?;
    if column == 0 {
        return read_zeros(scanner, 3, "`0 0 0 0`").map(|()| None);
    }
    // A row that has lost or gained spaces shows here, as a pair that misses its tiles.
    let tile_in = |column: usize, scanner: &mut Scanner<'_>| {
        let row = scanner.count(1..=grid.height(), "a row")?;
        let cell = Cell::new(column - 1, grid.height() - row);
        if grid[cell] == EMPTY {
            let expected = format_args!("a tile in column {column}, row {row}");
            return Err(scanner.refuse(expected, "an empty cell"));
        }
        Ok(cell)
    };
    let from = tile_in(column, scanner)?;
    let to = tile_in(scanner.count(1..=grid.width(), "a column")?, scanner)?;
    if from == to {
        return Err(scanner.refuse("two different tiles", "one tile twice"));
    }
    Ok(Some(Query { from, to }))
}

fn read_zeros(scanner: &mut Scanner<'_>, count: usize, line: &str) -> Result<(), ReadError> {
    (0..count).try_for_each(|_| match scanner.count(0..=0, "") {
        Err(ReadError::Input(_)) => Err(scanner.unexpected(format_args!("the rest of {line}"))),
        result => result.map(drop),
    })
}
