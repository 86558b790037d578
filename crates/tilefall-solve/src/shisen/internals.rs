//! The limits of the search and the steps of its reasoning, for the verifier.
//!
//! The shipped search is the same code, with the default limits and no watcher.

use tilefall_engine::shisen::{Board, Deal, Query, Rules};
use tilefall_engine::{Colour, Grid};

use super::{Verdict, deadlock};
use crate::budget::Meter;
use crate::{Budget, Error};

/// The sizes and thresholds of the search. They affect its speed, and never its verdict.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The memory limit of all transposition tables together. Nothing is added to a full one.
    pub table_bytes: usize,
    /// A position on the current line holds this many of its moves at a time, at least 1. A large
    /// board with few kinds has hundreds of thousands at each of two thousand depths.
    pub batch: usize,
    /// A kind with up to this many tiles is as in an ordinary deal, and stays in every relaxation.
    pub ordinary_kind: usize,
    /// Listing the legal pairs takes too long once a kind has more tiles than this. The first move is
    /// then found by itself, and it is usually the only one that is needed.
    pub huge_kind: usize,
    /// A position is tested for a deadlock once its moves have cost this many nodes. Testing at every
    /// backtrack would double the time of an ordinary deal.
    pub nodes_before_test: u64,
    /// The node limit of the shortest run, at least 1. By default it is one more than the tiles.
    pub shortest_run: Option<u64>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            table_bytes: 256 << 20,
            batch: 64,
            ordinary_kind: 4,
            huge_kind: 64,
            nodes_before_test: 128,
            shortest_run: None,
        }
    }
}

/// A step of the search, on the deal or on one of its relaxations.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// The deal is taken to be lost if this one is.
    Relaxation(&'a Deal),
    /// A run begins.
    Run {
        /// The position that it starts from.
        board: &'a Board,
        /// Its number, from 1.
        restart: u64,
    },
    /// A node of the budget is spent.
    Visit {
        /// The position.
        board: &'a Board,
        /// The tiles that the search takes each kind to have.
        counts: &'a [(Colour, usize)],
        /// The pairs that it will not try.
        losing_pairs: &'a [Query],
    },
    /// The run is out of nodes.
    CutOff,
    /// The table holds the position as lost.
    TableHit(&'a Board),
    /// The position has a deadlock.
    Deadlock(&'a Board),
    /// This pair cannot lose, so no other is tried.
    SafePair(&'a Board, Query),
    /// This pair was tried, and loses.
    Refuted(&'a Board, Query),
    /// The search of a position is over, without a win.
    Lost {
        /// The position.
        board: &'a Board,
        /// The pairs that are known to lose.
        ruled_out: [&'a [Query]; 2],
    },
    /// The position goes into the table.
    Stored(&'a Board),
}

/// How to run a search, and who watches it.
#[derive(Clone, Copy, Default)]
pub struct Probe<'a> {
    /// The limits.
    pub limits: Limits,
    /// This is called at each step.
    pub watch: Option<&'a dyn Fn(Event<'_>)>,
}

impl Probe<'_> {
    #[inline(always)]
    pub(super) fn tell(&self, event: Event<'_>) {
        if let Some(watch) = self.watch {
            watch(event);
        }
    }
}

/// Works like [`solve`](super::solve), under a probe.
///
/// # Errors
///
/// Fails where that does.
pub fn solve(deal: &Deal, budget: Budget, probe: Probe<'_>) -> Result<Verdict, Error> {
    super::solve_probed(deal, &Meter::start(budget, None), probe)
}

/// Returns whether the search's test finds a tile that can never be removed.
pub fn has_deadlock(grid: &Grid, rules: Rules) -> bool {
    deadlock::has_deadlock(grid, rules)
}
