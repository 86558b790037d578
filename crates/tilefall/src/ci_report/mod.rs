//! `--junit` and `--summary`: a run's checks, in the two forms that CI services show.

mod junit;
mod markdown;

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tilefall_core::text::{cut, escape};

use crate::{saving, terminal};

/// The most characters of a failure that a report shows. GitHub drops a summary of over 1 MiB.
const LONGEST_DETAILS: usize = 50_000;
/// The same for a name or a message.
const LONGEST_LINE: usize = 2000;

/// The files that a run reports to.
#[derive(clap::Args)]
pub struct ReportFiles {
    /// Write the result as JUnit XML. Of existing files, only such a report is replaced
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Append the result as Markdown, as in --summary "$GITHUB_STEP_SUMMARY"
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Status {
    Passed,
    Failed,
    Skipped,
    /// An error or a signal left it with no verdict.
    Unfinished,
}

/// One check of a run. Its texts hold nothing that XML forbids or that steers a terminal.
#[derive(Debug, PartialEq)]
pub struct Outcome {
    name: String,
    status: Status,
    message: String,
    details: String,
    time: Option<Duration>,
}

impl Outcome {
    fn new(name: &str, status: Status, message: &str) -> Self {
        let name = plain_line(name);
        let message = plain_line(message);
        Self { name, status, message, details: String::new(), time: None }
    }

    /// Makes a check that passed, with what it covered.
    pub fn passed(name: &str, covered: &str) -> Self {
        Self::new(name, Status::Passed, covered)
    }

    /// Makes a check that failed. `details` is the report for the terminal, whose styles are dropped.
    pub fn failed(name: &str, message: &str, details: impl Display) -> Self {
        let details = plain_text(&details.to_string());
        Self { details, ..Self::new(name, Status::Failed, message) }
    }

    /// Makes a check that was not run.
    pub fn skipped(name: &str, reason: &str) -> Self {
        Self::new(name, Status::Skipped, reason)
    }

    /// Makes a check that an error or a signal cut short. It has not passed.
    pub fn unfinished(name: &str, cause: &str) -> Self {
        Self::new(name, Status::Unfinished, cause)
    }

    /// Returns the check with the time that it took.
    #[must_use]
    pub fn taking(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }
}

/// Collects the checks of a run that is under way.
pub struct Recorder<'a> {
    files: &'a ReportFiles,
    title: String,
    start: Instant,
    outcomes: Mutex<Vec<Outcome>>,
}

impl ReportFiles {
    /// Calls `run`, and writes the checks that it records, with its error if it has one.
    ///
    /// # Errors
    /// If `run` fails or a file cannot be written. A file that is refused is refused before the run.
    pub fn record<T>(
        &self,
        title: &str,
        run: impl FnOnce(&Recorder<'_>) -> Result<T>,
    ) -> Result<T> {
        let title = plain_line(title);
        self.begin(&title)?;
        let recorder =
            Recorder { files: self, title, start: Instant::now(), outcomes: Mutex::default() };
        let result = run(&recorder);
        match &result {
            Ok(_) => recorder.write()?,
            Err(error) => recorder.end_with(Outcome::unfinished("the run", &format!("{error:#}"))),
        }
        result
    }

    /// Leaves both files without a verdict, so that a run which is killed shows no earlier pass.
    fn begin(&self, title: &str) -> Result<()> {
        if let Some(path) = &self.junit {
            saving::check_replaceable(path, "a JUnit report of Tilefall's", junit::is_own)?;
            // A pipe or a device keeps nothing, and takes one document.
            if path.is_file() || !path.exists() {
                let unfinished = Outcome::unfinished("the run", "it has not come to its end");
                saving::replace(path, &junit::document(title, &[unfinished], Duration::ZERO)?)?;
            }
        }
        if let Some(path) = &self.summary {
            ensure!(
                !self.junit.as_ref().is_some_and(|junit| is_same_file(junit, path)),
                "--junit and --summary both name {}",
                path.display()
            );
            // Other programs write to the same summary, so its name may have to vouch for it.
            let is_markdown = path.extension().is_some_and(|ending| ending == "md")
                || std::env::var_os("GITHUB_STEP_SUMMARY")
                    .is_some_and(|step| is_same_file(step.as_ref(), path));
            saving::check_replaceable(path, "a .md file or an earlier summary", |start| {
                is_markdown || markdown::is_own(start)
            })?;
            saving::append(path, &markdown::heading(title))?;
        }
        Ok(())
    }
}

impl Recorder<'_> {
    /// Adds checks to the report.
    pub fn add(&self, outcomes: impl IntoIterator<Item = Outcome>) {
        self.outcomes.lock().unwrap_or_else(PoisonError::into_inner).extend(outcomes);
    }

    /// Writes the report of a run that has gone wrong. An error in that is said, and hides no other.
    pub(crate) fn end_with(&self, outcome: Outcome) {
        self.add([outcome]);
        if let Err(error) = self.write() {
            terminal::report(&error);
        }
    }

    fn write(&self) -> Result<()> {
        let outcomes = self.outcomes.lock().unwrap_or_else(PoisonError::into_inner);
        let time = self.start.elapsed();
        // The XML comes last, so that it is no pass if either cannot be written.
        if let Some(path) = &self.files.summary {
            saving::append(path, &markdown::section(&outcomes, time))?;
        }
        if let Some(path) = &self.files.junit {
            saving::replace(path, &junit::document(&self.title, &outcomes, time)?)?;
        }
        Ok(())
    }
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    fs::canonicalize(a).is_ok_and(|a| a.is_file() && fs::canonicalize(b).is_ok_and(|b| a == b))
}

/// Spells out control characters, and the two others that XML forbids and quick-junit lets through.
fn spelled_out(line: &str) -> String {
    escape(line).replace('\u{fffe}', r"\u{fffe}").replace('\u{ffff}', r"\u{ffff}")
}

fn plain_line(text: &str) -> String {
    cut(&spelled_out(text), LONGEST_LINE)
}

/// A text that is cut keeps its last line, which has the command that reproduces the failure.
fn plain_text(styled: &str) -> String {
    let text = anstream::adapter::strip_str(styled).to_string();
    let text = Vec::from_iter(text.trim_end().lines().map(spelled_out)).join("\n");
    match text.rsplit_once('\n') {
        Some((start, last)) => {
            format!("{}\n{}", cut(start, LONGEST_DETAILS), cut(last, LONGEST_DETAILS))
        }
        None => cut(&text, LONGEST_DETAILS),
    }
}

#[test]
fn a_long_failure_is_cut_and_keeps_its_command() {
    let text = plain_text(&format!("{}reproduce: this\n", "\u{1b}[1mé\u{1b}[0m\n".repeat(1 << 20)));
    assert!(text.len() < 1 << 17 && text.starts_with("é\né\n"));
    assert!(text.ends_with("...\nreproduce: this"));
}
