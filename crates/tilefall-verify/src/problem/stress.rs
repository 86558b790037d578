//! Looks for an input that a program gets wrong, and shrinks it.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{fmt, io};

use rayon::prelude::*;

use super::check::check;
use super::{Problem, Rejection, Scope};
use crate::harness::shrink;
use crate::process::{self, Ending, Program, Run};

/// Shrinking stops after this long. Each run of a program that hangs takes its whole time limit.
const SHRINK_TIME: Duration = Duration::from_secs(20);
const SHRINK_TIME_FOR_HANGS: Duration = Duration::from_secs(5);
/// A failure must come this many more times before it counts as repeatable.
const REPEATS: usize = 4;

/// A judge's verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub enum Verdict {
    /// Accepted.
    #[serde(rename = "AC")]
    Accepted,
    /// Wrong answer, malformed output included.
    #[serde(rename = "WA")]
    WrongAnswer,
    /// Time limit exceeded.
    #[serde(rename = "TLE")]
    TimeLimit,
    /// Memory limit exceeded.
    #[serde(rename = "MLE")]
    MemoryLimit,
    /// Runtime error: a signal, or an exit code other than 0.
    #[serde(rename = "RE")]
    RuntimeError,
    /// Output limit exceeded.
    #[serde(rename = "OLE")]
    OutputLimit,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Accepted => "AC (accepted)",
            Self::WrongAnswer => "WA (wrong answer)",
            Self::TimeLimit => "TLE (time limit exceeded)",
            Self::MemoryLimit => "MLE (memory limit exceeded)",
            Self::RuntimeError => "RE (runtime error)",
            Self::OutputLimit => "OLE (output limit exceeded)",
        })
    }
}

/// One run of a program, with its verdict.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// The verdict.
    pub verdict: Verdict,
    /// What the program did.
    pub run: Run,
    /// What is wrong with its output, for a wrong answer.
    pub rejection: Option<Rejection>,
}

impl Attempt {
    /// Whether another attempt fails in the same way: a crash by the same signal, say.
    fn fails_like(&self, other: &Self) -> bool {
        let is_malformed = |attempt: &Self| attempt.rejection.as_ref().map(|why| why.malformed);
        self.run.ending == other.run.ending && is_malformed(self) == is_malformed(other)
    }
}

/// What a stress test has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// One more input has passed.
    Passed,
    /// A smaller input of this many bytes fails too.
    Shrunk(usize),
}

/// What a stress test saw.
pub(crate) struct Outcome<Input> {
    pub(crate) passed: u64,
    pub(crate) slowest: Duration,
    pub(crate) left_processes: bool,
    pub(crate) interrupted: bool,
    pub(crate) failure: Option<ShrunkFailure<Input>>,
}

/// A failing input after shrinking, with the number and the length that it had before.
pub(crate) struct ShrunkFailure<Input> {
    pub(crate) case: u64,
    pub(crate) original_bytes: usize,
    pub(crate) input: Input,
    pub(crate) attempt: Attempt,
    pub(crate) unsteady: bool,
    /// What ended the shrinking or the repeats early.
    pub(crate) error: Option<io::Error>,
}

/// A stress test of one program, on inputs within one scope.
pub(crate) struct Tester<'a, P> {
    program: &'a Program,
    scope: Scope,
    problem: PhantomData<fn() -> P>,
}

impl<'a, P: Problem> Tester<'a, P> {
    pub(crate) fn new(program: &'a Program, scope: Scope) -> Self {
        Self { program, scope, problem: PhantomData }
    }

