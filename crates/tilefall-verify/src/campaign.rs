//! A whole verification run: all the jobs, over all the threads of the current rayon pool.
//!
//! A job is a property's generated cases, its large cases, a game's directed cases, an exhaustive
//! sweep or an original's recorded answers. A job's cases are numbered, and within one release a
//! seed and a number fix a case. So neither the threads, the shards nor the time allowed change what
//! a number means.

use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tilefall_core::Game;
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::sweep::BOARDS_COVERAGE;
use tilefall_lockstep::harness::{Failure, Mismatch, Session, Tally, catch_panic};

use crate::properties::{LARGE_CASES, PROPERTIES, SWEEPS};
use crate::recorded::RECORDINGS;
use tilefall_protocol::DirectedJob;

/// Each job is run in this many slices, in turn, so that a fault anywhere shows early.
const ROUNDS: u64 = 50;
/// A deep run has this many times the generated cases.
const DEEP_FACTOR: u64 = 10;
/// Cases take milliseconds, so one that takes this long is taken to hang.
const HANG_TIME: Duration = Duration::from_secs(60);
/// The same for the cases at the stated limits, which take up to a minute.
const HANG_TIME_AT_LIMITS: Duration = Duration::from_secs(900);

/// The settings of a verification run.
///
/// # Examples
///
/// ```
/// use tilefall_verify::campaign::Campaign;
///
/// let mut campaign = Campaign::default();
/// campaign.only = Some("link".to_owned());
/// campaign.case = Some(7);
/// let (reports, failure) = campaign.run(|_| {});
/// assert!(failure.is_none() && reports[0].tally.cases == 1);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Campaign {
    /// Fixes the generated cases, within one release.
    pub seed: u64,
    /// Runs only this game's jobs.
    pub game: Option<Game>,
    /// Runs only the job with this name.
    pub only: Option<String>,
    /// Runs only the case with this number.
    pub case: Option<u64>,
    /// Runs the larger sweeps, more generated cases, and boards at the stated limits.
    pub deep: bool,
    /// Stops after this long, and goes on with fresh cases until then.
    pub time: Option<Duration>,
    /// Splits the run into `.1` shares, and runs only the one numbered `.0`, from 0.
    pub shard: Option<(u64, u64)>,
    /// Reports a failure at once, without shrinking it.
    pub skips_shrinking: bool,
}

/// What one job compared.
#[derive(Clone, Debug, serde::Serialize)]
pub struct JobReport {
    /// A property's name, or that of another job such as `all-GAME` or `large-PROPERTY`.
    pub name: String,
    /// Its game, unless it is about all of them.
    #[serde(serialize_with = "game_name")]
    pub game: Option<Game>,
    /// Its counts.
    #[serde(flatten)]
    pub tally: Tally,
    /// The time that it took, summed over the threads.
    pub core_seconds: f64,
    /// The coverage points that it did not reach. A run that fails or has one case lists none.
    pub unmet: Vec<&'static str>,
    /// How many of a full run's cases it did not get to.
    #[serde(skip)]
    pub cases_left: u64,
}

impl JobReport {
    /// Reports on checks that were run outside a campaign.
    pub fn new(name: String, game: Option<Game>, tally: Tally, took: Duration) -> Self {
        let core_seconds = took.as_secs_f64();
        Self { name, game, tally, core_seconds, unmet: Vec::new(), cases_left: 0 }
    }
}

fn game_name<S: serde::Serializer>(game: &Option<Game>, out: S) -> Result<S::Ok, S::Error> {
    serde::Serialize::serialize(&game.map(Game::name), out)
}

/// The first failure of a run.
#[derive(Clone, Debug)]
pub struct JobFailure {
    /// The job that met it.
    pub job: String,
    /// The number of the case in that job.
    pub case: u64,
    /// The case, shrunk.
    pub failure: Failure,
}

/// What a running campaign reports.
#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    /// This share of it, from 0 to 1, is done.
    Done(f64),
    /// This case of this job does not end. Its thread cannot be stopped, so the run will not either.
    Hung(String, u64),
}

