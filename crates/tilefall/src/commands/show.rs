//! `tilefall show`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use tilefall_core::text::Symbols;
use tilefall_judge::{Problem, RunError, StoryError};

use crate::files::Source;
use crate::page::{Html, Scenes};
use crate::reading::{self, Reading};
use crate::{options, terminal};

/// This many moves are drawn at a time, so that the pictures in memory do not grow with `--limit`.
const BATCH: usize = 1000;

/// Draw a judge's input move by move, in the terminal or as a web page
#[derive(clap::Args)]
pub struct Args {
    /// The judge problem
    #[arg(value_name = "GAME", value_parser = options::problem())]
    problem: &'static dyn Problem,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// For puyo: replay this plan, not the engine's
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
    /// The first move to draw, counted through the whole input
    #[arg(long, value_name = "N", default_value = "1")]
    from: std::num::NonZeroUsize,
    /// The most moves to draw. A page holds up to 200 MB of them
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    limit: u32,
    #[command(flatten)]
    html: Html,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        ensure!(
            self.plan.is_none() || !self.problem.has_one_answer(),
            "{} has one right output, so it takes no --plan",
            self.problem
        );
        self.html.check()?;
        let source = Source::new(self.file.as_deref());
        let plan_source = Source::new(self.plan.as_deref());
        let is_piped = |source: &Source| matches!(source, Source::StandardInput);
        ensure!(
            !(self.plan.is_some() && is_piped(&source) && is_piped(&plan_source)),
            "only one file can come from standard input"
        );
        let text = source.read()?;
        let input = self.problem.read(&text).map_err(|error| source.error(error))?;
        reading::note_left_out_of(self.problem, &text);
        drop(text);
        let plan = self.plan.as_ref().map(|_| plan_source.read()).transpose()?;
        let boards = input.boards();
        boards.first().inspect(|first| Reading::of(first).say(1, boards.len()));

        let first = self.from.get() - 1;
        let end = first.saturating_add(self.limit as usize);
        let mut page = Scenes::default();
        let mut drawn = 0;
        let moves = loop {
            let next = first + drawn;
            let story =
                match input.story(plan.as_deref(), next..end.min(next.saturating_add(BATCH))) {
                    Err(StoryError::Plan(error)) => return Err(plan_source.error(error)),
                    story => story?,
                };
            let moves = story.moves();
            ensure!(
                moves == 0 || !story.scenes().is_empty(),
                "--from {} is past the last of the {moves} moves",
                self.from
            );
            if self.html.is_wanted() {
                page.add(&story, &Symbols::new()).context("--limit is too high for --html")?;
            } else {
                if let Some(scene) = story.scenes().first().filter(|_| drawn > 0) {
                    terminal::print(scene.separator())?;
                }
                terminal::print(&story)?;
            }
            drawn += story.scenes().len();
            if first + drawn >= end.min(moves) {
                break moves;
            }
        };
        self.html.write(&format!("{}: {}", self.problem, source.name()), page)?;
        if moves == 0 {
            terminal::note("the input has no moves to draw");
        } else if drawn < moves {
            let last = first + drawn;
            terminal::note(format_args!(
                "drew moves {} to {last} of {moves}; --from and --limit choose others",
                self.from
            ));
        }
        if let Some(plan) = plan {
            match self.problem.check(input.to_string().as_bytes(), &plan) {
                Ok(Ok(())) => {}
                Ok(Err(why)) => {
                    terminal::note(format_args!("the plan is not a right answer: {why}"))
                }
                Err(why @ RunError::TooManyFalls { .. }) => {
                    terminal::note(format_args!("the plan is not judged: {why}"));
                }
                Err(error) => return Err(error.into()),
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
