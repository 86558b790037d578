//! Looks for an input that a program gets wrong, and shrinks it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use std::{fmt, io};

use rayon::prelude::*;
use tilefall_lockstep::harness::shrink;
use tilefall_process::{Ending, Limits, Program, Run, is_stopped};

use crate::errors::Rejection;
use crate::problem::{AnyInput, Input, Problem};
use crate::schedule::Schedule;

/// Shrinking stops after this long. Each run of a program that hangs takes its whole time limit.
const SHRINK_TIME: Duration = Duration::from_secs(20);
const SHRINK_TIME_FOR_HANGS: Duration = Duration::from_secs(5);
/// A failure must come this many more times before it counts as repeatable.
const REPEATS: usize = 4;

/// A judge's verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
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
pub struct Attempt {
    /// The verdict.
    pub verdict: Verdict,
    /// What the program did.
    pub run: Run,
    /// What is wrong with its output, for a wrong answer.
    pub rejection: Option<Rejection>,
}

impl Attempt {
    /// Returns the number of the move that it answered wrongly, from 0, if there is one.
    pub fn wrong_move(&self) -> Option<usize> {
        self.rejection.as_ref()?.wrong_move
    }

    /// Whether another attempt fails in the same way: a crash by the same signal, say.
    fn fails_like(&self, other: &Self) -> bool {
        let is_malformed = |attempt: &Self| attempt.rejection.as_ref().map(|why| why.malformed);
        self.run.ending == other.run.ending && is_malformed(self) == is_malformed(other)
    }
}

/// What a stress test has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// One more input has passed.
    Passed,
    /// A smaller input of this many bytes fails too.
    Shrunk(usize),
}

/// An input that the program fails on.
#[derive(Debug)]
pub struct StressFailure {
    /// The number, from 0, of the input that first failed.
    pub case: u64,
    /// That input's length in bytes.
    pub original_bytes: usize,
    /// The shrunk input.
    pub input: AnyInput,
    /// What the program does on that.
    pub attempt: Attempt,
    /// Whether it does something else when run again.
    pub unsteady: bool,
    /// Why it was not fully shrunk and run again, if an error or an interruption came first.
    pub cut_short_by: Option<io::Error>,
}

/// The result of a stress test.
#[derive(Debug)]
pub struct Report {
    /// The inputs that passed before the failure, or in all.
    pub passed: u64,
    /// The longest that one of them took.
    pub slowest: Duration,
    /// Whether the program ever left processes running, which were killed.
    pub left_processes: bool,
    /// Whether [`stop_all`](tilefall_process::stop_all) cut the test short. It is then no pass, even
    /// if nothing was found.
    pub interrupted: bool,
    /// The failure.
    pub found: Option<StressFailure>,
}

impl dyn Problem {
    /// Returns limits that are looser than the judge's, so that no language gets a false alarm.
    pub fn default_limits(&self) -> Limits {
        Limits::new(self.description().seconds, self.description().megabytes)
    }
}

/// A stress test, which runs on all the threads of the current rayon pool.
pub struct Stress {
    /// The program under test.
    pub program: Program,
    /// Its inputs.
    pub schedule: Schedule,
}

impl Stress {
    /// Runs the first `cases` inputs. The failure found is the first, for any number of threads.
    /// Once there is one, no error and no interruption loses it.
    ///
    /// # Errors
    ///
    /// It fails if `cases` is 0, or if the program cannot be run and no failure has been found.
    pub fn run(&self, cases: u64, progress: impl Fn(Progress) + Sync) -> io::Result<Report> {
        if cases == 0 {
            return Err(io::Error::other("a test of no inputs would check nothing"));
        }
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
            let input = self.schedule.input(case);
            let attempt = self.attempt(&*input);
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
            || failure.iter().flat_map(|failure| &failure.cut_short_by).any(is_interruption);
        if failure.is_none() && !interrupted && !errors.is_empty() {
            return Err(errors.swap_remove(0));
        }
        Ok(Report {
            passed,
            interrupted,
            slowest: Duration::from_micros(slowest.into_inner()),
            left_processes: left_processes.into_inner()
                || failure.iter().any(|failure| failure.attempt.run.left_processes),
            found: failure,
        })
    }

    fn attempt(&self, input: &dyn Input) -> io::Result<Attempt> {
        let text = input.to_string();
        let run = self.program.run(text.as_bytes())?;
        let mut rejection = None;
        let verdict = match run.ending {
            Ending::Exited(0) => {
                let checked = self.schedule.problem.check(text.as_bytes(), &run.stdout);
                rejection = checked.map_err(io::Error::other)?.err();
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

    fn is_repeatable(&self, input: &dyn Input, attempt: &Attempt) -> io::Result<bool> {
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
        input: AnyInput,
        attempt: Attempt,
        progress: &impl Fn(Progress),
    ) -> StressFailure {
        let original_bytes = input.to_string().len();
        progress(Progress::Shrunk(original_bytes));
        let budget =
            if attempt.verdict == Verdict::TimeLimit { SHRINK_TIME_FOR_HANGS } else { SHRINK_TIME };
        let mut error = None;
        let fails = |smaller: &AnyInput| {
            if !self.schedule.scope.allows(&**smaller) {
                return (!is_stopped()).then_some(None);
            }
            let again = self.attempt(&**smaller).map_err(|cause| error = Some(cause)).ok()?;
            if !again.fails_like(&attempt) {
                return Some(None);
            }
            progress(Progress::Shrunk(smaller.to_string().len()));
            Some(Some(again))
        };
        let (input, attempt) =
            shrink::minimize((input, attempt.clone()), |input| input.smaller(), budget, fails);
        let repeatable = match error {
            _ if is_stopped() => Err(io::ErrorKind::Interrupted.into()),
            Some(error) => Err(error),
            None => self.is_repeatable(&*input, &attempt),
        };
        let unsteady = matches!(repeatable, Ok(false));
        let cut_short_by = repeatable.err();
        StressFailure { case, original_bytes, input, attempt, unsteady, cut_short_by }
    }
}