type Check = dyn Fn(u64, &mut Session) -> Result<(), Box<Failure>> + Sync;

struct Job {
    report: Mutex<JobReport>,
    cases: u64,
    /// Whether there are fresh cases beyond `cases`.
    endless: bool,
    /// A thread takes this many case numbers at a time.
    chunk: u64,
    /// A case that takes this long is taken to hang.
    hang_time: Duration,
    coverage_points: Vec<&'static str>,
    check: Box<Check>,
}

/// The job and the case that a thread is on, and when it began. The watchdog reads these.
type CurrentCase<'a> = Mutex<Option<(&'a Job, u64, Instant)>>;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Campaign {
    /// Lists the names of all the jobs, those of a deep run included.
    pub fn job_names() -> Vec<String> {
        let deep = Self { deep: true, ..Self::default() };
        deep.jobs().iter().map(|job| job.report().name.clone()).collect()
    }

    /// Lists the jobs that would run but for [`Campaign::game`] and [`Campaign::only`].
    pub fn left_out(&self) -> Vec<String> {
        if self.game.is_none() && self.only.is_none() {
            return Vec::new();
        }
        let whole = Self { game: None, only: None, ..self.clone() }.jobs();
        let others = whole.iter().filter(|job| !self.wants(job));
        others.map(|job| job.report().name.clone()).collect()
    }

    fn wants(&self, job: &Job) -> bool {
        let report = job.report();
        self.game.is_none_or(|game| report.game.is_some_and(|own| game.includes(own)))
            && self.only.as_ref().is_none_or(|name| *name == report.name)
    }

    fn jobs(&self) -> Vec<Job> {
        let seed = self.seed;
        let factor = if self.deep { DEEP_FACTOR } else { 1 };
        let generated = PROPERTIES.iter().map(|property| Job {
            coverage_points: (property.coverage_points)(),
            ..Job::new(
                property.name,
                property.game,
                property.cases * factor,
                move |case, session| {
                    (property.generated)(&mut Choices::seeded(seed, case), session)
                },
            )
        });
        let sweeps = SWEEPS.iter().map(|sweep| {
            // A failure of a deep run can be named in a default one, so all the numbers are known.
            let name = format!("all-{}", sweep.game);
            let numbering = sweep.numbering(true);
            let cases = sweep.numbering(self.deep).total();
            Job {
                endless: false,
                coverage_points: vec![BOARDS_COVERAGE],
                ..Job::new(&name, Some(sweep.game), cases, move |case, session| {
                    sweep.verify(&numbering, case, session)
                })
            }
        });
        let recorded = RECORDINGS.iter().map(|recording| {
            let name = format!("recorded-{}", recording.game);
            let runs = recording.runs();
            Job {
                endless: false,
                coverage_points: recording.coverage_points(),
                ..Job::new(&name, Some(recording.game), runs.len() as u64, move |case, session| {
                    runs.get(case as usize).map_or(Ok(()), |run| recording.verify(run, session))
                })
            }
        });
        let directed = DirectedJob::GAMES.into_iter().map(|game| {
            let job = DirectedJob::new(game, seed);
            Job {
                endless: false,
                chunk: 1,
                coverage_points: job.coverage_points(),
                ..Job::new(
                    &format!("directed-{game}"),
                    Some(game),
                    job.cases(),
                    move |case, session| job.verify(case, session),
                )
            }
        });
        let large = LARGE_CASES.iter().copied().flatten();
        let large = large.filter(|large| self.deep || self.only.is_some() || !large.is_at_limits());
        let large = large.map(|large| {
            let (factor, hang_time) = match large.is_at_limits() {
                true => (1, HANG_TIME_AT_LIMITS),
                false => (factor, HANG_TIME),
            };
            Job {
                endless: !large.is_at_limits(),
                chunk: 1,
                hang_time,
                coverage_points: large.coverage_points.to_vec(),
                ..Job::new(large.name, large.game, large.cases * factor, move |case, session| {
                    (large.check)(case, &mut Choices::seeded(seed, case), session)
                })
            }
        });
        generated
            .chain(directed)
            .chain(sweeps)
            .chain(recorded)
            .chain(large)
            .filter(|job| self.wants(job))
            .collect()
    }

    /// Runs until the first failure, and returns a report on each job, with that failure.
    pub fn run(&self, progress: impl Fn(Progress) + Sync) -> (Vec<JobReport>, Option<JobFailure>) {
        let jobs = self.jobs();
        let progress = &progress;
        let current: Vec<CurrentCase<'_>> =
            (0..rayon::current_num_threads()).map(|_| Mutex::new(None)).collect();
        let failure = std::thread::scope(|scope| {
            let (_running, ended) = mpsc::channel::<()>();
            let current = &current;
            scope.spawn(move || {
                while ended.recv_timeout(HANG_TIME / 10) == Err(RecvTimeoutError::Timeout) {
                    for (job, case, since) in current.iter().filter_map(|slot| *lock(slot)) {
                        if since.elapsed() > job.hang_time {
                            progress(Progress::Hung(job.report().name.clone(), case));
                        }
                    }
                }
            });
            self.run_chunks(self.chunks(&jobs, progress), current)
        });
        let lists_unmet = failure.is_none() && self.case.is_none();
        (jobs.iter().map(|job| job.finish(lists_unmet)).collect(), failure)
    }

    /// Lists the work in the order that it is done, and reports progress as it is taken.
    fn chunks<'a>(
        &self,
        jobs: &'a [Job],
        progress: impl Fn(Progress) + Send,
    ) -> impl Iterator<Item = (&'a Job, Range<u64>)> + Send {
        let start = Instant::now();
        let has_time = move || self.time.is_none_or(|time| start.elapsed() < time);
        let rounds = match (self.case, self.time) {
            (Some(_), _) => 1,
            (None, Some(_)) if jobs.iter().any(|job| job.endless) => u64::MAX,
            (None, _) => ROUNDS,
        };
        let chunks = (0..rounds).take_while(move |_| has_time()).flat_map(move |round| {
            progress(Progress::Done(match self.time {
                Some(time) => start.elapsed().div_duration_f64(time),
                None => round as f64 / rounds as f64,
            }));
            let jobs = jobs.iter().filter(move |job| job.endless || round < ROUNDS);
            jobs.flat_map(move |job| self.chunks_of(job, round).map(move |cases| (job, cases)))
        });
        chunks.take_while(move |_| has_time())
    }

    /// Lists the chunks of one job in one round that belong to this shard.
    fn chunks_of(&self, job: &Job, round: u64) -> impl Iterator<Item = Range<u64>> + use<> {
        let slice = job.cases * round / ROUNDS..job.cases * (round + 1) / ROUNDS;
        let Range { start, end } = self.case.map_or(slice, |case| case..case.saturating_add(1));
        let (share, shares) = self.shard.filter(|_| self.case.is_none()).unwrap_or((0, 1));
        let size = job.chunk;
        (start / size..end.div_ceil(size))
            .filter(move |chunk| chunk % shares == share)
            .map(move |chunk| start.max(chunk * size)..end.min((chunk + 1).saturating_mul(size)))
    }

    /// Threads take chunks in order, and each finishes its own. So the failure that is returned is
    /// the first in that order, however many threads there are.
    fn run_chunks<'a>(
        &self,
        chunks: impl Iterator<Item = (&'a Job, Range<u64>)> + Send,
        current: &[CurrentCase<'a>],
    ) -> Option<JobFailure> {
        let queue = Mutex::new(Some(chunks.enumerate()));
        let failures = rayon::broadcast(|thread| {
            loop {
                let (order, (job, cases)) = lock(&queue).as_mut()?.next()?;
                if let Some(failure) = self.run_chunk(job, cases, &current[thread.index()]) {
                    *lock(&queue) = None;
                    return Some((order, failure));
                }
            }
        });
        failures.into_iter().flatten().min_by_key(|&(order, _)| order).map(|(_, failure)| failure)
    }

    fn run_chunk<'a>(
        &self,
        job: &'a Job,
        mut cases: Range<u64>,
        current: &CurrentCase<'a>,
    ) -> Option<JobFailure> {
        let start = Instant::now();
        let mut session = Session::default();
        session.skips_shrinking = self.skips_shrinking;
        let mut owed_cases = 0;
        let failure = cases.find_map(|case| {
            owed_cases += u64::from(case < job.cases);
            *lock(current) = Some((job, case, Instant::now()));
            Some((case, *job.verify(case, &mut session).err()?))
        });
        *lock(current) = None;
        let mut report = job.report();
        report.tally.add(session.tally);
        report.cases_left -= owed_cases;
        report.core_seconds += start.elapsed().as_secs_f64();
        failure.map(|(case, failure)| JobFailure { job: report.name.clone(), case, failure })
    }
}

