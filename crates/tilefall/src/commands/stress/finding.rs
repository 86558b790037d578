//! The input that a program fails, as files, text, JSON and a page.

use std::fmt::{Display, Write};

use anyhow::Result;
use serde_json::{Value, json};
use tilefall_core::text::{abridge, escape};
use tilefall_judge::stress::{Attempt, StressFailure};

use super::Args;
use crate::launch::{self, shell_word, shell_words};
use crate::page::{Failure, Focus};
use crate::saving;
use crate::terminal::{BAD, HEADING};

/// The report draws up to this many moves before the wrong one.
const EARLIER_MOVES: usize = 3;
/// A page plays up to this many.
const DRAWN_MOVES: usize = 200;
/// The most of a program's output that goes into the JSON.
const JSON_OUTPUT_BYTES: usize = 1 << 20;

/// A failure, with all that its reports show.
pub(super) struct Finding<'a> {
    args: &'a Args,
    found: &'a StressFailure,
    input: String,
    answer: String,
    /// The files of those two, unless they could not be saved.
    files: Option<[String; 2]>,
}

impl<'a> Finding<'a> {
    /// Saves the input and its answer, as `oj test` reads them.
    pub(super) fn save(args: &'a Args, found: &'a StressFailure) -> Result<Self> {
        let input = found.input.to_string();
        let answer = args.problem.answer(&*found.input)?;
        let texts = [("in", &*input), ("out", &*answer)];
        let paths = saving::save_failure(&args.save, args.problem.name(), texts);
        let files = paths.map(|paths| paths.map(|path| path.to_string_lossy().into_owned()));
        Ok(Self { args, found, input, answer, files })
    }

    /// Writes the page that plays the input up to its wrong move, with both outputs.
    pub(super) fn write_page(&self) -> Result<()> {
        let StressFailure { input, attempt, .. } = self.found;
        let end = attempt.wrong_move().map_or(DRAWN_MOVES, |wrong| wrong + 1);
        let moves = end.saturating_sub(DRAWN_MOVES)..end;
        // A plan that cannot be read or drawn gives way to a right one.
        let story = input.story(Some(&attempt.run.stdout), moves.clone());
        let story = story.or_else(|_| input.story(None, moves))?;
        let title = format!("{}: {}", self.args.problem, attempt.verdict);
        let output = String::from_utf8_lossy(&attempt.run.stdout).into_owned();
        let has_one_answer = self.args.problem.has_one_answer();
        let failure = Failure {
            fault: &self.reason(),
            outputs: [self.answer.clone(), output],
            focus: if has_one_answer { Focus::FirstDifference } else { Focus::Nothing },
        };
        self.args.html.write_failure(&title, &story, failure)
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

    pub(super) fn to_text(&self) -> Result<String> {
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

    pub(super) fn to_json(&self) -> Value {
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

/// Puts a heading over a text. That is not indented, so that a copy is the same text.
fn section(heading: &str, text: impl Display) -> String {
    format!("\n{HEADING}{heading}{HEADING:#}\n{text:#}")
}

/// Makes a text that may be anything fit to print.
fn shown(text: &str) -> String {
    if text.trim().is_empty() { "(nothing)\n".to_owned() } else { abridge(text) }
}
