//! This module follows every path through code that branches on symbolic bits.
//!
//! Rust's `if` needs a real `bool`, so [`decide`] picks one and notes what that assumes. The code
//! is then run again for each other choice. Together the paths cover every input. Nothing here asks
//! whether a path is possible, since whatever is claimed of an impossible one is true.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt;
use std::panic::{AssertUnwindSafe, Location, catch_unwind, resume_unwind};

use foldhash::{HashMap, HashSet};

use super::circuit::{Bit, all};

/// The plane operations that one run may use. The longest flood fill takes about 4,000.
const MAX_OPERATIONS: u32 = 50_000;

/// A place in the engine's source.
pub(crate) type Site = &'static Location<'static>;

/// Why a path ended before its code returned.
pub(crate) enum Stop {
    /// A loop went on past its bound. It would have ended if all these bits were true.
    PastBound(Site, Vec<Bit>),
    /// The code asked for all the bits of a symbolic plane, which is too many paths to follow.
    ReadsBits(Site),
    /// The code broke the precondition of an operation.
    Misuse(Site),
    Endless,
    Panicked,
}

impl fmt::Display for Stop {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, site) = match self {
            Self::PastBound(site, _) => ("loops more often than its theorem allows", site),
            Self::ReadsBits(site) => {
                ("reads all of a plane's bits, which no proof can follow", site)
            }
            Self::Misuse(site) => ("overflows a sum or takes the first of no cells", site),
            Self::Endless => return write!(out, "does not end"),
            Self::Panicked => return write!(out, "panics"),
        };
        write!(out, "{what} ({}:{})", site.file(), site.line())
    }
}

#[derive(Default)]
struct Path {
    /// The answers to give, in order. A new question adds `true`.
    choices: Vec<bool>,
    choices_used: usize,
    conditions: Vec<Bit>,
    /// The conditions, and the facts that [`learn`] was told.
    known: HashSet<Bit>,
    failed_tests: HashMap<Site, usize>,
    loop_bound: usize,
    operations: u32,
}

thread_local! {
    static PATH: RefCell<Option<Path>> = const { RefCell::new(None) };
}

fn with_path<T>(action: impl FnOnce(&mut Path) -> T) -> T {
    PATH.with_borrow_mut(|path| action(path.as_mut().expect("symbolic code runs on a path")))
}

/// Runs `code` once for each path, and yields its result with the conditions that lead there.
///
/// A path stops once one test for an empty plane has failed `loop_bound` times.
pub(crate) fn explore<T>(
    loop_bound: usize,
    code: impl Fn() -> T,
) -> impl Iterator<Item = (Result<T, Stop>, Vec<Bit>)> {
    // Breadth first, since the short paths give the solver the easy counterexamples.
    let mut queue = VecDeque::from([Vec::new()]);
    std::iter::from_fn(move || {
        let choices = queue.pop_front()?;
        let given = choices.len();
        PATH.set(Some(Path { choices, loop_bound, ..Path::default() }));
        let result = catch_unwind(AssertUnwindSafe(&code))
            .map_err(|payload| payload.downcast().map_or(Stop::Panicked, |stop| *stop));
        let Path { choices, conditions, .. } = PATH.take().expect("the path was set above");
        queue.extend((given..choices.len()).map(|new| [&choices[..new], &[false]].concat()));
        Some((result, conditions))
    })
}

/// Returns the value that a bit has on this path.
pub(crate) fn decide(bit: Bit) -> bool {
    if let Some(value) = known_value(bit) {
        return value;
    }
    let choice = with_path(|path| {
        if path.choices_used == path.choices.len() {
            path.choices.push(true);
        }
        path.choices_used += 1;
        path.choices[path.choices_used - 1]
    });
    assume(bit.negated_if(!choice));
    choice
}

/// Decides whether all the parts are true, as the test of a loop at `site`.
pub(super) fn decide_loop_test(parts: &[Bit], site: Site) -> bool {
    let whole = all(parts.iter().copied());
    if let Some(value) = known_value(whole) {
        return value;
    }
    if decide(whole) {
        // The solver can then take only the parts that it needs.
        parts.iter().copied().for_each(assume);
        return true;
    }
    let is_past_bound = with_path(|path| {
        let failures = path.failed_tests.entry(site).or_default();
        *failures += 1;
        *failures >= path.loop_bound
    });
    if is_past_bound {
        stop(Stop::PastBound(site, parts.to_vec()));
    }
    false
}

/// Returns the value of a bit, if this path has settled it.
pub(crate) fn known_value(bit: Bit) -> Option<bool> {
    bit.value().or_else(|| {
        with_path(|path| {
            [true, false].into_iter().find(|v| path.known.contains(&bit.negated_if(!v)))
        })
    })
}

/// Limits this path to the inputs that make a bit true.
pub(crate) fn assume(bit: Bit) {
    with_path(|path| path.conditions.push(bit));
    learn(bit);
}

/// Notes that a bit is true of every input, so that no path has it false.
pub(crate) fn learn(bit: Bit) {
    with_path(|path| path.known.insert(bit));
}

/// Counts a plane operation, and stops a path that has had too many.
pub(super) fn count_operation() {
    let operations = PATH.with_borrow_mut(|path| {
        let path = path.as_mut()?;
        path.operations += 1;
        Some(path.operations)
    });
    if operations > Some(MAX_OPERATIONS) {
        stop(Stop::Endless);
    }
}

/// Unwinds to [`explore`], without the message of a panic.
pub(super) fn stop(reason: Stop) -> ! {
    resume_unwind(Box::new(reason))
}

#[test]
fn follows_every_path_once_and_never_contradicts_itself() {
    let [a, b] = [0; 2].map(Bit::unknown);
    let paths = explore(1, || (decide(a), decide(!a), decide(a) && decide(b)));
    let paths: Vec<_> = paths.map(|(result, conditions)| (result.ok(), conditions)).collect();
    assert_eq!(
        paths,
        [
            (Some((true, false, true)), vec![a, b]),
            (Some((false, true, false)), vec![!a]),
            (Some((true, false, false)), vec![a, !b]),
        ]
    );
}
