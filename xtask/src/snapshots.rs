//! `cargo xtask snapshots`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tilefall::print_line;
use xshell::cmd;

use crate::workspace;

/// Check the snapshots: none differs, none is missing, and none is orphaned
#[derive(clap::Args)]
pub struct Args {
    /// Write the new and changed snapshots, and delete the orphaned ones
    #[arg(long)]
    accept: bool,
}

impl Args {
    pub fn run(self) -> Result<bool> {
        let shell = workspace::shell()?;
        // Building that package alone would give the dependencies other features than `cargo test`
        // does, and so compile them all a second time.
        let program = workspace::build_program(&["test", "--lib", "--no-run"], "snapshots")?;
        let _in_package = shell.push_dir("snapshots");
        // insta lists each snapshot that a test asks for in this file.
        let used = tempfile::NamedTempFile::new()?;
        let tests = cmd!(shell, "{program} --quiet")
            .env("INSTA_SNAPSHOT_REFERENCES_FILE", used.path())
            .env("INSTA_UPDATE", if self.accept { "always" } else { "new" })
            .env("RUST_BACKTRACE", "0")
            .env_remove("INSTA_FORCE_PASS");
        if tests.quiet().run().is_err() {
            print_line(
                "Where the engines disagree, fix the engine: no snapshot is written for that.",
            )?;
            print_line(
                "Where a change is meant, use `cargo insta review` or `cargo xtask snapshots --accept`.",
            )?;
            return Ok(false);
        }

        let used = fs::read_to_string(used.path())?;
        let used: BTreeSet<PathBuf> =
            used.lines().filter_map(|path| Path::new(path).canonicalize().ok()).collect();
        // Without this list every snapshot would look orphaned, and `--accept` would delete them all.
        ensure!(!used.is_empty(), "no test asked for a snapshot, so nothing was checked");
        let mut passed = true;
        for path in snapshots_in(&workspace::root().join("snapshots").canonicalize()?)? {
            if used.contains(&path) {
                continue;
            }
            if self.accept {
                fs::remove_file(&path)?;
                print_line(format_args!("deleted {}", workspace::display_path(&path)))?;
            } else {
                let path = workspace::display_path(&path);
                print_line(format_args!(
                    "no test uses {path}; `cargo xtask snapshots --accept` deletes it"
                ))?;
                passed = false;
            }
        }
        if passed {
            print_line(format_args!("{} snapshots are up to date", used.len()))?;
        }
        Ok(passed)
    }
}

fn snapshots_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = workspace::files(folder, "snap")?;
    for inner in workspace::entries(folder)?.iter().filter(|path| path.is_dir()) {
        found.extend(snapshots_in(inner)?);
    }
    Ok(found)
}
