//! `cargo xtask regression`.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use tilefall_verify::{Oracle, Session};

use crate::report::print_line;
use crate::{options, workspace};

/// Shrink a fuzzer's crash file, and keep it as text that `cargo test` replays
///
/// Run it before fixing the fault: shrinking needs the failure.
#[derive(clap::Args)]
pub struct Args {
    /// The crash file, as in fuzz/artifacts/TARGET/crash-...
    file: PathBuf,
    /// The target that found it [default: the name of the file's folder]
    #[arg(long, value_parser = options::oracle())]
    target: Option<Oracle>,
}

impl Args {
    pub fn run(self) -> Result<bool> {
        let bytes = workspace::read(&self.file)?;
        let by_folder = || {
            let path = self.file.canonicalize().ok()?;
            Oracle::named(path.parent()?.file_name()?.to_str()?)
        };
        let oracle = self.target.or_else(by_folder);
        let oracle = oracle.context("the file's folder names no target, so give --target")?;
        let Err(failure) = (oracle.fuzzed)(&bytes, &mut Session::default()) else {
            bail!("{} passes on {}, so there is nothing to keep", oracle.name, self.file.display());
        };

        let folder = workspace::root().join("fuzz/regressions").join(oracle.name);
        let is_ours =
            |path: &PathBuf| fs::read(path).is_ok_and(|text| text == failure.case.as_bytes());
        let mut names = (1..).map(|number| folder.join(format!("case-{number}.txt")));
        let path = names.find(|path| !path.exists() || is_ours(path)).context("no name is free")?;
        if !path.exists() {
            fs::create_dir_all(&folder)
                .and_then(|()| File::create_new(&path)?.write_all(failure.case.as_bytes()))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        print_line(format_args!(
            "{failure}\nkept as {}; rename it freely",
            workspace::display_path(&path)
        ));
        Ok(true)
    }
}
