//! `cargo xtask prove`. The proofs themselves are in `crates/tilefall-prove`.

use std::time::{Duration, Instant};

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser};
use serde_json::{Value, json};
use tilefall::{
    Outcome, PERCENT_DONE, Recorder, ReportFiles, Threads, count, missing_backends, print_line,
    progress_bar, table,
};
use tilefall_prove::{CHECKS, Check, Failure, Method, Options, Row};

use crate::planted;

/// Prove the bitboard kernels for every 16x16 board, with a SAT solver
///
/// Exits with 0 if every check passes, 1 if one is refuted, cannot be proved or runs out of time,
/// and 2 if it cannot run.
#[derive(clap::Args)]
pub struct Args {
    /// Only this row of the table, with any lemma that it needs. May be repeated
    #[arg(long, value_name = "NAME", value_parser = check_names())]
    only: Vec<String>,
    /// Also run the slow checks
    #[arg(long, conflicts_with = "only")]
    deep: bool,
    /// Fail a check that takes longer than this many seconds [default: 120, or 3600 for a slow check]
    #[arg(long, value_name = "S", value_parser = tilefall::seconds::parse)]
    timeout: Option<Duration>,
    #[command(flatten)]
    threads: Threads,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reports: ReportFiles,
    /// Plant the bugs of xtask/planted/prove instead, or only these, and refute each
    #[arg(long, value_name = "NAME", num_args = 0.., exclusive = true)]
    planted: Option<Vec<String>>,
}

fn check_names() -> PossibleValuesParser {
    let value = |check: &Check| PossibleValue::new(check.name).help(check.statement);
    PossibleValuesParser::new(CHECKS.iter().map(value))
}

impl Args {
    pub fn run(self) -> Result<bool> {
        if let Some(names) = &self.planted {
            return planted::refute(names);
        }
        self.reports.record("cargo xtask prove", |recorder| self.prove(recorder))
    }

    fn prove(&self, recorder: &Recorder<'_>) -> Result<bool> {
        let threads = self.threads.count().get();
        let options =
            Options { only: self.only.clone(), deep: self.deep, timeout: self.timeout, threads };
        let start = Instant::now();
        let bar = progress_bar(100, PERCENT_DONE);
        let rows = tilefall_prove::run(&options, |done, all| {
            bar.set_position((100 * done / all) as u64);
        });
        bar.finish_and_clear();
        let summary = Summary { rows, seconds: start.elapsed().as_secs_f64() };
        recorder.add(summary.outcomes());
        print_line(if self.json { summary.to_json().to_string() } else { summary.to_text() })?;
        Ok(summary.failure().is_none())
    }
}

struct Summary {
    rows: Vec<Row>,
    seconds: f64,
}

impl Summary {
    fn failure(&self) -> Option<(&'static str, &Failure)> {
        self.rows.iter().find_map(|row| Some((row.check.name, row.outcome.as_ref().err()?)))
    }

    fn skipped(&self) -> Vec<String> {
        let is_left_out = |name: &&str| self.rows.iter().all(|row| row.check.name != *name);
        let left_out = Vec::from_iter(CHECKS.iter().map(|check| check.name).filter(is_left_out));
        let checks = (!left_out.is_empty()).then(|| left_out.join(", "));
        checks.into_iter().chain(missing_backends()).collect()
    }

    /// Lists every check for a report to CI, those that did not run too.
    fn outcomes(&self) -> Vec<Outcome> {
        let outcome = |check: &Check| {
            let name = check.name;
            let Some(row) = self.rows.iter().find(|row| row.check.name == name) else {
                return Outcome::skipped(name, "not in this run");
            };
            let outcome = match &row.outcome {
                Ok(_) => Outcome::passed(name, &format!("{}: {}", result(row), check.statement)),
                Err(failure) => {
                    let details = format!("{failure}\nreproduce: {}", reproduce_command(name));
                    Outcome::failed(name, result(row), details)
                }
            };
            outcome.taking(row.time)
        };
        let backends = missing_backends().map(|what| Outcome::skipped(&what, "not checked"));
        CHECKS.iter().map(outcome).chain(backends).collect()
    }

    fn to_json(&self) -> Value {
        let row = |row: &Row| {
            json!({
                "name": row.check.name,
                "statement": row.check.statement,
                "result": result(row),
                "cases": row.outcome.as_ref().ok(),
                "certificates": row.certificates.count,
                "lemmas": row.certificates.lemmas,
                "seconds": row.time.as_secs_f64(),
            })
        };
        let failure = self.failure().map(|(name, failure)| {
            let found = if let Failure::Refuted(found) = failure { Some(found) } else { None };
            json!({
                "check": name,
                "difference": failure.to_string(),
                "board": found.map(|found| &found.board),
                "confirmed_on": found.map(|found| &found.confirmed_on),
                "reproduce": reproduce_command(name),
            })
        });
        json!({
            "version": 1,
            "passed": failure.is_none(),
            "seconds": self.seconds,
            "backends": tilefall_prove::backends(),
            "checks": Vec::from_iter(self.rows.iter().map(row)),
            "skipped": self.skipped(),
            "failure": failure,
        })
    }

    fn to_text(&self) -> String {
        let cells = |row: &Row| {
            let cases = row.outcome.as_ref().map_or(String::new(), |&cases| count(cases));
            let title = format!("{:18}{}", row.check.name, row.check.statement);
            let certificates = count(row.certificates.count);
            let seconds = format!("{:.1}", row.time.as_secs_f64());
            [title, result(row).to_owned(), cases, certificates, seconds]
        };
        let heading = ["theorem or check", "result", "paths or cases", "certificates", "seconds"];
        let mut text = table(heading, &Vec::from_iter(self.rows.iter().map(cells))) + "\n";
        text.extend(self.skipped().iter().map(|what| format!("\nNOT CHECKED: {what}")));
        if let Some((name, failure)) = self.failure() {
            let command = reproduce_command(name);
            return format!("{text}\n\nFAILED: {name}\n{failure}\nreproduce: {command}");
        }
        let proved = self.rows.iter().filter(|row| row.check.method == Method::Proved).count();
        format!(
            "{text}\nAll passed in {:.1} s. Theorems proved: {proved}. Other checks: {}. Back ends: {}.",
            self.seconds,
            self.rows.len() - proved,
            tilefall_prove::backends().join(", ")
        )
    }
}

fn result(row: &Row) -> &'static str {
    match row.outcome {
        Ok(_) => row.check.method.into(),
        Err(Failure::Refuted(_)) => "refuted",
        Err(Failure::OutOfTime) => "timeout",
        Err(Failure::Unproved(_)) => "unproved",
    }
}

fn reproduce_command(name: &str) -> String {
    format!("cargo xtask prove --only {name}")
}

#[test]
fn the_proofs_see_every_bitboard_back_end_of_the_engine() {
    let names = tilefall_engine::Backend::available().map(|backend| backend.name());
    assert_eq!(tilefall_prove::backends(), Vec::from_iter(names.filter(|&name| name != "large")));
}
