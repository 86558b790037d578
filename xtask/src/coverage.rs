//! `cargo xtask coverage`: what a default verify run executes of the engine and the reference.
//!
//! Every line that it leaves out must have its reason in `xtask/uncovered.txt`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tilefall::{count, print_line, table};
use xshell::cmd;

use crate::workspace;

const CRATES: [&str; 2] = ["crates/tilefall-engine/", "crates/tilefall-reference/"];
const REASONS: &str = "xtask/uncovered.txt";

pub fn run() -> Result<bool> {
    let shell = workspace::shell()?;
    workspace::require(&shell, "llvm-cov")?;
    // Threads would fight over the counters, which is slower and loses counts.
    cmd!(shell, "cargo llvm-cov clean --profraw-only").run()?;
    cmd!(shell, "cargo llvm-cov run --no-report --release -p tilefall-verify --example verify")
        .env("RAYON_NUM_THREADS", "1")
        .run()?;
    let report =
        |format: &[&str]| cmd!(shell, "cargo llvm-cov report --release {format...}").quiet().read();
    print_line(totals(&serde_json::from_str(&report(&["--json", "--summary-only"])?)?)?)?;

    let reasons = fs::read_to_string(workspace::root().join(REASONS))?;
    let explained: Vec<&str> = reasons.lines().filter(|line| line.starts_with("crates/")).collect();
    let mut unexplained = 0;
    let mut missed = 0;
    for (path, numbers) in missed_lines(&report(&["--lcov"])?) {
        let source = fs::read_to_string(workspace::root().join(&path))?;
        for (number, code) in
            (1..).zip(source.lines()).filter(|(number, _)| numbers.contains(number))
        {
            missed += 1;
            // A line that only closes a block is missed with the line that opens it.
            let is_code = code.contains(char::is_alphanumeric);
            if is_code && !explained.contains(&&*format!("{path}: {}", code.trim())) {
                print_line(format_args!("NEVER RUN: {path}:{number}: {}", code.trim()))?;
                unexplained += 1;
            }
        }
    }
    print_line(match unexplained {
        0 => format!("Verify leaves out {missed} lines, and {REASONS} explains them all."),
        _ => format!(
            "Have verify run each of these {unexplained} lines, or explain it in {REASONS}."
        ),
    })?;
    Ok(unexplained == 0)
}

/// Returns a path from the root, if it is in one of the two engines.
fn engine_path(path: &str) -> Option<String> {
    let path = Path::new(path).strip_prefix(workspace::root()).ok()?.to_str()?;
    CRATES.iter().any(|folder| path.starts_with(folder)).then(|| path.to_owned())
}

/// Adds up llvm-cov's summary of each file, for each of the two crates.
fn totals(summary: &Value) -> Result<String> {
    let files = summary["data"][0]["files"].as_array().context("llvm-cov listed no files")?;
    let mut rows = Vec::new();
    for folder in CRATES {
        let is_inside = |file: &&Value| {
            file["filename"]
                .as_str()
                .and_then(engine_path)
                .is_some_and(|path| path.starts_with(folder))
        };
        let sum = |kind: &str, key: &str| -> u64 {
            files
                .iter()
                .filter(is_inside)
                .filter_map(|file| file["summary"][kind][key].as_u64())
                .sum()
        };
        ensure!(sum("lines", "covered") > 0, "no line of {folder} was measured");
        let share = |kind| {
            let run = sum(kind, "covered");
            let all = sum(kind, "count");
            format!("{} of {} ({:.1}%)", count(run), count(all), 100.0 * run as f64 / all as f64)
        };
        rows.push([folder.to_owned(), share("lines"), share("regions")]);
    }
    Ok(table(["crate", "lines run", "regions run"], &rows))
}

/// Reads the numbers of the lines that never ran, for each file of the engines, from an lcov report.
fn missed_lines(lcov: &str) -> BTreeMap<String, Vec<usize>> {
    let mut missed = BTreeMap::<_, Vec<_>>::new();
    let mut file = None;
    for line in lcov.lines() {
        if let Some(path) = line.strip_prefix("SF:") {
            file = engine_path(path);
        } else if let (Some(file), Some((number, "0"))) =
            (&file, line.strip_prefix("DA:").and_then(|data| data.split_once(',')))
        {
            missed.entry(file.clone()).or_default().extend(number.parse::<usize>().ok());
        }
    }
    missed
}

#[test]
fn reads_the_missed_lines_of_the_engines_only() {
    let file =
        |path: &str| format!("SF:{}\nDA:1,10\nDA:2,0\n", workspace::root().join(path).display());
    let lcov = file("crates/tilefall-engine/a.rs") + &file("crates/tilefall-core/b.rs");
    assert_eq!(missed_lines(&lcov), [("crates/tilefall-engine/a.rs".to_owned(), vec![2])].into());
}

#[test]
fn every_explained_line_still_exists() {
    let reasons = fs::read_to_string(workspace::root().join(REASONS)).unwrap();
    let entries: Vec<_> = reasons.lines().filter(|line| line.starts_with("crates/")).collect();
    assert!(!entries.is_empty());
    for entry in entries {
        let (path, code) = entry.split_once(": ").unwrap();
        let source = fs::read_to_string(workspace::root().join(path)).unwrap();
        assert!(source.lines().any(|line| line.trim() == code), "{REASONS} has {entry}");
    }
}
