//! `tilefall gen`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use tilefall_verify::judge::{ProblemId, Recipe, Scope};
use tilefall_verify::{Choices, Shape};

use crate::files::TestFiles;
use crate::{options, terminal};

/// Print a valid input, or write a whole test set
///
/// With no options it prints a small example. Without --wide it prints only what `validate` accepts.
#[derive(clap::Args)]
pub struct Args {
    /// The judge problem
    #[arg(value_name = "GAME", value_parser = options::problem())]
    problem: ProblemId,
    /// The same seed and options give the same input, within one release
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Columns and rows, or one number for a square
    #[arg(long, value_name = "WxH", value_parser = options::size)]
    size: Option<(usize, usize)>,
    /// Use the colours 1 to K
    #[arg(long, value_name = "K", alias = "colors")]
    colours: Option<u32>,
    /// How the colours are laid out
    #[arg(long, value_parser = options::one_of(Shape::ALL, Shape::name))]
    shape: Option<Shape>,
    /// Clicks or queries on each board
    #[arg(long, value_name = "N")]
    moves: Option<usize>,
    /// Boards in the input
    #[arg(long, value_name = "N")]
    boards: Option<usize>,
    /// Go beyond what the statement promises
    #[arg(long)]
    wide: bool,
    /// Write a test set with answers into DIR, as NAME.in and NAME.out
    #[arg(long, value_name = "DIR", conflicts_with_all = ["size", "colours", "shape", "moves", "boards"])]
    suite: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let scope = if self.wide { Scope::Wide } else { Scope::Statement };
        if let Some(folder) = &self.suite {
            return self.write_suite(folder, scope);
        }
        let mut recipe = Recipe::default();
        (recipe.scope, recipe.size, recipe.colours) = (scope, self.size, self.colours);
        (recipe.shape, recipe.moves, recipe.boards) = (self.shape, self.moves, self.boards);
        terminal::print(self.problem.example(&recipe, &mut Choices::seeded(self.seed, 0))?)?;
        Ok(ExitCode::SUCCESS)
    }

    fn write_suite(&self, folder: &Path, scope: Scope) -> Result<ExitCode> {
        let tests: Vec<_> = (1..)
            .zip(self.problem.suite(self.seed, scope))
            .map(|(number, (kind, input))| {
                (TestFiles::named(folder, &format!("{number:02}-{kind}")), input)
            })
            .collect();
        if let Some(existing) = tests.iter().find_map(|(files, _)| files.existing()) {
            bail!("{} exists, so nothing was written; choose another folder", existing.display());
        }
        for (files, input) in &tests {
            files.create(&input.to_string(), &input.answer()?)?;
        }
        let folder = tilefall_core::text::escape(&folder.display().to_string());
        terminal::print(format_args!("wrote {} tests to {folder}\n", tests.len()))?;
        Ok(ExitCode::SUCCESS)
    }
}
