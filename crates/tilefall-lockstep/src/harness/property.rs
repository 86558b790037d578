//! What is checked, and the one way in which each check is run, shrunk and reported.

use std::fmt;
use std::ops::Range;
use std::time::Duration;

use arbitrary::{Arbitrary, Unstructured};
use tilefall_core::{Game, ReadError};

use super::mismatch::{Failure, Mismatch, Verdict};
use super::session::Session;
use super::{panics, shrink};
use crate::generate::Choices;
use tilefall_draw::Story;

/// A large case could take hours to shrink, so that stops after this long.
const SHRINK_TIME: Duration = Duration::from_secs(20);

/// A valid input, with the oracle that judges it. It prints as the text that it parses from.
pub trait Case: Clone + fmt::Display + 'static {
    /// The engines under test. Tests put wrong engines in its place.
    type Subject: ?Sized + 'static;

    /// The engine as shipped, on every back end.
    const SHIPPED: &'static Self::Subject;

    /// Reads a case from its text.
    ///
    /// # Errors
    ///
    /// It fails, naming the place, if the text is not a valid case.
    fn parse(text: &[u8]) -> Result<Self, ReadError>;

    /// Lists valid cases that are smaller or simpler, with the boldest change first.
    fn shrinks(&self) -> impl Iterator<Item = Self>;

    /// The oracle. Call it through [`Case::check`] or [`Case::verify`], which catch panics.
    ///
    /// # Errors
    ///
    /// It returns the first difference between the subject and the reference.
    fn compare(&self, subject: &Self::Subject, session: &mut Session) -> Result<(), Mismatch>;

    /// Runs the oracle. A panic in an engine is a mismatch like any other.
    ///
    /// # Errors
    ///
    /// It returns the first difference between the subject and the reference.
    fn check(&self, subject: &Self::Subject, session: &mut Session) -> Result<(), Mismatch> {
        session.begin_case();
        panics::catch(|| self.compare(subject, session))
    }

    /// If this case fails, returns the smallest failing case that shrinking finds.
    fn shrink(&self, subject: &Self::Subject) -> Option<(Self, Mismatch)> {
        let fails = |case: &Self| case.check(subject, &mut Session::default()).err();
        let first = (self.clone(), fails(self)?);
        let attempt = |case: &Self| Some(fails(case));
        Some(shrink::minimize(first, |case| Box::new(case.shrinks()), SHRINK_TIME, attempt))
    }

    /// Draws the moves with these numbers, from 0.
    ///
    /// # Errors
    ///
    /// It fails if the engines disagree, so that no wrong game is ever drawn.
    fn story(&self, moves: Range<usize>) -> Result<Story, Mismatch> {
        let mut session = Session::drawing(moves);
        self.check(Self::SHIPPED, &mut session).map(|()| session.into_story())
    }

    /// Checks the shipped engine.
    ///
    /// # Errors
    ///
    /// If the case fails, it is shrunk and returned with its first difference.
    fn verify(&self, property: &'static str, session: &mut Session) -> Verdict {
        self.check(Self::SHIPPED, session).map_err(|mismatch| {
            let shrunk = if session.skips_shrinking { None } else { self.shrink(Self::SHIPPED) };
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
    /// The most work, in about cells compared, of a case that a fuzzer keeps. A slower one is checked
    /// in full like any other, but building on it would slow every later run.
    const MOST_FUZZ_WORK: usize = usize::MAX;

    /// Makes a case.
    const GENERATE: fn(&mut Choices<'_>) -> Self::Case;
    /// Reads the case that a fuzzer's bytes stand for, a cell and a move at a time.
    const FROM_BYTES: fn(&mut Unstructured<'_>) -> Self::Case;
    /// Makes bytes to start a fuzzer from, which spell out a generated case.
    const STARTING_BYTES: fn(&mut Choices<'_>) -> Vec<u8>;

    /// Lists the situations that a full run must reach, by the names that the oracle counts.
    fn coverage_points() -> Vec<&'static str>;

    /// Makes a case, by calling [`Property::GENERATE`].
    fn generate(choices: &mut Choices<'_>) -> Self::Case {
        Self::GENERATE(choices)
    }
}

/// A case from a fuzzer. Its `Debug` form is the case's text, which is what `cargo fuzz` shows.
pub struct Fuzzed<P: Property>(pub P::Case);

impl<P: Property> Fuzzed<P> {
    /// Checks the shipped engine, and says whether the case is quick enough for the fuzzer to keep.
    ///
    /// # Errors
    ///
    /// If the case fails, it is shrunk and returned with its first difference.
    pub fn verify(&self) -> Result<bool, Box<Failure>> {
        let mut session = Session { is_fuzzing: true, ..Session::default() };
        self.0.verify(P::NAME, &mut session).map(|()| session.work <= P::MOST_FUZZ_WORK)
    }
}

impl<'a, P: Property> Arbitrary<'a> for Fuzzed<P> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self(P::FROM_BYTES(bytes)))
    }
}

impl<P: Property> fmt::Debug for Fuzzed<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

/// A [`Property`] as a value, for code that goes through all of them.
#[derive(Clone, Copy)]
pub struct AnyProperty {
    /// See [`Property::NAME`].
    pub name: &'static str,
    /// See [`Property::GAME`].
    pub game: Option<Game>,
    /// See [`Property::CASES`].
    pub cases: u64,
    /// See [`Property::coverage_points`].
    pub coverage_points: fn() -> Vec<&'static str>,
    /// See [`Property::STARTING_BYTES`].
    pub starting_bytes: fn(&mut Choices<'_>) -> Vec<u8>,
    /// Verifies the case that the choices make.
    pub generated: fn(&mut Choices<'_>, &mut Session) -> Verdict,
    /// Verifies the case that a fuzzer's bytes stand for.
    pub fuzzed: fn(&[u8], &mut Session) -> Verdict,
    /// Whether a fuzzer keeps these bytes, as [`Fuzzed::verify`] says.
    pub is_kept: fn(&[u8]) -> bool,
    /// Verifies a case in its text form.
    pub written: fn(&[u8], &mut Session) -> Result<Verdict, ReadError>,
}

impl AnyProperty {
    /// Makes the value of a property.
    pub const fn of<P: Property>() -> Self {
        Self {
            name: P::NAME,
            game: P::GAME,
            cases: P::CASES,
            coverage_points: P::coverage_points,
            starting_bytes: P::STARTING_BYTES,
            generated: |choices, session| P::generate(choices).verify(P::NAME, session),
            fuzzed: |bytes, session| {
                P::FROM_BYTES(&mut Unstructured::new(bytes)).verify(P::NAME, session)
            },
            is_kept: |bytes| {
                Fuzzed::<P>(P::FROM_BYTES(&mut Unstructured::new(bytes))).verify().unwrap_or(true)
            },
            written: |text, session| Ok(P::Case::parse(text)?.verify(P::NAME, session)),
        }
    }
}
