//! The commands, run as a user runs them.

mod checkers;
mod claims;
mod costs;
mod games;
mod judge;
#[cfg(unix)]
mod limits;
mod protocol;
mod reading;
#[cfg(unix)]
mod saving;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod solutions;
#[cfg(unix)]
mod stress;
mod unused_options;
#[cfg(unix)]
mod verify;

use std::fs;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const TILEFALL: &str = env!("CARGO_BIN_EXE_tilefall");

/// A folder to work in.
struct Folder(TempDir);

#[derive(Debug)]
struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The words are split as a shell would. `$TILEFALL` is set, and the file `stdin` is fed in.
    fn command(&self, words: &str) -> Command {
        stop_ignoring_signals();
        let stdin = fs::File::open(self.0.path().join("stdin")).map_or(Stdio::null(), Stdio::from);
        let mut command = Command::new(TILEFALL);
        command.args(shlex::split(words).unwrap()).current_dir(&self.0).stdin(stdin);
        command.env("TILEFALL", TILEFALL).env("NO_COLOR", "1");
        command
    }

    /// Runs a script in the folder, with `$TILEFALL` set.
    #[cfg(unix)]
    fn shell(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(&self.0).env("TILEFALL", TILEFALL);
        command
    }

    fn run(&self, words: &str) -> Ran {
        let output = self.command(words).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Ran { code: output.status.code().unwrap(), out, err }
    }

    /// What a command that must succeed prints.
    #[track_caller]
    fn out(&self, words: &str) -> String {
        let ran = self.run(words);
        assert_eq!(ran.code, 0, "{words}: {ran:?}");
        ran.out
    }

    #[track_caller]
    fn json(&self, words: &str) -> Value {
        serde_json::from_str(&self.out(words)).unwrap()
    }

    #[track_caller]
    fn says(&self, words: &str, code: i32, message: &str) {
        let ran = self.run(words);
        assert!(ran.code == code && ran.err.contains(message), "{words}: {ran:?}");
    }
}

#[cfg(unix)]
/// Only CI must have every interpreter. Elsewhere their tests say that they are skipped.
#[expect(clippy::explicit_write, reason = "the test harness would hide `eprintln!`")]
fn has(interpreter: &str) -> bool {
    use std::io::Write;
    let found = Command::new(interpreter).arg("--version").output().is_ok();
    assert!(found || std::env::var_os("CI").is_none(), "{interpreter} is not installed");
    if !found {
        writeln!(
            std::io::stderr(),
            "SKIPPED: a test that needs {interpreter}, which is not installed"
        )
        .unwrap();
    }
    found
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
