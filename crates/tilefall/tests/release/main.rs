//! What users of a release rely on: their saved files, the JSON keys, the exit codes and the flags.
//!
//! The files in `v1` and `v2` were written by the first two releases, and are never changed to make a
//! test pass.

mod exit_codes;
mod json;
mod saved_files;
mod saved_rules;
#[cfg(unix)]
mod stress;
mod usage;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const TILEFALL: &str = env!("CARGO_BIN_EXE_tilefall");
const PROBLEMS: [&str; 4] = ["popstar", "samegame", "puyo", "link"];

/// A temporary copy of the saved files, in which commands run.
struct Saved(TempDir);

impl Saved {
    fn copy() -> Self {
        Self::copy_of("v1")
    }

    fn copy_of(release: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let releases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release");
        copy_folder(&releases.join(release), folder.path());
        Self(folder)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.text(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// Splits the line at spaces. `$TILEFALL` is the command itself, and `< FILE` is its input.
    fn command(&self, line: &str) -> Command {
        let (words, input) = match line.split_once(" < ") {
            Some((words, file)) => (words, fs::File::open(self.path(file)).unwrap().into()),
            None => (line, Stdio::null()),
        };
        let words = words.split(' ').map(|word| if word == "$TILEFALL" { TILEFALL } else { word });
        let mut command = Command::new(TILEFALL);
        command.args(words).current_dir(&self.0).stdin(input);
        command
    }

    /// Runs a command that must exit with `code`, and returns what it printed.
    #[track_caller]
    fn run(&self, line: &str, code: i32) -> String {
        let output = self.command(line).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(code), "tilefall {line}\n{errors}");
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn run_json(&self, line: &str, code: i32) -> Value {
        let object: Value = serde_json::from_str(&self.run(line, code)).unwrap();
        assert_eq!(object["version"], 1, "tilefall {line}");
        object
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let to = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to);
        } else {
            fs::copy(entry.path(), to).unwrap();
        }
    }
}

#[test]
fn every_command_flag_and_value_is_accepted() {
    let refused = ["solve absent", "run --absent", "run --engine absent"];
    usage::assert_accepted(TILEFALL, include_str!("v1/usage.txt"), refused);
}
