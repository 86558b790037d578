//! `cargo xtask regression`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use tilefall::{print_line, save_numbered};
use tilefall_lockstep::harness::{AnyProperty, Session};

use crate::{options, workspace};

/// Shrink a fuzzer's crash file, and keep it as text that `cargo test` replays
///
/// Run it before fixing the fault: shrinking needs the failure.
#[derive(clap::Args)]
pub struct Args {
    /// The crash file, as in fuzz/artifacts/TARGET/crash-...
    file: PathBuf,
    /// The target that found it [default: the name of the file's folder]
    #[arg(long, value_parser = options::property())]
    target: Option<AnyProperty>,
}

impl Args {
    pub fn run(self) -> Result<bool> {
        let bytes = workspace::read(&self.file)?;
        let by_folder = || {
            let path = self.file.canonicalize().ok()?;
            tilefall_verify::property_named(path.parent()?.file_name()?.to_str()?)
        };
        let property = self.target.or_else(by_folder);
        let property = property.context("the file's folder names no target, so give --target")?;
        let Err(failure) = (property.fuzzed)(&bytes, &mut Session::default()) else {
            bail!(
                "{} passes on {}, so there is nothing to keep",
                property.name,
                self.file.display()
            );
        };

        let folder = workspace::root().join("fuzz/regressions").join(property.name);
        let [path] = save_numbered(&folder, "case", [("txt", &failure.case)])?;
        print_line(format_args!(
            "{failure}\nkept as {}; rename it freely",
            workspace::display_path(&path)
        ))?;
        Ok(true)
    }
}
