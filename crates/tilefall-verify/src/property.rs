//! What is checked, and the one way in which each check is run, shrunk and reported.

use std::fmt;
use std::ops::Range;

use arbitrary::{Arbitrary, Unstructured};
use tilefall_core::ReadError;

use crate::story::Story;
use crate::{
    Dice, Failure, Game, Mismatch, Session, link, panics, popstar, puyo, samegame, shisen, shrink,
    text, tsu,
};

/// Every property. A new one is registered here, and gets a fuzz target of the same name.
pub const ORACLES: &[Oracle] = &[
    Oracle::of::<popstar::Clicks>(),
    Oracle::of::<samegame::GreedyGames>(),
    Oracle::of::<samegame::FreePlay>(),
    Oracle::of::<samegame::Gravity>(),
    Oracle::of::<puyo::Plans>(),
    Oracle::of::<puyo::Drops>(),
    Oracle::of::<tsu::Chains>(),
    Oracle::of::<link::Queries>(),
    Oracle::of::<shisen::Removals>(),
    Oracle::of::<text::Parsers>(),
    Oracle::of::<text::RoundTrip>(),
];

/// The most smaller cases that are tried for one failure.
const SHRINK_ATTEMPTS: usize = 50_000;

/// A valid input, with the oracle that judges it. It prints as the text that it parses from.
pub trait Case: Clone + fmt::Display + 'static {
    /// What is held against the reference. Tests put wrong engines in its place.
    type Subject: ?Sized + 'static;

    /// The engine as shipped, on every back end.
    const SHIPPED: &'static Self::Subject;

    /// Reads a case.
    fn parse(text: &[u8]) -> Result<Self, ReadError>;

    /// Valid cases that are smaller or simpler, the boldest first.
    fn shrinks(&self) -> impl Iterator<Item = Self>;

    /// The oracle. Call it through [`Case::check`] or [`Case::verify`], which catch panics.
    fn compare(&self, subject: &Self::Subject, session: &mut Session) -> Result<(), Mismatch>;

    /// Runs the oracle. A panic in an engine is a mismatch like any other.
    fn check(&self, subject: &Self::Subject, session: &mut Session) -> Result<(), Mismatch> {
        session.begin_case();
        panics::catch(|| self.compare(subject, session))
    }

    /// The smallest case that can be found that fails as this one does, if this one fails.
    fn shrink(&self, subject: &Self::Subject) -> Option<(Self, Mismatch)> {
        let fails = |case: &Self| case.check(subject, &mut Session::default()).err();
        let mut attempts = 0..SHRINK_ATTEMPTS;
        let first = (self.clone(), fails(self)?);
        Some(shrink::minimize(
            first,
            |case| Box::new(case.shrinks()),
            fails,
            || attempts.next().is_some(),
        ))
    }

    /// Draws the moves with these numbers, from 0. Engines that disagree leave no story.
    fn story(&self, moves: Range<usize>) -> Result<Story, Mismatch> {
        let mut session = Session::telling(moves);
        self.check(Self::SHIPPED, &mut session).map(|()| session.into_story())
    }

    /// Checks the shipped engine, and shrinks the case if it fails.
    fn verify(&self, property: &'static str, session: &mut Session) -> Result<(), Box<Failure>> {
        self.check(Self::SHIPPED, session).map_err(|mismatch| {
            let shrunk = if session.hasty { None } else { self.shrink(Self::SHIPPED) };
            let (case, mismatch) = shrunk.unwrap_or((self.clone(), mismatch));
            Box::new(Failure::new(property, case.to_string(), mismatch))
        })
    }
}

/// A kind of case, and a way to make them.
pub trait Property: 'static {
    /// Its cases.
    type Case: Case;

    /// The name of its fuzz target, its regression folder and its row in reports.
    const NAME: &'static str;
    /// The game that it is about, unless it is about all of them.
    const GAME: Option<Game>;
    /// The cases in a default run.
    const CASES: u64;

    /// The rare events that a full run must meet.
    fn reach() -> Vec<&'static str>;

    /// Makes a case.
    fn generate(dice: &mut Dice<'_>) -> Self::Case;

    /// The case that a fuzzer's bytes stand for.
    fn from_bytes(bytes: &[u8]) -> Self::Case {
        Self::generate(&mut Dice::steered(bytes))
    }

    /// Bytes to start a fuzzer from.
    fn starting_bytes(dice: &mut Dice<'_>) -> Vec<u8> {
        (0..48).map(|_| dice.below(256) as u8).collect()
    }
}

/// A case from a fuzzer. Its `Debug` form is the case's text, which is what `cargo fuzz` shows.
pub struct Fuzzed<P: Property>(pub P::Case);

impl<'a, P: Property> Arbitrary<'a> for Fuzzed<P> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self(P::from_bytes(bytes.bytes(bytes.len())?)))
    }
}

impl<P: Property> fmt::Debug for Fuzzed<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

type Verdict = Result<(), Box<Failure>>;

/// A [`Property`] as a value, for code that goes through all of them.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Oracle {
    /// See [`Property::NAME`].
    pub name: &'static str,
    /// See [`Property::GAME`].
    pub game: Option<Game>,
    pub(crate) cases: u64,
    /// See [`Property::reach`].
    pub reach: fn() -> Vec<&'static str>,
    /// See [`Property::starting_bytes`].
    pub starting_bytes: fn(&mut Dice<'_>) -> Vec<u8>,
    /// Verifies the case that the dice make.
    pub generated: fn(&mut Dice<'_>, &mut Session) -> Verdict,
    /// Verifies the case that a fuzzer's bytes stand for.
    pub fuzzed: fn(&[u8], &mut Session) -> Verdict,
    /// Verifies a case in its text form.
    pub written: fn(&[u8], &mut Session) -> Result<Verdict, ReadError>,
}

impl Oracle {
    const fn of<P: Property>() -> Self {
        Self {
            name: P::NAME,
            game: P::GAME,
            cases: P::CASES,
            reach: P::reach,
            starting_bytes: P::starting_bytes,
            generated: |dice, session| P::generate(dice).verify(P::NAME, session),
            fuzzed: |bytes, session| P::from_bytes(bytes).verify(P::NAME, session),
            written: |text, session| Ok(P::Case::parse(text)?.verify(P::NAME, session)),
        }
    }

    /// The oracle with this name.
    pub fn named(name: &str) -> Option<Self> {
        ORACLES.iter().copied().find(|oracle| oracle.name == name)
    }
}
