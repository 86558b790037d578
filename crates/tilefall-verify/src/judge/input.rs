//! A whole input of any game.

use std::fmt;
use std::ops::Range;

use tilefall_core::ReadError;
use tilefall_core::puyo::{Target, read_plan};
use tilefall_core::text::Scanner;

use super::{Engine, check, run};
use crate::puyo::{Plans, Replay, targets};
use crate::samegame::{Games, GreedyGames};
use crate::story::Story;
use crate::{Case, Failure, Game, Mismatch, Property, Session, link, popstar};

/// A judge's input. It prints in the judge's format, exactly.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "a variant for each game")]
pub enum Input {
    Popstar(popstar::Input),
    Samegame(Games),
    Puyo(Target),
    Link(link::Input),
}

impl Input {
    /// Reads an input, forgiving what `tilefall run` forgives.
    pub fn read(game: Game, text: &[u8]) -> Result<Self, ReadError> {
        match game {
            Game::Popstar => Case::parse(text).map(Self::Popstar),
            Game::Samegame => Games::read_judge_input(text).map(Self::Samegame),
            Game::Puyo => Case::parse(text).map(Self::Puyo),
            Game::Link => Case::parse(text).map(Self::Link),
        }
    }

    /// Its game.
    pub fn game(&self) -> Game {
        match self {
            Self::Popstar(_) => Game::Popstar,
            Self::Samegame(_) => Game::Samegame,
            Self::Puyo(_) => Game::Puyo,
            Self::Link(_) => Game::Link,
        }
    }

    /// The fast engine's output for it.
    pub fn answer(&self) -> Result<String, super::RunError> {
        let mut output = Vec::new();
        run(self.game(), Engine::Fast, self.to_string().as_bytes(), &mut output)?;
        Ok(String::from_utf8_lossy(&output).into_owned())
    }

    /// Plays it in both engines, in lockstep.
    pub fn verify(&self, session: &mut Session) -> Result<(), Box<Failure>> {
        match self {
            Self::Popstar(case) => case.verify(popstar::Clicks::NAME, session),
            Self::Samegame(case) => case.verify(GreedyGames::NAME, session),
            Self::Puyo(case) => case.verify(Plans::NAME, session),
            Self::Link(case) => case.verify(link::Queries::NAME, session),
        }
    }

    /// [`Input::verify`], and then checks that the engines print the same and that `known` is right.
    pub fn verify_answer(&self, known: &[u8], session: &mut Session) -> Result<(), Box<Failure>> {
        self.verify(session)?;
        let (game, text) = (self.game(), self.to_string());
        let mut printed = Vec::new();
        let by_reference = run(game, Engine::Reference, text.as_bytes(), &mut printed);
        let outputs = [("reference", by_reference.map(|_| &printed[..])), ("the file", Ok(known))];
        for (name, output) in outputs {
            let fault = match output.and_then(|output| check(game, text.as_bytes(), output)) {
                Ok(Ok(())) => continue,
                Ok(Err(rejection)) => rejection.to_string(),
                Err(error) => error.to_string(),
            };
            let mismatch = Mismatch::new(name, "the printed output", "the engine's", fault);
            return Err(Box::new(Failure::new(game.name(), text, mismatch)));
        }
        Ok(())
    }

    /// Draws these of its moves. A Puyo target is built by `plan` if that is given, and else by
    /// the engine's plan.
    pub fn story(&self, plan: Option<&[u8]>, moves: Range<usize>) -> Result<Story, StoryError> {
        let mut session = Session::telling(moves);
        if let Self::Puyo(target) = self {
            let pairs = match plan {
                Some(plan) => read_plan(&mut Scanner::new(plan)?, target)?,
                None => tilefall_engine::puyo::plan(target),
            };
            Replay::of_plan(target, pairs).verify(crate::puyo::Drops::NAME, &mut session)?;
        } else {
            self.verify(&mut session)?;
        }
        Ok(session.into_story())
    }

    /// Smaller inputs that the judge's format can hold.
    pub(crate) fn shrinks(&self) -> Box<dyn Iterator<Item = Self> + '_> {
        match self {
            Self::Popstar(case) => Box::new(case.shrinks().map(Self::Popstar)),
            Self::Samegame(case) => Box::new(case.judge_shrinks().map(Self::Samegame)),
            Self::Puyo(case) => {
                Box::new(targets::windows(case).chain(case.shrinks()).map(Self::Puyo))
            }
            Self::Link(case) => Box::new(case.shrinks().map(Self::Link)),
        }
    }
}

/// Why an input could not be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoryError {
    /// The plan is malformed.
    #[error(transparent)]
    Plan(#[from] ReadError),
    /// The engines disagree, which is a fault in Tilefall.
    #[error("Tilefall's own engines disagree, which is a bug: {0}")]
    Disagreement(#[from] Box<Failure>),
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Popstar(case) => case.fmt(f),
            Self::Samegame(case) => case.fmt(f),
            Self::Puyo(case) => case.fmt(f),
            Self::Link(case) => case.fmt(f),
        }
    }
}
