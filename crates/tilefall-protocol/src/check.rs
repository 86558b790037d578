//! A whole run against one engine: the cases, and the shrinking of the first that fails.

use std::collections::VecDeque;
use std::io;

use tilefall_core::Game;
use tilefall_core::text::quote;
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::Session;

use crate::advice::avoiding;
use crate::cases::{self, Sample};
use crate::client::Client;
use crate::difference::Difference;
use crate::message::Reply;
use crate::minimize::minimize;
use crate::native::{self, LinkEngine, Native, PuyoEngine, SameGameEngine};
use crate::options::{CheckError, Options};
use crate::reach::all_points;
use crate::report::Report;
use crate::responder::{Cause, Responder};
use crate::variants;
use crate::vectors::read_games;

/// A failure is replayed after up to this many of the games before it. Directed games are short.
const KEPT_GAMES: usize = 16;

/// An engine, and the options under which it is held against the reference.
///
/// # Examples
///
/// ```
/// use tilefall_protocol::{Check, LinkEngine, Reply, Rows};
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
/// # Ok::<(), tilefall_protocol::CheckError>(())
/// ```
pub struct Check {
    /// The game, and the limits of the engine.
    pub options: Options,
    client: Client,
}

impl Check {
    fn new(options: Options, engine: impl Responder + 'static) -> Self {
        Self { options, client: Client::new(engine) }
    }

