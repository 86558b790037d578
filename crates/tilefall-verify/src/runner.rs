//! A whole verification run: every property and every sweep, over all the threads of the current
//! rayon pool.
//!
//! Each property and each sweep is a job. A job's cases are numbered, and within one release a seed
//! and a number fix a case. So neither the threads, the shards nor the time allowed can change what
//! a failure's number means.

use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::game::Game;
use crate::generate::Choices;
use crate::harness::sweep::BOARDS_COVERAGE;
use crate::harness::{Failure, JobFailure, Session, Tally};
use crate::oracles::{ORACLES, SWEEPS};

/// Each job is run in this many slices, in turn, so that a fault anywhere shows early.
const ROUNDS: u64 = 50;
/// A thread takes this many case numbers at a time.
const CHUNK: u64 = 32;
/// A deep run has this many times the generated cases.
const DEEP_FACTOR: u64 = 10;
/// Cases take milliseconds, so one that takes this long is taken to hang.
const HANG_TIME: Duration = Duration::from_secs(60);

/// The settings of a verification run.
///
/// # Examples
///
/// ```
/// use tilefall_verify::campaign::Campaign;
///
/// let mut campaign = Campaign::default();
/// (campaign.only, campaign.case) = (Some("link".to_owned()), Some(7));
/// let (rows, finding) = campaign.run(|_| {});
/// assert!(finding.is_none() && rows[0].tally.cases == 1);
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Campaign {
    /// Fixes the generated cases, within one release.
    pub seed: u64,
    /// Runs only this game's jobs.
    pub game: Option<Game>,
    /// Runs only the job with this name.
    pub only: Option<String>,
    /// Runs only the case with this number.
    pub case: Option<u64>,
    /// Runs the larger sweeps, and more generated cases.
    pub deep: bool,
    /// Stops after this long, and goes on with fresh cases until then.
    pub time: Option<Duration>,
    /// Splits the run into `.1` shares, and runs only the one numbered `.0`, from 0.
    pub shard: Option<(u64, u64)>,
}

/// What one job compared.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Row {
    /// A property's name, or `all-GAME` for a sweep.
    pub name: String,
    /// Its game, unless it is about all of them.
    pub game: Option<Game>,
    /// Its counts.
    #[serde(flatten)]
    pub tally: Tally,
    /// The time that it took, summed over the threads.
    pub core_seconds: f64,
    /// The coverage points that a full run should have reached and did not.
    pub unmet: Vec<&'static str>,
}

impl Row {
    /// A row for checks that were run outside a campaign.
    pub fn new(name: String, game: Option<Game>, tally: Tally, took: Duration) -> Self {
        Self { name, game, tally, core_seconds: took.as_secs_f64(), unmet: Vec::new() }
    }
}

/// What a running campaign reports.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Progress {
    /// This share of it, from 0 to 1, is done.
    Done(f64),
    /// This case of this job does not end. Its thread cannot be stopped, so the run will not either.
    Hung(String, u64),
}

/// The job and the case that each thread is on, and when it began. The watchdog reads these.
type CurrentCases<'a> = [Mutex<Option<(&'a Job, u64, Instant)>>];

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

type Check = dyn Fn(u64, &mut Session) -> Result<(), Box<Failure>> + Sync;

struct Job {
    row: Mutex<Row>,
    cases: u64,
    /// Whether there are fresh cases beyond `cases`.
    endless: bool,
    coverage_points: Vec<&'static str>,
    check: Box<Check>,
}

impl Campaign {
    /// The names of all the jobs.
    pub fn job_names() -> Vec<String> {
        Self::default().jobs().into_iter().map(|job| job.finish(false).name).collect()
    }

    fn jobs(&self) -> Vec<Job> {
        let seed = self.seed;
        let row = |name, game| Row::new(name, game, Tally::default(), Duration::ZERO);
        let generated = ORACLES.iter().map(|oracle| Job {
            row: row(oracle.name.to_owned(), oracle.game).into(),
            cases: oracle.cases * if self.deep { DEEP_FACTOR } else { 1 },
            endless: true,
            coverage_points: (oracle.coverage_points)(),
            check: Box::new(move |case, session| {
                (oracle.generated)(&mut Choices::seeded(seed, case), session)
            }),
        });
        let sweeps = SWEEPS.iter().map(|sweep| {
            // A failure of a deep run can be named in a default one, so all the numbers are known.
            let (game, numbering) = (sweep.game, sweep.numbering(true));
            Job {
                row: row(format!("all-{game}"), Some(game)).into(),
                cases: sweep.numbering(self.deep).total(),
                endless: false,
                coverage_points: vec![BOARDS_COVERAGE],
                check: Box::new(move |case, session| sweep.verify(&numbering, case, session)),
            }
        });
        let is_wanted = |job: &Job| {
            let row = job.row();
            self.game.is_none_or(|game| row.game == Some(game))
                && self.only.as_ref().is_none_or(|name| *name == row.name)
        };
        generated.chain(sweeps).filter(is_wanted).collect()
    }

