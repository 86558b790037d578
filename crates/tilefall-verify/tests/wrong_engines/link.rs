//! A search for link paths, gone wrong.

use std::collections::{HashMap, VecDeque};

use tilefall_core::link::{Point, Query};
use tilefall_core::{Cell, EMPTY, Grid, Tiles};
use tilefall_engine::link::Board;
use tilefall_formats::link::{Input, answer};
use tilefall_lockstep::games::link::{Queries, QueryMove, QueryReply};
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::{Case, Player, Property, Watch};

use self::Bug::*;
use crate::{and_none, assert_caught, assert_suite_catches, only};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    MarkIgnoresDirection,
    MarkIgnoresTurns,
    GoalTestedByValue,
    PathsLeaveTheBoard,
    ThreeTurnsAllowed,
    FirstStepCountsAsATurn,
    EmptyCellsMatch,
    UnlikeTilesMatch,
}

fn is_joined(grid: &Grid, Query { from, to }: Query, bug: Option<Bug>) -> bool {
    let has = |which| bug == Some(which);
    let is_empty = grid[from] == EMPTY || grid[to] == EMPTY;
    if grid[from] != grid[to] && !has(UnlikeTilesMatch) || is_empty && !has(EmptyCellsMatch) {
        return false;
    }
    let margin = isize::from(has(PathsLeaveTheBoard));
    let within = |at, size: usize| (-margin..size as isize + margin).contains(&at);
    let mut fewest = HashMap::new();
    let mut queue = VecDeque::from([(Point::from(from), None, 0)]);
    while let Some((at, heading, turns)) = queue.pop_front() {
        let colour = grid.get(Cell::new(at.column as usize, at.row as usize));
        if at == to.into() || has(GoalTestedByValue) && at != from.into() && colour == grid[to] {
            return true;
        }
        for step in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            let next = Point { column: at.column + step.0, row: at.row + step.1 };
            let is_turn = heading.map_or(has(FirstStepCountsAsATurn), |heading| heading != step);
            let turns = turns + u8::from(is_turn);
            let mark = (next, Some(step).filter(|_| !has(MarkIgnoresDirection)));
            let is_new =
                fewest.get(&mark).is_none_or(|&seen| turns < seen && !has(MarkIgnoresTurns));
            let can_go = (colour == EMPTY || heading.is_none())
                && within(next.column, grid.width())
                && within(next.row, grid.height());
            if can_go && is_new && turns <= 2 + u8::from(has(ThreeTurnsAllowed)) {
                fewest.insert(mark, turns);
                queue.push_back((next, Some(step), turns));
            }
        }
    }
    false
}

struct Wrong(Board, Option<Bug>);

impl Player<QueryMove> for Wrong {
    fn play(&mut self, &QueryMove { query, .. }: &QueryMove, _: Option<Watch<'_>>) -> QueryReply {
        let yes = is_joined(self.0.grid(), query, self.1);
        QueryReply { yes, path: self.0.path(query.from, query.to).filter(|_| yes) }
    }

    fn tiles(&self) -> &dyn Tiles {
        self.0.grid()
    }
}

#[test]
fn wrong_link_engines_are_caught() {
    for bug in and_none(&[
        MarkIgnoresDirection,
        MarkIgnoresTurns,
        GoalTestedByValue,
        PathsLeaveTheBoard,
        ThreeTurnsAllowed,
        FirstStepCountsAsATurn,
        EmptyCellsMatch,
        UnlikeTilesMatch,
    ]) {
        let engines = move |grid: &Grid| only(Wrong(Board::new(grid.clone()), bug));
        assert_caught::<Queries>(bug, &engines, |input| &input.0[0].grid);
        assert_suite_catches("link", bug, |input: &Input| {
            let mut lines = Vec::new();
            for case in &input.0 {
                lines.extend(
                    case.queries.iter().map(|&query| answer(is_joined(&case.grid, query, bug))),
                );
            }
            lines.join("\n").into()
        });
    }
}

/// Answers rightly, unless the two tiles are 70 steps apart or more.
struct ShortSighted(Board);

impl Player<QueryMove> for ShortSighted {
    fn play(&mut self, asked: &QueryMove, watch: Option<Watch<'_>>) -> QueryReply {
        let Query { from, to } = asked.query;
        match from.column.abs_diff(to.column) + from.row.abs_diff(to.row) {
            ..70 => self.0.play(asked, watch),
            _ => QueryReply { yes: false, path: None },
        }
    }

    fn tiles(&self) -> &dyn Tiles {
        self.0.grid()
    }
}

#[test]
fn a_fault_that_needs_a_long_path_shrinks_to_one_line() {
    let engines = |grid: &Grid| only(ShortSighted(Board::new(grid.clone())));
    let cases = (0..).map(|number| Queries::generate(&mut Choices::seeded(1, number)));
    for (smallest, _) in cases.filter_map(|case| case.shrink(&engines)).take(10) {
        assert_eq!(smallest.to_string().split_whitespace().count(), 80, "{smallest}");
    }
}
