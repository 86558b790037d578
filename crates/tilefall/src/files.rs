//! Opening the user's files.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tilefall_core::ReadError;
use tilefall_core::tsu::is_share_url;

use crate::error::BadFile;
use crate::terminal;

/// Where a command's input comes from.
pub enum Source {
    File(PathBuf),
    StandardInput,
    Argument { name: &'static str, text: String },
}

impl Source {
    /// A file, or standard input if the path is missing or `-`.
    pub fn new(path: Option<&Path>) -> Self {
        path.filter(|&path| path != Path::new("-"))
            .map_or(Self::StandardInput, |path| Self::File(path.into()))
    }

    /// Works like [`Source::new`], where the path may also be a Puyo Puyo share URL.
    pub fn file_or_url(path: Option<&Path>) -> Self {
        match path.and_then(Path::to_str).filter(|text| is_share_url(text)) {
            Some(url) => Self::argument("the URL", url),
            None => Self::new(path),
        }
    }

    /// Text from the command line itself.
    pub fn argument(name: &'static str, text: &str) -> Self {
        Self::Argument { name, text: text.to_owned() }
    }

    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::StandardInput => "standard input".to_owned(),
            Self::Argument { name, .. } => (*name).to_owned(),
        }
    }

    /// Attaches this source's name to an error.
    pub fn error(&self, error: impl Into<ReadError>) -> anyhow::Error {
        BadFile { name: self.name(), error: error.into() }.into()
    }

    pub fn open(&self) -> Result<Box<dyn Read>> {
        Ok(match self {
            Self::File(path) => Box::new(File::open(path).map_err(|error| self.error(error))?),
            Self::Argument { text, .. } => Box::new(io::Cursor::new(text.clone())),
            Self::StandardInput => {
                if io::stdin().is_terminal() {
                    terminal::note("reading standard input; end it with Ctrl-D");
                }
                Box::new(io::stdin().lock())
            }
        })
    }

    /// Reads a judge's input or output.
    pub fn read(&self) -> Result<Vec<u8>> {
        self.read_megabytes(512)
    }

    /// Reads a text of boards or moves.
    pub fn read_boards(&self) -> Result<Vec<u8>> {
        self.read_megabytes(200)
    }

    fn read_megabytes(&self, most: usize) -> Result<Vec<u8>> {
        let too_large = || format!("{}: this command reads at most {most} MB", self.name());
        let limit = (most as u64) << 20;
        if let Self::File(path) = self {
            ensure!(fs::metadata(path).map_or(0, |file| file.len()) <= limit, too_large());
        }
        let mut source = self.open()?;
        let mut bytes = Vec::new();
        source.by_ref().take(limit).read_to_end(&mut bytes).map_err(|error| self.error(error))?;
        ensure!((bytes.len() as u64) < limit || source.read(&mut [0])? == 0, too_large());
        Ok(bytes)
    }
}
