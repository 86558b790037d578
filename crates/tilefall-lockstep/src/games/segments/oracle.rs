//! Compares the fewest segments for every pair of tiles, and walks each path that the engine gives.

use std::fmt;

use tilefall_core::link::{Point, Query};
use tilefall_core::{Cell, EMPTY, Grid, ReadError};
use tilefall_engine::segments::Board;
use tilefall_formats::link::Case as Pairs;
use tilefall_formats::uva710::Input;
use tilefall_reference::segments::fewest;

use crate::games::link::path::{is_in_margin, walk};
use crate::games::link::shrink::smaller_cases;
use crate::games::link::story::draw_queries;
use crate::generate::boards;
use crate::harness::coverage::PATH;
use crate::harness::{
    Action, Answerer, Case, Engines, InProcess, Lockstep, Mismatch, Player, Session, shrink,
};
use tilefall_draw::{Marks, Style, counted};

const STYLE: Style = Style::Crosses;

pub(super) const SEGMENTS_COVERAGE: [&str; 5] =
    ["1 segment", "2 segments", "3 segments", "4 to 9 segments", "10 segments or more"];
pub(super) const NEIGHBOURS: &str = "neighbouring tiles";
pub(super) const OFF_THE_BOARD: &str = "path off the board";
pub(super) const WALLED_IN: &str = "tile with no way out";
pub(super) const APART: &str = "tiles in separate rooms";

/// A pair of tiles, as a move in lockstep.
pub struct PairMove {
    query: Query,
    /// The board's height, for writing rows from the top.
    height: usize,
}

/// The answer to a [`PairMove`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PairReply {
    segments: Option<usize>,
    /// The ends and the corners of the path, which the reference does not give.
    path: Vec<Point>,
}

impl Case for Input {
    type Subject = Engines<Grid, PairMove>;
    const SHIPPED: &'static Self::Subject =
        &|grid| vec![InProcess::watched("engine", engine(grid))];

    fn parse(text: &[u8]) -> Result<Self, ReadError> {
        Self::read(text)
    }

    fn shrinks(&self) -> impl Iterator<Item = Self> {
        let is_valid = |Pairs { grid, queries }: &Pairs| {
            let is_tile = |cell| grid[cell] != EMPTY;
            queries.iter().all(|&Query { from, to }| from != to && is_tile(from) && is_tile(to))
        };
        shrink::list(&self.0, move |case| smaller_cases(case).filter(is_valid)).map(Self)
    }

    fn compare(&self, engines: &Self::Subject, session: &mut Session) -> Result<(), Mismatch> {
        for Pairs { grid, queries } in &self.0 {
            let answer = |pair: &PairMove| PairReply {
                segments: fewest(grid, pair.query),
                path: Vec::new(),
            };
            let mut reference = Answerer { grid, answer };
            let mut game = Lockstep::new(grid, STYLE, &mut reference, engines(grid), session)?;
            for &query in queries {
                let reply = game.play(&PairMove::new(query, grid))?;
                cover(game.session, grid, query, &reply);
            }
            check_other_ends(grid, session)?;
        }
        Ok(())
    }
}

/// Draws the queries that the session wants.
///
/// # Errors
///
/// It fails if the engines disagree.
pub fn draw(input: &Input, session: &mut Session) -> Result<(), Mismatch> {
    draw_queries(&input.0, Input, PairMove::new, engine, STYLE, session)
}

/// Makes the engine's player. It has a copy of the grid, since the engine's index keeps no colours.
fn engine(grid: &Grid) -> impl Player<PairMove> + use<> {
    let board = Board::new(grid);
    let answer = move |pair: &PairMove| {
        let path = board.path(pair.query.from, pair.query.to).unwrap_or_default();
        PairReply { segments: path.len().checked_sub(1), path }
    };
    Answerer { grid: grid.clone(), answer }
}

