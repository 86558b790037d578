//! Tests an outside program on any problem.

use std::io;
use std::time::Duration;

use super::Schedule;
use crate::game::Game;
use crate::harness::{JobFailure, Session};
use crate::problem::stress::{Attempt, Outcome, Progress, ShrunkFailure, Tester};
use crate::problem::{Problem, original};
use crate::process::{Limits, Program};
use crate::registry::{Input, ProblemId, Registered, with_problem};

/// An input that the program fails on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StressFailure {
    /// The number, from 0, of the input that first failed.
    pub case: u64,
    /// That input's length in bytes.
    pub original_bytes: usize,
    /// The shrunk input.
    pub input: Input,
    /// What the program does on that.
    pub attempt: Attempt,
    /// Whether it does something else when run again.
    pub unsteady: bool,
    /// Why it was not fully shrunk and run again, if an error or an interruption came first.
    pub cut_short_by: Option<String>,
}

/// The result of a stress test.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The inputs that passed before the failure, or in all.
    pub passed: u64,
    /// The longest that one of them took.
    pub slowest: Duration,
    /// Whether the program ever left processes running, which were killed.
    pub left_processes: bool,
    /// Whether [`stop_all`](crate::program::stop_all) cut the test short. It is then no pass, even
    /// if nothing was found.
    pub interrupted: bool,
    /// The failure.
    pub found: Option<StressFailure>,
}

/// A stress test, which runs on all the threads of the current rayon pool.
#[derive(Clone, Debug)]
pub struct Stress {
    program: Program,
    schedule: Schedule,
}

impl Stress {
    /// Prepares a test of this program on these inputs.
    pub fn new(program: Program, schedule: Schedule) -> Self {
        Self { program, schedule }
    }

    /// Runs the first `cases` inputs. The failure found is the first, for any number of threads.
    ///
    /// # Errors
    ///
    /// It fails if `cases` is 0, if the program cannot be run, or if
    /// [`stop_all`](crate::program::stop_all) is called. A failure that was found before such an
    /// error is returned in its place, so a report with no failure is always a pass.
    pub fn run(&self, cases: u64, progress: impl Fn(Progress) + Sync) -> io::Result<Report> {
        match self.run_until_stopped(cases, progress)? {
            Report { interrupted: true, found: None, .. } => Err(io::ErrorKind::Interrupted.into()),
            report => Ok(report),
        }
    }

    /// Works like [`Stress::run`], but an interrupted test always gives a report of how far it came.
    ///
    /// # Errors
    ///
    /// It fails if `cases` is 0, or if the program cannot be run and no failure has been found.
    pub fn run_until_stopped(
        &self,
        cases: u64,
        progress: impl Fn(Progress) + Sync,
    ) -> io::Result<Report> {
        if cases == 0 {
            return Err(io::Error::other("a test of no inputs would check nothing"));
        }
        with_problem!(self.schedule.problem(), P => self.run_as::<P>(cases, &progress))
    }

    fn run_as<P: Registered>(
        &self,
        cases: u64,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> io::Result<Report> {
        let tester = Tester::<P>::new(&self.program, self.schedule.scope);
        let Outcome { passed, slowest, left_processes, interrupted, failure } =
            tester.run(cases, |number| self.schedule.input_of::<P>(number), progress)?;
        let found = failure.map(
            |ShrunkFailure { case, original_bytes, input, attempt, unsteady, error }| {
                let input = P::wrap(input);
                let cut_short_by = error.map(|error| error.to_string());
                StressFailure { case, original_bytes, input, attempt, unsteady, cut_short_by }
            },
        );
        Ok(Report { passed, slowest, left_processes, interrupted, found })
    }
}

impl ProblemId {
    /// Returns limits that are looser than the judge's, so that no language gets a false alarm.
    pub fn default_limits(self) -> Limits {
        with_problem!(self, P => Limits::new(P::TIME_LIMIT_SECONDS, P::MEMORY_LIMIT_MEGABYTES))
    }
}

/// Compares a game's compiled original with the literal reference, on `inputs` random inputs.
/// Inputs on which the C++ is undefined are counted, and passed over.
///
/// # Errors
///
/// It fails if the program cannot start, or if nearly all the inputs are passed over.
pub fn compare_with_literal(
    program: &Program,
    game: Game,
    seed: u64,
    inputs: u64,
    session: &mut Session,
) -> io::Result<Option<JobFailure>> {
    let failure = with_problem!(ProblemId::from(game), P => {
        original::compare_with_literal::<P>(program, seed, inputs, session)?
    });
    Ok(failure.map(|(case, failure)| JobFailure::new(format!("original-{game}"), case, failure)))
}
