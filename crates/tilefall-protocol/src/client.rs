//! Puts an engine that speaks the protocol into lockstep.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use tilefall_lockstep::harness::{Case, EngineUnderTest, Mismatch, ReferenceGame, Session};

use crate::cases::Sample;
use crate::compare::{Comparison, Counts};
use crate::difference::Difference;
use crate::keys::{Keys, describe};
use crate::message::Reply;
use crate::owed::Ledger;
use crate::reach::{Observed, Observer};
use crate::responder::Responder;
use crate::script::Script;
use crate::spelling::near_miss;

/// An engine, and what has been compared of it so far.
#[derive(Clone)]
pub(crate) struct Client {
    pub(crate) engine: Rc<RefCell<dyn Responder>>,
    pub(crate) counts: Rc<RefCell<Counts>>,
    pub(crate) ledger: Rc<RefCell<Ledger>>,
    /// The keys that are taken out of every reply.
    pub(crate) ignored: Vec<String>,
}

impl Client {
    pub(crate) fn new(engine: impl Responder + 'static) -> Self {
        Self {
            engine: Rc::new(RefCell::new(engine)),
            counts: Rc::default(),
            ledger: Rc::default(),
            ignored: Vec::new(),
        }
    }

    /// Ends the engine's process, and adds its standard error to a failure.
    pub(crate) fn with_stderr(&self, mut failure: Difference) -> Difference {
        failure.stderr = self.engine.borrow_mut().stderr();
        failure
    }

    /// Plays games up to the first request that the engine gets wrong. The failure has all that were sent.
    pub(crate) fn play_all(
        &self,
        games: &[Sample],
        session: &mut Session,
    ) -> io::Result<Option<Difference>> {
        // The games must fail by themselves, whatever keys came before them.
        self.ledger.take();
        for (index, game) in games.iter().enumerate() {
            if let Some(mut failure) = self.play(game, session)? {
                let earlier = games[..index].iter().flat_map(|game| game.requests.clone());
                failure.requests.splice(..0, earlier);
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    /// Plays a game in lockstep, up to the first request that the engine gets wrong.
    pub(crate) fn play(
        &self,
        sample: &Sample,
        session: &mut Session,
    ) -> io::Result<Option<Difference>> {
        let progress = Rc::new(RefCell::new(Progress { sent: 0, failure: Ok(None) }));
        let remote = Remote {
            client: self.clone(),
            sample: Rc::new(sample.clone()),
            progress: progress.clone(),
        };
        session.is_outside_engine = true;
        let verdict = match &sample.script {
            Script::Samegame(case) => case.check(&move |_| remote.observed(), session),
            Script::Tsu(case) => case.check(&move |_| remote.observed(), session),
            Script::Puyo(case) => case.check(&move |_| remote.observed(), session),
            Script::Link(case) => case.check(&move |_| remote.observed(), session),
        };
        let Progress { sent, failure } = progress.replace(Progress { sent: 0, failure: Ok(None) });
        let all = sample.requests.len();
        let bug = match (failure?, verdict) {
            (Some(failure), _) => return Ok(Some(failure)),
            (None, Ok(())) if sent == all => return Ok(None),
            // The engine has not passed a game that the reference ended early.
            (None, Ok(())) => format!("only {sent} of a game's {all} requests were sent"),
            (None, Err(mismatch)) => mismatch.to_string(),
        };
        Err(io::Error::other(format!("a bug in Tilefall: {bug}")))
    }
}

/// How far a game has got, in more detail than lockstep carries.
struct Progress {
    sent: usize,
    failure: io::Result<Option<Difference>>,
}

/// The engine's side of one game. It is sent the game's next request whenever the reference has ended a move.
#[derive(Clone)]
struct Remote {
    client: Client,
    sample: Rc<Sample>,
    progress: Rc<RefCell<Progress>>,
}

impl Remote {
    /// Returns the engine, and after it what counts the moves that it has got right.
    fn observed<A: Keys + Observed>(&self) -> Vec<Box<dyn EngineUnderTest<A>>> {
        let reached = self.client.counts.borrow().reached.clone();
        vec![Box::new(self.clone()), Box::new(Observer::new(&self.sample.script, reached))]
    }

    /// Sends the next request, and stops lockstep unless the reply is right.
    fn step<A: Keys>(
        &self,
        move_keys: Reply,
        latest: Option<&A::Reply>,
        game: &mut ReferenceGame<'_, A>,
    ) -> Result<(), Mismatch> {
        let mut progress = self.progress.borrow_mut();
        progress.failure = self.ask(progress.sent, move_keys, latest, game);
        progress.sent += 1;
        match progress.failure {
            Ok(None) => Ok(()),
            _ => Err(Mismatch::new("the engine", "its last reply", "the reference's", "another")),
        }
    }

    /// Sends the request with this index, and compares the reply.
    fn ask<A: Keys>(
        &self,
        index: usize,
        mut expected: Reply,
        latest: Option<&A::Reply>,
        game: &mut ReferenceGame<'_, A>,
    ) -> io::Result<Option<Difference>> {
        let Sample { script, requests } = &*self.sample;
        let counts = &mut *self.client.counts.borrow_mut();
        counts.moves += u64::from(index > 0);
        let (fault, actual) = match self.client.engine.borrow_mut().ask(&requests[index])? {
            Ok((mut actual, unknown)) => {
                self.client.ignored.iter().for_each(|key| actual.remove(key));
                // The position is slow to describe, and many replies say nothing of it.
                if actual.against(&expected).any(|(key, same)| same.is_none() && key != "path") {
                    expected = describe(expected, game.player, latest);
                }
                let request = &requests[index];
                let misspelt =
                    unknown.iter().find_map(|key| near_miss(key, script, request, &actual));
                counts.note_unknown(unknown);
                let step = script.move_of(request).ok();
                let tiles = game.player.tiles();
                let comparison = Comparison { script, tiles, step, expected: &expected };
                let is_linked = expected.linked == Some(true);
                let ledger = &mut *self.client.ledger.borrow_mut();
                let fault = misspelt
                    .or_else(|| comparison.first_fault(&actual, counts))
                    .or_else(|| ledger.check(&self.sample, index, &actual, is_linked));
                let Some(fault) = fault else { return Ok(None) };
                (fault, Some(actual))
            }
            Err(fault) => (fault, None),
        };
        let expected = describe(expected, game.player, latest);
        Ok(Some(Difference::new(&requests[..=index], fault, expected, actual)))
    }
}

impl<A: Keys> EngineUnderTest<A> for Remote {
    fn start(&mut self, game: &mut ReferenceGame<'_, A>, _: &mut Session) -> Result<(), Mismatch> {
        self.step(Reply::new(), None, game)
    }

    fn follow(
        &mut self,
        action: &A,
        expected: &A::Reply,
        game: &mut ReferenceGame<'_, A>,
        _: &mut Session,
    ) -> Result<Option<A::Reply>, Mismatch> {
        if let Some(keys) = action.move_keys(expected) {
            self.step(keys, Some(expected), game)?;
        }
        Ok(None)
    }
}
