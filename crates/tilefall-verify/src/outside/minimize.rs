//! Shrinks a game that an outside engine gets wrong, to one that it also gets wrong when freshly started.

use std::io;
use std::time::{Duration, Instant};

use super::cases::Sample;
use super::check::Check;
use super::compare::{self, Counts, Wrong};
use super::report::Difference;
use super::responder::Cause;
use crate::harness::shrink;

/// Shrinking stops after this long, since an attempt may start a process or wait out a hang.
const SHRINK_TIME: Duration = Duration::from_secs(8);

/// Games that are played in one process, and the first request in them that goes wrong.
type Failing = (Vec<Sample>, Box<Wrong>);

impl Check<'_> {
    /// Plays games, and cuts them off after the request that goes wrong, if one does with this cause.
    fn attempt(
        &mut self,
        mut games: Vec<Sample>,
        cause: Cause,
        is_fresh: bool,
    ) -> io::Result<Option<Failing>> {
        if is_fresh {
            self.engine.restart();
        }
        for index in 0..games.len() {
            if let Some(wrong) =
                compare::play(games[index].requests(), &mut *self.engine, &mut Counts::default())?
            {
                games.truncate(index + 1);
                games[index].truncate(wrong.sent);
                return Ok((wrong.fault.cause == cause).then_some((games, wrong)));
            }
        }
        Ok(None)
    }

    /// Returns the smallest failure that is found, and whether Ctrl-C cut the search short.
    pub(super) fn shrink(
        &mut self,
        case: u64,
        previous: Option<Sample>,
        mut sample: Sample,
        wrong: Box<Wrong>,
    ) -> (Difference, bool) {
        sample.truncate(wrong.sent);
        let first_requests = wrong.sent;
        let cause = wrong.fault.cause;
        let mut smallest = (vec![sample.clone()], wrong, self.engine.stderr());
        // Where the very first request gets no reply, the game is not at fault.
        let is_silent = previous.is_none()
            && first_requests == 1
            && matches!(cause, Cause::Timeout | Cause::NoFlush);
        let mut is_steady = is_silent;
        // An engine may keep something from the game before, which then has to be replayed too.
        let starts = [Some(vec![sample.clone()]), previous.map(|previous| vec![previous, sample])];
        let result = starts.into_iter().flatten().filter(|_| !is_silent).try_for_each(|games| {
            if !is_steady && let Some((games, wrong)) = self.attempt(games, cause, true)? {
                smallest = (games, wrong, self.engine.stderr());
                is_steady = true;
                self.minimize(&mut smallest)?;
            }
            io::Result::Ok(())
        });
        let (games, wrong, stderr) = smallest;
        let mut difference = Difference::new(
            case,
            games.iter().flat_map(Sample::requests).collect(),
            &wrong,
            stderr,
        );
        difference.is_unsteady = !is_steady && result.is_ok();
        (difference, result.is_err_and(|error| error.kind() == io::ErrorKind::Interrupted))
    }

    /// Replaces a failure with the smallest that also fails in a fresh process.
    fn minimize(&mut self, smallest: &mut (Vec<Sample>, Box<Wrong>, String)) -> io::Result<()> {
        let options = self.options.clone();
        let cause = smallest.1.fault.cause;
        let start = Instant::now();
        // Starting a process for every attempt is slow, so that is done only where earlier games matter.
        let mut is_fresh = smallest.0.len() > 1;
        let mut latest = smallest.0.clone();
        loop {
            let candidates = shrink::list(&latest, |game| game.shrinks(&options))
                .take_while(|_| start.elapsed() < SHRINK_TIME);
            let smaller = candidates
                .map(|games| self.attempt(games, cause, is_fresh))
                .find_map(Result::transpose)
                .transpose()?;
            match smaller {
                Some((games, wrong)) if is_fresh || cause != Cause::WrongValue => {
                    latest.clone_from(&games);
                    *smallest = (games, wrong, self.engine.stderr());
                }
                Some((games, _)) => latest = games,
                None if is_fresh || cause != Cause::WrongValue => return Ok(()),
                None => match self.attempt(latest, cause, true)? {
                    Some((games, wrong)) => {
                        *smallest = (games, wrong, self.engine.stderr());
                        return Ok(());
                    }
                    None => (latest, is_fresh) = (smallest.0.clone(), true),
                },
            }
        }
    }
}
