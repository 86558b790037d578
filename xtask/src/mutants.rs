//! `cargo xtask mutants`. What is excluded, and why, is in `.cargo/mutants.toml`.

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use tilefall::print_line;
use tilefall_engine::Backend;
use xshell::{Shell, cmd};

use crate::{planted, workspace};

const PACKAGES: [&str; 6] =
    ["-p", "tilefall-engine", "-p", "tilefall-reference", "-p", "tilefall-solve"];

/// The mutants that only some back ends run.
const OWN_CODE: [(&[Backend], &str); 4] = [
    (&[Backend::Avx512], "plane/avx512.rs"),
    (&[Backend::Avx2], "plane/x86.rs"),
    (&[Backend::Neon], "plane/neon.rs"),
    (&[Backend::Avx512, Backend::Neon], "plane/runs.rs"),
];

/// Plant one bug after another in both engines and the solvers' proofs, and check that each is caught
#[derive(clap::Args)]
pub struct Args {
    /// Only in the code that has changed since this commit [default: HEAD], or in this diff file
    #[arg(long, value_name = "COMMIT|FILE", num_args = 0..=1, default_missing_value = "HEAD")]
    in_diff: Option<String>,
    /// Pass if that change has nothing to mutate, as a pull request may not
    #[arg(long, requires = "in_diff")]
    allow_empty: bool,
    /// Plant the bugs of xtask/planted instead, or only these, and run verify on each
    #[arg(long, value_name = "NAME", num_args = 0.., conflicts_with_all = ["in_diff", "allow_empty", "more"])]
    planted: Option<Vec<String>>,
    /// More arguments for cargo-mutants
    #[arg(last = true)]
    more: Vec<String>,
}

impl Args {
    pub fn run(self) -> Result<bool> {
        if let Some(names) = &self.planted {
            return planted::run(names);
        }
        let shell = workspace::shell()?;
        workspace::require(&shell, "mutants")?;
        let diff = tempfile::NamedTempFile::new()?;
        let mut choice = self.more.clone();
        if let Some(base) = &self.in_diff {
            std::fs::write(&diff, std::fs::read(base).or_else(|_| git_diff(&shell, base))?)?;
            choice.splice(..0, ["--in-diff".to_owned(), diff.path().display().to_string()]);
        }
        for (backends, own_code) in OWN_CODE {
            if !Backend::available().any(|backend| backends.contains(&backend)) {
                print_line(format_args!(
                    "Not mutated, as this processor cannot run it: {own_code}"
                ))?;
                choice.splice(..0, ["--exclude-re", own_code].map(str::to_owned));
            }
        }
        let choice = &choice;
        let listed =
            cmd!(shell, "cargo mutants {PACKAGES...} --list {choice...}").quiet().read()?;
        if listed.trim().is_empty() {
            let nothing = "that leaves no code of the engine, the reference or a verdict to mutate, so nothing was checked";
            ensure!(self.allow_empty, nothing);
            print_line(format_args!("SKIPPED: {nothing}"))?;
            return Ok(true);
        }

        // cargo-mutants would look for the suite in the mutated crates, so it is tried here.
        let suite =
            cmd!(shell, "cargo test --quiet --profile mutants -p tilefall-verify --test engines");
        suite.run().context("the suite fails with no mutant in place")?;
        let start = Instant::now();
        suite.quiet().ignore_stdout().run()?;
        let timeout = (4 * start.elapsed()).as_secs().max(10).to_string();
        let mutants = cmd!(
            shell,
            "cargo mutants {PACKAGES...} --baseline skip --timeout {timeout} {choice...}"
        );
        // 2 and 3 say that mutants were missed or timed out. One that hangs has been caught.
        match Command::from(mutants).status()?.code() {
            Some(0) => Ok(true),
            Some(2 | 3) => {
                let missed = shell.read_file("mutants.out/missed.txt")?;
                if !missed.is_empty() {
                    print_line(
                        "Kill each survivor with a test, or give .cargo/mutants.toml the reason that it is equivalent:",
                    )?;
                    print_line(missed.trim_end())?;
                }
                Ok(missed.is_empty())
            }
            _ => bail!("cargo-mutants could not run"),
        }
    }
}

/// Returns the changes since a commit, new files included, in the one form that cargo-mutants reads,
/// whatever the user's git is set to print.
fn git_diff(shell: &Shell, base: &str) -> Result<Vec<u8>> {
    let format = [
        "--no-ext-diff",
        "--no-textconv",
        "--no-color",
        "--no-relative",
        "--src-prefix=a/",
        "--dst-prefix=b/",
    ];
    let mut diff = cmd!(shell, "git diff {format...} --end-of-options {base} --").output()?.stdout;
    let untracked = cmd!(shell, "git ls-files -z --others --exclude-standard -- *.rs").read()?;
    for file in untracked.split_terminator('\0') {
        // This form exits with 1 when the files differ, as they always do here.
        let added = cmd!(shell, "git diff {format...} --no-index -- /dev/null {file}");
        diff.extend(added.ignore_status().output()?.stdout);
    }
    Ok(diff)
}

#[test]
fn the_diff_has_one_form_whatever_git_is_set_to() {
    let shell = Shell::new().unwrap();
    let folder = tempfile::tempdir().unwrap();
    shell.change_dir(&folder);
    shell.write_file("old.rs", "1\n").unwrap();
    for line in
        ["init -q", "add .", "-c user.name=a -c user.email=a -c commit.gpgsign=false commit -qm a"]
    {
        cmd!(shell, "git").args(line.split(' ')).quiet().run().unwrap();
    }
    shell.write_file("old.rs", "2\n").unwrap();
    shell.write_file("new.rs", "3\n").unwrap();
    for [key, value] in
        [["diff.mnemonicPrefix", "true"], ["diff.noprefix", "true"], ["color.ui", "always"]]
    {
        cmd!(shell, "git config {key} {value}").quiet().run().unwrap();
        let diff = String::from_utf8(git_diff(&shell, "HEAD").unwrap()).unwrap();
        assert!(
            diff.contains("\n+++ b/old.rs\n") && diff.contains("\n+++ b/new.rs\n"),
            "{key}: {diff}"
        );
    }
}
