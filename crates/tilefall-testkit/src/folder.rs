//! Runs a program as a user does, in a temporary folder.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A temporary folder, and the program that commands run in it.
pub struct Folder {
    program: &'static str,
    root: TempDir,
}

/// How a command ended.
#[derive(Debug)]
pub struct Ran {
    /// Its exit code.
    pub code: i32,
    /// Its standard output.
    pub out: String,
    /// Its standard error.
    pub err: String,
}

impl Ran {
    /// Runs a command to its end.
    pub fn of(mut command: Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Reads its output as one JSON value.
    #[track_caller]
    pub fn json(&self) -> Value {
        self.out.parse().unwrap_or_else(|_| panic!("{self:?}"))
    }
}

impl Folder {
    /// Makes a folder with these files, each a name and a text.
    pub fn new(program: &'static str, files: &[(&str, &str)]) -> Self {
        let folder = Self { program, root: TempDir::new().unwrap() };
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    /// Makes a copy of a folder.
    pub fn copy_of(program: &'static str, original: &Path) -> Self {
        let folder = Self::new(program, &[]);
        copy_folder(original, folder.root.path());
        folder
    }

    /// Returns the path of something in the folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    /// Writes a file, and any folders that its name needs.
    pub fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Reads a file.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Reads a file of JSON.
    pub fn read_json(&self, name: &str) -> Value {
        self.read(name).parse().unwrap()
    }

    /// Makes a command of words that are split as a shell would.
    ///
    /// `$TILEFALL` is the program, as a word and as a variable. The input is the file that a closing
    /// `< FILE` names, or else the file `stdin` if there is one.
    pub fn command(&self, line: &str) -> Command {
        stop_ignoring_signals();
        let words = shlex::split(line).unwrap();
        let (words, input) = match &words[..] {
            [words @ .., arrow, file] if arrow == "<" => {
                (words, File::open(self.path(file)).unwrap().into())
            }
            words => (words, File::open(self.path("stdin")).map_or(Stdio::null(), Stdio::from)),
        };
        let mut command = Command::new(self.program);
        command
            .args(words.iter().map(|word| if word == "$TILEFALL" { self.program } else { word }));
        command.current_dir(&self.root).stdin(input);
        command.env("TILEFALL", self.program).env("NO_COLOR", "1");
        command
    }

    /// Makes a command of a script, with `$TILEFALL` set.
    pub fn shell(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(&self.root).env("TILEFALL", self.program);
        command
    }

    /// Runs a command, however it ends.
    pub fn run(&self, line: &str) -> Ran {
        Ran::of(self.command(line))
    }

    /// Runs a command that must exit with `code`.
    #[track_caller]
    pub fn exits(&self, line: &str, code: i32) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.code, code, "{line}: {ran:?}");
        ran
    }

    /// Returns what a command that must succeed prints.
    #[track_caller]
    pub fn out(&self, line: &str) -> String {
        self.exits(line, 0).out
    }

    /// Returns the JSON that a command that must succeed prints.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.exits(line, 0).json()
    }

    /// Returns the JSON report of a command that must exit with `code`, and checks its version.
    #[track_caller]
    pub fn report(&self, line: &str, code: i32) -> Value {
        let report = self.exits(line, code).json();
        assert_eq!(report["version"], 1, "{line}");
        report
    }

    /// Checks a command's exit code, and that its standard error has this message.
    #[track_caller]
    pub fn says(&self, line: &str, code: i32, message: &str) {
        let ran = self.exits(line, code);
        assert!(ran.err.contains(message), "{line}: {ran:?}");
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

/// A background job inherits some signals as ignored, and would hand that on to the commands that
/// these tests interrupt. A handler is not handed on.
fn stop_ignoring_signals() {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT};
        static ALWAYS: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(true);
        static DONE: std::sync::Once = std::sync::Once::new();
        DONE.call_once(|| {
            for signal in [SIGHUP, SIGINT, SIGQUIT] {
                signal_hook::flag::register_conditional_default(signal, &ALWAYS).unwrap();
            }
        });
    }
}
