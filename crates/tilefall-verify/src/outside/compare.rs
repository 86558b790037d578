//! The oracle: it sends requests to an engine, and holds each reply against the reference's.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use serde_json::Value;
use tilefall_core::link::{Path, Point, Query};
use tilefall_core::{EMPTY, unwatched};

use super::game::{Move, Start};
use super::message::{Reply, Request, Rows};
use super::reference;
use super::responder::{Cause, Fault, Responder};
use crate::games::link::{BadPath, check_path};

/// The most unknown keys that are remembered, in case an engine invents one for every reply.
const MOST_UNKNOWN: usize = 20;

/// What a run has compared.
#[derive(Default)]
pub(super) struct Counts {
    pub(super) moves: u64,
    pub(super) compared: BTreeMap<&'static str, u64>,
    /// How many of those comparisons were in replies to moves.
    pub(super) compared_in_moves: u64,
    /// The keys that were not compared, because the protocol or the request has no such key.
    pub(super) unknown: BTreeSet<String>,
}

/// The first request that an engine got wrong.
pub(super) struct Wrong {
    /// The number of requests that were sent, with this one.
    pub(super) sent: usize,
    pub(super) fault: Fault,
    pub(super) expected: Reply,
    pub(super) actual: Option<Reply>,
}

/// Plays requests, which the reference must accept, up to the first that the engine gets wrong.
pub(super) fn play(
    requests: impl Iterator<Item = Request>,
    engine: &mut dyn Responder,
    counts: &mut Counts,
) -> io::Result<Option<Box<Wrong>>> {
    let mut current = None;
    for (index, request) in requests.enumerate() {
        let invalid =
            |why: &str| io::Error::other(format!("request {} is not valid: {why}", index + 1));
        if let Request::Load(load) = &request {
            let start = Start::of(load).map_err(|why| invalid(&why))?;
            current = Some((reference::Game::new(&start), start));
        }
        let (game, start) = current.as_mut().ok_or_else(|| invalid("no game is loaded"))?;
        let step = (!matches!(request, Request::Load(_)))
            .then(|| start.move_of(&request))
            .transpose()
            .map_err(|why| invalid(&why))?;
        let mut expected =
            step.map_or(Ok(Reply::new()), |step| game.play(step, unwatched)).map_err(invalid)?;
        counts.moves += u64::from(step.is_some());

        let (fault, actual) = match engine.ask(&request)? {
            Err(fault) => (Some(fault), None),
            Ok((actual, unknown)) => {
                // The position is slow to describe, and many replies say nothing of it.
                if actual.against(&expected).any(|(key, same)| same.is_none() && key != "path") {
                    expected = game.describe(expected);
                }
                let room = MOST_UNKNOWN.saturating_sub(counts.unknown.len());
                counts.unknown.extend(unknown.into_iter().take(room));
                (
                    Comparison { start, game, step, expected: &expected }
                        .first_fault(&actual, counts),
                    Some(actual),
                )
            }
        };
        if let Some(fault) = fault {
            return Ok(Some(Box::new(Wrong {
                sent: index + 1,
                fault,
                expected: game.describe(expected),
                actual,
            })));
        }
    }
    Ok(None)
}

struct Comparison<'a> {
    start: &'a Start,
    game: &'a reference::Game,
    step: Option<Move>,
    expected: &'a Reply,
}

impl Comparison<'_> {
    fn first_fault(&self, actual: &Reply, counts: &mut Counts) -> Option<Fault> {
        for (key, same) in actual.against(self.expected) {
            let verdict = match (key, same, self.step) {
                (_, Some(true), _) => Ok(()),
                ("board", ..)
                    if actual.board.as_ref().map(below_empty_rows)
                        == self.expected.board.as_ref().map(below_empty_rows) =>
                {
                    Ok(())
                }
                ("board", ..) => Err(self.board_fault(actual.board.as_deref().unwrap_or_default())),
                ("path", _, Some(Move::Query(query))) => {
                    self.check_path(query, actual.path.as_deref().unwrap_or_default())
                }
                (_, Some(false), _) => Err(format!(
                    "`{key}` is {}, and should be {}",
                    value_of(actual, key),
                    value_of(self.expected, key)
                )),
                (_, None, _) => {
                    counts.unknown.insert(key.to_owned());
                    continue;
                }
            };
            *counts.compared.entry(key).or_default() += 1;
            counts.compared_in_moves += u64::from(self.step.is_some());
            if let Err(message) = verdict {
                return Some(Fault {
                    key: Some((key, value_of(actual, key))),
                    ..Cause::WrongValue.fault(message)
                });
            }
        }
        None
    }

    fn board_fault(&self, rows: &[Vec<u32>]) -> String {
        let width = self.start.tiles().width();
        match rows.iter().find(|row| row.len() != width) {
            Some(row) => format!(
                "`board` has a row of {} cells, and should keep the width that was loaded, {width}",
                row.len()
            ),
            None => "`board` differs in the marked cells".to_owned(),
        }
    }

    /// Any path that the rules allow is right, from either end, and with or without the cells between its corners.
    fn check_path(&self, query: Query, cells: &[[i64; 2]]) -> Result<(), String> {
        match (self.expected.linked == Some(true), cells.is_empty()) {
            (false, true) => return Ok(()),
            (false, false) => {
                return Err("there is a `path`, and the cells are not linked".to_owned());
            }
            (true, true) => return Err("`path` is empty, and the cells are linked".to_owned()),
            (true, false) => {}
        }
        let grid = self.game.tiles().to_grid();
        let mut corners = corners(cells, grid.height());
        if corners.first() == Some(&query.to.into()) {
            corners.reverse();
        }
        if corners.len() > 4 {
            return Err("`path` is wrong: it has more than two turns".to_owned());
        }
        let path =
            Path::through(std::array::from_fn(|index| corners[index.min(corners.len() - 1)]));
        let margin = matches!(self.start, Start::Link(deal) if deal.rules().margin);
        match check_path(&grid, query, &path, margin) {
            Ok(()) | Err(BadPath::Detour) => Ok(()),
            Err(fault) => Err(format!("`path` is wrong: {fault}")),
        }
    }
}

/// Returns the ends and corners of a path, without the points where it goes straight on.
pub(super) fn corners(cells: &[[i64; 2]], height: usize) -> Vec<Point> {
    // Anything further out is off the board just the same, and would be slow to draw.
    let near = |at: i64| at.clamp(-2, 300) as isize;
    let heading =
        |from: Point, to: Point| ((to.column - from.column).signum(), (to.row - from.row).signum());
    let mut corners: Vec<Point> = Vec::new();
    for &[row, column] in cells {
        let point = Point { column: near(column), row: height as isize - 1 - near(row) };
        match corners[..] {
            [.., last] if last == point => {}
            [.., before, ref mut last] if heading(before, *last) == heading(*last, point) => {
                *last = point
            }
            _ => corners.push(point),
        }
    }
    corners
}

fn below_empty_rows(rows: &Rows) -> &[Vec<u32>] {
    &rows[rows.iter().take_while(|row| row.iter().all(|&colour| colour == EMPTY)).count()..]
}

pub(super) fn value_of(reply: &Reply, key: &str) -> Value {
    serde_json::to_value(reply)
        .ok()
        .and_then(|mut reply| reply.get_mut(key).map(Value::take))
        .unwrap_or_default()
}