/// The format holds only pairs of different tiles, so each engine is also asked about other cells.
fn check_other_ends(grid: &Grid, session: &mut Session) -> Result<(), Mismatch> {
    let board = Board::new(grid);
    let tile = grid.tiles().next().unwrap_or_default();
    let empty = grid.cells().find(|&cell| grid[cell] == EMPTY);
    let outside = [Cell::new(grid.width() + 2, 0), Cell::new(0, grid.height() + 1)];
    for other in outside.into_iter().chain(empty).chain([tile]) {
        for (from, to) in [(tile, other), (other, tile)] {
            let actual = board.path(from, to).map(|path| path.len() - 1);
            let what = format_args!("the path from {from:?} to {to:?}");
            session.expect_equal("engine", what, &fewest(grid, Query { from, to }), &actual)?;
        }
    }
    Ok(())
}

fn cover(session: &mut Session, grid: &Grid, Query { from, to }: Query, reply: &PairReply) {
    let is_walled_in = |cell| boards::neighbours(cell).iter().all(|&at| grid.get(at) != EMPTY);
    session.cover(match reply.segments {
        Some(10..) => SEGMENTS_COVERAGE[4],
        Some(segments) => SEGMENTS_COVERAGE[segments.clamp(1, 4) - 1],
        None if is_walled_in(from) || is_walled_in(to) => WALLED_IN,
        None => APART,
    });
    session.cover_bits(PATH, reply.segments.unwrap_or(0));
    session.cover_if(boards::neighbours(from).contains(&to), NEIGHBOURS);
    session.cover_if(reply.path.iter().any(|&point| is_in_margin(grid, point)), OFF_THE_BOARD);
}

impl PairMove {
    fn new(query: Query, grid: &Grid) -> Self {
        Self { query, height: grid.height() }
    }
}

impl Action for PairMove {
    type Reply = PairReply;
    const CHANGES_BOARD: bool = false;

    fn fault(&self, board: &Grid, expected: &PairReply, actual: &PairReply) -> Option<String> {
        let path = &actual.path;
        let ends = [self.query.from, self.query.to].map(Point::from);
        if expected.segments != actual.segments {
            return Some(actual.to_string());
        }
        let segments = actual.segments?;
        let fault = match path.len() == segments + 1 && [path[0], path[segments]] == ends {
            true => walk(board, path, true).err()?.to_string(),
            false => "its ends or its length are others".to_owned(),
        };
        Some(format!("{actual}, but {fault}: {path:?}"))
    }

    fn marks(&self, reply: &PairReply) -> Marks {
        Marks::new([self.query.from, self.query.to], &reply.path)
    }

    fn sentence(&self, reply: &PairReply) -> String {
        match reply.segments {
            Some(_) => format!("the line from {self} needs {reply}"),
            None => format!("every line from {self} is blocked, so the answer is {reply}"),
        }
    }
}

impl fmt::Display for PairMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [row1, column1, row2, column2] = self.query.judge_numbers(self.height);
        write!(f, "column {column1}, row {row1} to column {column2}, row {row2}")
    }
}

impl fmt::Display for PairReply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.segments {
            None => f.write_str("impossible"),
            Some(segments) => f.write_str(&counted(segments, "segment")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_right_count_with_a_wrong_path_is_a_fault() {
        let pair =
            PairMove { query: Query { from: Cell::new(0, 0), to: Cell::new(2, 0) }, height: 2 };
        let fault = |points: &[(isize, isize)]| {
            let path = points.iter().map(|&(column, row)| Point { column, row }).collect();
            let expected = PairReply { segments: Some(3), path: Vec::new() };
            let actual = PairReply { path, ..expected };
            pair.fault(&".1.\n111".parse().unwrap(), &expected, &actual).unwrap_or_default()
        };
        assert_eq!(fault(&[(0, 0), (0, -1), (2, -1), (2, 0)]), "");
        assert!(fault(&[(0, 0), (0, 1), (2, 1), (2, 0)]).contains("through a tile"));
        assert!(fault(&[(0, 0), (0, -1), (1, -1), (1, 0)]).contains("its ends"));
        assert!(fault(&[]).contains("its length"));
    }
}
