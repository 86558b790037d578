//! What a run compared and found, as text and as JSON.

use std::time::Instant;

use serde_json::{Value, json};
use tilefall_engine::Backend;
use tilefall_lockstep::harness::Tally;
use tilefall_verify::campaign::{JobFailure, JobReport};

use crate::tables::{count, table};
use crate::terminal;

const LINE_WIDTH: usize = 100;
/// The back ends that only some processors can run.
const VECTOR_BACKENDS: [Backend; 3] = [Backend::Avx512, Backend::Avx2, Backend::Neon];

/// Names each back end that this processor cannot run, as something that is not checked.
pub fn missing_backends() -> impl Iterator<Item = String> {
    let missing = VECTOR_BACKENDS
        .into_iter()
        .filter(|&backend| Backend::available().all(|other| other != backend));
    missing
        .map(|backend| format!("the {} back end, which this processor cannot run", backend.name()))
}

/// What a run compared, left out and found.
pub struct Summary {
    seed: u64,
    start: Instant,
    /// One for each job that has run.
    pub rows: Vec<JobReport>,
    /// The jobs that `filter` leaves out.
    pub(super) left_out: Vec<String>,
    /// `--game` and `--only`, as far as they were given.
    pub(super) filter: String,
    /// Whether a part of a run was asked for, which may miss coverage points.
    pub(super) is_partial: bool,
    /// What else was not checked, each with its reason.
    pub(super) skipped: Vec<String>,
    /// The first failure, after the command that reproduces it.
    pub failure: Option<(String, JobFailure)>,
}

impl Summary {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            seed,
            start: Instant::now(),
            rows: Vec::new(),
            left_out: Vec::new(),
            filter: String::new(),
            is_partial: false,
            skipped: missing_backends().collect(),
            failure: None,
        }
    }

    /// Notes something that was not checked. It is said at once too, in case the run fails.
    pub fn skip(&mut self, what: String) {
        terminal::say(format_args!("warning: not checked: {what}"));
        self.skipped.push(what);
    }

    pub(super) fn passed(&self) -> bool {
        self.failure.is_none() && !self.rows.iter().any(|row| self.falls_short(row))
    }

    /// Whether a job has missed a coverage point that it had to reach, or the time left it no case.
    pub(super) fn falls_short(&self, row: &JobReport) -> bool {
        let is_idle = row.tally.cases == 0 && row.cases_left > 0;
        self.failure.is_none() && !self.is_partial && (is_idle || !row.unmet.is_empty())
    }

    fn not_checked(&self) -> Vec<String> {
        let jobs = (!self.left_out.is_empty())
            .then(|| format!("{}, because of {}", self.left_out.join(", "), self.filter));
        jobs.into_iter().chain(self.skipped.iter().cloned()).collect()
    }

    fn total(&self, count: fn(&Tally) -> u64) -> u64 {
        self.rows.iter().map(|row| count(&row.tally)).sum()
    }

    pub(super) fn to_json(&self) -> Value {
        let failure = self.failure.as_ref().map(|(reproduce_command, finding)| {
            json!({
                "job": finding.job,
                "case": finding.case,
                "property": finding.failure.property,
                "input": finding.failure.case,
                "difference": finding.failure.mismatch.to_string(),
                "reproduce": reproduce_command,
            })
        });
        json!({
            "version": 1,
            "passed": self.passed(),
            "seed": self.seed,
            "seconds": self.start.elapsed().as_secs_f64(),
            "moves": self.total(|tally| tally.moves),
            "jobs": self.rows,
            "left_out": self.left_out,
            "skipped": self.not_checked(),
            "failure": failure,
        })
    }

    pub(super) fn to_text(&self) -> String {
        if let Some((reproduce_command, JobFailure { job, case, failure, .. })) = &self.failure {
            let heading = format!("DISAGREEMENT in {job}, case {case}, seed {}", self.seed);
            return format!("{heading}\n\n{failure}\nreproduce: {reproduce_command}");
        }
        let mut rows: Vec<&JobReport> = self.rows.iter().collect();
        rows.sort_by_key(|row| (row.game.is_none(), row.game));
        let cells = |row: &&JobReport| {
            let tally = &row.tally;
            let rate = (tally.steps as f64 / row.core_seconds) as u64;
            [
                row.name.clone(),
                row.game.map_or("all", |game| game.name()).into(),
                count(tally.cases),
                count(tally.moves),
                count(tally.steps),
                count(rate),
            ]
        };
        let heading = ["job", "game", "cases", "moves", "compared steps", "steps/s/core"];
        let mut text = table(heading, &rows.iter().map(cells).collect::<Vec<_>>());
        text += "\n\ncoverage points reached\n";
        for row in rows.iter().filter(|row| !row.tally.coverage.is_empty()) {
            text += &coverage_points(row);
        }
        for row in rows.iter().filter(|row| !row.unmet.is_empty()) {
            text += &format!("\nNEVER REACHED in {}: {}", row.name, row.unmet.join(", "));
        }
        text.extend(self.not_checked().iter().map(|what| format!("\nNOT CHECKED: {what}")));
        let moves = count(self.total(|tally| tally.moves));
        let steps = count(self.total(|tally| tally.steps));
        let verdict = if !self.passed() {
            "Too little was reached"
        } else if self.left_out.is_empty() && self.rows.iter().all(|row| row.cases_left == 0) {
            "The engines agree"
        } else {
            "The engines agree on this part of a run"
        };
        let seconds = self.start.elapsed().as_secs_f64();
        format!(
            "{text}\n{verdict}: {moves} moves in {seconds:.1} s, seed {}\n\
            That is {steps} compared steps, where each back end counts separately.",
            self.seed
        )
    }
}

fn coverage_points(row: &JobReport) -> String {
    let mut lines = vec![format!("  {}:", row.name)];
    for (point, &times) in &row.tally.coverage {
        let entry = format!(" {point} {};", count(times));
        match lines.last_mut().filter(|line| line.len() + entry.len() <= LINE_WIDTH) {
            Some(line) => *line += &entry,
            None => lines.push(format!("     {entry}")),
        }
    }
    lines.join("\n").trim_end_matches(';').to_owned() + "\n"
}
