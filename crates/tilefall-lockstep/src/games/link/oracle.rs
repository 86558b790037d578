//! Compares the answer to every link query, and has every path walked by an independent checker.

use std::fmt;

use tilefall_core::link::{Path, Point, Query};
use tilefall_core::{Colour, EMPTY, Grid, ReadError, Tiles};
use tilefall_engine::link::Board;
use tilefall_formats::link::{self as format, Input, answer};
use tilefall_reference::link::is_joined;

use super::path::{check_path, find_path};
use super::shrink::smaller_cases;
use super::story::draw_queries;
use crate::generate::boards;
use crate::harness::coverage::PATH;
use crate::harness::{
    Action, Answerer, Case, Engines, InProcess, Lockstep, Mismatch, OtherGame, Player, Session,
    Watch, shrink,
};
use tilefall_draw::{Marks, Style, counted, why_not_linked};

const STYLE: Style = Style::NumbersFromTop;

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
    colours: [Colour; 2],
}

/// The answer to a [`QueryMove`].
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
        shrink::list(&self.0, smaller_cases).map(Self)
    }

    fn compare(&self, engines: &Self::Subject, session: &mut Session) -> Result<(), Mismatch> {
        for format::Case { grid, queries } in &self.0 {
            let answer =
                |asked: &QueryMove| QueryReply { yes: is_joined(grid, asked.query), path: None };
            let mut reference = Answerer { grid, answer };
            let mut game = Lockstep::new(grid, STYLE, &mut reference, engines(grid), session)?;
            for &query in queries {
                let reply = game.play(&QueryMove::new(query, grid))?;
                cover(game.session, grid, query, reply);
            }
        }
        Ok(())
    }
}

fn cover(session: &mut Session, grid: &Grid, Query { from, to }: Query, reply: QueryReply) {
    session.cover(match reply.path {
        Some(path) => TURNS_COVERAGE[path.turns()],
        None if reply.yes => "one tile twice",
        None if grid[from] == grid[to] && grid[from] != EMPTY => "blocked",
        None => "unlike or empty cells",
    });
    let crosses = from.column / 64 != to.column / 64 || from.row / 64 != to.row / 64;
    session.cover_if(reply.yes && crosses, "path across a word");
    let points = reply.path.as_ref().map_or(&[][..], Path::points);
    let is_far = |point: &Point| point.column.max(point.row) >= 128;
    session.cover_if(points.len() == 4 && points[1..3].iter().all(is_far), THIRD_WORD);
    session.cover_bits(PATH, if reply.yes { boards::distance(from, to) } else { 0 });
}

/// Draws the queries that the session wants.
///
/// # Errors
///
/// It fails if the engines disagree.
pub fn draw(input: &Input, session: &mut Session) -> Result<(), Mismatch> {
    draw_queries(&input.0, Input, QueryMove::new, |grid| Board::new(grid.clone()), STYLE, session)
}

impl QueryMove {
    fn new(query: Query, grid: &Grid) -> Self {
        Self { query, height: grid.height(), colours: [grid.get(query.from), grid.get(query.to)] }
    }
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

    /// The reference gives no path, so one that the engine has missed is searched for.
    fn marks_of_fault(&self, board: &Grid, expected: &QueryReply, actual: &QueryReply) -> Marks {
        let missed = || expected.yes.then(|| find_path(board, self.query, false)).flatten();
        self.marks(&QueryReply { path: actual.path.or_else(missed), ..*actual })
    }

    fn sentence(&self, reply: &QueryReply) -> String {
        match (reply.yes, reply.path) {
            (true, Some(path)) => {
                let turns = counted(path.turns(), "turn");
                format!("a line with {turns} joins {self}, so the answer is YES")
            }
            (true, None) => "the query names one tile twice, so the answer is YES".to_owned(),
            (false, _) => {
                format!("{self} is NO, because {}", why_not_linked(self.colours, STYLE))
            }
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
