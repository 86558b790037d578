//! A whole run against one engine: the cases, and the shrinking of the first that fails.

use std::io;
use std::time::Instant;

use super::cases::Sample;
use super::compare::{self, Counts, Wrong};
use super::message::{Reply, Request};
use super::native::{self, LinkEngine, PuyoEngine, SameGameEngine};
use super::options::{Options, Variant};
use super::report::{Difference, Report};
use super::responder::Responder;
use super::vectors::read_requests;
use crate::generate::Choices;

/// Why a check has no verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// No case could keep to the options.
    #[error("{0}")]
    Options(String),
    /// A saved request is not valid.
    #[error("line {0}: {1}")]
    Request(usize, String),
    /// The engine's replies had no key that could be compared. The text names the keys that they had.
    #[error("nothing was compared: {0}")]
    NothingCompared(String),
    /// The engine could not be started or watched.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// An engine, and the options under which it is held against the reference.
///
/// # Examples
///
/// ```
/// use tilefall_verify::protocol::{Check, LinkEngine, Reply, Rows};
///
/// /// This engine forgets that a line must join the two tiles.
/// struct Careless(Rows);
///
/// impl LinkEngine for Careless {
///     fn load(board: Rows, _margin: bool, _gravity: bool) -> Self {
///         Self(board)
///     }
///     fn query(&mut self, [r1, c1]: [usize; 2], [r2, c2]: [usize; 2]) -> Reply {
///         Reply::new().linked(self.0[r1][c1] != 0 && self.0[r1][c1] == self.0[r2][c2])
///     }
///     fn remove(&mut self, [r1, c1]: [usize; 2], [r2, c2]: [usize; 2]) -> Reply {
///         (self.0[r1][c1], self.0[r2][c2]) = (0, 0);
///         Reply::new()
///     }
/// }
///
/// // A test would call `assert_agrees`, which panics with the same report.
/// let report = Check::link::<Careless>().run()?;
/// assert!(report.to_string().contains("`linked` is true, and should be false"));
/// # Ok::<(), tilefall_verify::protocol::CheckError>(())
/// ```
pub struct Check<'a> {
    /// The game, and the limits of the engine.
    pub options: Options,
    pub(super) engine: Box<dyn Responder + 'a>,
}

impl<'a> Check<'a> {
    fn new(options: Options, engine: impl Responder + 'a) -> Self {
        Self { options, engine: Box::new(engine) }
    }

