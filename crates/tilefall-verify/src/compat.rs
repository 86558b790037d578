//! Other names for public items. Programs use them, so they stay.
//!
//! Those that take a [`Game`] are about the problem that the game's original program solves.
//! Two more cannot be written here: [`Property::reach`](crate::Property::reach) and the field
//! [`Oracle::reach`](crate::Oracle::reach). None is deprecated, since that would fail a build that
//! denies warnings.

use std::io::{Read, Write};
use std::ops::Range;

use tilefall_core::ReadError;
use tilefall_reference::Erratum;

use crate::any_problem::Schedule;
use crate::game::Game;
use crate::generate::Choices;
use crate::harness::Session;
use crate::problem::{BadRecipe, Engine, Recipe, Rejection, RunError, Scope};
use crate::registry::{Input, ProblemId};

#[cfg(unix)]
pub use crate::{any_problem::StressFailure as Found, process::set_up_judging as take_charge};
pub use crate::{
    formats::{MangledInput as Messy, Mangling as Mess},
    games::link::{QueryMove as Ask, QueryReply as Joined},
    games::puyo::DropMove as Drop,
    games::samegame::{GreedyMove as Greedy, MoveReply as Survey},
    games::tsu::TurnReply as Status,
    generate::Choices as Dice,
    harness::JobFailure as Finding,
};

/// Calls [`ProblemId::run`] for the game's own problem.
///
/// # Errors
///
/// It fails as that method does.
pub fn run(
    game: Game,
    engine: Engine,
    input: impl Read,
    output: impl Write,
) -> Result<Vec<Erratum>, RunError> {
    ProblemId::from(game).run(engine, input, output)
}

/// Calls [`ProblemId::check`] for the game's own problem.
///
/// # Errors
///
/// It fails as that method does.
pub fn check(game: Game, input: &[u8], output: &[u8]) -> Result<Result<(), Rejection>, RunError> {
    ProblemId::from(game).check(input, output)
}

/// Calls [`ProblemId::validate`] for the game's own problem.
///
/// # Errors
///
/// It fails as that method does.
pub fn validate(game: Game, text: &[u8]) -> Result<(), ReadError> {
    ProblemId::from(game).validate(text)
}

/// Calls [`ProblemId::suite`] for the game's own problem.
pub fn suite(game: Game, seed: u64, scope: Scope) -> impl Iterator<Item = (&'static str, Input)> {
    ProblemId::from(game).suite(seed, scope)
}

impl Input {
    /// Calls [`ProblemId::read`] for the game's own problem.
    ///
    /// # Errors
    ///
    /// It fails as that method does.
    pub fn read(game: Game, text: &[u8]) -> Result<Self, ReadError> {
        ProblemId::from(game).read(text)
    }
}

impl Recipe {
    /// Calls [`ProblemId::generate`] for the game's own problem.
    ///
    /// # Errors
    ///
    /// It fails as that method does.
    pub fn make(&self, game: Game, choices: &mut Choices<'_>) -> Result<Input, BadRecipe> {
        ProblemId::from(game).generate(self, choices)
    }
}

impl Schedule {
    /// Calls [`ProblemId::schedule`] for the game's own problem.
    pub fn new(game: Game, seed: u64) -> Self {
        ProblemId::from(game).schedule(seed)
    }
}

#[cfg(unix)]
impl crate::process::Limits {
    /// Calls [`ProblemId::default_limits`] for the game's own problem.
    pub fn default_for(game: Game) -> Self {
        ProblemId::from(game).default_limits()
    }
}

impl Session {
    /// Another name for [`Session::drawing`].
    pub fn telling(moves: Range<usize>) -> Self {
        Self::drawing(moves)
    }

    /// Another name for [`Session::without_shrinking`].
    pub fn hasty() -> Self {
        Self::without_shrinking()
    }
}
