//! A solver for Nazo Puyo, which counts every answer of a puzzle and lists the first.
//!
//! An answer is a line of placements that ends at the first step after which the goal holds. The
//! search is depth first. It counts equal positions once, tries only the placements that can pop on
//! the last pair, and prunes by the columns that each colour's puyos are in.
//!
//! # Examples
//!
//! ```
//! use tilefall_solve::nazo::{Ending, Solver};
//!
//! let puzzle = "https://ishikawapuyo.net/simu/pn.html?w01c01x0490_01__u03".parse()?;
//! let answers = Solver::new().solve(&puzzle)?;
//! assert_eq!((answers.count, answers.ending), (1, Ending::Complete));
//! println!("{}", answers.solutions[0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bounds;
mod columns;
mod cuts;
mod goal;
#[cfg(feature = "internals")]
pub mod internals;
mod moves;
mod search;
mod table;

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

pub use tilefall_core::nazo::{Goal, Line, Puzzle, Site};
use tilefall_engine::Backend;
use tilefall_engine::nazo::Board;
pub use tilefall_reference::nazo::{Turn, Verdict, replay};

use self::cuts::Cuts;
use self::search::{Found, Search};
use self::table::Table;
use crate::budget::Meter;
use crate::{Budget, Error};

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Every line was searched, so the count is exact. After any other ending it is a lower bound.
    Complete,
    /// It had as many answers as [`Solver::stop_at`] asks for.
    Enough,
    /// The budget ran out, or it was asked to stop.
    Stopped,
    /// The count reached `u64::MAX`.
    TooMany,
}

/// The result of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answers {
    /// The number of answers that were found. It is all of them only if [`Answers::is_complete`].
    pub count: u64,
    /// Why the search ended.
    pub ending: Ending,
    /// The first answers in the order of [`Line`], each replayed in the reference engine. They are
    /// the same for any number of threads, unless the search was stopped.
    pub solutions: Vec<Line>,
    /// About how many positions were searched.
    pub nodes: u64,
    cuts: Cuts,
}

impl Answers {
    /// Returns whether the count is exact.
    pub fn is_complete(&self) -> bool {
        self.ending == Ending::Complete
    }

    /// Returns whether the puzzle has exactly one answer, or `None` if the search could not tell.
    pub fn is_unique(&self) -> Option<bool> {
        (self.is_complete() || self.count > 1).then_some(self.count == 1)
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The share of the opening lines that are finished, from 0 to 1.
    pub done: f64,
    /// The answers so far.
    pub count: u64,
}

/// The settings of a search. By default it runs to its end on one thread, within 1 GB, and lists
/// five answers.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Solver<'a> {
    budget: Budget,
    threads: NonZeroUsize,
    memory: usize,
    solutions: usize,
    enough: Option<NonZeroUsize>,
    stop: Option<&'a AtomicBool>,
    backend: Option<Backend>,
}

impl Default for Solver<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Solver<'a> {
    /// The most answers that are listed.
    pub const MOST_SOLUTIONS: usize = 100_000;

    /// Creates the default settings.
    pub fn new() -> Self {
        Self {
            budget: Budget::Nodes(u64::MAX),
            threads: NonZeroUsize::MIN,
            memory: 1 << 30,
            solutions: 5,
            enough: None,
            stop: None,
            backend: None,
        }
    }

    /// Limits the search.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Sets the number of threads.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Sets the most bytes for positions. Fewer can make a search slower, but change no answer.
    pub fn memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// Sets the number of answers to list, up to [`Solver::MOST_SOLUTIONS`].
    pub fn solutions(self, solutions: usize) -> Self {
        Self { solutions: solutions.min(Self::MOST_SOLUTIONS), ..self }
    }

    /// Ends the search at this many answers. Two are enough to show that a puzzle is not unique.
    pub fn stop_at(self, answers: Option<NonZeroUsize>) -> Self {
        Self { enough: answers, ..self }
    }

    /// Ends the search as soon as another thread sets `stop`.
    pub fn stop_on(self, stop: &'a AtomicBool) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Counts the answers of a puzzle.
    ///
    /// # Errors
    ///
    /// Returns [`Error::Threads`] if a thread cannot start, and [`Error::Rejected`] if the reference
    /// engine does not accept an answer, which is a bug in Tilefall.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Answers, Error> {
        self.solve_with(puzzle, |_| {})
    }

    /// Works like [`Solver::solve`], and tells `report` of its progress from any of its threads.
    ///
    /// # Errors
    ///
    /// Fails where [`Solver::solve`] does.
    pub fn solve_with(
        &self,
        puzzle: &Puzzle,
        report: impl Fn(Progress) + Sync,
    ) -> Result<Answers, Error> {
        let meter = Meter::start(self.budget, self.stop);
        let board =
            self.backend.and_then(|backend| Board::with_backend(puzzle.layout(), backend).ok());
        let (tasks, cuts) = search::split(puzzle, board.unwrap_or(Board::new(puzzle.layout())));
        let search = Search {
            puzzle,
            tasks: &tasks,
            table: Table::new(self.memory),
            meter: &meter,
            kept: self.enough.map_or(self.solutions, NonZeroUsize::get),
            stops_early: self.enough.is_some(),
            report: &report,
            next_task: AtomicUsize::new(0),
            end: AtomicUsize::new(tasks.len()),
            found: Mutex::new(Found { cuts, ..Found::default() }),
        };
        thread::scope(|scope| {
            for _ in 1..self.threads.get().min(tasks.len()) {
                if let Err(error) = thread::Builder::new().spawn_scoped(scope, || search.work()) {
                    search.end.store(0, Relaxed);
                    return Err(Error::Threads(error.to_string()));
                }
            }
            search.work();
            Ok(())
        })?;

        let found = std::mem::take(&mut *search.found());
        let (count, ending) = match found.count {
            _ if search.stops_early && found.lines.len() == search.kept => {
                (search.kept as u64, Ending::Enough)
            }
            count if found.finished < tasks.len() => (count, Ending::Stopped),
            u64::MAX => (u64::MAX, Ending::TooMany),
            count => (count, Ending::Complete),
        };
        let solutions = Vec::from_iter(found.lines.into_keys().take(self.solutions));
        if solutions.iter().any(|line| replay(puzzle, line).0 != Verdict::Solved(line.0.len())) {
            return Err(Error::Rejected);
        }
        Ok(Answers { count, ending, solutions, nodes: meter.nodes(), cuts: found.cuts })
    }
}
