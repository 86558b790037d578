//! The list of checks, and the threads that run them.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use tilefall_engine::internals::SimdLevel;

use crate::enumerate::{both, operations, scores};
use crate::proof::claim::Theorem;
use crate::proof::{prove, theorems};
use crate::reference;
use crate::symbolic::certificate::Certificates;
use crate::timeout::within;
use crate::verdict::Failure;

/// How a check reaches its verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Method {
    /// The solver covers every input. The cases are the paths through the kernel.
    Proved,
    /// Every value in a stated range is tried.
    Enumerated,
    /// Random inputs are tried.
    Tested,
}

/// A theorem, or a check of something that the theorems rest on.
#[derive(Debug)]
pub struct Check {
    /// The name that `--only` takes.
    pub name: &'static str,
    /// What it shows.
    pub statement: &'static str,
    /// How it shows that.
    pub method: Method,
    /// Whether it is too slow for a default run.
    is_deep: bool,
    /// A theorem that its proof uses, and which therefore runs with it.
    lemma: Option<&'static str>,
    job: Job,
}

/// The code of a check. Each kind returns the number of cases.
#[derive(Debug)]
enum Job {
    /// It takes a deadline.
    Proof(fn(Instant) -> Result<(u64, Certificates), Failure>),
    Cases(fn() -> Result<u64, Failure>),
}

const fn theorem<T: Theorem>(name: &'static str, statement: &'static str) -> Check {
    let job = Job::Proof(prove::<T>);
    Check { name, statement, method: Method::Proved, is_deep: false, lemma: None, job }
}

const fn enumerated(
    name: &'static str,
    statement: &'static str,
    run: fn() -> Result<u64, Failure>,
) -> Check {
    let job = Job::Cases(run);
    Check { name, statement, method: Method::Enumerated, is_deep: false, lemma: None, job }
}

/// Every check. One comes after those that it builds on, so the first failure is near its cause.
pub static CHECKS: &[Check] = &[
    enumerated("operations", "Each back end's operations meet their definitions", || {
        both(operations::real)
    }),
    enumerated("symbolic-plane", "So do those of the symbolic plane", || {
        both(operations::symbolic)
    }),
    Check {
        method: Method::Tested,
        ..enumerated("specifications", "The specifications agree with the reference", || {
            reference::check()
        })
    },
    theorem::<theorems::Colours>("colours", "The cells of each code, and the tiles"),
    theorem::<theorems::Neighbours>(
        "equal-neighbours",
        "The tiles equal to the one above or right",
    ),
    theorem::<theorems::GroupsOf<2>>("groups-of-two", "The tiles in groups of two or more"),
    theorem::<theorems::GroupsOf<3>>("groups-of-three", "The tiles in groups of three or more"),
    theorem::<theorems::GroupsOf<4>>("groups-of-four", "The tiles in groups of four or more"),
    theorem::<theorems::FillRound>(
        "fill-round",
        "A round adds the equal neighbours, within the groups",
    ),
    Check {
        lemma: Some("fill-round"),
        ..theorem::<theorems::FloodFill<false>>(
            "flood-fill",
            "The loop ends with exactly the groups",
        )
    },
    Check {
        lemma: Some("fill-round"),
        ..theorem::<theorems::FloodFill<true>>(
            "flood-fill-from",
            "So does the one with a head start",
        )
    },
    theorem::<theorems::CellRound>(
        "cell-round",
        "A round of the fall by cells leads to the same end",
    ),
    Check {
        lemma: Some("cell-round"),
        ..theorem::<theorems::Fall<false>>(
            "fall-by-cells",
            "It ends, leaves no gap and keeps the order",
        )
    },
    theorem::<theorems::RunRound>("run-round", "A round of the fall by runs leads to the same end"),
    Check {
        lemma: Some("run-round"),
        ..theorem::<theorems::Fall<true>>(
            "fall-by-runs",
            "Its loop ends, leaves no gap and keeps the order",
        )
    },
    theorem::<theorems::CloseColumns>(
        "close-columns",
        "It ends, leaves no gap and keeps the order",
    ),
    theorem::<theorems::TsuStep<false>>("tsu-step", "What pops, with garbage and the hidden row"),
    theorem::<theorems::TsuStep<true>>("narrow-tsu-step", "The same, on planes of eight columns"),
    enumerated("back-end-falls", "Each back end's fall, for all holes in a column", || {
        both(operations::falls)
    }),
    enumerated("samegame-scores", "Moves and endings under every rule set", || {
        both(scores::samegame)
    }),
    enumerated("tsu-scores", "Each group size, colour count and chain step", || both(scores::tsu)),
    Check {
        is_deep: true,
        ..enumerated("operation-pairs", "Each back end's sum, for all pairs of columns", || {
            both(operations::pairs)
        })
    },
];

