//! Puts an engine that speaks the protocol into lockstep.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use tilefall_core::text::{cut, escape};
use tilefall_lockstep::harness::{Case, EngineUnderTest, Mismatch, ReferenceGame, Session};

use super::cases::{Sample, Source};
use super::compare::{Comparison, Counts, value_of};
use super::keys::{Keys, describe};
use super::message::{Reply, Request};
use super::responder::{Fault, Responder};

/// The first request that an engine got wrong.
pub(super) struct Wrong {
    /// The number of requests that were sent, with this one.
    pub(super) sent: usize,
    pub(super) fault: Fault,
    pub(super) expected: Reply,
    pub(super) actual: Option<Reply>,
}

impl Wrong {
    pub(super) fn mismatch(&self) -> Mismatch {
        let Some((key, actual)) = &self.fault.key else {
            return Mismatch::new(
                "the engine",
                "its last reply",
                cut(&self.expected.to_string(), 400),
                "none that is valid",
            );
        };
        let expected = match *key {
            "path" => "any path that the rules allow".to_owned(),
            _ => value_of(&self.expected, key).to_string(),
        };
        let [expected, actual] =
            [expected, actual.to_string()].map(|value| escape(&cut(&value, 400)));
        Mismatch::new("the engine", format!("`{key}` in its last reply"), expected, actual)
    }
}

/// An engine, and what has been compared of it so far.
#[derive(Clone)]
pub(super) struct Client {
    pub(super) engine: Rc<RefCell<dyn Responder>>,
    pub(super) counts: Rc<RefCell<Counts>>,
}

impl Client {
    /// Ends the engine's process, and returns the start and the end of its standard error.
    pub(super) fn stderr(&self) -> String {
        self.engine.borrow_mut().stderr()
    }

    /// Plays games up to the first request that the engine gets wrong, and returns all that were sent.
    pub(super) fn play_all(
        &self,
        games: &[Sample],
        session: &mut Session,
    ) -> io::Result<Option<(Vec<Request>, Wrong)>> {
        for (index, game) in games.iter().enumerate() {
            if let Some(wrong) = self.play(game, session)? {
                let earlier = games[..index].iter().flat_map(|game| &game.requests);
                return Ok(Some((
                    earlier.chain(&game.requests[..wrong.sent]).cloned().collect(),
                    wrong,
                )));
            }
        }
        Ok(None)
    }

    /// Plays a game in lockstep, up to the first request that the engine gets wrong.
    pub(super) fn play(&self, sample: &Sample, session: &mut Session) -> io::Result<Option<Wrong>> {
        let remote = Remote {
            client: self.clone(),
            sample: sample.clone().into(),
            sent: 0,
            failure: Rc::default(),
        };
        let failure = remote.failure.clone();
        session.is_outside_engine = true;
        let verdict = match sample.source() {
            Source::Samegame(case) => case.check(&move |_| vec![Box::new(remote.clone())], session),
            Source::Tsu(case) => case.check(&move |_| vec![Box::new(remote.clone())], session),
            Source::Puyo(case) => case.check(&move |_| vec![Box::new(remote.clone())], session),
            Source::Link(case) => case.check(&move |_| vec![Box::new(remote.clone())], session),
        };
        match (failure.take(), verdict) {
            (Some(failure), _) => failure.map(Some),
            (None, Ok(())) => Ok(None),
            (None, Err(mismatch)) => {
                Err(io::Error::other(format!("a bug in Tilefall: {mismatch}")))
            }
        }
    }
}

/// The engine's side of one game. It is sent the game's next request whenever the reference has ended a move.
#[derive(Clone)]
struct Remote {
    client: Client,
    sample: Rc<Sample>,
    sent: usize,
    /// What went wrong, in more detail than lockstep carries.
    failure: Rc<RefCell<Option<io::Result<Wrong>>>>,
}

impl Remote {
    fn ask<A: Keys>(
        &mut self,
        mut expected: Reply,
        latest: Option<&A::Reply>,
        game: &mut ReferenceGame<'_, A>,
    ) -> Result<(), Mismatch> {
        let request = &self.sample.requests[self.sent];
        let counts = &mut *self.client.counts.borrow_mut();
        counts.moves += u64::from(self.sent > 0);
        self.sent += 1;
        let (fault, actual) = match self.client.engine.borrow_mut().ask(request) {
            Ok(Ok((actual, unknown))) => {
                // The position is slow to describe, and many replies say nothing of it.
                if actual.against(&expected).any(|(key, same)| same.is_none() && key != "path") {
                    expected = describe(expected, game.player, latest);
                }
                counts.note_unknown(unknown);
                let start = &self.sample.start;
                let step = start.move_of(request).ok();
                let comparison =
                    Comparison { start, tiles: game.player.tiles(), step, expected: &expected };
                let Some(fault) = comparison.first_fault(&actual, counts) else { return Ok(()) };
                (fault, Some(actual))
            }
            Ok(Err(fault)) => (fault, None),
            Err(error) => {
                let mismatch = Mismatch::new("the engine", "sending a request", "a reply", &error);
                self.failure.replace(Some(Err(error)));
                return Err(mismatch);
            }
        };
        let expected = describe(expected, game.player, latest);
        let wrong = Wrong { sent: self.sent, fault, expected, actual };
        let mismatch = wrong.mismatch();
        self.failure.replace(Some(Ok(wrong)));
        Err(mismatch)
    }
}

impl<A: Keys> EngineUnderTest<A> for Remote {
    fn start(&mut self, game: &mut ReferenceGame<'_, A>, _: &mut Session) -> Result<(), Mismatch> {
        self.ask(Reply::new(), None, game)
    }

    fn follow(
        &mut self,
        action: &A,
        expected: &A::Reply,
        game: &mut ReferenceGame<'_, A>,
        _: &mut Session,
    ) -> Result<Option<A::Reply>, Mismatch> {
        if let Some(keys) = action.move_keys(expected) {
            self.ask(keys, Some(expected), game)?;
        }
        Ok(None)
    }
}
