//! Runs the checks of `cargo xtask prove`, or those that are named, and prints the first failure.
//!
//! The task that plants bugs rebuilds the engine many times, and uses this since it compiles quickly.
//! It exits with 1 for a counterexample, and with 3 for a failure that has none.

use std::process::ExitCode;

use tilefall_prove::{Failure, Options};

fn main() -> ExitCode {
    let options = Options { only: std::env::args().skip(1).collect(), ..Options::default() };
    let rows = tilefall_prove::run(&options, |_, _| {});
    let failure = rows.iter().find_map(|row| Some((row.check.name, row.outcome.as_ref().err()?)));
    let Some((name, failure)) = failure else {
        let certificates: u64 = rows.iter().map(|row| row.certificates.count).sum();
        println!("{} checks passed, with {certificates} certificates.", rows.len());
        return ExitCode::from(if rows.is_empty() { 2 } else { 0 });
    };
    println!("{name}\n{failure}");
    ExitCode::from(if matches!(failure, Failure::Refuted(_)) { 1 } else { 3 })
}