/// What to run.
#[derive(Clone, Debug)]
pub struct Options {
    /// The names of the checks to run. None means all.
    pub only: Vec<String>,
    /// Whether "all" includes the slow checks.
    pub deep: bool,
    /// The time after which a check fails. The default is two minutes, or an hour for a slow check.
    pub timeout: Option<Duration>,
    /// The number of checks to run at once.
    pub threads: usize,
}

impl Default for Options {
    fn default() -> Self {
        let threads = thread::available_parallelism().map_or(1, usize::from);
        Self { only: Vec::new(), deep: false, timeout: None, threads }
    }
}

impl Options {
    fn includes(&self, check: &Check) -> bool {
        let is_named = |check: &Check| self.only.iter().any(|name| name == check.name);
        if self.only.is_empty() {
            return self.deep || !check.is_deep;
        }
        is_named(check)
            || CHECKS.iter().any(|user| is_named(user) && user.lemma == Some(check.name))
    }
}

/// The result of one check.
#[derive(Debug)]
pub struct Row {
    /// The check.
    pub check: &'static Check,
    /// The number of cases that passed, or the failure.
    pub outcome: Result<u64, Failure>,
    /// The certificates of a theorem that was proved. Any other row has none.
    pub certificates: Certificates,
    /// The time that it took, on one thread.
    pub time: Duration,
}

/// Returns the names of the real back ends that the checks run on this processor.
pub fn backends() -> Vec<&'static str> {
    SimdLevel::available().map(|level| level.backend().name()).collect()
}

/// Runs the checks up to the first that fails. `progress` is told how many are done, and of how many.
///
/// A check that is given up, or that never ends, cannot be stopped. Its thread is left running.
pub fn run(options: &Options, progress: impl Fn(usize, usize) + Sync) -> Vec<Row> {
    let checks: Vec<_> = CHECKS.iter().filter(|check| options.includes(check)).collect();
    let rows: Vec<OnceLock<Row>> = checks.iter().map(|_| OnceLock::new()).collect();
    let has_failed = |row: &OnceLock<Row>| row.get().is_some_and(|row| row.outcome.is_err());
    let next = AtomicUsize::new(0);
    let work = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let is_wanted = || !rows[..index].iter().any(has_failed);
            let Some(check) = checks.get(index).filter(|_| is_wanted()) else { break };
            rows[index].get_or_init(|| run_one(check, options.timeout, is_wanted));
            progress(rows.iter().filter_map(OnceLock::get).count(), rows.len());
        }
    };
    thread::scope(|scope| (0..options.threads).for_each(|_| drop(scope.spawn(work))));
    let kept = rows.iter().position(has_failed).map_or(rows.len(), |first| first + 1);
    rows.into_iter().take(kept).filter_map(OnceLock::into_inner).collect()
}

fn run_one(check: &'static Check, timeout: Option<Duration>, is_wanted: impl Fn() -> bool) -> Row {
    let timeout = timeout.unwrap_or(Duration::from_secs(if check.is_deep { 3600 } else { 120 }));
    let start = Instant::now();
    // A proof watches the deadline itself, and gets a moment more to say what it has found.
    let grace = Duration::from_secs(if check.method == Method::Proved { 5 } else { 0 });
    let job = move || match check.job {
        Job::Proof(prove) => prove(start + timeout),
        Job::Cases(run) => Ok((run()?, Certificates::default())),
    };
    let none = Certificates::default();
    let (outcome, certificates) = match within(timeout + grace, is_wanted, job) {
        Ok(Ok((0, _))) => (Err(Failure::Unproved("it compared nothing".to_owned())), none),
        Ok(Ok((cases, certificates))) => (Ok(cases), certificates),
        Ok(Err(failure)) | Err(failure) => (Err(failure), none),
    };
    Row { check, outcome, certificates, time: start.elapsed() }
}
