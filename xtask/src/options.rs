//! Parsers for the values that several tasks take.

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilefall_core::Game;
use tilefall_judge::{Problem, problem_named};
use tilefall_lockstep::harness::AnyProperty;
use tilefall_process::Program;
use tilefall_verify::PROPERTIES;

/// An outside program for one game.
#[derive(Clone)]
pub struct GameCommand {
    pub game: Game,
    /// The problem that the game's original program solves.
    pub problem: &'static dyn Problem,
    pub program: String,
    pub arguments: Vec<String>,
    /// As it was given.
    pub text: String,
}

impl GameCommand {
    /// Returns the program, under the default limits of its game's problem.
    pub fn to_program(&self) -> Program {
        let arguments = self.arguments.iter().map(Into::into);
        Program::new((&self.program).into(), arguments.collect(), self.problem.default_limits())
    }
}

/// Reads `GAME=COMMAND`. The command is split into words as a shell would, and run without one.
pub fn game_command(text: &str) -> Result<GameCommand> {
    let (game, command) = text.split_once('=').context("expected GAME=COMMAND")?;
    let mut words = shlex::split(command).context("a quote is not closed")?.into_iter();
    let program = words.next().context("the command is empty")?;
    let game: Game = game.parse()?;
    let problem = problem_named(game.name()).with_context(|| format!("{game} has no original"))?;
    Ok(GameCommand { game, problem, program, arguments: words.collect(), text: text.into() })
}

pub fn property() -> impl TypedValueParser<Value = AnyProperty> {
    PossibleValuesParser::new(PROPERTIES.iter().map(|property| property.name))
        .try_map(|name| tilefall_verify::property_named(&name).context("no such target"))
}