    /// Runs until the first failure, and returns a row for each job, with that failure.
    pub fn run(&self, progress: impl Fn(Progress) + Sync) -> (Vec<Row>, Option<JobFailure>) {
        let (jobs, progress) = (self.jobs(), &progress);
        let current: Vec<_> = (0..rayon::current_num_threads()).map(|_| Mutex::new(None)).collect();
        let finding = std::thread::scope(|scope| {
            let (_running, ended) = mpsc::channel::<()>();
            let current = &current;
            scope.spawn(move || {
                while ended.recv_timeout(HANG_TIME / 10) == Err(RecvTimeoutError::Timeout) {
                    for (job, case, since) in current.iter().filter_map(|slot| *lock(slot)) {
                        if Instant::elapsed(&since) > HANG_TIME {
                            progress(Progress::Hung(Job::row(job).name.clone(), case));
                        }
                    }
                }
            });
            self.run_rounds(&jobs, current, progress)
        });
        let is_full =
            finding.is_none() && self.case.is_none() && self.time.is_none() && self.shard.is_none();
        (jobs.iter().map(|job| job.finish(is_full)).collect(), finding)
    }

    fn run_rounds<'a>(
        &self,
        jobs: &'a [Job],
        current: &CurrentCases<'a>,
        progress: impl Fn(Progress),
    ) -> Option<JobFailure> {
        let start = Instant::now();
        let has_time = || self.time.is_none_or(|time| start.elapsed() < time);
        let rounds = match (self.case, self.time) {
            (Some(_), _) => 1,
            (None, Some(_)) if jobs.iter().any(|job| job.endless) => u64::MAX,
            (None, _) => ROUNDS,
        };
        (0..rounds).take_while(|_| has_time()).find_map(|round| {
            progress(Progress::Done(match self.time {
                Some(time) => start.elapsed().div_duration_f64(time),
                None => round as f64 / rounds as f64,
            }));
            jobs.iter().filter(|job| job.endless || round < ROUNDS).find_map(|job| {
                let slice = job.cases * round / ROUNDS..job.cases * (round + 1) / ROUNDS;
                let cases = self.case.map_or(slice, |case| case..case.saturating_add(1));
                self.run_slice(job, cases, current, &has_time)
            })
        })
    }

    fn run_slice<'a>(
        &self,
        job: &'a Job,
        cases: Range<u64>,
        current: &CurrentCases<'a>,
        has_time: &(impl Fn() -> bool + Sync),
    ) -> Option<JobFailure> {
        let (share, shares) = self.shard.filter(|_| self.case.is_none()).unwrap_or((0, 1));
        (cases.start / CHUNK..cases.end.div_ceil(CHUNK)).into_par_iter().find_map_first(|chunk| {
            if chunk % shares != share || !has_time() {
                return None;
            }
            let slot = &current[rayon::current_thread_index().unwrap_or(0)];
            let (start, mut session) = (Instant::now(), Session::default());
            let end = cases.end.min((chunk + 1).saturating_mul(CHUNK));
            let failure = (cases.start.max(chunk * CHUNK)..end).find_map(|case| {
                *lock(slot) = Some((job, case, start));
                Some((case, *(job.check)(case, &mut session).err()?))
            });
            *lock(slot) = None;
            let mut row = job.row();
            row.tally.add(session.tally);
            row.core_seconds += start.elapsed().as_secs_f64();
            failure.map(|(case, failure)| JobFailure { job: row.name.clone(), case, failure })
        })
    }
}

impl Job {
    fn row(&self) -> MutexGuard<'_, Row> {
        lock(&self.row)
    }

    fn finish(&self, is_full: bool) -> Row {
        let mut row = self.row().clone();
        let is_unmet = |point: &&str| is_full && !row.tally.events.contains_key(point);
        row.unmet = self.coverage_points.iter().copied().filter(is_unmet).collect();
        row
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(shard: Option<(u64, u64)>) -> Tally {
        let campaign = Campaign { only: Some("all-puyo".to_owned()), shard, ..Campaign::default() };
        campaign.run(|_| {}).0.remove(0).tally
    }

    #[test]
    fn shards_add_up_to_the_whole() {
        let mut sum = Tally::default();
        (0..3).for_each(|share| sum.add(tally(Some((share, 3)))));
        assert_eq!(sum, tally(None));
    }

    #[test]
    fn a_full_run_names_the_coverage_points_that_it_missed() {
        let unmet = |is_full| Campaign::default().jobs().remove(0).finish(is_full).unmet;
        assert!(unmet(true).contains(&"cleared board"));
        assert!(unmet(false).is_empty());
    }
}
