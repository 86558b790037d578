//! `tilefall solve nazo`.

use std::fmt::Write;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tilefall_core::nazo::{Entry, Line};
use tilefall_solve::Budget;
use tilefall_solve::nazo::{Answers, Ending, Solver};

use super::Puzzles;
use crate::answer::AnswerOptions;
use crate::options::{self, Threads};
use crate::{seconds, signals, terminal};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Count the answers of a Nazo Puyo puzzle, and list the first
///
/// `3N` is the axis in column 3 with the child above, `3S` has the child below, `34` has it in column
/// 4, and `..` is garbage. Ctrl-C prints what has been found. Exits with 0 whatever the count is, and
/// with 2 for bad input.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzles: Puzzles,
    /// Stop at the second answer
    #[arg(long)]
    unique: bool,
    /// Give only the first move of the first answer
    #[arg(long, conflicts_with_all = ["unique", "solutions"])]
    hint: bool,
    /// The most answers to list
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(..=Solver::MOST_SOLUTIONS as i64))]
    solutions: u32,
    /// Seconds for each puzzle [default: no limit]
    #[arg(long, value_name = "S", value_parser = seconds::parse)]
    time: Option<Duration>,
    /// Positions to look at, in place of a time
    #[arg(long, value_name = "N", conflicts_with = "time", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    #[command(flatten)]
    threads: Threads,
    /// Megabytes for the search
    #[arg(long, value_name = "MB", default_value = "1G", value_parser = options::megabytes)]
    memory: u64,
    #[command(flatten)]
    output: AnswerOptions,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let entries = self.puzzles.read(&self.output.html)?;
        if entries.iter().any(|entry| entry.placed.0.iter().any(Option::is_some)) {
            terminal::note("a link's placements are left out; `tilefall replay nazo` checks them");
        }
        signals::on_stop(|| INTERRUPTED.store(true, Relaxed))?;
        let solver = self.solver();
        let count = entries.len();
        for (number, entry) in (1..).zip(&entries) {
            let answer = super::start_answer(&self.output, entry, number, count);
            let bar = terminal::progress_bar(100, terminal::PERCENT_DONE);
            let answers = solver.solve_with(&entry.puzzle, |progress| {
                if !bar.is_hidden() {
                    bar.set_position((100.0 * progress.done) as u64);
                    bar.set_message(format!("{} found so far", progress.count));
                }
            });
            bar.finish_and_clear();
            let mut answers = answers.with_context(|| format!("line {}", entry.line))?;
            if self.hint {
                answers.solutions.iter_mut().for_each(keep_first_pair);
            }
            answer.print(self.describe(entry, &answers)?, self.to_json(entry, &answers))?;
            let line = answers.solutions.into_iter().next().unwrap_or_default();
            super::write_page(&self.output.html, entry, &line, line.0.len())?;
            if INTERRUPTED.load(Relaxed) {
                terminal::note(format_args!("stopped early, on puzzle {number} of {count}"));
                // Ctrl-C is how a person ends a search, so it fails only if puzzles are left out.
                let is_done = signals::was_ctrl_c() && number == count;
                return Ok(signals::exit_code().filter(|_| !is_done).unwrap_or(0).into());
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    fn solver(&self) -> Solver<'static> {
        let nodes = Budget::Nodes(self.nodes.unwrap_or(u64::MAX));
        let enough = if self.unique { 2 } else { usize::from(self.hint) };
        Solver::new()
            .budget(self.time.map_or(nodes, Budget::Time))
            .threads(self.threads.count())
            .memory(self.memory.try_into().unwrap_or(usize::MAX))
            .solutions(self.solutions as usize)
            .stop_at(NonZeroUsize::new(enough))
            .stop_on(&INTERRUPTED)
    }

    fn describe(&self, entry: &Entry, answers: &Answers) -> Result<String> {
        let count = answers.count;
        let total = match answers.ending {
            Ending::Complete => count.to_string(),
            Ending::Enough if self.hint => "at least 1".to_owned(),
            Ending::Enough => format!("at least {count}, so the puzzle is not unique"),
            Ending::Stopped if count == 0 => {
                "unknown; the search stopped before it found one".into()
            }
            Ending::Stopped => format!("at least {count}; the search stopped before its end"),
            Ending::TooMany => format!("at least {count}, which is the most that can be counted"),
        };
        let mut text = format!("goal: {}\nanswers: {total}\n", entry.puzzle.goal());
        for (number, line) in (1..).zip(&answers.solutions) {
            let label = if self.hint { "hint".to_owned() } else { format!("answer {number}") };
            writeln!(text, "{label}: {line}  {}", entry.puzzle.link(entry.site, line))?;
        }
        Ok(text)
    }

    fn to_json(&self, entry: &Entry, answers: &Answers) -> Value {
        let solution = |line: &Line| json!({ "moves": Vec::from_iter(line.words()), "link": entry.puzzle.link(entry.site, line) });
        json!({
            "line": entry.line,
            "goal": entry.puzzle.goal().to_string(),
            "count": answers.count,
            "complete": answers.is_complete(),
            "unique": answers.is_unique(),
            "hint": self.hint,
            "nodes": answers.nodes,
            "solutions": Vec::from_iter(answers.solutions.iter().map(solution)),
        })
    }
}

/// Cuts a line short after its first pair, which garbage may come before.
fn keep_first_pair(line: &mut Line) {
    if let Some(first) = line.0.iter().position(Option::is_some) {
        line.0.truncate(first + 1);
    }
}
