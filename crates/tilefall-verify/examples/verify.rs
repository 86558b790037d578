//! Runs the checks of `cargo xtask verify` from the library, and names the job that fails, if one does.
//!
//! Run it with `cargo run --release -p tilefall-verify --example verify`, and add `-- --deep` for the
//! deep run.

use std::process::{ExitCode, exit};

use tilefall_verify::campaign::{Campaign, Progress};

fn main() -> ExitCode {
    tilefall_verify::quiet_caught_panics();
    let deep = std::env::args().any(|argument| argument == "--deep");
    let campaign = Campaign { seed: 1, deep, skips_shrinking: true, ..Campaign::default() };
    let (jobs, failure) = campaign.run(|progress| {
        if let Progress::Hung(job, case) = progress {
            println!("{job}, case {case}, which hangs");
            exit(1);
        }
    });
    if let Some(failure) = failure {
        println!("{}, case {}", failure.job, failure.case);
        return ExitCode::FAILURE;
    }
    if let Some(job) = jobs.iter().find(|job| !job.unmet.is_empty()) {
        println!("{} never reached: {}", job.name, job.unmet.join(", "));
        return ExitCode::from(2);
    }
    println!("The engines agree on {} moves.", jobs.iter().map(|job| job.tally.moves).sum::<u64>());
    ExitCode::SUCCESS
}
