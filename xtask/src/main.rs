//! The tasks behind `cargo xtask`, a module each.

mod bench;
mod corpus;
mod coverage;
mod fuzz;
mod mutants;
mod options;
mod planted;
mod prove;
mod record;
mod regression;
mod snapshots;
mod train;
mod verify;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

/// Tilefall's tasks. Each exits with 0 if all is well, 1 if a check fails, and 2 if it cannot run.
#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask", max_term_width = 100)]
enum Task {
    Verify(verify::Args),
    Prove(prove::Args),
    Fuzz(fuzz::Args),
    Regression(regression::Args),
    /// Make the seeds in fuzz/seeds again, minimized by code coverage
    Corpus,
    Snapshots(snapshots::Args),
    Mutants(mutants::Args),
    /// Report the lines and regions of both engines that verify runs
    Coverage,
    Record(record::Args),
    Bench(bench::Args),
    Train(train::Args),
}

fn main() -> ExitCode {
    tilefall_lockstep::harness::quiet_caught_panics();
    let passed = match Task::parse() {
        Task::Verify(args) => args.run(),
        Task::Prove(args) => args.run(),
        Task::Fuzz(args) => args.run(),
        Task::Regression(args) => args.run(),
        Task::Corpus => corpus::run(),
        Task::Snapshots(args) => args.run(),
        Task::Mutants(args) => args.run(),
        Task::Coverage => coverage::run(),
        Task::Record(args) => args.run(),
        Task::Bench(args) => args.run(),
        Task::Train(args) => args.run(),
    };
    match passed {
        Ok(passed) => u8::from(!passed).into(),
        Err(error) => {
            tilefall::report(&error);
            ExitCode::from(2)
        }
    }
}
