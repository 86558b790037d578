//! `tilefall show`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use tilefall_verify::judge::{ProblemId, StoryError};

use crate::files::Source;
use crate::page::Html;
use crate::{options, terminal};

/// Draw a judge's input move by move, in the terminal or as a web page
#[derive(clap::Args)]
pub struct Args {
    /// The judge problem
    #[arg(value_name = "GAME", value_parser = options::problem())]
    problem: ProblemId,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// For puyo: replay this plan, not the engine's
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
    /// The first move to draw, counted through the whole input
    #[arg(long, value_name = "N", default_value = "1")]
    from: std::num::NonZeroUsize,
    /// The most moves to draw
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
        let (source, plan_source) =
            (Source::new(self.file.as_deref()), Source::new(self.plan.as_deref()));
        let input = self.problem.read(&source.read()?).map_err(|error| source.error(error))?;
        let plan = self.plan.as_ref().map(|_| plan_source.read()).transpose()?;

        let first = self.from.get() - 1;
        let story =
            match input.story(plan.as_deref(), first..first.saturating_add(self.limit as usize)) {
                Err(StoryError::Plan(error)) => return Err(plan_source.error(error)),
                story => story?,
            };
        let (drawn, moves) = (story.scenes().len(), story.moves());
        if drawn == 0 && moves > 0 {
            bail!("--from {} is past the last of the {moves} moves", self.from);
        }
        if !self.html.write(&format!("{}: {}", self.problem, source.name()), &story)? {
            terminal::print(&story)?;
        }
        if moves == 0 {
            terminal::note("the input has no moves to draw");
        } else if drawn < moves {
            let last = first + drawn;
            terminal::note(format_args!(
                "drew moves {} to {last} of {moves}; --from and --limit choose others",
                self.from
            ));
        }
        if let Some(plan) = plan
            && let Err(why) = self.problem.check(input.to_string().as_bytes(), &plan)?
        {
            terminal::note(format_args!("the plan is not a right answer: {why}"));
        }
        Ok(ExitCode::SUCCESS)
    }
}
