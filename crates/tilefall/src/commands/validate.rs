//! `tilefall validate`.

use std::fs::OpenOptions;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use tilefall_core::text::escape;
use tilefall_judge::Problem;

use crate::files::Source;
use crate::options::{Protocol, TestLabels};
use crate::{options, terminal};

/// Check inputs strictly against the judge's format and limits
///
/// Every space and line break must be in its place. Exits with 0 if all are valid, 1 if one is not,
/// and 2 if one cannot be read. The ICPC protocol has 42 and 43 in place of 0 and 1.
#[derive(clap::Args)]
pub struct Args {
    /// The judge problem
    #[arg(value_name = "GAME", value_parser = options::problem())]
    problem: &'static dyn Problem,
    /// The inputs [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Whose exit codes to use
    #[arg(long, value_enum, default_value = "testlib")]
    protocol: Protocol,
    #[command(flatten)]
    labels: TestLabels,
    /// testlib's log of the bounds that a test reaches. It is created, and nothing is logged
    #[arg(long = "testOverviewLogFileName", value_name = "FILE")]
    overview_log: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        if self.protocol == Protocol::Icpc {
            let mut testlib = Vec::from(self.labels.given());
            testlib.push(("--testOverviewLogFileName", self.overview_log.is_some()));
            options::refuse_unused("the ICPC protocol", &testlib)?;
        }
        let piped = self.files.iter().filter(|&path| path == Path::new("-"));
        ensure!(piped.count() < 2, "only one file can come from standard input");
        if let Some(path) = &self.overview_log {
            (OpenOptions::new().create(true).append(true).open(path))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        let count = self.files.len().max(1);
        let mut invalid = 0;
        let mut unread = 0;
        for index in 0..count {
            let source = Source::new(self.files.get(index).map(PathBuf::as_path));
            match source.read().map(|text| self.problem.validate(&text)) {
                Ok(Ok(())) if count == 1 => terminal::print("valid\n")?,
                Ok(Ok(())) => terminal::print(format_args!("{}: valid\n", escape(&source.name())))?,
                Ok(Err(error)) => {
                    terminal::report(&source.error(error));
                    invalid += 1;
                }
                Err(error) if count == 1 => return Err(error),
                Err(error) => {
                    terminal::report(&error);
                    unread += 1;
                }
            }
        }
        ensure!(
            unread == 0,
            "of {count} files, {unread} could not be read and {invalid} are invalid"
        );
        if count > 1 && invalid > 0 {
            terminal::say(format_args!("{invalid} of {count} files are invalid"));
        }
        Ok(self.protocol.exit_code(invalid == 0))
    }
}