    /// Runs the first `cases` inputs. The failure found is the first, for any number of threads.
    /// Once there is one, no error and no interruption loses it.
    pub(crate) fn run(
        &self,
        cases: u64,
        input: impl Fn(u64) -> P::Input + Sync,
        progress: impl Fn(Progress) + Sync,
    ) -> io::Result<Outcome<P::Input>> {
        // Threads take numbers in order, so that small inputs come first on all of them.
        let next = AtomicU64::new(0);
        let end = AtomicU64::new(cases);
        let slowest = AtomicU64::new(0);
        let left_processes = AtomicBool::new(false);
        let passed = AtomicU64::new(0);
        let search = |_| loop {
            let case = next.fetch_add(1, Relaxed);
            if case >= end.load(Relaxed) {
                return None;
            }
            let input = input(case);
            let attempt = self.attempt(&input);
            match &attempt {
                Ok(Attempt { verdict: Verdict::Accepted, run, .. }) => {
                    slowest.fetch_max(run.time.as_micros() as u64, Relaxed);
                    left_processes.fetch_or(run.left_processes, Relaxed);
                    passed.fetch_add(1, Relaxed);
                    progress(Progress::Passed);
                }
                _ => {
                    end.fetch_min(case, Relaxed);
                    return Some((case, input, attempt));
                }
            }
        };
        let threads = (0..rayon::current_num_threads()).into_par_iter();
        let mut endings: Vec<_> = threads.filter_map(search).collect();
        endings.sort_by_key(|&(case, ..)| case);

        // A thread may have been cut short on an earlier input than the one that failed.
        let mut passed = passed.into_inner();
        let mut failure = None;
        let mut errors = Vec::new();
        for (case, input, attempt) in endings {
            match attempt {
                Err(error) => errors.push(error),
                Ok(attempt) => {
                    passed = case - errors.len() as u64;
                    failure = Some(self.shrink(case, input, attempt, &progress));
                    break;
                }
            }
        }
        let is_interruption = |error: &io::Error| error.kind() == io::ErrorKind::Interrupted;
        let interrupted = errors.iter().any(is_interruption)
            || failure.iter().flat_map(|failure| &failure.error).any(is_interruption);
        if failure.is_none() && !interrupted && !errors.is_empty() {
            return Err(errors.swap_remove(0));
        }
        Ok(Outcome {
            passed,
            interrupted,
            slowest: Duration::from_micros(slowest.into_inner()),
            left_processes: left_processes.into_inner()
                || failure.iter().any(|failure| failure.attempt.run.left_processes),
            failure,
        })
    }

    fn attempt(&self, input: &P::Input) -> io::Result<Attempt> {
        let text = input.to_string();
        let run = self.program.run(text.as_bytes())?;
        let mut rejection = None;
        let verdict = match run.ending {
            Ending::Exited(0) => {
                rejection =
                    check::<P>(text.as_bytes(), &run.stdout).map_err(io::Error::other)?.err();
                if rejection.is_some() { Verdict::WrongAnswer } else { Verdict::Accepted }
            }
            Ending::Exited(_) | Ending::Signalled(_) | Ending::OutOfStack(_) => {
                Verdict::RuntimeError
            }
            Ending::OutOfTime | Ending::Idle => Verdict::TimeLimit,
            Ending::OutOfMemory => Verdict::MemoryLimit,
            Ending::Flooded => Verdict::OutputLimit,
        };
        Ok(Attempt { verdict, run, rejection })
    }

    fn is_repeatable(&self, input: &P::Input, attempt: &Attempt) -> io::Result<bool> {
        let repeats = if attempt.run.ending.is_at_a_limit() { 0 } else { REPEATS };
        for _ in 0..repeats {
            let again = self.attempt(input)?;
            if !again.fails_like(attempt) || again.rejection != attempt.rejection {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn shrink(
        &self,
        case: u64,
        input: P::Input,
        attempt: Attempt,
        progress: &impl Fn(Progress),
    ) -> ShrunkFailure<P::Input> {
        let original_bytes = input.to_string().len();
        progress(Progress::Shrunk(original_bytes));
        let budget =
            if attempt.verdict == Verdict::TimeLimit { SHRINK_TIME_FOR_HANGS } else { SHRINK_TIME };
        let start = Instant::now();
        let error = std::cell::OnceCell::new();
        let fails = |smaller: &P::Input| {
            // A long series of these may be refused, so each one passes the test for stopping.
            self.scope.allows::<P>(smaller).then_some(())?;
            let again = self.attempt(smaller).map_err(|cause| error.set(cause)).ok()?;
            again
                .fails_like(&attempt)
                .then(|| progress(Progress::Shrunk(smaller.to_string().len())))?;
            Some(again)
        };
        let (input, attempt) = shrink::minimize(
            (input, attempt.clone()),
            |input| Box::new(P::shrinks(input)),
            fails,
            || start.elapsed() < budget && error.get().is_none() && !process::is_stopped(),
        );
        let repeatable = match error.into_inner() {
            _ if process::is_stopped() => Err(io::ErrorKind::Interrupted.into()),
            Some(error) => Err(error),
            None => self.is_repeatable(&input, &attempt),
        };
        let unsteady = matches!(repeatable, Ok(false));
        let error = repeatable.err();
        ShrunkFailure { case, original_bytes, input, attempt, unsteady, error }
    }
}
