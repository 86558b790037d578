//! `cargo xtask mutants`. What is excluded, and why, is in `.cargo/mutants.toml`.

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use tilefall_engine::Backend;
use xshell::cmd;

use crate::report::print_line;
use crate::workspace;

/// Plant one bug after another in both engines, and check that each is caught
#[derive(clap::Args)]
pub struct Args {
    /// Only in the code that has changed since this commit [default: HEAD], or in this diff file
    #[arg(long, value_name = "COMMIT|FILE", num_args = 0..=1, default_missing_value = "HEAD")]
    in_diff: Option<String>,
    /// More arguments for cargo-mutants
    #[arg(last = true)]
    more: Vec<String>,
}

impl Args {
    pub fn run(self) -> Result<bool> {
        let shell = workspace::shell()?;
        workspace::require(&shell, "mutants")?;
        // cargo-mutants would look for the suite in the mutated crates, so it is tried here.
        let suite =
            cmd!(shell, "cargo test --quiet --profile mutants -p tilefall-verify --test engines");
        suite.run().context("the suite fails with no mutant in place")?;
        let start = Instant::now();
        suite.quiet().ignore_stdout().run()?;
        let (timeout, more) = ((4 * start.elapsed()).as_secs().max(10).to_string(), &self.more);
        let mut mutants = cmd!(
            shell,
            "cargo mutants -p tilefall-engine -p tilefall-reference --baseline skip --timeout {timeout} {more...}"
        );
        if Backend::available().all(|backend| backend != Backend::Avx512) {
            print_line(
                "This processor has no AVX-512, so that back end's own code is not mutated.",
            );
            mutants = mutants.args(["--exclude-re", "impl Isa for Avx512"]);
        }
        let diff = tempfile::NamedTempFile::new()?;
        if let Some(base) = &self.in_diff {
            let changes = match std::fs::read(base) {
                Ok(changes) => changes,
                Err(_) => {
                    cmd!(shell, "git diff --no-ext-diff --end-of-options {base} --")
                        .output()?
                        .stdout
                }
            };
            std::fs::write(&diff, changes)?;
            mutants = mutants.arg("--in-diff").arg(diff.path());
        }
        // 2 and 3 say that mutants were missed or timed out. One that hangs has been caught.
        match Command::from(mutants).status()?.code() {
            Some(0) => Ok(true),
            Some(2 | 3) => {
                let missed = shell.read_file("mutants.out/missed.txt")?;
                if !missed.is_empty() {
                    print_line(
                        "Kill each survivor with a test, or give .cargo/mutants.toml the reason that it is equivalent:",
                    );
                    print_line(missed.trim_end());
                }
                Ok(missed.is_empty())
            }
            _ => bail!("cargo-mutants could not run"),
        }
    }
}
