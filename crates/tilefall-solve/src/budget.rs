//! The limit on a search, in time or in nodes, and the meter that tracks how much of it is spent.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// How long a search may run.
///
/// # Examples
///
/// ```
/// use std::time::Duration;
///
/// use tilefall_solve::Budget;
/// use tilefall_solve::samegame::Solver;
///
/// let board = "RGRB\nRGBB\nBBGR".parse()?;
/// let timed = Solver::new(Budget::Time(Duration::from_millis(50))).solve(&board)?;
/// assert!(timed.score >= timed.greedy_score);
///
/// // Only a budget in nodes makes a run repeatable.
/// let solver = Solver::new(Budget::Nodes(10_000));
/// assert_eq!(solver.solve(&board)?, solver.solve(&board)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// The search runs for about this long. Its answer may differ from run to run.
    Time(Duration),
    /// The search visits about this many positions. With the same settings, machine and release of
    /// Tilefall, its answer is the same on every run.
    Nodes(u64),
}

/// Tracks how much of a [`Budget`] a search has spent, and whether it has been asked to stop.
pub(crate) struct Meter<'a> {
    budget: Budget,
    start: Instant,
    nodes: AtomicU64,
    stop: Option<&'a AtomicBool>,
    /// The meter that this one was split from, which counts this one's nodes too.
    parent: Option<&'a Self>,
}

impl<'a> Meter<'a> {
    pub(crate) fn start(budget: Budget, stop: Option<&'a AtomicBool>) -> Self {
        Self { budget, start: Instant::now(), nodes: AtomicU64::new(0), stop, parent: None }
    }

    /// Returns a meter for one of `threads` threads. It gets all of the time that is left, or an
    /// equal share of the nodes that are left.
    pub(crate) fn for_thread(&'a self, threads: usize) -> Self {
        let budget = match self.budget {
            Budget::Time(time) => Budget::Time(time.saturating_sub(self.start.elapsed())),
            Budget::Nodes(nodes) => {
                Budget::Nodes(nodes.saturating_sub(self.nodes()).div_ceil(threads as u64))
            }
        };
        Self { parent: Some(self), ..Self::start(budget, self.stop) }
    }

    pub(crate) fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
        if let Some(parent) = self.parent {
            parent.count(nodes);
        }
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Returns the share of the budget that is spent, which may exceed 1. It is infinite once the
    /// search has been asked to stop.
    pub(crate) fn spent(&self) -> f64 {
        match self.budget {
            _ if self.is_stopped() => f64::INFINITY,
            Budget::Time(Duration::ZERO) | Budget::Nodes(0) => f64::INFINITY,
            Budget::Time(time) => self.start.elapsed().div_duration_f64(time),
            Budget::Nodes(nodes) => self.nodes() as f64 / nodes as f64,
        }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Relaxed))
    }

    pub(crate) fn is_exhausted(&self) -> bool {
        self.spent() >= 1.0
    }
}