impl Job {
    /// Makes an endless job of quick cases.
    fn new(
        name: &str,
        game: Option<Game>,
        cases: u64,
        check: impl Fn(u64, &mut Session) -> Result<(), Box<Failure>> + Sync + 'static,
    ) -> Self {
        let report = JobReport::new(name.to_owned(), game, Tally::default(), Duration::ZERO);
        Self {
            report: JobReport { cases_left: cases, ..report }.into(),
            cases,
            endless: true,
            chunk: 32,
            hang_time: HANG_TIME,
            coverage_points: Vec::new(),
            check: Box::new(check),
        }
    }

    /// Checks a case. Some generators play the engine, so it may panic before any oracle has started.
    fn verify(&self, case: u64, session: &mut Session) -> Result<(), Box<Failure>> {
        catch_panic(|| (self.check)(case, session)).unwrap_or_else(|(place, message)| {
            let mismatch = Mismatch::new("it", format!("a panic{place}"), "no panic", message);
            let input = "(none, since it was still being made)".to_owned();
            Err(Box::new(Failure::new("the generator", input, mismatch)))
        })
    }

    fn report(&self) -> MutexGuard<'_, JobReport> {
        lock(&self.report)
    }

    fn finish(&self, lists_unmet: bool) -> JobReport {
        let mut report = self.report().clone();
        let is_unmet = |point: &&str| lists_unmet && !report.tally.coverage.contains_key(point);
        report.unmet = self.coverage_points.iter().copied().filter(is_unmet).collect();
        report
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
    fn a_panic_while_a_case_is_made_is_a_failure() {
        let job = Job::new("broken", None, 1, |_, _| panic!("out of range"));
        let failure = job.verify(0, &mut Session::default()).unwrap_err();
        assert!(failure.to_string().contains("out of range"), "{failure}");
    }

    #[test]
    fn shards_add_up_to_the_whole() {
        let mut sum = Tally::default();
        (0..3).for_each(|share| sum.add(tally(Some((share, 3)))));
        assert_eq!(sum, tally(None));
    }

    #[test]
    fn our_own_back_ends_reach_every_directed_point() {
        for game in DirectedJob::GAMES {
            let only = Some(format!("directed-{game}"));
            let (reports, failure) = Campaign { only, ..Campaign::default() }.run(|_| {});
            assert!(failure.is_none() && reports[0].unmet.is_empty(), "{failure:?} {reports:?}");
            assert_eq!(reports[0].cases_left, 0);
        }
    }

    #[test]
    fn a_run_with_no_time_names_the_coverage_points_and_cases_that_it_missed() {
        let only = Some("popstar".to_owned());
        let campaign = Campaign { only, time: Some(Duration::ZERO), ..Campaign::default() };
        let report = campaign.run(|_| {}).0.remove(0);
        assert!(report.unmet.contains(&"cleared board"));
        assert_eq!(report.cases_left, campaign.jobs()[0].cases);
    }
}
