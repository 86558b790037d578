//! `tilefall validate`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use tilefall_verify::judge::ProblemId;

use crate::files::Source;
use crate::{options, terminal};

/// Check an input strictly against the judge's format and limits
///
/// Every space and line break must be in its place. Exits with 0 for a valid input, 1 for an
/// invalid one, and 2 if the file cannot be read.
#[derive(clap::Args)]
pub struct Args {
    /// The judge problem
    #[arg(value_name = "GAME", value_parser = options::problem())]
    problem: ProblemId,
    /// The input [default: standard input]
    file: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let source = Source::new(self.file.as_deref());
        match self.problem.validate(&source.read()?) {
            Ok(()) => terminal::print("valid\n").map(|()| ExitCode::SUCCESS),
            Err(error) => {
                terminal::report(&source.error(error));
                Ok(ExitCode::FAILURE)
            }
        }
    }
}
