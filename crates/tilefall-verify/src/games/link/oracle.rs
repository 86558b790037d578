//! Compares the answer to every link query, and has every path walked by an independent checker.

use std::fmt;
use std::ops::Range;

use arbitrary::Unstructured;
use tilefall_core::link::{self as format, END_OF_INPUT, Path, Point, Query, Reader, answer};
use tilefall_core::{Grid, ReadError, Tiles};
use tilefall_engine::link::Board;
use tilefall_reference::link as reference;

use super::fuzz;
use super::{check_path, generate};
use crate::draw::{Marks, Style, counted};
use crate::game::Game;
use crate::generate::Choices;
use crate::harness::OtherGame;
use crate::harness::coverage::PATH;
use crate::harness::lockstep::{Action, Contender, Lineup, Lockstep, Player, Watch};
use crate::harness::shrink;
use crate::harness::{Case, Mismatch, Property, Session, solo};

pub(crate) const TURNS_COVERAGE: [&str; 3] =
    ["path of 0 turns", "path of 1 turn", "path of 2 turns"];

/// The coverage point for a path that turns twice past the second 64-bit word of a line.
pub(super) const THIRD_WORD: &str = "turns in a third word";

/// A judge's input: boards with their queries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input(pub Vec<format::Case>);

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

/// The property that both engines answer every query alike, and that the engine's paths are right.
pub struct Queries;

impl Property for Queries {
    type Case = Input;
    const NAME: &'static str = "link";
    const GAME: Option<Game> = Some(Game::Link);
    const CASES: u64 = 60_000;
    const MOST_FUZZ_WORK: usize = 8_000;

    fn coverage_points() -> Vec<&'static str> {
        let points = ["blocked", "unlike or empty cells", "one tile twice", "path across a word"];
        TURNS_COVERAGE.into_iter().chain(points).collect()
    }

    fn generate(choices: &mut Choices<'_>) -> Input {
        generate::input(choices)
    }

    fn from_bytes(bytes: &[u8]) -> Input {
        fuzz::input(&mut Unstructured::new(bytes))
    }

    fn starting_bytes(choices: &mut Choices<'_>) -> Vec<u8> {
        fuzz::seed(choices)
    }
}

impl Case for Input {
    type Subject = Lineup<Grid, QueryMove>;
    const SHIPPED: &'static Self::Subject =
        &|grid| Contender::watched_and_unwatched("engine", Board::new(grid.clone())).into();

    fn parse(text: &[u8]) -> Result<Self, ReadError> {
        let mut reader = Reader::new(text)?;
        std::iter::from_fn(|| reader.next_case().transpose()).collect::<Result<_, _>>().map(Self)
    }

    fn shrinks(&self) -> impl Iterator<Item = Self> {
        shrink::list(&self.0, super::shrink::smaller_cases).map(Self)
    }

    fn compare(&self, lineup: &Self::Subject, session: &mut Session) -> Result<(), Mismatch> {
        for format::Case { grid, queries } in &self.0 {
            let mut reference = Reference(grid);
            let mut game =
                Lockstep::new(grid, Style::NumbersFromTop, &mut reference, lineup(grid), session)?;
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

/// Draws the wanted queries of a case with the fast engine alone.
pub(super) fn draw_alone(case: &format::Case, wanted: Range<usize>, session: &mut Session) {
    let format::Case { grid, queries } = case;
    let mut board = Board::new(grid.clone());
    for index in wanted {
        let ask = QueryMove { query: queries[index], height: grid.height() };
        session.add_scene(solo::draw_query(
            &mut board,
            &ask,
            index + 1,
            grid,
            Style::NumbersFromTop,
        ));
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|case| write!(f, "{case}"))?;
        f.write_str(END_OF_INPUT)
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
