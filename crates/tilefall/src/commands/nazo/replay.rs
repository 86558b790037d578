//! `tilefall replay nazo`.

use std::fmt::Write;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use tilefall_core::nazo::{Entry, Measure};
use tilefall_solve::nazo::{Turn, Verdict, replay};

use super::Puzzles;
use crate::answer::AnswerOptions;
use crate::terminal;

/// Check whether answers to Nazo Puyo puzzles meet their goals
///
/// An answer is a puzzle's link with its pairs placed, as `solve nazo` prints them. Exits with 0 if
/// every answer meets its goal, 1 if one does not, and 2 for bad input.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzles: Puzzles,
    /// The moves, such as 3N 34 1S, in place of those in the link
    moves: Vec<String>,
    #[command(flatten)]
    output: AnswerOptions,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let mut entries = self.puzzles.read(&self.output.html)?;
        let count = entries.len();
        if !self.moves.is_empty() {
            let [entry] = &mut entries[..] else {
                bail!("moves are given for one puzzle, and there are {count}")
            };
            entry.placed = entry.puzzle.parse_line(&self.moves.join(" ")).context("the moves")?;
        }
        let mut code = ExitCode::SUCCESS;
        for (number, entry) in (1..).zip(&entries) {
            let answer = super::start_answer(&self.output, entry, number, count);
            let (verdict, turns) = replay(&entry.puzzle, &entry.placed);
            answer.print(describe(entry, verdict, &turns)?, to_json(entry, verdict, &turns))?;
            if !matches!(verdict, Verdict::Solved(_)) {
                code = ExitCode::FAILURE;
            } else if entry.placed.0.iter().skip(turns.len()).any(Option::is_some) {
                terminal::note(
                    "an answer ends when it meets the goal, so later moves are not played",
                );
            }
            super::write_page(&self.output.html, entry, &entry.placed, turns.len())?;
        }
        Ok(code)
    }
}

/// Names what a goal counts, unless that is the chain, which is always shown.
fn label(measure: Measure) -> Option<&'static str> {
    match measure {
        Measure::Chain => None,
        Measure::ColoursAtOnce => Some("colours at once"),
        Measure::PuyosAtOnce(_) => Some("puyos at once"),
        Measure::GroupsAtOnce(_) => Some("groups at once"),
        Measure::GroupSize(_) => Some("group sizes"),
        Measure::TotalColours => Some("colours in all"),
        Measure::TotalPuyos(_) => Some("puyos in all"),
    }
}

fn describe(entry: &Entry, verdict: Verdict, turns: &[Turn]) -> Result<String> {
    let goal = entry.puzzle.goal();
    let mut text = format!("goal: {goal}\n");
    let steps = entry.puzzle.steps().iter().zip(entry.placed.words());
    for (number, ((step, word), turn)) in (1..).zip(steps.zip(turns)) {
        write!(text, "step {number}: {step} {word}; chain: {}", turn.chain)?;
        let label = goal.target().and_then(|target| label(target.measure));
        if let Some(label) = label.filter(|_| !turn.measured.is_empty()) {
            let values = Vec::from_iter(turn.measured.iter().map(usize::to_string));
            write!(text, "; {label}: {}", values.join(", "))?;
        }
        if goal.clear().is_some() {
            write!(text, "; left to clear: {}", turn.left)?;
        }
        text.push('\n');
    }
    let status = if matches!(verdict, Verdict::Solved(_)) { "solved" } else { "not solved" };
    writeln!(text, "{status}: {verdict}")?;
    Ok(text)
}

fn to_json(entry: &Entry, verdict: Verdict, turns: &[Turn]) -> Value {
    let step = |(word, turn): (String, &Turn)| json!({ "move": word, "chains": turn.chain, "measured": turn.measured, "left": turn.left });
    json!({
        "line": entry.line,
        "goal": entry.puzzle.goal().to_string(),
        "solved": matches!(verdict, Verdict::Solved(_)),
        "status": verdict.name(),
        "step": verdict.step(),
        "steps": Vec::from_iter(entry.placed.words().zip(turns).map(step)),
    })
}
