//! Shrinks a game that an outside engine gets wrong, to one that it also gets wrong when freshly started.

use std::io;
use std::time::{Duration, Instant};

use tilefall_lockstep::harness::{Session, shrink};

use crate::cases::Sample;
use crate::client::Client;
use crate::difference::Difference;
use crate::options::Options;
use crate::responder::Cause;

/// Shrinking stops after this long, since an attempt may start a process or wait out a hang.
const SHRINK_TIME: Duration = Duration::from_secs(8);

/// Games that are played in one process, and the first request in them that goes wrong.
type Failing = (Vec<Sample>, Difference);

/// Returns the smallest failure that is found for a game that came after the `earlier` ones, and
/// whether a signal cut the search short.
pub(crate) fn minimize(
    client: &Client,
    options: Options,
    mut earlier: Vec<Sample>,
    sample: Sample,
    mut failure: Difference,
) -> (Difference, bool) {
    let cause = failure.cause;
    // Where the very first request gets no reply, the game is not at fault.
    let is_first = earlier.is_empty() && failure.requests.len() == 1;
    if is_first && matches!(cause, Cause::Timeout | Cause::NoFlush) {
        return (failure, false);
    }
    // A key is owed because of the game that first had it or lacked it, however long ago that was.
    let precedent = client.ledger.take().broken;
    let precedent = precedent.map(|(game, requests)| (*game).clone().truncated(requests, &options));
    earlier.extend(precedent);
    let sample = sample.truncated(failure.requests.len(), &options);
    let mut search = Search { client, options, cause, error: None };
    // An engine may keep something from the games before, which then have to be replayed too.
    let mut counts = vec![0, earlier.len().min(1), earlier.len()];
    counts.dedup();
    let after = |count| [&earlier[earlier.len() - count..], std::slice::from_ref(&sample)].concat();
    match counts.into_iter().find_map(|count| search.shrink(after(count))) {
        Some(smallest) => failure = smallest,
        None => failure.is_unsteady = search.error.is_none(),
    }
    (failure, search.error.is_some_and(|error| error.kind() == io::ErrorKind::Interrupted))
}

/// The search for a smaller failure with the same cause.
struct Search<'a> {
    client: &'a Client,
    options: Options,
    cause: Cause,
    /// What ended the search early.
    error: Option<io::Error>,
}

impl Search<'_> {
    /// Returns the smallest failure of these games, unless they pass in a fresh process.
    fn shrink(&mut self, games: Vec<Sample>) -> Option<Difference> {
        let failure = self.attempt(&games, true)?;
        let end = Instant::now() + SHRINK_TIME;
        // A process for every attempt is slow, so one serves them all unless earlier games matter.
        if games.len() == 1 || self.cause == Cause::MissingKey {
            let (smallest, latest) = self.descend((games.clone(), failure.clone()), false, end);
            if latest.requests == failure.requests {
                return Some(failure);
            }
            if let Some(confirmed) = self.attempt(&smallest, true) {
                return Some(confirmed);
            }
        }
        Some(self.descend((games, failure), true, end).1)
    }

    fn descend(&mut self, failing: Failing, is_fresh: bool, end: Instant) -> Failing {
        let options = self.options;
        shrink::minimize(
            failing,
            |games| Box::new(shrink::list(games, move |game| game.shrinks(options, end))),
            end.saturating_duration_since(Instant::now()),
            |games| {
                let failure = self.attempt(games, is_fresh);
                self.error.is_none().then_some(failure)
            },
        )
    }

    /// Plays games in one process, and returns their failure if it has the same cause.
    fn attempt(&mut self, games: &[Sample], is_fresh: bool) -> Option<Difference> {
        if is_fresh {
            self.client.engine.borrow_mut().restart();
        }
        match self.client.play_all(games, &mut Session::default()) {
            Ok(Some(failure)) if failure.cause != self.cause => None,
            // Taking the standard error ends the process, so that waits for a fresh one.
            Ok(Some(failure)) if is_fresh => Some(self.client.with_stderr(failure)),
            Ok(failure) => failure,
            Err(error) => {
                self.error = Some(error);
                None
            }
        }
    }
}
