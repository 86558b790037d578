//! `tilefall gen`.

mod package;
mod solutions;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use tilefall_core::text::escape;
use tilefall_judge::{InputSpec, Problem, Schedule, Scope};
use tilefall_lockstep::generate::{Choices, Shape};

use crate::saving::{self, NewFiles};
use crate::{options, terminal};

/// The options that describe a single input.
const ONE_INPUT: [&str; 6] = ["size", "colours", "shape", "moves", "boards", "min_group"];

/// Print a valid input, or write a whole test set or problem package
///
/// With no options it prints a small example. Without --wide it prints only what `validate` accepts.
#[derive(clap::Args)]
pub struct Args {
    /// The judge problem
    #[arg(value_name = "GAME", value_parser = options::problem())]
    problem: &'static dyn Problem,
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
    /// Clicks or queries on each board, or the most steps of a chain to build
    #[arg(long, value_name = "N")]
    moves: Option<usize>,
    /// Boards in the input
    #[arg(long, value_name = "N")]
    boards: Option<usize>,
    /// For mooyo: the size of a group that pops
    #[arg(long, value_name = "N")]
    min_group: Option<usize>,
    /// Go beyond what the statement promises
    #[arg(long)]
    wide: bool,
    /// Write a test set with answers into DIR, as NAME.in and NAME.out
    #[arg(long, value_name = "DIR", conflicts_with_all = ONE_INPUT)]
    suite: Option<PathBuf>,
    /// Write an ICPC problem package, with tests and validators, into a new or empty DIR
    #[arg(long, value_name = "DIR", conflicts_with_all = ONE_INPUT, conflicts_with_all = ["suite", "wide"])]
    package: Option<PathBuf>,
    /// Write the package in the legacy format, for problemtools, and not in version 2025-09
    #[arg(long, requires = "package", conflicts_with_all = ONE_INPUT, conflicts_with_all = ["suite", "wide"])]
    legacy: bool,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let scope = if self.wide { Scope::Wide } else { Scope::Statement };
        if let Some(folder) = &self.suite {
            return self.write_suite(folder, scope);
        }
        if let Some(folder) = &self.package {
            return self.write_package(folder);
        }
        let Self { size, colours, shape, moves, boards, min_group, .. } = self;
        let spec = InputSpec { scope, size, colours, shape, moves, boards, min_group };
        terminal::print(self.problem.example(spec, &mut Choices::seeded(self.seed, 0))?)?;
        Ok(ExitCode::SUCCESS)
    }

    fn write_package(&self, folder: &Path) -> Result<ExitCode> {
        let format = if self.legacy { &package::LEGACY } else { &package::CURRENT };
        let tests = package::write(self.problem, self.seed, format, folder)?;
        let shown = escape(&folder.display().to_string());
        terminal::print(format_args!("wrote a package with {tests} tests to {shown}\n"))?;
        terminal::note(format_args!("write the statement in {}/", format.statement));
        if !package::has_allowed_name(folder) {
            terminal::note("rename the folder: a package's name has only a to z and 0 to 9");
        }
        Ok(ExitCode::SUCCESS)
    }

    fn write_suite(&self, folder: &Path, scope: Scope) -> Result<ExitCode> {
        let schedule = Schedule { scope, ..Schedule::new(self.problem, self.seed) };
        let mut files = Vec::new();
        for (number, (kind, input)) in (1..).zip(schedule.suite()) {
            let path = folder.join(format!("{number:02}-{kind}"));
            files.push((path.with_extension("in"), input.to_string()));
            files.push((path.with_extension("out"), self.problem.answer(&*input)?));
        }
        if let Some((path, _)) = files.iter().find(|(path, _)| saving::is_taken(path)) {
            bail!("{} exists, so nothing was written; choose another folder", path.display());
        }
        let mut new = NewFiles::default();
        for (path, text) in &files {
            new.file(path, text)?;
        }
        new.keep();
        let folder = escape(&folder.display().to_string());
        terminal::print(format_args!("wrote {} tests to {folder}\n", files.len() / 2))?;
        Ok(ExitCode::SUCCESS)
    }
}
