//! Holds each key of a reply against the reference's.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use tilefall_core::link::{Path, Point, Query};
use tilefall_core::{Cell, Colour, EMPTY, Tiles};
use tilefall_draw::counted;
use tilefall_lockstep::games::link::{BadPath, check_path};

use crate::message::Reply;
use crate::reach::Reached;
use crate::responder::{Cause, Fault};
use crate::script::{Move, Script};

/// The most unknown keys that are remembered, in case an engine invents one for every reply.
const MOST_UNKNOWN: usize = 20;
/// The most wrong cells of a board that a message names.
const MOST_NAMED: usize = 3;

/// What a run has compared.
#[derive(Default)]
pub(crate) struct Counts {
    pub(crate) moves: u64,
    pub(crate) reached: Rc<RefCell<Reached>>,
    pub(crate) compared: BTreeMap<&'static str, u64>,
    /// How many of those comparisons were in replies to moves.
    pub(crate) compared_in_moves: u64,
    /// The keys that were not compared, because the protocol or the request has no such key.
    pub(crate) unknown: BTreeSet<String>,
}

impl Counts {
    pub(crate) fn note_unknown(&mut self, keys: Vec<String>) {
        let room = MOST_UNKNOWN.saturating_sub(self.unknown.len());
        self.unknown.extend(keys.into_iter().take(room));
    }
}

/// The right reply to a request, with the position that it leaves.
pub(crate) struct Comparison<'a> {
    pub(crate) script: &'a Script,
    pub(crate) tiles: &'a dyn Tiles,
    pub(crate) step: Option<Move>,
    pub(crate) expected: &'a Reply,
}

impl Comparison<'_> {
    pub(crate) fn first_fault(&self, actual: &Reply, counts: &mut Counts) -> Option<Fault> {
        for (key, same) in actual.against(self.expected) {
            let verdict = match (key, same, self.step) {
                (_, Some(true), _) => Ok(()),
                // No real game starts so, and many engines add the bonus only in a move.
                ("total", Some(false), _)
                    if actual.total == Some(0) && self.script.is_finished_when_loaded() =>
                {
                    Ok(())
                }
                ("board", ..) => self.check_board(actual.board.as_deref().unwrap_or_default()),
                ("path", _, Some(Move::Query(query))) => {
                    self.check_path(query, actual.path.as_deref().unwrap_or_default())
                }
                (_, Some(false), _) => {
                    let expected = self.expected.get(key);
                    Err(format!("`{key}` is {}, and should be {expected}", actual.get(key)))
                }
                (_, None, _) => {
                    counts.unknown.insert(key.to_owned());
                    continue;
                }
            };
            *counts.compared.entry(key).or_default() += 1;
            counts.compared_in_moves += u64::from(self.step.is_some());
            if let Err(message) = verdict {
                let key = Some((key, actual.get(key)));
                return Some(Fault { cause: Cause::WrongValue, message, key });
            }
        }
        None
    }

    fn check_board(&self, rows: &[Vec<Colour>]) -> Result<(), String> {
        if self.expected.board.as_deref().map(below_empty_rows) == Some(below_empty_rows(rows)) {
            return Ok(());
        }
        let width = self.script.board().width();
        if let Some(row) = rows.iter().find(|row| row.len() != width) {
            let cells = counted(row.len(), "cell");
            return Err(format!(
                "`board` has a row of {cells}, and should keep the width that was loaded, {width}"
            ));
        }
        let loaded = self.script.board().height();
        let height = loaded.max(self.tiles.height());
        if below_empty_rows(rows).len() > height {
            return Err(format!("`board` has {} rows, and should have {height}", rows.len()));
        }
        let mut wrong = (0..height)
            .rev()
            .flat_map(|row| (0..width).map(move |column| Cell::new(column, row)))
            .map(|cell| (cell, colour_at(rows, cell).unwrap_or(EMPTY), self.tiles.get(cell)))
            .filter(|(_, actual, expected)| actual != expected);
        let name = |(cell, actual, expected): (Cell, Colour, Colour)| {
            let row = loaded as isize - 1 - cell.row as isize;
            format!("{actual} instead of {expected} at [{row}, {}]", cell.column)
        };
        let named = Vec::from_iter(wrong.by_ref().take(MOST_NAMED).map(name)).join(", ");
        let rest = match wrong.count() {
            0 => String::new(),
            more => format!(", and differs in {}", counted(more, "more cell")),
        };
        Err(format!("`board` has {named}{rest}"))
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
        let grid = self.tiles.to_grid();
        let mut corners = corners(cells, grid.height());
        if corners.first() == Some(&query.to.into()) {
            corners.reverse();
        }
        if corners.len() > 4 {
            return Err("`path` is wrong: it has more than two turns".to_owned());
        }
        let path =
            Path::through(std::array::from_fn(|index| corners[index.min(corners.len() - 1)]));
        let margin = matches!(self.script, Script::Link(script) if script.deal.rules().margin);
        match check_path(&grid, query, &path, margin) {
            Ok(()) | Err(BadPath::Detour) => Ok(()),
            Err(fault) => Err(format!("`path` is wrong: {fault}")),
        }
    }
}

/// Returns the ends and corners of a path, without the points where it goes straight on.
pub(crate) fn corners(cells: &[[i64; 2]], height: usize) -> Vec<Point> {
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

/// Reads a cell of an engine's rows, which may have any shape. The last of them is the lowest.
pub(crate) fn colour_at(rows: &[Vec<Colour>], cell: Cell) -> Option<Colour> {
    rows.iter().rev().nth(cell.row)?.get(cell.column).copied()
}

pub(crate) fn below_empty_rows(rows: &[Vec<Colour>]) -> &[Vec<Colour>] {
    &rows[rows.iter().take_while(|row| row.iter().all(|&colour| colour == EMPTY)).count()..]
}
