//! `tilefall stress`.

use std::ffi::OsString;
use std::fmt::{Display, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::{Value, json};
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

        let seconds = start.elapsed().as_secs_f64();
        let finding = report.found.as_ref().map(|found| Finding::save(&self, found)).transpose()?;
        if self.json {
            terminal::print_line(self.to_json(&report, finding.as_ref(), seconds).to_string())?;
        } else if let Some(finding) = &finding {
            terminal::print(finding.to_text()?)?;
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

/// A failure, with all that its reports show.
struct Finding<'a> {
    args: &'a Args,
    found: &'a StressFailure,
    input: String,
    answer: String,
    /// The files of those two, unless they could not be saved.
    files: Option<[String; 2]>,
}

impl<'a> Finding<'a> {
    /// Saves the input and its answer, as `oj test` reads them.
    fn save(args: &'a Args, found: &'a StressFailure) -> Result<Self> {
        let input = found.input.to_string();
        let answer = args.problem.answer(&*found.input)?;
        let texts = [("in", &*input), ("out", &*answer)];
        let paths = saving::save_failure(&args.save, args.problem.name(), texts);
        let files = paths.map(|paths| paths.map(|path| path.to_string_lossy().into_owned()));
        Ok(Self { args, found, input, answer, files })
    }

    /// Writes the page that plays the input up to its wrong move, with both outputs.
    fn write_page(&self) -> Result<()> {
        let StressFailure { input, attempt, .. } = self.found;
        let end = attempt.wrong_move().map_or(DRAWN_MOVES, |wrong| wrong + 1);
        let moves = end.saturating_sub(DRAWN_MOVES)..end;
        // A plan that cannot be read or drawn gives way to a right one.
        let story = input.story(Some(&attempt.run.stdout), moves.clone());
        let story = story.or_else(|_| input.story(None, moves))?;
        let title = format!("{}, {}: {}", self.args.problem, attempt.verdict, self.reason());
        let output = String::from_utf8_lossy(&attempt.run.stdout).into_owned();
        self.args.html.write_failure(&title, &story, [self.answer.clone(), output])
    }

    /// Returns the command that finds the same failure again.
    fn command_to_repeat(&self) -> String {
        let Args { problem, seed, wide, small, time_limit, memory_limit, files, .. } = self.args;
        let cases = self.found.case + 1;
        let megabytes = memory_limit.map(|bytes| bytes as f64 / 1048576.0);
        let mut command = format!("tilefall stress {problem} --seed {seed} --cases {cases}");
        command.extend(wide.then_some(" --wide"));
        command.extend(small.then_some(" --small"));
        command += &launch::time_limit_flag(*time_limit);
        command.extend(megabytes.map(|megabytes| format!(" --memory-limit {megabytes}")));
        command.extend(files.as_ref().map(|stem| format!(" --files {}", shell_word(stem))));
        format!("{command} -- {}", shell_words(&self.args.command))
    }

    /// Returns the command that runs the program on a saved input.
    fn command_to_run(&self, input: &str) -> String {
        let program = shell_words(&self.args.command);
        let Some(stem) = &self.args.files else { return format!("{program} < {input}") };
        let [read, written] = ["in", "out"].map(|end| shell_word(&format!("{stem}.{end}")));
        format!("cp -i {input} {read} && {program} && cat {written}")
    }

    /// Says why the program failed. One with no output may be using the wrong files.
    fn reason(&self) -> String {
        let Attempt { rejection, run, .. } = &self.found.attempt;
        let reason = rejection.as_ref().map_or_else(|| run.ending.to_string(), ToString::to_string);
        match (&self.args.files, self.args.problem.description().file_stem) {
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

    fn to_text(&self) -> Result<String> {
        let StressFailure { case, original_bytes, input, attempt, unsteady, .. } = self.found;
        let problem = self.args.problem;
        let run = &attempt.run;
        let mut text = format!("{BAD}{}{BAD:#} on input {}", attempt.verdict, case + 1);
        if self.input.len() < *original_bytes {
            write!(text, ", shrunk from {original_bytes} bytes to {}", self.input.len())?;
        }
        writeln!(text, "\n{}", self.reason())?;
        if *unsteady {
            text += "The program does not do the same each time on this input. \
                Look for uninitialised memory, a race, or a random seed.\n";
        }
        // An input that is not saved has no other copy, so it is shown whole.
        let shown_input =
            if self.files.is_some() { shown(&self.input) } else { self.input.clone() };
        text += &section("input", shown_input);
        let expected =
            if problem.has_one_answer() { "expected output" } else { "one right output" };
        text += &section(expected, shown(&self.answer));
        text += &section("actual output", shown(&String::from_utf8_lossy(&run.stdout)));
        if !run.stderr.is_empty() {
            text += &section("standard error", shown(&run.stderr));
        }
        if let Some(wrong) = attempt.wrong_move() {
            // A program's board often goes wrong a move or two before its output does.
            let earlier =
                input.story(Some(&run.stdout), wrong.saturating_sub(EARLIER_MOVES)..wrong)?;
            if !earlier.scenes().is_empty() {
                text += &section("what comes before it", earlier);
            }
            let heading = match problem.has_one_answer() {
                true => "the right move".to_owned(),
                false => format!("the {} that went wrong", problem.description().move_name),
            };
            text += &section(&heading, input.story(Some(&run.stdout), wrong..wrong + 1)?);
        }
        writeln!(text)?;
        if let Some(files) = &self.files {
            let [input, answer] = files.each_ref().map(|file| shell_word(file));
            writeln!(text, "saved:      {input} and {answer}")?;
            writeln!(text, "reproduce:  {}", self.command_to_run(&input))?;
        }
        writeln!(text, "find again: {}", self.command_to_repeat())?;
        Ok(text)
    }

    fn to_json(&self) -> Value {
        let run = &self.found.attempt.run;
        let actual = &run.stdout[..run.stdout.len().min(JSON_OUTPUT_BYTES)];
        json!({
            "case": self.found.case + 1,
            "message": self.reason(),
            "input": self.input,
            "expected": self.answer,
            "actual": String::from_utf8_lossy(actual),
            "stderr": run.stderr,
            "unsteady": self.found.unsteady,
            "input_file": self.files.as_ref().map(|[input, _]| input),
            "answer_file": self.files.as_ref().map(|[_, answer]| answer),
            "reproduce": self.command_to_repeat(),
        })
    }
}

/// Ends an option's help with its default for each problem.
fn with_defaults(help: &str, default: fn(&Description) -> u64) -> String {
    let defaults =
        PROBLEMS.iter().map(|&problem| format!("{problem} {}", default(problem.description())));
    format!("{help} [default: {}]", Vec::from_iter(defaults).join(", "))
}

/// Puts a heading over a text. That is not indented, so that a copy is the same text.
fn section(heading: &str, text: impl Display) -> String {
    format!("\n{HEADING}{heading}{HEADING:#}\n{text:#}")
}

/// Makes a text that may be anything fit to print.
fn shown(text: &str) -> String {
    if text.trim().is_empty() { "(nothing)\n".to_owned() } else { abridge(text) }
}
