//! `tilefall run`.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use tilefall_judge::{self as judge, Problem, RunError};

use crate::files::Source;
use crate::{options, reading, terminal};

/// Answer a judge's input
///
/// Exits with 2 for bad input, after printing the cases that were finished before it.
#[derive(clap::Args)]
pub struct Args {
    /// The judge problem
    #[arg(value_name = "GAME", value_parser = options::problem())]
    problem: &'static dyn Problem,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// The engine that answers
    #[arg(long, value_enum, default_value = "fast")]
    engine: Engine,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Engine {
    /// The optimized engine
    Fast,
    /// The naive engine: where there is an original solution, that one with its faults fixed
    Reference,
    /// The original solution, faults and all
    Literal,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let (engine, effect) = match self.engine {
            Engine::Fast => (judge::Engine::Fast, ""),
            Engine::Reference => {
                (judge::Engine::Reference, "the original program's fault was fixed")
            }
            Engine::Literal => (judge::Engine::Literal, "the original program's fault was kept"),
        };
        let source = Source::new(self.file.as_deref());
        match self.problem.run(engine, source.open()?, io::stdout().lock()) {
            Ok(notes) => {
                reading::note_left_out(notes.left_out);
                for erratum in notes.errata {
                    terminal::note(format_args!("erratum {} fired: {effect}", erratum.name()));
                }
            }
            Err(RunError::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => {}
            Err(RunError::Read(error)) => return Err(source.error(error)),
            Err(RunError::NoOriginal) => anyhow::bail!(
                "{} has no original program, so there is no literal engine; try `--engine reference`",
                self.problem
            ),
            Err(error) => anyhow::bail!("{error}"),
        }
        Ok(ExitCode::SUCCESS)
    }
}