    /// Checks a SameGame engine. [`Options::rules`] makes it PopStar, or another rule set.
    pub fn samegame<E: SameGameEngine + 'a>() -> Self {
        Self::new(Options::new(Variant::Samegame), native::samegame::<E>())
    }

    /// Checks a Puyo Puyo Tsu engine.
    pub fn tsu<E: PuyoEngine + 'a>() -> Self {
        Self::new(Options::new(Variant::Tsu), native::puyo::<E>())
    }

    /// Checks an engine for Puyo on the judge's field.
    pub fn puyo<E: PuyoEngine + 'a>() -> Self {
        Self::new(Options::new(Variant::Puyo), native::puyo::<E>())
    }

    /// Checks a Lianliankan or Shisen-Sho engine.
    pub fn link<E: LinkEngine + 'a>() -> Self {
        Self::new(Options::new(Variant::Link), native::link::<E>())
    }

    /// Checks a program that speaks the protocol, and has `time_limit` for each reply. It is started
    /// directly, with no shell. Only Unix has this function.
    #[cfg(unix)]
    pub fn program(
        options: Options,
        name: std::ffi::OsString,
        arguments: Vec<std::ffi::OsString>,
        time_limit: std::time::Duration,
    ) -> Self {
        Self::new(options, super::program::Program::new(name, arguments, time_limit))
    }

    /// Returns the check with its options changed, as in `.with(|options| options.size = Some((15, 15)))`.
    #[must_use]
    pub fn with(mut self, change: impl FnOnce(&mut Options)) -> Self {
        change(&mut self.options);
        self
    }

    /// Plays the cases, for a `#[test]`.
    ///
    /// # Panics
    ///
    /// It panics with the shrunk game, drawn, if the engine is wrong, and also if nothing was compared.
    #[track_caller]
    pub fn assert_agrees(mut self) {
        assert_passed(self.run());
    }

    /// Plays the one game that a fuzzer's bytes stand for.
    ///
    /// # Panics
    ///
    /// It panics with the shrunk game, drawn, if the engine is wrong.
    #[track_caller]
    pub fn assert_agrees_on(mut self, bytes: &[u8]) {
        let result = self.options.validate().map_err(CheckError::Options).and_then(|()| {
            let sample =
                Choices::steered_by(bytes, |choices| Sample::generate(&self.options, choices));
            self.play(sample.map(|sample| (0, sample)).into_iter(), |_| {})
        });
        // One game may have no move, and so nothing to compare.
        if !matches!(result, Err(CheckError::NothingCompared(_))) {
            assert_passed(result);
        }
    }

    /// Plays the cases up to the first that fails, and shrinks that one.
    ///
    /// # Errors
    ///
    /// It fails if the options are at odds, if the engine cannot be started, or if nothing was compared.
    pub fn run(&mut self) -> Result<Report, CheckError> {
        self.run_with(|_| {})
    }

    /// Works like [`Check::run`], and tells `progress` how many games have passed.
    ///
    /// # Errors
    ///
    /// It fails where [`Check::run`] does.
    pub fn run_with(&mut self, progress: impl FnMut(u64)) -> Result<Report, CheckError> {
        self.options.validate().map_err(CheckError::Options)?;
        let options = self.options.clone();
        let start = Instant::now();
        let cases =
            options.cases.unwrap_or(if options.time.is_some() { u64::MAX } else { Options::CASES });
        let in_time =
            |&case: &u64| case == 0 || options.time.is_none_or(|time| start.elapsed() < time);
        let sample = |case| Some((case, Sample::numbered(&options, case)?));
        self.play((0..cases).take_while(in_time).filter_map(sample), progress)
    }

    /// Plays saved requests, one to a line, as they are. Lines of [`Vectors`](super::Vectors) do too.
    ///
    /// # Errors
    ///
    /// It fails if a line is not a valid request, if the engine cannot be started, or if nothing was compared.
    pub fn replay(&mut self, text: &[u8]) -> Result<Report, CheckError> {
        let requests = read_requests(text, self.options.variant)?;
        let mut counts = Counts::default();
        let games = |requests: &[Request]| {
            requests.iter().filter(|request| matches!(request, Request::Load(_))).count() as u64
        };
        match compare::play(requests.iter().cloned(), &mut *self.engine, &mut counts) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {
                Ok(Report::interrupted(0, counts))
            }
            Err(error) => Err(error.into()),
            Ok(None) => self.passed(games(&requests), counts),
            Ok(Some(wrong)) => {
                let sent = &requests[..wrong.sent];
                let difference =
                    Difference::new(games(sent) - 1, sent.to_vec(), &wrong, self.engine.stderr());
                Ok(Report::failed(games(sent) - 1, counts, difference))
            }
        }
    }

    fn play(
        &mut self,
        samples: impl Iterator<Item = (u64, Sample)>,
        mut progress: impl FnMut(u64),
    ) -> Result<Report, CheckError> {
        let mut counts = Counts::default();
        let mut passed = 0;
        let mut previous = None;
        for (case, sample) in samples {
            match compare::play(sample.requests(), &mut *self.engine, &mut counts) {
                Ok(None) => previous = Some(sample),
                Ok(Some(wrong)) => {
                    let (difference, is_cut_short) = self.shrink(case, previous, sample, wrong);
                    return Ok(Report {
                        interrupted: is_cut_short,
                        ..Report::failed(passed, counts, difference)
                    });
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {
                    return Ok(Report::interrupted(passed, counts));
                }
                Err(error) => return Err(error.into()),
            }
            passed += 1;
            progress(passed);
        }
        self.passed(passed, counts)
    }

    fn passed(&mut self, games: u64, counts: Counts) -> Result<Report, CheckError> {
        let warning = match self.engine.finish() {
            Ok(warning) => warning,
            Err(fault) => {
                let wrong = Wrong { sent: 0, fault, expected: Reply::new(), actual: None };
                return Ok(Report::failed(
                    games,
                    counts,
                    Difference::new(
                        games.saturating_sub(1),
                        Vec::new(),
                        &wrong,
                        self.engine.stderr(),
                    ),
                ));
            }
        };
        if counts.compared.is_empty() {
            let unknown = Vec::from_iter(
                counts.unknown.iter().map(|key| format!("`{}`", key.escape_debug())),
            )
            .join(", ");
            return Err(CheckError::NothingCompared(match unknown.is_empty() {
                true => "the engine's replies have no keys".to_owned(),
                false => format!(
                    "the engine's replies have only keys that the protocol does not have there: {unknown}"
                ),
            }));
        }
        // A program that echoes its input gets that much right.
        if counts.moves > 0
            && counts.compared_in_moves == 0
            && counts.compared.keys().eq(&["board"])
        {
            let why = "the engine only gave back the boards that it was loaded with";
            return Err(CheckError::NothingCompared(why.to_owned()));
        }
        let mut report = Report::new(games, counts);
        report.warnings.extend(warning);
        Ok(report)
    }
}

#[track_caller]
fn assert_passed(result: Result<Report, CheckError>) {
    match result {
        Ok(report) => assert!(report.failure.is_none(), "\n{report}"),
        Err(error) => panic!("{error}"),
    }
}
