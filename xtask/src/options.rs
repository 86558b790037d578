//! Parsers for the values that several tasks take.

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilefall_verify::judge::ProblemId;
use tilefall_verify::program::Program;
use tilefall_verify::{Game, ORACLES, Oracle};

/// An outside program for one game.
#[derive(Clone)]
pub struct GameCommand {
    pub game: Game,
    pub program: String,
    pub arguments: Vec<String>,
    /// As it was given.
    pub text: String,
}

impl GameCommand {
    /// Returns the program, under the default limits of its game's problem.
    pub fn to_program(&self) -> Program {
        let arguments = self.arguments.iter().map(Into::into);
        let limits = ProblemId::from(self.game).default_limits();
        Program::new((&self.program).into(), arguments.collect(), limits)
    }
}

/// Reads `GAME=COMMAND`. The command is split into words as a shell would, and run without one.
pub fn game_command(text: &str) -> Result<GameCommand> {
    let (game, command) = text.split_once('=').context("expected GAME=COMMAND")?;
    let mut words = shlex::split(command).context("a quote is not closed")?.into_iter();
    let program = words.next().context("the command is empty")?;
    Ok(GameCommand { game: game.parse()?, program, arguments: words.collect(), text: text.into() })
}

pub fn oracle() -> impl TypedValueParser<Value = Oracle> {
    PossibleValuesParser::new(ORACLES.iter().map(|oracle| oracle.name))
        .try_map(|name| Oracle::named(&name).context("no such target"))
}
