//! `tilefall stress`.

mod finding;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::{Value, json};
use tilefall_core::text::escape;
use tilefall_judge::stress::{Progress, Report, Stress, Verdict};
use tilefall_judge::{Description, PROBLEMS, Problem, Schedule, Scope};
use tilefall_process::Program;

use self::finding::Finding;
use crate::ci_report::{Outcome, Recorder, ReportFiles};
use crate::launch::{self, shell_words};
use crate::options::{self, Threads};
use crate::page::Html;
use crate::signals;
use crate::terminal::{self, GOOD};

/// Test your program on generated inputs, and shrink the one that it fails
///
/// Exits with 0 if all pass, 1 on a failure, and 2 for bad usage or a command that cannot start.
/// Ctrl-C reports and saves what has been found so far, and exits with 130.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tilefall stress link -- ./a.out\n  tilefall stress puyo --wide -- python3 plan.py"
)]
pub struct Args {
    /// The judge problem
    #[arg(value_name = "GAME", value_parser = options::problem())]
    problem: &'static dyn Problem,
    #[arg(help = with_defaults("Inputs to try", |problem| problem.stress_inputs))]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// The same seed gives the same inputs, within one release
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Where a failing input and its answer are saved
    #[arg(long, value_name = "DIR", default_value = "test")]
    save: PathBuf,
    /// Go beyond what the statement promises
    #[arg(long)]
    wide: bool,
    /// Keep to tiny inputs
    #[arg(long)]
    small: bool,
    #[arg(help = with_defaults("Seconds of processor time for each input", |problem| problem.seconds))]
    #[arg(long, value_name = "S", value_parser = crate::seconds::parse)]
    time_limit: Option<Duration>,
    #[arg(help = with_defaults("Megabytes of resident memory", |problem| problem.megabytes))]
    #[arg(long, value_name = "MB", value_parser = options::megabytes)]
    memory_limit: Option<u64>,
    /// The program reads NAME.in and writes NAME.out. Each run gets a folder of its own
    #[arg(long, value_name = "NAME", value_parser = options::file_stem)]
    files: Option<String>,
    #[command(flatten)]
    threads: Threads,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    html: Html,
    #[command(flatten)]
    reports: ReportFiles,
    /// The program and its arguments. Without --files, it reads standard input and writes standard output
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let title = format!("tilefall stress {}", self.problem);
        self.reports.record(&title, |recorder| self.test(recorder))
    }

    fn test(&self, recorder: &Recorder<'_>) -> Result<ExitCode> {
        self.html.check()?;
        let mut limits = self.problem.default_limits();
        limits.time = self.time_limit.unwrap_or(limits.time);
        limits.memory = self.memory_limit.unwrap_or(limits.memory);
        let scope = if self.wide { Scope::Wide } else { Scope::Statement };
        let schedule =
            Schedule { problem: self.problem, seed: self.seed, scope, small: self.small };
        let cases = self.cases.unwrap_or(self.problem.description().stress_inputs);

        self.threads.start_pool()?;
        signals::on_stop(tilefall_process::stop_all)?;
        tilefall_process::set_up_judging(limits.memory);
        let mut program = Program::new(self.command[0].clone(), self.command[1..].to_vec(), limits);
        if let Some(stem) = &self.files {
            program = program.with_files(stem);
        }
        let bar = terminal::progress_bar(cases, "{bar:30} {pos}/{len} inputs {msg}");
        let start = Instant::now();
        let report = Stress { program, schedule }.run(cases, |progress| match progress {
            Progress::Shrunk(bytes) => {
                bar.set_message(format!("- one fails; shrinking, at {bytes} bytes"))
            }
            Progress::Passed => bar.inc(1),
        });
        bar.finish_and_clear();
        let report = report.map_err(|error| launch::explain(&self.command, error))?;

        let seconds = start.elapsed().as_secs_f64();
        let finding = report.found.as_ref().map(|found| Finding::save(self, found)).transpose()?;
        let text = finding.as_ref().map(Finding::to_text).transpose()?;
        recorder.add([self.outcome(&report, text.as_deref()).taking(start.elapsed())]);
        if self.json {
            terminal::print_line(self.to_json(&report, finding.as_ref(), seconds).to_string())?;
        } else if let Some(text) = text {
            terminal::print(text)?;
        } else if !report.interrupted {
            terminal::print_line(format_args!(
                "{GOOD}{}{GOOD:#}: {} inputs in {seconds:.1} s; the slowest took {:.3} s",
                Verdict::Accepted,
                report.passed,
                report.slowest.as_secs_f64(),
            ))?;
        }
        match &finding {
            _ if !self.html.is_wanted() => {}
            Some(finding) => finding.write_page()?,
            None => terminal::note("nothing failed, so no page is written"),
        }
        if report.left_processes {
            terminal::note("the program left processes running; they were killed");
        }
        if let Some(cause) = report.found.as_ref().and_then(|found| found.cut_short_by.as_ref()) {
            let cause = escape(&cause.to_string());
            terminal::note(format_args!("the input may shrink further: {cause}"));
        }
        if report.interrupted {
            let passed = report.passed;
            terminal::say(format_args!("stopped after {passed} input(s) had passed, of {cases}"));
        }
        Ok(signals::exit_code().unwrap_or(report.found.is_some().into()).into())
    }

    /// Makes the whole test one check. `text` is the report on its failure.
    fn outcome(&self, report: &Report, text: Option<&str>) -> Outcome {
        let name = shell_words(&self.command);
        let passed = report.passed;
        match report.found.as_ref().zip(text) {
            Some((found, text)) => {
                let message = format!("{} on input {}", found.attempt.verdict, found.case + 1);
                Outcome::failed(&name, &message, text)
            }
            None if report.interrupted => {
                Outcome::unfinished(&name, &format!("stopped after {passed} input(s)"))
            }
            None => Outcome::passed(&name, &format!("{passed} inputs")),
        }
    }

    fn to_json(&self, report: &Report, finding: Option<&Finding<'_>>, seconds: f64) -> Value {
        let verdict = report.found.as_ref().map(|found| found.attempt.verdict);
        json!({
            "version": 1,
            "game": self.problem.name(),
            "seed": self.seed,
            "verdict": verdict.or((!report.interrupted).then_some(Verdict::Accepted)),
            "interrupted": report.interrupted,
            "passed": report.passed,
            "seconds": seconds,
            "slowest_seconds": report.slowest.as_secs_f64(),
            "left_processes": report.left_processes,
            "failure": finding.map(Finding::to_json),
        })
    }
}

/// Ends an option's help with its default for each problem.
fn with_defaults(help: &str, default: fn(&Description) -> u64) -> String {
    let defaults =
        PROBLEMS.iter().map(|&problem| format!("{problem} {}", default(problem.description())));
    format!("{help} [default: {}]", Vec::from_iter(defaults).join(", "))
}
