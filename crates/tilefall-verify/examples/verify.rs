//! Runs the checks of `cargo xtask verify` from the library, and names the job that fails, if one does.
//!
//! Run it with `cargo run --release -p tilefall-verify --example verify`, and add `-- --deep` for the
//! deep run. The tasks that rebuild the engine many times use it, since it compiles quickly.

use std::process::{ExitCode, exit};

use tilefall_verify::campaign::{Campaign, Progress};

fn main() -> ExitCode {
    tilefall_verify::quiet_caught_panics();
    let mut campaign = Campaign::default();
    campaign.seed = 1;
    campaign.skips_shrinking = true;
    campaign.deep = std::env::args().any(|argument| argument == "--deep");
    let (rows, failure) = campaign.run(|progress| {
        if let Progress::Hung(job, case) = progress {
            println!("{job}, case {case}, which hangs");
            exit(1);
        }
    });
    if let Some(failure) = failure {
        println!("{}, case {}", failure.job, failure.case);
        return ExitCode::FAILURE;
    }
    if let Some(row) = rows.iter().find(|row| !row.unmet.is_empty()) {
        println!("{} never reached: {}", row.name, row.unmet.join(", "));
        return ExitCode::from(2);
    }
    println!("The engines agree on {} moves.", rows.iter().map(|row| row.tally.moves).sum::<u64>());
    ExitCode::SUCCESS
}
