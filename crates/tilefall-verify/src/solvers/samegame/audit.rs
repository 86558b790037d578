//! Checks that the steps of branch and bound add up to a proof, given that the upper bound holds.

use foldhash::{HashMap, HashMapExt};
use tilefall_core::{Grid, Tiles};
use tilefall_engine::samegame::Board;
use tilefall_lockstep::harness::{Mismatch, Session};
use tilefall_solve::samegame::Goal;
use tilefall_solve::samegame::internals::{Event, clearing_value, upper_bound};

use crate::solvers::{SOLVER, shown};

pub(super) const COVERAGE: [&str; 9] = [
    "pruned by the bound",
    "ending reached",
    "transposition",
    "position reached with a higher score",
    "table full",
    "cut off by the budget",
    "search after a failed proof",
    "proof by search",
    "proof by the bound alone",
];

/// Returns what a game that ends with this score and these tiles is worth, in the bound's units.
pub(super) fn value(goal: Goal, score: i64, remaining: usize) -> i64 {
    if goal == Goal::Clear { clearing_value(remaining) } else { score }
}

/// The record of one search.
pub(super) struct Audit {
    goal: Goal,
    /// The highest score with which each position was expanded.
    expanded: HashMap<Grid, i64>,
    /// The positions that branch and bound has dealt with, and those that it has to.
    settled: usize,
    owed: usize,
    /// The highest value of an ending, or of the bound of a position that was pruned.
    highest: i64,
    fault: Option<Mismatch>,
    /// Which of the first points of [`COVERAGE`] were reached.
    reached: [bool; 7],
}

impl Audit {
    pub(super) fn new(goal: Goal) -> Self {
        let expanded = HashMap::new();
        Self {
            goal,
            expanded,
            settled: 0,
            owed: 1,
            highest: i64::MIN,
            fault: None,
            reached: [false; _],
        }
    }

    pub(super) fn watch(&mut self, event: Event<'_>) {
        let [bounded, ending, transposition, improved, full, cut_off, heuristics] =
            &mut self.reached;
        let score = |board: &Board| if self.goal == Goal::Clear { 0 } else { board.score() };
        match event {
            Event::Bounded(board) => {
                *bounded = true;
                self.highest = self.highest.max(upper_bound(self.goal, board));
            }
            Event::Ending(board) => {
                *ending = true;
                self.owed += board.groups().count();
                self.highest =
                    self.highest.max(value(self.goal, board.final_score(), board.remaining()));
            }
            Event::Transposition(board) => {
                *transposition = true;
                let grid = board.to_grid();
                let earlier = self.expanded.get(&grid).copied();
                if earlier < Some(score(board)) && self.fault.is_none() {
                    let step = format!("{} with {} points", shown(&grid), score(board));
                    let expected = match earlier {
                        Some(earlier) => format!("a search, as it had only {earlier} before"),
                        None => "a search, as it is new".to_owned(),
                    };
                    self.fault = Some(Mismatch::new(SOLVER, step, expected, "a transposition"));
                }
            }
            Event::Expanded(board) => {
                *improved |= self.expanded.insert(board.to_grid(), score(board)).is_some();
                self.owed += board.groups().count();
            }
            Event::GaveUp { is_table_full } => {
                *(if is_table_full { full } else { cut_off }) = true;
                return;
            }
            Event::Heuristics => {
                *heuristics = true;
                return;
            }
        }
        self.settled += 1;
    }

    /// Checks the steps, and that they or the bound at the `root` prove any value that is `proven`.
    pub(super) fn finish(
        self,
        root: &Board,
        proven: Option<i64>,
        session: &mut Session,
    ) -> Result<(), Mismatch> {
        let [steps @ .., by_search, by_bound] = COVERAGE;
        steps
            .into_iter()
            .zip(self.reached)
            .for_each(|(point, reached)| session.cover_if(reached, point));
        session.tally.moves += self.settled as u64;
        session.work += self.settled * root.remaining();
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        let Some(value) = proven else { return Ok(()) };
        let Self { settled, owed, highest, goal, .. } = self;
        let is_searched = settled == owed && highest <= value;
        session.cover(if is_searched { by_search } else { by_bound });
        if session.compared(is_searched || upper_bound(goal, root) <= value) {
            return Ok(());
        }
        let expected = match settled == owed {
            true => format!("no proof, as a position that it left may be worth {highest}"),
            false => format!("no proof, as it dealt with {settled} of {owed} positions"),
        };
        let step = format!("the proof of {}", super::oracle::name(goal));
        Err(Mismatch::new(SOLVER, step, expected, format!("a value of {value}, proven")))
    }
}
