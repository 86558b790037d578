//! What can be done with an input of any problem.

use std::fmt;
use std::ops::Range;

use crate::draw::Story;
use crate::game::Game;
use crate::harness::{Failure, Session};
use crate::problem::{Engine, Problem, RunError, StoryError, check, show};
use crate::registry::{Input, Registered, with_input};

impl Input {
    /// Returns the game that it is played by.
    pub fn game(&self) -> Game {
        self.problem().game()
    }

    /// Returns the fast engine's output for it.
    ///
    /// # Errors
    ///
    /// It fails if the input was put together by hand, and the judge's format cannot hold it.
    pub fn answer(&self) -> Result<String, RunError> {
        let mut output = Vec::new();
        self.problem().run(Engine::Fast, self.to_string().as_bytes(), &mut output)?;
        Ok(String::from_utf8_lossy(&output).into_owned())
    }

    /// Plays it in both engines, in lockstep.
    ///
    /// # Errors
    ///
    /// If they disagree, the input is shrunk and returned with its first difference.
    pub fn verify(&self, session: &mut Session) -> Result<(), Box<Failure>> {
        with_input!(self, P, input => P::verify(input, session))
    }

    /// Does what [`Input::verify`] does, and then checks the printed outputs against `known`.
    ///
    /// # Errors
    ///
    /// It fails if the engines disagree with each other, or with the known output.
    pub fn verify_answer(&self, known: &[u8], session: &mut Session) -> Result<(), Box<Failure>> {
        with_input!(self, P, input => check::verify_answer::<P>(input, known, session))
    }

    /// Draws the moves with these numbers, from 0. Where several outputs are right, as with Puyo's
    /// plans, the moves are those of `plan` if that is given, and otherwise the engine's.
    ///
    /// # Errors
    ///
    /// It fails if the plan is malformed, or if the engines disagree.
    pub fn story(&self, plan: Option<&[u8]>, moves: Range<usize>) -> Result<Story, StoryError> {
        with_input!(self, P, input => show::story::<P>(input, plan, moves))
    }

    /// Lists smaller inputs that the judge's format can hold.
    pub(crate) fn shrinks(&self) -> Box<dyn Iterator<Item = Self> + '_> {
        with_input!(self, P, input => Box::new(P::shrinks(input).map(P::wrap)))
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_input!(self, P, input => <<P as Problem>::Input as fmt::Display>::fmt(input, f))
    }
}
