//! What the commands that run the user's program share: its name in messages, and why it does not start.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use tilefall_core::text::escape;

/// Quotes a word for a shell, and spells out anything in it that could steer the terminal.
pub fn shell_word(word: &str) -> String {
    escape(&shlex::try_quote(word).unwrap_or(word.into()))
}

/// Writes a command as it would be typed.
pub fn shell_words(command: &[OsString]) -> String {
    Vec::from_iter(command.iter().map(|word| shell_word(&word.to_string_lossy()))).join(" ")
}

/// Writes a `--time-limit` as it would be typed, after a space, if one was given.
pub fn time_limit_flag(limit: Option<Duration>) -> String {
    limit.map_or(String::new(), |limit| format!(" --time-limit {}", limit.as_secs_f64()))
}

/// Names the program in an error from starting it. Any other error names its own cause.
pub fn explain(command: &[OsString], error: io::Error) -> anyhow::Error {
    if error.raw_os_error().is_none() {
        return error.into();
    }
    let name = command[0].to_string_lossy();
    let is_file = Path::new(&*name).is_file();
    let is_path = name.contains('/');
    let hint = match error.kind() {
        ErrorKind::NotFound if is_file && !is_path => format!(" (try `./{name}`)"),
        ErrorKind::NotFound if is_file => {
            " (the file exists, but its interpreter does not: check its #! line)".to_owned()
        }
        ErrorKind::NotFound if name.contains(' ') => {
            " (give the command's words separately, without quotes)".to_owned()
        }
        ErrorKind::PermissionDenied if is_file => {
            " (make it executable, or name its interpreter first)".to_owned()
        }
        _ => String::new(),
    };
    anyhow::Error::new(error).context(format!("cannot run `{name}`{hint}"))
}
