//! Compares the answer to every link query, and has every path walked by an independent checker.

use std::fmt;

use tilefall_core::link::{Path, Point, Query};
use tilefall_core::{Grid, ReadError, Tiles};
use tilefall_engine::link::Board;
use tilefall_formats::link::{self as format, Input, answer};
use tilefall_reference::link as reference;

use super::path::check_path;
use crate::draw::{Marks, Style, counted};
use crate::harness::OtherGame;
use crate::harness::coverage::PATH;
use crate::harness::shrink;
use crate::harness::{Action, Engines, InProcess, Lockstep, Player, Watch};
use crate::harness::{Case, Mismatch, Session, solo};

pub(crate) const TURNS_COVERAGE: [&str; 3] =
    ["path of 0 turns", "path of 1 turn", "path of 2 turns"];

/// The coverage point for a path that turns twice past the second 64-bit word of a line.
pub(super) const THIRD_WORD: &str = "turns in a third word";

/// A query, as a move in lockstep.
pub struct QueryMove {
    /// The two cells.
    pub query: Query,
    /// The board's height, for writing rows from the top.
    height: usize,
}

/// The answer to an [`QueryMove`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueryReply {
    /// The judge's answer.
    pub yes: bool,
    /// The line, which the reference does not give.
    pub path: Option<Path>,
}

impl Case for Input {
    type Subject = Engines<Grid, QueryMove>;
    const SHIPPED: &'static Self::Subject =
        &|grid| InProcess::watched_and_unwatched("engine", Board::new(grid.clone()));

    fn parse(text: &[u8]) -> Result<Self, ReadError> {
        Self::read(text)
    }

    fn shrinks(&self) -> impl Iterator<Item = Self> {
        shrink::list(&self.0, super::shrink::smaller_cases).map(Self)
    }

    fn compare(&self, engines: &Self::Subject, session: &mut Session) -> Result<(), Mismatch> {
        for format::Case { grid, queries } in &self.0 {
            let mut reference = Reference(grid);
            let mut game =
                Lockstep::new(grid, Style::NumbersFromTop, &mut reference, engines(grid), session)?;
            for &query @ Query { from, to } in queries {
                let QueryReply { yes, path } =
                    game.play(&QueryMove { query, height: grid.height() })?;
                game.session.cover(match path {
                    Some(path) => TURNS_COVERAGE[path.turns()],
                    None if yes => "one tile twice",
                    None if grid[from] == grid[to] && grid[from] != tilefall_core::EMPTY => {
                        "blocked"
                    }
                    None => "unlike or empty cells",
                });
                let crosses = from.column / 64 != to.column / 64 || from.row / 64 != to.row / 64;
                game.session.cover_if(yes && crosses, "path across a word");
                let points = path.as_ref().map_or(&[][..], Path::points);
                let is_far = |point: &Point| point.column.max(point.row) >= 128;
                game.session
                    .cover_if(points.len() == 4 && points[1..3].iter().all(is_far), THIRD_WORD);
                let length = from.column.abs_diff(to.column) + from.row.abs_diff(to.row);
                game.session.cover_bits(PATH, if yes { length } else { 0 });
            }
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
    for format::Case { grid, queries } in &input.0 {
        session.draw_board(queries.len(), |wanted, session| {
            session.skip_moves(wanted.start, 0);
            if !solo::is_large(grid) {
                let case = format::Case { grid: grid.clone(), queries: queries[wanted].to_vec() };
                return Input(vec![case]).check(Input::SHIPPED, session);
            }
            let mut board = Board::new(grid.clone());
            for index in wanted {
                let query = QueryMove { query: queries[index], height: grid.height() };
                session.add_scene(solo::draw_query(
                    &mut board,
                    &query,
                    index + 1,
                    grid,
                    Style::NumbersFromTop,
                ));
            }
            Ok(())
        })?;
    }
    Ok(())
}

impl Action for QueryMove {
    type Reply = QueryReply;
    const CHANGES_BOARD: bool = false;

    fn fault(&self, board: &Grid, expected: &QueryReply, actual: &QueryReply) -> Option<String> {
        let needs_path = expected.yes && self.query.from != self.query.to;
        match actual.path {
            _ if expected.yes != actual.yes => Some(actual.to_string()),
            None => needs_path.then(|| "YES, but no path".to_owned()),
            Some(_) if !needs_path => Some(format!("{actual}, where there is no path")),
            Some(path) => {
                let fault = check_path(board, self.query, &path, false).err()?;
                Some(format!("{actual}, but {fault}: {:?}", path.points()))
            }
        }
    }

    fn marks(&self, reply: &QueryReply) -> Marks {
        Marks::new([self.query.from, self.query.to], reply.path.as_ref().map_or(&[], Path::points))
    }

    fn sentence(&self, reply: &QueryReply) -> String {
        match (reply.yes, reply.path) {
            (true, Some(path)) => format!(
                "a line with {} joins {self}, so the answer is YES",
                counted(path.turns(), "turn")
            ),
            (true, None) => "the query names one tile twice, so the answer is YES".to_owned(),
            (false, _) => format!("there is no link from {self}, so the answer is NO"),
        }
    }
}

impl fmt::Display for QueryMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [row1, column1, row2, column2] = self.query.judge_numbers(self.height);
        write!(f, "row {row1}, column {column1} to row {row2}, column {column2}")
    }
}

impl fmt::Display for QueryReply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(answer(self.yes))?;
        self.path.iter().try_for_each(|path| write!(f, " with {} turn(s)", path.turns()))
    }
}

struct Reference<'a>(&'a Grid);

impl Player<QueryMove> for Reference<'_> {
    fn play(&mut self, ask: &QueryMove, _: Option<Watch<'_>>) -> QueryReply {
        QueryReply { yes: reference::is_joined(self.0, ask.query), path: None }
    }

    fn tiles(&self) -> &dyn Tiles {
        self.0
    }
}

impl OtherGame for Board {
    fn other_game(&self) -> Self {
        Self::new(Grid::from_fn(3, 2, |_| 900))
    }
}

impl Player<QueryMove> for Board {
    fn play(&mut self, &QueryMove { query, .. }: &QueryMove, _: Option<Watch<'_>>) -> QueryReply {
        QueryReply { yes: self.is_joined(query), path: self.path(query.from, query.to) }
    }

    fn tiles(&self) -> &dyn Tiles {
        self.grid()
    }
}
