//! Bugs with rare triggers, kept as patches. `cargo xtask mutants --planted` has verify look for
//! those in `xtask/planted`, and `cargo xtask prove --planted` refutes those in `xtask/planted/prove`.
//!
//! Each is applied to a copy of the workspace, so an interrupted run leaves no bug in the real one.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use tilefall::print_line;
use xshell::{Shell, cmd};

use crate::workspace;

/// A default run must catch this share of the bugs, and a deep run the rest.
const CAUGHT_BY_DEFAULT: f64 = 0.92;

const FOR_VERIFY: &str = "xtask/planted";
const FOR_PROVE: &str = "xtask/planted/prove";

/// Plants the bugs with these names, or all of them if none is given, and runs verify on each.
pub fn run(names: &[String]) -> Result<bool> {
    let patches = patches(FOR_VERIFY, names)?;
    let copy = Scratch::new()?;
    if !copy.takes_all(&patches)? {
        return Ok(false);
    }
    copy.build("verify")?;
    if let Some(job) = copy.verify(false)? {
        bail!("verify fails with no bug planted, in {job}");
    }

    let mut by_default = 0;
    let mut by_deep = 0;
    for patch in &patches {
        copy.apply(patch, "--no-reverse")?;
        copy.build("verify").with_context(|| format!("{} does not compile", name(patch)))?;
        let start = Instant::now();
        let verdict = if let Some(job) = copy.verify(false)? {
            by_default += 1;
            format!("caught by {job}")
        } else if let Some(job) = copy.verify(true)? {
            by_deep += 1;
            format!("caught only with --deep, by {job}")
        } else {
            "MISSED".to_owned()
        };
        print_line(format_args!(
            "{}: {verdict}, in {:.1} s",
            name(patch),
            start.elapsed().as_secs_f64()
        ))?;
        copy.apply(patch, "--reverse")?;
    }
    let all = patches.len();
    print_line(format_args!(
        "Of {all} planted bugs, verify caught {by_default}, and --deep {by_deep} more."
    ))?;
    let is_enough = !names.is_empty() || by_default as f64 >= CAUGHT_BY_DEFAULT * all as f64;
    Ok(is_enough && by_default + by_deep == all)
}

/// Plants the bugs with these names, or all of them. Each must fail the proofs with a board.
pub fn refute(names: &[String]) -> Result<bool> {
    let patches = patches(FOR_PROVE, names)?;
    let copy = Scratch::new()?;
    if !copy.takes_all(&patches)? {
        return Ok(false);
    }
    copy.build("prove")?;
    let (code, said) = copy.prove()?;
    ensure!(code == Some(0), "the proofs fail with no bug planted, in {said}");

    let mut refuted = 0;
    for patch in &patches {
        copy.apply(patch, "--no-reverse")?;
        copy.build("prove").with_context(|| format!("{} does not compile", name(patch)))?;
        let start = Instant::now();
        let (code, said) = copy.prove()?;
        refuted += usize::from(code == Some(1));
        let verdict = if code == Some(1) { "refuted by" } else { "NOT REFUTED:" };
        let seconds = start.elapsed().as_secs_f64();
        print_line(format_args!("{}, in {seconds:.1} s: {verdict} {said}\n", name(patch)))?;
        copy.apply(patch, "--reverse")?;
    }
    print_line(format_args!("Of {} planted bugs, prove refuted {refuted}.", patches.len()))?;
    Ok(refuted == patches.len())
}

fn name(patch: &Path) -> String {
    patch.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn patches(folder: &str, names: &[String]) -> Result<Vec<PathBuf>> {
    let mut patches = workspace::files(&workspace::root().join(folder), "patch")?;
    for wanted in names {
        ensure!(
            patches.iter().any(|patch| name(patch) == *wanted),
            "{folder} has no {wanted}.patch"
        );
    }
    patches.retain(|patch| names.is_empty() || names.contains(&name(patch)));
    ensure!(!patches.is_empty(), "{folder} has no patch");
    Ok(patches)
}

/// A copy of the workspace, with a build folder of its own.
struct Scratch(Shell);

impl Scratch {
    fn new() -> Result<Self> {
        let shell = workspace::shell()?;
        let folder = workspace::root().join("target/planted");
        let source = folder.join("source");
        shell.remove_path(&source)?;
        let files =
            cmd!(shell, "git ls-files -z --cached --others --exclude-standard").quiet().read()?;
        for file in files.split('\0').filter(|file| workspace::root().join(file).is_file()) {
            shell.write_file(source.join(file), fs::read(workspace::root().join(file))?)?;
        }
        shell.change_dir(source);
        // Inside another repository's folder, `git apply` would skip every path without a word.
        shell.set_var("GIT_CEILING_DIRECTORIES", &folder);
        shell.set_var("CARGO_TARGET_DIR", folder.join("build"));
        shell.set_var("CARGO_INCREMENTAL", "1");
        Ok(Self(shell))
    }

    fn apply(&self, patch: &Path, flag: &str) -> Result<()> {
        Ok(cmd!(self.0, "git apply {flag} {patch}").quiet().run()?)
    }

    /// Names each patch that does not apply, and returns whether all do.
    fn takes_all(&self, patches: &[PathBuf]) -> Result<bool> {
        let stale: Vec<_> =
            patches.iter().filter(|patch| self.apply(patch, "--check").is_err()).collect();
        for patch in &stale {
            let path = workspace::display_path(patch);
            print_line(format_args!("{path} does not apply; make it again"))?;
        }
        Ok(stale.is_empty())
    }

    /// Builds the example that runs a task from its library.
    fn build(&self, task: &str) -> Result<()> {
        let build =
            cmd!(self.0, "cargo build --quiet --release -p tilefall-{task} --example {task}");
        let output = build.ignore_status().output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    }

    /// Runs the proofs, and returns their exit code and what they printed.
    fn prove(&self) -> Result<(Option<i32>, String)> {
        let run = cmd!(self.0, "cargo run --quiet --release -p tilefall-prove --example prove");
        let output = run.ignore_status().output()?;
        Ok((output.status.code(), String::from_utf8_lossy(&output.stdout).trim().to_owned()))
    }

    /// Runs verify, and returns the job and the case that it fails on.
    fn verify(&self, deep: bool) -> Result<Option<String>> {
        let deep = deep.then_some("--deep");
        let run = cmd!(
            self.0,
            "cargo run --quiet --release -p tilefall-verify --example verify -- {deep...}"
        );
        let output = run.ignore_status().output()?;
        let said = String::from_utf8_lossy(&output.stdout).trim().to_owned();
        match output.status.code() {
            Some(0) => Ok(None),
            Some(1) => Ok(Some(said)),
            // A crash or a missed coverage point is no evidence that the oracles saw the bug.
            _ => bail!(
                "verify ended with {}: {said}{}",
                output.status,
                String::from_utf8_lossy(&output.stderr)
            ),
        }
    }
}

#[test]
fn every_planted_bug_still_applies() {
    let shell = workspace::shell().unwrap();
    shell.set_var("GIT_CEILING_DIRECTORIES", workspace::root().parent().unwrap());
    for (folder, at_least) in [(FOR_VERIFY, 25), (FOR_PROVE, 10)] {
        let patches = patches(folder, &[]).unwrap();
        assert!(patches.len() >= at_least);
        for patch in patches {
            cmd!(shell, "git apply --check {patch}").quiet().run().unwrap();
        }
    }
}
