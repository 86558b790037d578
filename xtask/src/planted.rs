//! Bugs with rare triggers, kept as patches. `cargo xtask mutants --planted` has verify look for
//! those in `xtask/planted`, and `cargo xtask prove --planted` refutes those in `xtask/planted/prove`.
//!
//! Each is applied to a copy of the workspace, so an interrupted run leaves no bug in the real one.
//! What verify says of each is kept in `target/planted/reports`, and must be short enough to read.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use tilefall::print_line;
use tilefall_lockstep::harness::Failure;
use xshell::{Shell, cmd};

use crate::workspace;

/// A default run must catch this share of the bugs, and a deep run the rest.
const CAUGHT_BY_DEFAULT: f64 = 0.92;

/// What cargo builds for each task. Verify is the command itself, so its reports are those that users get.
const VERIFY: &[&str] = &["--profile", "tasks", "-p", "tilefall", "--bin", "tilefall"];
const PROVE: &[&str] = &["--release", "-p", "tilefall-prove", "--example", "prove"];

const REPORTS: &str = "target/planted/reports";
const FOR_VERIFY: &str = "xtask/planted";
const FOR_PROVE: &str = "xtask/planted/prove";

/// Plants the bugs with these names, or all of them if none is given, and runs verify on each.
pub fn run(names: &[String]) -> Result<bool> {
    let patches = patches(FOR_VERIFY, names)?;
    let copy = Scratch::new()?;
    if !copy.takes_all(&patches)? {
        return Ok(false);
    }
    copy.build(VERIFY)?;
    if let Some(report) = copy.verify(false)? {
        bail!("verify fails with no bug planted:\n{report}");
    }

    let mut by_default = 0;
    let mut by_deep = 0;
    let mut too_long = 0;
    for patch in &patches {
        let kept = workspace::root().join(REPORTS).join(format!("{}.txt", name(patch)));
        // An earlier run's report must not pass for this one's.
        copy.0.remove_path(&kept)?;
        copy.apply(patch, "--no-reverse")?;
        copy.build(VERIFY).with_context(|| format!("{} does not compile", name(patch)))?;
        let start = Instant::now();
        let (verdict, report) = if let Some(report) = copy.verify(false)? {
            by_default += 1;
            ("caught", Some(report))
        } else if let Some(report) = copy.verify(true)? {
            by_deep += 1;
            ("caught only with --deep", Some(report))
        } else {
            ("MISSED", None)
        };
        let seconds = start.elapsed().as_secs_f64();
        print_line(format_args!("{}: {verdict}, in {seconds:.1} s", name(patch)))?;
        if let Some(report) = report {
            copy.0.write_file(&kept, &report)?;
            too_long += usize::from(is_too_long(&report));
            print_line(format_args!("  {}", summary(&report)))?;
        }
        copy.apply(patch, "--reverse")?;
    }
    let all = patches.len();
    print_line(format_args!(
        "Of {all} planted bugs, verify caught {by_default}, and --deep {by_deep} more.\n\
        Their reports are in {REPORTS}. Reports of {} bytes or more: {too_long}.",
        Failure::MOST_BYTES
    ))?;
    let is_enough = !names.is_empty() || by_default as f64 >= CAUGHT_BY_DEFAULT * all as f64;
    Ok(is_enough && by_default + by_deep == all && too_long == 0)
}

fn is_too_long(report: &str) -> bool {
    report.len() >= Failure::MOST_BYTES
}

/// Returns a report's heading, which names the job and the case, and its size.
fn summary(report: &str) -> String {
    let heading = report.lines().next().unwrap_or_default();
    let verdict = if is_too_long(report) { ", which is TOO LONG" } else { "" };
    format!("{heading}; a report of {} bytes{verdict}", report.len())
}

/// Returns the report in what a failed run of verify printed, if it met a disagreement or a hang.
fn report_in<'a>(stdout: &'a str, stderr: &'a str) -> Option<&'a str> {
    if stdout.starts_with("DISAGREEMENT") {
        return Some(stdout);
    }
    let hang = stderr.find(" hangs on case ")?;
    Some(&stderr[stderr[..hang].rfind('\n').map_or(0, |end| end + 1)..])
}

/// Plants the bugs with these names, or all of them. Each must fail the proofs with a board.
pub fn refute(names: &[String]) -> Result<bool> {
    let patches = patches(FOR_PROVE, names)?;
    let copy = Scratch::new()?;
    if !copy.takes_all(&patches)? {
        return Ok(false);
    }
    copy.build(PROVE)?;
    let (code, said) = copy.prove()?;
    ensure!(code == Some(0), "the proofs fail with no bug planted, in {said}");

    let mut refuted = 0;
    for patch in &patches {
        copy.apply(patch, "--no-reverse")?;
        copy.build(PROVE).with_context(|| format!("{} does not compile", name(patch)))?;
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

    fn build(&self, program: &[&str]) -> Result<()> {
        let output = cmd!(self.0, "cargo build --quiet {program...}").ignore_status().output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    }

    /// Runs the proofs, and returns their exit code and what they printed.
    fn prove(&self) -> Result<(Option<i32>, String)> {
        let run = cmd!(self.0, "cargo run --quiet {PROVE...}");
        let output = run.ignore_status().output()?;
        Ok((output.status.code(), String::from_utf8_lossy(&output.stdout).trim().to_owned()))
    }

    /// Runs verify, and returns its report if it fails.
    fn verify(&self, deep: bool) -> Result<Option<String>> {
        let deep = deep.then_some("--deep");
        let run = cmd!(self.0, "cargo run --quiet {VERIFY...} -- verify {deep...}");
        let output = run.ignore_status().output()?;
        let stdout = String::from_utf8_lossy(&output.stdout);
        let stderr = String::from_utf8_lossy(&output.stderr);
        match (output.status.code(), report_in(&stdout, &stderr)) {
            (Some(0), _) => Ok(None),
            (Some(1), Some(report)) => Ok(Some(report.to_owned())),
            // A crash or a missed coverage point is no evidence that the oracles saw the bug.
            _ => bail!("verify ended with {}: {stdout}{stderr}", output.status),
        }
    }
}

#[test]
fn only_a_disagreement_or_a_hang_is_a_report() {
    let disagreement = "DISAGREEMENT in link, case 3, seed 1\n\nlink fails\n";
    let hang = "tsu hangs on case 4\nreproduce: it\n";
    assert_eq!(report_in(disagreement, "warning: not checked: neon\n"), Some(disagreement));
    assert_eq!(report_in("", &format!("warning: not checked: neon\n{hang}")), Some(hang));
    assert_eq!(report_in("link never reached: blocked\n", "warning: not checked: neon\n"), None);
}

#[test]
fn a_report_of_8_kb_is_too_long() {
    let report = |bytes: usize| format!("heading\n{}", "x".repeat(bytes - 8));
    assert_eq!(summary(&report(7999)), "heading; a report of 7999 bytes");
    assert_eq!(summary(&report(8000)), "heading; a report of 8000 bytes, which is TOO LONG");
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
