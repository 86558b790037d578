//! The list of commands, and the exit code of one that cannot run.

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{
    chain, check, deal, generate, perft, replay, run, serve, show, solve_samegame, solve_shisen,
    validate, vectors, verify,
};
use crate::{commands, terminal};

/// The exit code for bad usage or bad input.
const CANNOT_RUN: u8 = 2;

/// Check, stress-test, draw and solve PopStar, SameGame, Puyo Puyo and Lianliankan.
///
/// Every answer comes from an engine that is verified, step by step, against a naive reference.
#[derive(Parser)]
#[command(name = "tilefall", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[cfg(unix)]
    Stress(commands::stress::Args),
    Verify(verify::Args),
    Serve(serve::Args),
    Perft(perft::Args),
    Vectors(vectors::Args),
    Check(check::Args),
    Validate(validate::Args),
    Gen(generate::Args),
    Run(run::Args),
    Show(show::Args),
    /// Find the best line for SameGame or PopStar, or an order that clears a Shisen-Sho board
    #[command(subcommand)]
    Solve(Solve),
    /// Check and score anyone's line of moves
    #[command(subcommand)]
    Replay(Replay),
    /// Deal a board that can be won
    #[command(subcommand)]
    Deal(Deal),
    Chain(chain::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Subcommand)]
enum Solve {
    Samegame(solve_samegame::Args),
    /// Find the best line for a PopStar board: `samegame` with `--rules popstar`
    #[command(long_about = None)]
    Popstar(solve_samegame::Args),
    #[command(visible_alias = "shisen")]
    Link(solve_shisen::Args),
}

#[derive(Subcommand)]
enum Replay {
    Samegame(replay::Args),
    #[command(visible_alias = "shisen")]
    Link(commands::replay_shisen::Args),
}

#[derive(Subcommand)]
enum Deal {
    Samegame(deal::SamegameArgs),
    Popstar(deal::PopstarArgs),
    #[command(visible_alias = "shisen")]
    Link(deal::ShisenArgs),
}

/// Runs the command that this process was given, and returns its exit code.
pub fn main() -> ExitCode {
    // To a judge, 2 from a checker blames the contestant.
    let is_check = std::env::args_os().nth(1).is_some_and(|command| command == "check");
    let cannot_run = ExitCode::from(if is_check { check::CANNOT_JUDGE } else { CANNOT_RUN });
    let command = match Cli::try_parse() {
        Ok(cli) => cli.command,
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
        Command::Solve(Solve::Samegame(args)) => args.run(),
        Command::Solve(Solve::Popstar(args)) => args.run_popstar(),
        Command::Solve(Solve::Link(args)) => args.run(),
        Command::Replay(Replay::Samegame(args)) => args.run(),
        Command::Replay(Replay::Link(args)) => args.run(),
        Command::Deal(Deal::Samegame(args)) => args.run(),
        Command::Deal(Deal::Popstar(args)) => args.run(),
        Command::Deal(Deal::Link(args)) => args.run(),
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
