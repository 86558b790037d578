//! What each problem's statement promises about its input.

use tilefall_core::text::{Place, escape};
use tilefall_core::{Colour, EMPTY, Grid, ReadError};

use super::Input;
use crate::Game;

/// The largest number that a contest program's `int` holds.
pub(super) const LARGEST_INT: Colour = i32::MAX as Colour;
/// PopStar has no statement. This is the largest board that the original program holds.
const POPSTAR_SIDE: usize = 298;
pub(super) const LINK_ROWS: usize = 1000;
pub(super) const LINK_COLUMNS: usize = 999;
pub(super) const LINK_QUERIES: usize = 49;

/// Which inputs a program is tested on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// Those that any accepted solution must handle.
    #[default]
    Statement,
    /// Those too that the format allows but the statement does not promise.
    Wide,
}

impl Scope {
    pub(crate) fn holds(self, input: &Input) -> bool {
        let has_work = match input {
            Input::Popstar(input) => input.0.iter().all(|case| !case.clicks.is_empty()),
            Input::Link(input) => input.0.iter().all(|case| !case.queries.is_empty()),
            Input::Samegame(_) | Input::Puyo(_) => true,
        };
        has_work && (self == Self::Wide || check_limits(input).is_ok() && is_unambiguous(input))
    }
}

/// Whether the input avoids what the statement leaves open.
fn is_unambiguous(input: &Input) -> bool {
    match input {
        Input::Popstar(input) => {
            let [case] = &input.0[..] else { return false };
            let grid = case.board.grid();
            grid.rows().flatten().all(|&colour| colour != EMPTY)
                && case
                    .clicks
                    .iter()
                    .all(|click| click.cell().is_some_and(|cell| grid.contains(cell)))
        }
        Input::Link(input) => input.0.iter().flat_map(|case| &case.queries).all(|q| q.from != q.to),
        Input::Samegame(_) | Input::Puyo(_) => true,
    }
}

/// Checks that a text is exactly in the judge's format, to the byte, and within its limits.
pub fn validate(game: Game, text: &[u8]) -> Result<(), ReadError> {
    let input = Input::read(game, text)?;
    check_layout(text, &input.to_string())?;
    check_limits(&input)
}

fn check_layout(text: &[u8], exact: &str) -> Result<(), ReadError> {
    if text == exact.as_bytes() {
        return Ok(());
    }
    let at = text.iter().zip(exact.bytes()).take_while(|&(&a, b)| a == b).count();
    let line_start = exact[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let place = Place {
        line: exact[..at].matches('\n').count() as u64 + 1,
        column: (at - line_start) as u64 + 1,
    };
    let name = |rest: &[u8]| match rest {
        [] => "the end of the input".to_owned(),
        [b'\n', ..] => "a line break".to_owned(),
        [b'\r', ..] => "a carriage return".to_owned(),
        [b' ', ..] => "a space".to_owned(),
        [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => {
            "a byte-order mark".to_owned()
        }
        _ => {
            let start = String::from_utf8_lossy(&rest[..rest.len().min(20)]);
            format!("`{}`", escape(start.split(['\n', '\r', ' ']).next().unwrap_or_default()))
        }
    };
    Err(ReadError::at(place, name(&exact.as_bytes()[at..]), name(&text[at..])))
}

/// Walks the lines of an exactly laid out input.
struct Lines(u64);

impl Lines {
    fn require(&self, holds: bool, expected: &str, found: impl ToString) -> Result<(), ReadError> {
        if holds {
            Ok(())
        } else {
            Err(ReadError::at(Place { line: self.0, column: 1 }, expected, found))
        }
    }

    /// Checks the rows that follow the current line, and moves past them.
    fn grid(&mut self, grid: &Grid) -> Result<(), ReadError> {
        for row in grid.rows() {
            self.0 += 1;
            let highest = row.iter().copied().fold(0, Colour::max);
            self.require(highest <= LARGEST_INT, "numbers up to 2147483647 on this line", highest)?;
        }
        self.0 += 1;
        Ok(())
    }
}

fn check_limits(input: &Input) -> Result<(), ReadError> {
    let mut lines = Lines(1);
    match input {
        Input::Popstar(input) => {
            lines.require(!input.0.is_empty(), "at least one case", "none")?;
            for case in &input.0 {
                let side = case.board.grid().width();
                lines.require((1..=POPSTAR_SIDE).contains(&side), "a size from 1 to 298", side)?;
                lines.grid(case.board.grid())?;
                for click in &case.clicks {
                    for number in [click.row, click.column] {
                        lines.require(i32::try_from(number).is_ok(), "a 32-bit integer", number)?;
                    }
                    lines.0 += 1;
                }
            }
        }
        Input::Samegame(games) => {
            lines.require(!games.0.is_empty(), "at least one game", "none")?
        }
        Input::Puyo(target) => {
            let (rows, columns) = (target.grid().height(), target.grid().width());
            let size = format!("R = {rows} and C = {columns}");
            lines.require(matches!((rows, columns), (4, 4) | (20, 20)), "R = C = 4 or 20", size)?;
            lines.require(
                (3..=6).contains(&target.colours()),
                "K from 3 to 6",
                target.colours(),
            )?;
        }
        Input::Link(input) => {
            lines.require(!input.0.is_empty(), "at least one case", "none")?;
            for case in &input.0 {
                let (rows, columns, queries) =
                    (case.grid.height(), case.grid.width(), case.queries.len());
                lines.require(rows <= LINK_ROWS, "at most 1000 rows", rows)?;
                lines.require(columns <= LINK_COLUMNS, "at most 999 columns", columns)?;
                lines.grid(&case.grid)?;
                lines.require((1..=LINK_QUERIES).contains(&queries), "1 to 49 queries", queries)?;
                lines.0 += 1 + queries as u64;
            }
        }
    }
    Ok(())
}
