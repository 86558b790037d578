//! Gives a program that reads and writes named files a folder of its own for each run.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::runtimes;

/// A temporary folder with `NAME.in` in it, where a program is to write `NAME.out`.
pub(crate) struct WorkFolder {
    folder: TempDir,
    input_name: PathBuf,
    output_name: PathBuf,
}

impl WorkFolder {
    pub(crate) fn new(stem: &str, input: &[u8]) -> io::Result<Self> {
        let [input_name, output_name] = ["in", "out"].map(|end| format!("{stem}.{end}").into());
        let folder = TempDir::new()?;
        fs::write(folder.path().join(&input_name), input)?;
        Ok(Self { folder, input_name, output_name })
    }

    /// Makes a command that runs in this folder, but still finds the files that its words name.
    pub(crate) fn command(&self, name: &OsStr, arguments: &[OsString]) -> io::Result<Command> {
        let anchored = |word: &OsStr| {
            let path = Path::new(word);
            let is_own = path == self.input_name || path == self.output_name;
            if path.exists() && !is_own { path::absolute(path) } else { Ok(path.into()) }
        };
        // A name without a slash is looked up in PATH, even if a file here has it too.
        let is_path = name.as_encoded_bytes().contains(&b'/');
        let program = if is_path { anchored(name)? } else { name.into() };
        let mut command = runtimes::command(program.as_os_str());
        for argument in arguments {
            command.arg(anchored(argument)?);
        }
        // Java looks for `Main` in the current folder unless it is told otherwise.
        if std::env::var_os("CLASSPATH").is_none() {
            command.env("CLASSPATH", std::env::current_dir()?);
        }
        command.current_dir(&self.folder);
        Ok(command)
    }

    /// Returns the length of the output so far, if there is such a file.
    pub(crate) fn output_length(&self) -> Option<u64> {
        let metadata = fs::metadata(self.folder.path().join(&self.output_name)).ok()?;
        metadata.is_file().then_some(metadata.len())
    }

    /// Reads up to `most` bytes of the output. A program that wrote no file has an empty output.
    pub(crate) fn output(&self, most: u64) -> io::Result<Vec<u8>> {
        let mut output = Vec::new();
        if self.output_length().is_some() {
            let file = File::open(self.folder.path().join(&self.output_name))?;
            file.take(most).read_to_end(&mut output)?;
        }
        Ok(output)
    }
}
