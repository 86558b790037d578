//! How much a search may do, and how much of that is left.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// How long a search may go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// For this time.
    Time(Duration),
    /// For about this many positions. On one machine, the answer is then the same on every run.
    Nodes(u64),
}

/// A budget that is being spent.
pub(crate) struct Meter<'a> {
    budget: Budget,
    start: Instant,
    nodes: AtomicU64,
    stop: Option<&'a AtomicBool>,
    /// The meter that this is a part of, and which counts its nodes too.
    whole: Option<&'a Self>,
}

impl<'a> Meter<'a> {
    pub(crate) fn start(budget: Budget, stop: Option<&'a AtomicBool>) -> Self {
        Self { budget, start: Instant::now(), nodes: AtomicU64::new(0), stop, whole: None }
    }

    /// What is left, for one of this many threads: all of the time, or a share of the nodes.
    pub(crate) fn part(&'a self, threads: usize) -> Self {
        let budget = match self.budget {
            Budget::Time(time) => Budget::Time(time.saturating_sub(self.start.elapsed())),
            Budget::Nodes(nodes) => {
                Budget::Nodes(nodes.saturating_sub(self.nodes()).div_ceil(threads as u64))
            }
        };
        Self { whole: Some(self), ..Self::start(budget, self.stop) }
    }

    pub(crate) fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
        if let Some(whole) = self.whole {
            whole.count(nodes);
        }
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The share of the budget that is gone. A request to stop takes all of it.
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

    pub(crate) fn is_out(&self) -> bool {
        self.spent() >= 1.0
    }
}
