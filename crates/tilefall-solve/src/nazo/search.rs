//! The depth-first search, and the sharing of it between threads.
//!
//! The first steps are played out into *tasks*, in the order of their lines. A thread takes the next
//! task, counts its answers and keeps the first of them. Those of all tasks are then sorted, so the
//! result does not depend on which thread had which.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tilefall_core::nazo::{Line, Puzzle, Step};
use tilefall_core::tsu::Placement;
use tilefall_engine::nazo::Board;

use super::Progress;
use super::cuts::{Cut, Cuts};
use super::moves::{Mover, Node, Outcome};
use super::table::{Key, Table};
use crate::budget::Meter;

/// Enough tasks to keep threads busy to the end, and to move a progress bar.
const ENOUGH_TASKS: usize = 1000;
/// With fewer steps left, a position is counted sooner than it is looked up.
const FEWEST_STEPS_IN_TABLE: usize = 2;
const NODES_BETWEEN_POLLS: u64 = 4096;

pub(super) struct Task {
    line: Line,
    outcome: Outcome,
}

/// Plays the first steps, and returns each line that has won or still may.
pub(super) fn split(puzzle: &Puzzle, board: Board) -> (Vec<Task>, Cuts) {
    let mut mover = Mover::new(puzzle);
    let mut tasks =
        vec![Task { line: Line::default(), outcome: Outcome::Open(mover.start(board)) }];
    // The last steps are left to the tasks, where equal positions are merged.
    for _ in 0..puzzle.steps().len().saturating_sub(FEWEST_STEPS_IN_TABLE + 1).max(1) {
        if tasks.len() >= ENOUGH_TASKS {
            break;
        }
        for task in std::mem::take(&mut tasks) {
            let Outcome::Open(node) = task.outcome else {
                tasks.push(task);
                continue;
            };
            for (choice, outcome) in mover.outcomes(&node) {
                if !matches!(outcome, Outcome::Dead) {
                    tasks
                        .push(Task { line: Line([&task.line.0[..], &[choice]].concat()), outcome });
                }
            }
        }
    }
    (tasks, mover.cuts)
}

/// What the threads have found.
#[derive(Default)]
pub(super) struct Found {
    /// It stops at `u64::MAX`.
    pub(super) count: u64,
    /// The first answers, each with the number of its task.
    pub(super) lines: BTreeMap<Line, usize>,
    /// The tasks that were searched to their end.
    pub(super) finished: usize,
    pub(super) cuts: Cuts,
}

pub(super) struct Search<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) tasks: &'a [Task],
    pub(super) table: Table,
    pub(super) meter: &'a Meter<'a>,
    /// The number of answers to keep.
    pub(super) kept: usize,
    /// Whether the search ends once it has those.
    pub(super) stops_early: bool,
    pub(super) report: &'a (dyn Fn(Progress) + Sync),
    pub(super) next_task: AtomicUsize,
    /// No task from this one on is needed.
    pub(super) end: AtomicUsize,
    pub(super) found: Mutex<Found>,
}

impl Search<'_> {
    pub(super) fn found(&self) -> MutexGuard<'_, Found> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes tasks until none is left.
    pub(super) fn work(&self) {
        let mut worker = Worker {
            search: self,
            mover: Mover::new(self.puzzle),
            task: 0,
            line: Vec::new(),
            answers: Vec::new(),
            wanted: 0,
            nodes: 0,
            is_halted: false,
        };
        loop {
            worker.task = self.next_task.fetch_add(1, Relaxed);
            worker.poll();
            if worker.is_halted {
                break;
            }
            let task = &self.tasks[worker.task];
            // If earlier tasks have all the answers that are kept, this one only counts.
            let last = self.last_needed(&self.found());
            worker.wanted = if last.is_some_and(|last| last < worker.task) { 0 } else { self.kept };
            worker.line.clone_from(&task.line.0);
            let count = worker.count_outcome(&task.outcome);
            self.record(&mut worker, count);
        }
        self.found().cuts.add(worker.mover.cuts);
    }

    /// Returns the task of the last answer that is kept, once there are that many.
    fn last_needed(&self, found: &Found) -> Option<usize> {
        found.lines.values().next_back().copied().filter(|_| found.lines.len() == self.kept)
    }

    fn record(&self, worker: &mut Worker<'_>, count: u64) {
        let mut found = self.found();
        found.count = found.count.saturating_add(count);
        found.finished += usize::from(!worker.is_halted);
        found.lines.extend(worker.answers.drain(..).map(|line| (line, worker.task)));
        while found.lines.len() > self.kept {
            found.lines.pop_last();
        }
        if let Some(last) = self.last_needed(&found).filter(|_| self.stops_early) {
            self.end.fetch_min(last, Relaxed);
        }
        let done = found.finished as f64 / self.tasks.len() as f64;
        (self.report)(Progress { done, count: found.count });
    }
}

