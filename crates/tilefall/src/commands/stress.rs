//! `tilefall stress`.

use std::ffi::OsString;
use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::json;
use tilefall_core::text::{abridge, escape};
use tilefall_judge::stress::{Attempt, Progress, Report, Stress, StressFailure, Verdict};
use tilefall_judge::{Description, PROBLEMS, Problem, Schedule, Scope};
use tilefall_process::Program;

use crate::launch::{self, shell_word, shell_words};
use crate::options::{self, Threads};
use crate::page::Html;
use crate::terminal::{self, BAD, GOOD, HEADING};
use crate::{saving, signals};

/// The report draws up to this many moves before the wrong one.
const EARLIER_MOVES: usize = 3;
/// A page plays up to this many.
const DRAWN_MOVES: usize = 200;
/// The most of a program's output that goes into the JSON.
const JSON_OUTPUT_BYTES: usize = 1 << 20;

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
    /// The program and its arguments. Without --files, it reads standard input and writes standard output
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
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

        let saved = report.found.as_ref().map(|found| self.save(found)).transpose()?.flatten();
        match (self.json, &report.found) {
            (true, _) => {
                terminal::print(self.to_json(&report, saved.as_ref(), start.elapsed())? + "\n")?
            }
            (false, Some(found)) => terminal::print(self.describe(found, saved.as_ref())?)?,
            (false, None) if report.interrupted => {}
            (false, None) => terminal::print(format_args!(
                "{GOOD}{}{GOOD:#}: {} inputs in {:.1} s; the slowest took {:.3} s\n",
                Verdict::Accepted,
                report.passed,
                start.elapsed().as_secs_f64(),
                report.slowest.as_secs_f64(),
            ))?,
        }
        match &report.found {
            Some(found) if self.html.is_wanted() => self.write_page(found)?,
            None if self.html.is_wanted() => {
                terminal::note("nothing failed, so no page is written")
            }
            _ => {}
        }
        if report.left_processes {
            terminal::note("the program left processes running; they were killed");
        }
        if let Some(cause) = report.found.as_ref().and_then(|found| found.cut_short_by.as_ref()) {
            terminal::note(format_args!(
                "the input may shrink further: {}",
                escape(&cause.to_string())
            ));
        }
        if report.interrupted {
            let passed = report.passed;
            terminal::say(format_args!("stopped after {passed} input(s) had passed, of {cases}"));
        }
        Ok(signals::exit_code().unwrap_or(report.found.is_some().into()).into())
    }

    /// Writes the page that plays the input up to its wrong move, with both outputs.
    fn write_page(&self, found: &StressFailure) -> Result<()> {
        let Attempt { rejection, run, verdict, .. } = &found.attempt;
        let wrong = rejection.as_ref().and_then(|why| why.wrong_move);
        let moves = wrong
            .map_or(0..DRAWN_MOVES, |wrong| (wrong + 1).saturating_sub(DRAWN_MOVES)..wrong + 1);
        // A plan that cannot be read or drawn gives way to a right one.
        let story = found
            .input
            .story(Some(&run.stdout), moves.clone())
            .or_else(|_| found.input.story(None, moves))?;
        let title = format!("{}, {verdict}: {}", self.problem, self.reason(found));
        self.html.write_failure(
            &title,
            &story,
            [
                self.problem.answer(&*found.input)?,
                String::from_utf8_lossy(&run.stdout).into_owned(),
            ],
        )
    }

    /// Saves the input and its answer, as `oj test` reads them.
    fn save(&self, found: &StressFailure) -> Result<Option<[PathBuf; 2]>> {
        let input = found.input.to_string();
        let answer = self.problem.answer(&*found.input)?;
        Ok(saving::save_failure(
            &self.save,
            self.problem.name(),
            [("in", &input), ("out", &answer)],
        ))
    }

    /// Returns the command that finds the same failure again.
    fn command_to_repeat(&self, found: &StressFailure) -> String {
        let mut command = format!(
            "tilefall stress {} --seed {} --cases {}",
            self.problem,
            self.seed,
            found.case + 1
        );
        command.extend(
            [(self.wide, " --wide"), (self.small, " --small")]
                .map(|(on, flag)| if on { flag } else { "" }),
        );
        command.extend(self.time_limit.map(|time| format!(" --time-limit {}", time.as_secs_f64())));
        command.extend(
            self.memory_limit.map(|bytes| format!(" --memory-limit {}", bytes as f64 / 1048576.0)),
        );
        command.extend(self.files.as_ref().map(|stem| format!(" --files {}", shell_word(stem))));
        format!("{command} -- {}", shell_words(&self.command))
    }

    /// Returns the command that runs the program on a saved input.
    fn command_to_run(&self, input: &str) -> String {
        let Some(stem) = &self.files else {
            return format!("{} < {input}", shell_words(&self.command));
        };
        let [read, written] = ["in", "out"].map(|end| shell_word(&format!("{stem}.{end}")));
        format!("cp -i {input} {read} && {} && cat {written}", shell_words(&self.command))
    }

    /// Says why the program failed. One with no output may be using the wrong files.
    fn reason(&self, found: &StressFailure) -> String {
        let Attempt { rejection, run, .. } = &found.attempt;
        let reason = rejection.as_ref().map_or_else(|| run.ending.to_string(), ToString::to_string);
        match (&self.files, self.problem.description().file_stem) {
            _ if !run.stdout.is_empty() => reason,
            (Some(stem), _) if rejection.is_some() => format!(
                "{reason}\nIt wrote nothing to {}.out. If it prints its answer, leave out --files.",
                escape(stem)
            ),
            (None, Some(stem)) => format!(
                "{reason}\nIt printed nothing. If it reads {stem}.in and writes {stem}.out, add `--files {stem}`."
            ),
            _ => reason,
        }
    }

    fn describe(&self, found: &StressFailure, saved: Option<&[PathBuf; 2]>) -> Result<String> {
        let input = found.input.to_string();
        let run = &found.attempt.run;
        let mut text = format!("{BAD}{}{BAD:#} on input {}", found.attempt.verdict, found.case + 1);
        if input.len() < found.original_bytes {
            write!(text, ", shrunk from {} bytes to {}", found.original_bytes, input.len())?;
        }
        writeln!(text, "\n{}", self.reason(found))?;
        if found.unsteady {
            writeln!(
                text,
                "The program does not do the same each time on this input. Look for uninitialised memory, a race, or a random seed."
            )?;
        }
        let expected =
            if self.problem.has_one_answer() { "expected output" } else { "one right output" };
        match saved {
            Some(_) => section(&mut text, "input", &input)?,
            // This is then its only copy.
            None => write!(text, "\n{HEADING}input{HEADING:#}\n{input}")?,
        }
        section(&mut text, expected, &self.problem.answer(&*found.input)?)?;
        section(&mut text, "actual output", &String::from_utf8_lossy(&run.stdout))?;
        if !run.stderr.is_empty() {
            section(&mut text, "standard error", &run.stderr)?;
        }
        if let Some(wrong) = found.attempt.rejection.as_ref().and_then(|why| why.wrong_move) {
            // A program's board often goes wrong a move or two before its output does.
            let earlier =
                found.input.story(Some(&run.stdout), wrong.saturating_sub(EARLIER_MOVES)..wrong)?;
            if !earlier.scenes().is_empty() {
                write!(text, "\n{HEADING}what comes before it{HEADING:#}\n{earlier:#}")?;
            }
            let story = found.input.story(Some(&run.stdout), wrong..wrong + 1)?;
            let heading = match self.problem.has_one_answer() {
                true => "the right move".to_owned(),
                false => format!("the {} that went wrong", self.problem.description().move_name),
            };
            write!(text, "\n{HEADING}{heading}{HEADING:#}\n{story:#}")?;
        }
        writeln!(text)?;
        if let Some([input, answer]) = saved {
            let [input, answer] = [input, answer].map(|path| shell_word(&path.to_string_lossy()));
            writeln!(
                text,
                "saved:      {input} and {answer}\nreproduce:  {}",
                self.command_to_run(&input)
            )?;
        }
        writeln!(text, "find again: {}", self.command_to_repeat(found))?;
        Ok(text)
    }

    fn to_json(
        &self,
        report: &Report,
        saved: Option<&[PathBuf; 2]>,
        took: Duration,
    ) -> Result<String> {
        let failure = report.found.as_ref().map(|found| {
            let run = &found.attempt.run;
            anyhow::Ok(json!({
                "case": found.case + 1,
                "message": self.reason(found),
                "input": found.input.to_string(),
                "expected": self.problem.answer(&*found.input)?,
                "actual": String::from_utf8_lossy(&run.stdout[..run.stdout.len().min(JSON_OUTPUT_BYTES)]),
                "stderr": run.stderr,
                "unsteady": found.unsteady,
                "input_file": saved.map(|[input, _]| input.to_string_lossy()),
                "answer_file": saved.map(|[_, answer]| answer.to_string_lossy()),
                "reproduce": self.command_to_repeat(found),
            }))
        });
        let verdict = report.found.as_ref().map(|found| found.attempt.verdict);
        let result = json!({
            "version": 1,
            "game": self.problem.name(),
            "seed": self.seed,
            "verdict": verdict.or((!report.interrupted).then_some(Verdict::Accepted)),
            "interrupted": report.interrupted,
            "passed": report.passed,
            "seconds": took.as_secs_f64(),
            "slowest_seconds": report.slowest.as_secs_f64(),
            "left_processes": report.left_processes,
            "failure": failure.transpose()?,
        });
        Ok(result.to_string())
    }
}

/// Ends an option's help with its default for each problem.
fn with_defaults(help: &str, default: fn(&Description) -> u64) -> String {
    let defaults =
        PROBLEMS.iter().map(|&problem| format!("{problem} {}", default(problem.description())));
    format!("{help} [default: {}]", Vec::from_iter(defaults).join(", "))
}

/// Appends a heading, and a text that may be anything. It is not indented, so that a copy is the same text.
fn section(out: &mut String, heading: &str, text: &str) -> std::fmt::Result {
    let shown = if text.trim().is_empty() { "(nothing)\n".to_owned() } else { abridge(text) };
    write!(out, "\n{HEADING}{heading}{HEADING:#}\n{shown}")
}
