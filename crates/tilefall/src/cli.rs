//! The list of commands, and the exit code of one that cannot run.

use std::ffi::OsStr;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{Args, CommandFactory, Parser, Subcommand};
use tilefall_core::Game;
use tilefall_core::text::quote;
use tilefall_engine::Backend;

use crate::commands::{
    chain, check, deal_samegame, deal_shisen, generate, nazo, perft, replay_samegame,
    replay_shisen, run, serve, show, solve_samegame, solve_shisen, solve_tsu, validate, vectors,
    verify,
};
use crate::terminal;

/// The exit code for bad usage or bad input.
const CANNOT_RUN: u8 = 2;

/// Check, stress-test, draw and solve PopStar, SameGame, Puyo Puyo and Lianliankan.
///
/// Every answer comes from an engine that is verified, step by step, against a naive reference.
#[derive(Parser)]
#[command(name = "tilefall", version, long_version = long_version(), max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Returns what `--version` prints after the name. Programs parse its first line.
fn long_version() -> &'static str {
    let backend = Backend::available().next().unwrap_or(Backend::Large);
    format!("{}\nback end: {}", env!("CARGO_PKG_VERSION"), backend.name()).leak()
}

#[derive(Subcommand)]
enum Command {
    #[cfg(unix)]
    Stress(crate::commands::stress::Args),
    Verify(Box<verify::Args>),
    Serve(serve::Args),
    Perft(perft::Args),
    Vectors(vectors::Args),
    Check(check::Args),
    Validate(validate::Args),
    Gen(generate::Args),
    Run(run::Args),
    Show(show::Args),
    /// Find the best line for SameGame or PopStar, an order that clears a Shisen-Sho board, the
    /// answers of a Nazo Puyo puzzle, or the best Puyo Puyo move
    #[command(subcommand)]
    Solve(Puzzle<solve_samegame::Args, solve_shisen::Args, SolvePuyo>),
    /// Check and score anyone's line of moves
    #[command(subcommand)]
    Replay(Puzzle<replay_samegame::Args, replay_shisen::Args, ReplayPuyo>),
    /// Deal a board that can be won
    #[command(subcommand)]
    Deal(Puzzle<deal_samegame::Args, deal_shisen::Args, DealPuyo>),
    Chain(chain::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// What `solve` does for Puyo Puyo.
#[derive(Subcommand)]
enum SolvePuyo {
    Nazo(nazo::solve::Args),
    #[command(name = Game::Tsu.name(), visible_aliases = Game::Tsu.aliases())]
    Tsu(solve_tsu::Args),
}

impl SolvePuyo {
    fn run(self) -> Result<ExitCode> {
        match self {
            Self::Nazo(args) => args.run(),
            Self::Tsu(args) => args.run(),
        }
    }
}

/// What `replay` does for Puyo Puyo.
#[derive(Subcommand)]
enum ReplayPuyo {
    Nazo(nazo::replay::Args),
}

/// `deal` does nothing for it.
#[derive(Subcommand)]
enum DealPuyo {}

/// The game of a command whose options depend on it.
#[derive(Subcommand)]
enum Puzzle<Samegame: Args, Shisen: Args, Puyo: Subcommand> {
    #[command(name = Game::Popstar.name(), visible_aliases = Game::Popstar.aliases())]
    Popstar(Samegame),
    #[command(name = Game::Samegame.name(), visible_aliases = Game::Samegame.aliases())]
    Samegame(Samegame),
    #[command(name = Game::Link.name(), visible_aliases = Game::Link.aliases())]
    Link(Shisen),
    #[command(flatten)]
    Puyo(Puyo),
    // clap's own error would not say which games there are.
    #[command(external_subcommand)]
    Other(Vec<String>),
}

impl<Samegame: Args, Shisen: Args, Puyo: Subcommand> Puzzle<Samegame, Shisen, Puyo> {
    fn run(
        self,
        samegame: fn(Samegame, Game) -> Result<ExitCode>,
        shisen: fn(Shisen) -> Result<ExitCode>,
        puyo: fn(Puyo) -> Result<ExitCode>,
    ) -> Result<ExitCode> {
        match self {
            Self::Popstar(args) => samegame(args, Game::Popstar),
            Self::Samegame(args) => samegame(args, Game::Samegame),
            Self::Link(args) => shisen(args),
            Self::Puyo(args) => puyo(args),
            Self::Other(words) => {
                let games = Self::augment_subcommands(clap::Command::default());
                let names = Vec::from_iter(games.get_subcommands().map(clap::Command::get_name));
                bail!(
                    "the games of this command are {}, not {}",
                    names.join(", "),
                    quote(&words[0])
                )
            }
        }
    }
}

/// Reads the command line. A judge starts some commands once for each test, and building the options
/// of all the others would take a fifth of a short run.
fn parse() -> Result<Command, clap::Error> {
    let quickly = match std::env::args_os().nth(1).as_deref().and_then(OsStr::to_str) {
        Some("run") => parse_alone().map(Command::Run),
        Some("check") => parse_alone().map(Command::Check),
        Some("validate") => parse_alone().map(Command::Validate),
        _ => None,
    };
    quickly.map_or_else(|| Cli::try_parse().map(|cli| cli.command), Ok)
}

/// Reads what follows a command's name. Help and usage errors are left to the whole parser.
fn parse_alone<A: Args>() -> Option<A> {
    let parser = A::augment_args(clap::Command::new("tilefall"));
    A::from_arg_matches(&parser.try_get_matches_from(std::env::args_os().skip(1)).ok()?).ok()
}

/// Runs the command that this process was given, and returns its exit code.
pub fn main() -> ExitCode {
    // To a judge, 2 from a checker blames the contestant.
    let is_check = std::env::args_os().nth(1).is_some_and(|command| command == "check");
    let cannot_run = ExitCode::from(if is_check { check::CANNOT_JUDGE } else { CANNOT_RUN });
    let command = match parse() {
        Ok(command) => command,
        Err(usage) => {
            let _ = usage.print();
            return if usage.use_stderr() { cannot_run } else { ExitCode::SUCCESS };
        }
    };
    let result = match command {
        #[cfg(unix)]
        Command::Stress(args) => args.run(),
        Command::Verify(args) => args.run(),
        Command::Serve(args) => args.run(),
        Command::Perft(args) => args.run(),
        Command::Vectors(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Validate(args) => args.run(),
        Command::Gen(args) => args.run(),
        Command::Run(args) => args.run(),
        Command::Show(args) => args.run(),
        Command::Solve(game) => {
            game.run(solve_samegame::Args::run, solve_shisen::Args::run, SolvePuyo::run)
        }
        Command::Replay(game) => game.run(
            replay_samegame::Args::run,
            replay_shisen::Args::run,
            |ReplayPuyo::Nazo(args)| args.run(),
        ),
        Command::Deal(game) => {
            game.run(deal_samegame::Args::run, deal_shisen::Args::run, |none| match none {})
        }
        Command::Chain(args) => args.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tilefall", &mut script);
            terminal::print(String::from_utf8_lossy(&script)).map(|()| ExitCode::SUCCESS)
        }
    };
    result.unwrap_or_else(|error| {
        terminal::report(&error);
        cannot_run
    })
}

#[test]
fn the_arguments_are_consistent() {
    Cli::command().debug_assert();
}
