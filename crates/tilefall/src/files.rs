//! Opening the user's files, and writing new ones without harming old ones.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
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
        let (mut source, mut bytes) = (self.open()?, Vec::new());
        source.by_ref().take(limit).read_to_end(&mut bytes).map_err(|error| self.error(error))?;
        ensure!((bytes.len() as u64) < limit || source.read(&mut [0])? == 0, too_large());
        Ok(bytes)
    }
}

/// An input and its answer, as `oj test` reads them.
pub struct TestFiles {
    pub input: PathBuf,
    pub answer: PathBuf,
}

impl TestFiles {
    pub fn named(folder: &Path, name: &str) -> Self {
        Self {
            input: folder.join(format!("{name}.in")),
            answer: folder.join(format!("{name}.out")),
        }
    }

    /// Returns the first of the two that is there already.
    pub fn existing(&self) -> Option<&Path> {
        [&*self.input, &*self.answer].into_iter().find(|path| path.symlink_metadata().is_ok())
    }

    /// Whether both are there with just these contents.
    pub fn have_contents(&self, input: &str, answer: &str) -> bool {
        holds(&self.input, input) && holds(&self.answer, answer)
    }

    pub fn create(&self, input: &str, answer: &str) -> Result<()> {
        create_new(&self.input, input).and_then(|()| create_new(&self.answer, answer))
    }
}

fn holds(path: &Path, text: &str) -> bool {
    fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
}

fn create_new(path: &Path, text: &str) -> Result<()> {
    (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| File::create_new(path)?.write_all(text.as_bytes()))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Saves a text as the first free `NAME-N.EXTENSION` of a folder, unless one of those holds it already.
pub fn save_numbered(folder: &Path, name: &str, extension: &str, text: &str) -> Result<PathBuf> {
    let mut paths = (1..).map(|number| folder.join(format!("{name}-{number}.{extension}")));
    let path = paths
        .find(|path| path.symlink_metadata().is_err() || holds(path, text))
        .context("no name is free")?;
    if !holds(&path, text) {
        create_new(&path, text)?;
    }
    Ok(path)
}

/// Checks that writing to `path` would replace nothing but a file that starts with `mark`.
pub fn check_replaceable(path: &Path, mark: &str) -> Result<()> {
    let Ok(metadata) = fs::metadata(path) else {
        let folder = path.parent().filter(|folder| *folder != Path::new(""));
        ensure!(folder.is_none_or(Path::is_dir), "cannot write {}: no such folder", path.display());
        return Ok(());
    };
    let mut start = Vec::new();
    if metadata.is_file() {
        let read =
            File::open(path).and_then(|file| file.take(mark.len() as u64).read_to_end(&mut start));
        read.with_context(|| format!("cannot write {}", path.display()))?;
    }
    if metadata.is_dir() || !start.is_empty() && start != mark.as_bytes() {
        bail!("{} exists and is not a Tilefall page, so it is left alone", path.display());
    }
    Ok(())
}