    /// Checks a SameGame engine. [`Options::rules`] makes it PopStar, or another rule set.
    pub fn samegame<E: SameGameEngine + 'static>() -> Self {
        Self::new(Options::new(Game::Samegame), Native::new(native::samegame::<E>))
    }

    /// Checks a Puyo Puyo Tsu engine.
    pub fn tsu<E: PuyoEngine + 'static>() -> Self {
        Self::new(Options::new(Game::Tsu), Native::new(native::puyo::<E>))
    }

    /// Checks an engine for Puyo on the judge's field.
    pub fn puyo<E: PuyoEngine + 'static>() -> Self {
        Self::new(Options::new(Game::Puyo), Native::new(native::puyo::<E>))
    }

    /// Checks a Lianliankan or Shisen-Sho engine.
    pub fn link<E: LinkEngine + 'static>() -> Self {
        Self::new(Options::new(Game::Link), Native::new(native::link::<E>))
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

    /// Returns the check with a key left out of every reply, so that it is neither compared nor owed.
    #[must_use]
    pub fn ignoring(mut self, key: &str) -> Self {
        self.client.engine.borrow_mut().ignore(key);
        self.client.ignored.push(key.to_owned());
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
        let result = self.options.validate().and_then(|()| {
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
        self.options.validate()?;
        let options = self.options;
        let mut report = self.play(cases::of_run(options), progress)?;
        self.name_variant(&mut report);
        report.left_out = all_points(&options);
        report.left_out.retain(|point| !report.coverage.contains_key(point));
        Ok(report)
    }

    /// Plays saved requests, one to a line, as they are. Lines of [`vectors`](super::vectors()) do too.
    ///
    /// # Errors
    ///
    /// It fails if a line is not a valid request, if the engine cannot be started, or if nothing was compared.
    pub fn replay(&mut self, text: &[u8]) -> Result<Report, CheckError> {
        let games = read_games(text, self.options.game)?;
        let mut session = Session::default();
        match self.client.play_all(&games, &mut session) {
            Ok(None) => self.conclude(session),
            Ok(Some(failure)) => {
                let case = session.tally.cases;
                let failure = Some(self.numbered(case, self.client.with_stderr(failure)));
                Ok(Report { failure, ..self.report_before_last(session) })
            }
            Err(error) => self.stop(error, session),
        }
    }

    fn play(
        &mut self,
        samples: impl Iterator<Item = (u64, Sample)>,
        mut progress: impl FnMut(u64),
    ) -> Result<Report, CheckError> {
        let mut session = Session::default();
        let mut earlier = VecDeque::new();
        self.client.ledger.take();
        for (case, sample) in samples {
            match self.client.play(&sample, &mut session) {
                Ok(None) => {
                    if earlier.len() == KEPT_GAMES {
                        earlier.pop_front();
                    }
                    earlier.push_back(sample);
                }
                Ok(Some(failure)) => {
                    let report = self.report_before_last(session);
                    let failure = self.client.with_stderr(failure);
                    let (mut failure, interrupted) =
                        minimize(&self.client, self.options, earlier.into(), sample, failure);
                    if !interrupted && !failure.is_unsteady {
                        failure.avoided_by = avoiding(&self.client, self.options, &failure);
                    }
                    // What shrinking compared must not count in a later run.
                    self.client.counts.take();
                    let failure = Some(self.numbered(case + 1, failure));
                    return Ok(Report { interrupted, failure, ..report });
                }
                Err(error) => return self.stop(error, session),
            }
            progress(session.tally.cases);
        }
        self.conclude(session)
    }

    /// Adds to a wrong value the rules under which the engine agrees, if there are any.
    fn name_variant(&self, report: &mut Report) {
        let Some(failure) = &mut report.failure else { return };
        if report.interrupted || failure.is_unsteady || failure.cause != Cause::WrongValue {
            return;
        }
        // The failure stands, whatever becomes of the trials.
        if let Err(error) = variants::name(&self.client, self.options, failure) {
            report.interrupted = error.kind() == io::ErrorKind::Interrupted;
        }
        // Neither a trial's process nor its counts may reach a later run.
        self.client.engine.borrow_mut().restart();
        self.client.counts.take();
    }

    /// Reports on a run whose last game did not pass.
    fn report_before_last(&self, session: Session) -> Report {
        Report::new(session.tally.cases - 1, session.tally, self.client.counts.take())
    }

    /// Names the game of a failure, and its number from 1.
    fn numbered(&self, case: u64, mut failure: Difference) -> Difference {
        failure.case = case;
        failure.game = self.options.game.name();
        failure
    }

    /// Ends a run in the middle of a game.
    fn stop(&self, error: io::Error, session: Session) -> Result<Report, CheckError> {
        let report = self.report_before_last(session);
        match error.kind() {
            io::ErrorKind::Interrupted => Ok(Report { interrupted: true, ..report }),
            _ => Err(error.into()),
        }
    }

    /// Ends a run in which every game has passed.
    fn conclude(&self, session: Session) -> Result<Report, CheckError> {
        let finished = self.client.engine.borrow_mut().finish();
        let counts = self.client.counts.take();
        let games = session.tally.cases;
        let warning = match finished {
            Ok(warning) => warning,
            Err(fault) => {
                let failure = Difference::new(&[], fault, Reply::new(), None);
                let failure = Some(self.numbered(games, self.client.with_stderr(failure)));
                return Ok(Report { failure, ..Report::new(games, session.tally, counts) });
            }
        };
        if counts.compared.is_empty() {
            let unknown = Vec::from_iter(counts.unknown.iter().map(quote)).join(", ");
            return Err(CheckError::NothingCompared(match unknown.is_empty() {
                true => "the engine's replies have no keys".to_owned(),
                false => format!(
                    "the engine's replies have only keys that the protocol does not have there: {unknown}"
                ),
            }));
        }
        let no_move_was_checked = counts.moves > 0 && counts.compared_in_moves == 0;
        // A program that echoes its input gets that much right.
        if no_move_was_checked && counts.compared.keys().eq(&["board"]) {
            let why = "the engine only gave back the boards that it was loaded with";
            return Err(CheckError::NothingCompared(why.to_owned()));
        }
        let mut report = Report::new(games, session.tally, counts);
        if no_move_was_checked {
            let warning = "only the replies to `load` had keys, so no move was checked";
            report.warnings.push(warning.to_owned());
        }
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

#[cfg(test)]
mod tests {
    use tilefall_core::shisen::Direction;

    use super::*;
    use crate::directed;
    use crate::message::Request;
    use crate::reach::directed_points;
    use crate::responder::{Answer, Fault};
    use crate::server::Server;

    impl Responder for Server {
        fn ask(&mut self, request: &Request) -> io::Result<Result<Answer, Fault>> {
            Ok(Ok((self.reply(request).unwrap(), Vec::new())))
        }
    }

    #[test]
    fn the_cases_reach_what_real_engines_get_wrong() {
        let tsu = "garbage spared in row 13, puyo spared in row 13, garbage popped, half a pair vanished, \
            game lost, chain of 10 or more, 3 colours, all clear, group bonus of 10 or more";
        for (game, points) in [
            (Game::Samegame, "several columns closed, cleared board, score past 16 bits"),
            (Game::Tsu, tsu),
            (Game::Puyo, "above the top row, chain of 10 or more"),
            (Game::Link, "path in the margin, tiles fell, refused pair, cleared board"),
        ] {
            let is_link = game == Game::Link;
            let options = Options { gravity: is_link, walls: is_link, ..Options::new(game) };
            let report = Check::new(options, Server::fast()).run().unwrap();
            assert!(report.failure.is_none() && report.games == Options::CASES, "{report}");
            assert_eq!(report.left_out, [""; 0], "{game}");
            for point in points.split(", ") {
                assert!(report.coverage.contains_key(point), "{game} misses {point}");
            }
        }
    }

    /// Plays just the directed games, and lists the points that they were made for and missed.
    fn missed(mut options: Options) -> Vec<&'static str> {
        options.cases = Some(directed::games(&options).len() as u64);
        let mut report = Check::new(options, Server::fast()).run().unwrap();
        assert!(report.failure.is_none(), "{report}");
        report.left_out.retain(|point| directed_points(&options).contains(point));
        report.left_out
    }

    #[test]
    fn the_directed_games_reach_their_points_for_any_seed_and_within_limits() {
        for seed in 1..=3 {
            let of = |game| Options { seed, ..Options::new(game) };
            for options in [
                of(Game::Samegame),
                Options { size: Some((17, 19)), full: true, legal: true, ..of(Game::Popstar) },
                Options { legal: true, ..of(Game::Tsu) },
                of(Game::Puyo),
                Options { margin: false, ..of(Game::Link) },
                Options { gravity: true, ..of(Game::Link) },
                Options { gravity: true, direction: Direction::Up, ..of(Game::Link) },
                Options { gravity: true, direction: Direction::Left, ..of(Game::Link) },
                Options { gravity: true, direction: Direction::Right, ..of(Game::Link) },
                Options { full: true, legal: true, ..of(Game::Link) },
            ] {
                assert_eq!(missed(options), [""; 0], "{options:?}");
            }
            let narrow =
                Options { colours: Some(3), no_garbage: true, legal: true, ..of(Game::Tsu) };
            let beyond = ["4 colours", "5 colours", "garbage popped", "garbage spared in row 13"];
            assert_eq!(missed(narrow), beyond);
        }
    }

    /// An engine that is wrong only when it clears a board of four columns or more.
    struct WrongOnClearing(Server);

    impl Responder for WrongOnClearing {
        fn ask(&mut self, request: &Request) -> io::Result<Result<Answer, Fault>> {
            let mut reply = self.0.reply(request).unwrap();
            let is_cleared = |row: &Vec<_>| row.len() >= 4 && row.iter().all(|&colour| colour == 0);
            if matches!(request, Request::Remove { .. })
                && reply.board.iter().flatten().all(is_cleared)
            {
                reply = reply.pairs(1);
            }
            Ok(Ok((reply, Vec::new())))
        }
    }

    #[test]
    fn the_removals_before_a_link_fault_are_shrunk_away() {
        for seed in 1..=6 {
            let options = Options { seed, ..Options::new(Game::Link) };
            let report = Check::new(options, WrongOnClearing(Server::fast())).run().unwrap();
            assert_eq!(report.failure.as_ref().unwrap().requests.len(), 2, "{report}");
        }
    }

    #[test]
    fn a_game_with_a_request_that_was_not_sent_is_no_pass() {
        let options = Options::new(Game::Tsu);
        let mut sample = Sample::random(&options, 0).unwrap();
        sample.requests.push(sample.requests[1].clone());
        let result = Check::new(options, Server::fast()).play([(0, sample)].into_iter(), |_| {});
        assert!(result.unwrap_err().to_string().contains("requests were sent"));
    }
}