struct Worker<'a> {
    search: &'a Search<'a>,
    mover: Mover<'a>,
    task: usize,
    /// The way to the position that is being searched.
    line: Vec<Option<Placement>>,
    /// The first answers of this task, and the number of them that is wanted.
    answers: Vec<Line>,
    wanted: usize,
    /// The positions that the meter has not been told of.
    nodes: u64,
    /// Whether this task has been given up, so that its counts are too low.
    is_halted: bool,
}

impl Worker<'_> {
    fn poll(&mut self) {
        let Search { meter, end, .. } = self.search;
        meter.count(std::mem::take(&mut self.nodes));
        self.is_halted = meter.is_exhausted() || self.task >= end.load(Relaxed);
    }

    #[inline(always)]
    fn count_outcome(&mut self, outcome: &Outcome) -> u64 {
        match outcome {
            Outcome::Dead => 0,
            Outcome::Won => self.win(),
            Outcome::Open(node) => {
                let steps_left = self.search.puzzle.steps().len() - node.played;
                match steps_left < FEWEST_STEPS_IN_TABLE {
                    true => self.count_children(node),
                    false => self.count_with_table(node, steps_left),
                }
            }
        }
    }

    fn win(&mut self) -> u64 {
        if self.answers.len() < self.wanted {
            self.answers.push(Line(self.line.clone()));
        }
        self.is_halted |= self.search.stops_early && self.answers.len() == self.wanted;
        1
    }

    fn count_with_table(&mut self, node: &Node, steps_left: usize) -> u64 {
        if self.nodes >= NODES_BETWEEN_POLLS {
            self.poll();
        }
        let key = Key::new(node.board.puyos(), node.total, steps_left);
        // The table has no lines, so a position with answers is searched again while any are wanted.
        let is_enough = |&count: &u64| count == 0 || self.answers.len() == self.wanted;
        if let Some(count) = self.search.table.get(&key).filter(is_enough) {
            let cut = if count == 0 { Cut::KnownDead } else { Cut::KnownCount };
            self.mover.cuts.0[cut as usize] += 1;
            return count;
        }
        let count = self.count_children(node);
        if !self.is_halted {
            self.search.table.insert(key, count);
        }
        count
    }

    fn count_children(&mut self, node: &Node) -> u64 {
        self.nodes += 1;
        let pair = match self.search.puzzle.steps()[node.played] {
            Step::Pair(pair) => pair,
            Step::Garbage(counts) => {
                let outcome = self.mover.drop_garbage(node, counts);
                return self.count_after(None, &outcome);
            }
        };
        let mut count = 0_u64;
        for placement in self.mover.placements(node, pair) {
            let outcome = self.mover.drop_pair(node, pair, placement);
            if !matches!(outcome, Outcome::Dead) {
                count = count.saturating_add(self.count_after(Some(placement), &outcome));
                if self.is_halted {
                    break;
                }
            }
        }
        count
    }

    #[inline(always)]
    fn count_after(&mut self, choice: Option<Placement>, outcome: &Outcome) -> u64 {
        self.line.push(choice);
        let count = self.count_outcome(outcome);
        self.line.pop();
        count
    }
}
