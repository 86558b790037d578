//! Shrinks a game that an outside engine gets wrong, to one that it also gets wrong when freshly started.

use std::io;
use std::time::Duration;

use tilefall_lockstep::harness::{Session, shrink};

use super::cases::Sample;
use super::client::{Client, Wrong};
use super::options::Options;
use super::report::Difference;
use super::responder::Cause;

/// Shrinking stops after this long, since an attempt may start a process or wait out a hang.
const SHRINK_TIME: Duration = Duration::from_secs(8);

/// The search for a smaller failure with the same cause.
pub(super) struct Minimizer<'a> {
    pub(super) client: &'a Client,
    pub(super) options: &'a Options,
    pub(super) cause: Cause,
    /// What ended the search early.
    pub(super) error: Option<io::Error>,
}

impl Minimizer<'_> {
    /// Returns the smallest failure that is found for a game, which came after the `previous` one.
    pub(super) fn shrink(
        &mut self,
        previous: Option<Sample>,
        mut sample: Sample,
        wrong: Wrong,
    ) -> Difference {
        sample.truncate(wrong.sent);
        // Where the very first request gets no reply, the game is not at fault.
        let is_silent = previous.is_none()
            && wrong.sent == 1
            && matches!(self.cause, Cause::Timeout | Cause::NoFlush);
        let mut found =
            Difference::new(self.options.game, &sample.requests, wrong, self.client.stderr());
        if is_silent {
            return found;
        }
        // An engine may keep something from the game before, which then has to be replayed too.
        let with_previous = previous.map(|previous| vec![previous, sample.clone()]);
        for games in [vec![sample]].into_iter().chain(with_previous) {
            let Some(first) = self.attempt(&games, true) else { continue };
            // A process for every attempt is slow, so one serves them all unless earlier games matter.
            if games.len() == 1 && self.cause == Cause::WrongValue {
                let (smallest, _) = self.minimize(games.clone(), first.clone(), false);
                if let Some(confirmed) = self.attempt(&smallest, true) {
                    return confirmed;
                }
            }
            let is_fresh = games.len() > 1 || self.cause == Cause::WrongValue;
            return self.minimize(games, first, is_fresh).1;
        }
        found.is_unsteady = self.error.is_none();
        found
    }

    fn minimize(
        &mut self,
        games: Vec<Sample>,
        failure: Difference,
        is_fresh: bool,
    ) -> (Vec<Sample>, Difference) {
        let options = *self.options;
        shrink::minimize(
            (games, failure),
            |games| Box::new(shrink::list(games, move |game| game.shrinks(options))),
            SHRINK_TIME,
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
        let played = self.client.play_all(games, &mut Session::default());
        let (requests, wrong) = played.map_err(|error| self.error = Some(error)).ok()??;
        // Taking the standard error ends the process, and a wrong value is tried again in a fresh one.
        let stderr = if is_fresh || self.cause != Cause::WrongValue {
            self.client.stderr()
        } else {
            String::new()
        };
        (wrong.fault.cause == self.cause)
            .then(|| Difference::new(self.options.game, &requests, wrong, stderr))
    }
}
