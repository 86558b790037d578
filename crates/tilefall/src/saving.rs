//! Writes files whole or not at all, and harms none that are there.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;
use tilefall_core::text::escape;

use crate::terminal;

/// The folder, in the current one, for a failure that cannot be saved where it was meant to go.
const SPARE_FOLDER: &str = "tilefall-failures";

/// New files and folders that belong together. All are removed again unless [`NewFiles::keep`] is called.
#[derive(Default)]
pub struct NewFiles {
    created: Vec<PathBuf>,
}

impl NewFiles {
    /// Creates a file, which must not exist.
    pub fn file(&mut self, path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
        self.create(path, contents.as_ref(), 0o666)
    }

    /// Works like [`NewFiles::file`], for a file that can be run.
    pub fn executable(&mut self, path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
        self.create(path, contents.as_ref(), 0o777)
    }

    /// Creates whatever is missing of a folder's path.
    pub fn folder(&mut self, path: &Path) -> Result<()> {
        if path.as_os_str().is_empty() || path.is_dir() {
            return Ok(());
        }
        path.parent().map_or(Ok(()), |parent| self.folder(parent))?;
        match fs::create_dir(path) {
            Ok(()) => self.created.push(path.into()),
            Err(_) if path.is_dir() => {}
            Err(error) => bail!("cannot make the folder {}: {error}", path.display()),
        }
        Ok(())
    }

    pub fn keep(mut self) {
        self.created.clear();
    }

    fn create(&mut self, path: &Path, contents: &[u8], mode: u32) -> Result<()> {
        path.parent().map_or(Ok(()), |parent| self.folder(parent))?;
        write_beside(path, contents, mode)
            .and_then(|file| Ok(file.persist_noclobber(path)?))
            .with_context(|| format!("cannot write {}", path.display()))?;
        self.created.push(path.into());
        Ok(())
    }
}

impl Drop for NewFiles {
    fn drop(&mut self) {
        for path in self.created.iter().rev() {
            _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
}

/// Writes a temporary file that can be renamed to `path`.
#[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix has modes"))]
fn write_beside(path: &Path, contents: &[u8], mode: u32) -> io::Result<NamedTempFile> {
    let builder = &mut tempfile::Builder::new();
    #[cfg(unix)]
    {
        survive_file_size_limit();
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
    }
    let mut file = builder.tempfile_in(path.parent().unwrap_or(path))?;
    file.as_file_mut().write_all(contents)?;
    Ok(file)
}

/// Makes a file past `ulimit -f` an error, where it would end this process half way.
#[cfg(unix)]
fn survive_file_size_limit() {
    use std::sync::atomic::AtomicBool;
    static HANDLED: std::sync::Once = std::sync::Once::new();
    static UNREAD: AtomicBool = AtomicBool::new(false);
    HANDLED.call_once(|| _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, &UNREAD));
}

/// Writes a file over any that is there, which a failed write leaves as it was.
pub fn replace(path: &Path, contents: &str) -> Result<()> {
    let written = if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        // A device or a pipe is written to, and not replaced.
        fs::write(path, contents)
    } else {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        write_beside(&target, contents.as_bytes(), 0o666)
            .and_then(|file| Ok(file.persist(&target).map(drop)?))
    };
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Adds a text to the end of a file, which is made if it is not there.
pub fn append(path: &Path, text: &str) -> Result<()> {
    #[cfg(unix)]
    survive_file_size_limit();
    (File::options().create(true).append(true).open(path))
        .and_then(|mut file| file.write_all(text.as_bytes()))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Whether anything has this name, even a broken link.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Saves the files of a failure, each given as its extension and its text, and returns their paths.
///
/// If `folder` cannot be written they go to another, with a note. If none can, this says so.
pub fn save_failure<const N: usize>(
    folder: &Path,
    name: &str,
    files: [(&str, &str); N],
) -> Option<[PathBuf; N]> {
    let error = match save_numbered(folder, name, files) {
        Ok(paths) => return Some(paths),
        Err(error) => error,
    };
    let in_temporary_folder = || {
        let folder = tempfile::Builder::new().prefix("tilefall-").tempdir().ok()?;
        let paths = save_numbered(folder.path(), name, files).ok()?;
        _ = folder.keep();
        Some(paths)
    };
    let saved = save_numbered(SPARE_FOLDER.as_ref(), name, files).ok().or_else(in_temporary_folder);
    match &saved {
        Some(paths) => terminal::note(escape(&format!(
            "{error:#}; the failure is saved as {}",
            paths[0].display()
        ))),
        None => terminal::report(&error),
    }
    saved
}

/// Saves files as the first `NAME-N` that is free in a folder, unless an earlier one holds just these texts.
///
/// # Errors
/// If the folder cannot be written.
pub fn save_numbered<const N: usize>(
    folder: &Path,
    name: &str,
    files: [(&str, &str); N],
) -> Result<[PathBuf; N]> {
    let mut number = 0;
    loop {
        number += 1;
        let paths = files.map(|(extension, _)| folder.join(format!("{name}-{number}.{extension}")));
        let texts = files.map(|(_, text)| text);
        if paths.iter().zip(texts).all(|(path, text)| holds(path, text)) {
            return Ok(paths);
        }
        if !paths.iter().any(|path| is_taken(path)) {
            let mut new = NewFiles::default();
            paths.iter().zip(texts).try_for_each(|(path, text)| new.file(path, text))?;
            new.keep();
            return Ok(paths);
        }
    }
}

fn holds(path: &Path, text: &str) -> bool {
    path.is_file() && fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
}

/// Checks that writing to `path` would replace nothing but an empty file, or one of our own.
///
/// `is_own` tells such a file by its first few thousand bytes, and `kind` names it for the error.
pub fn check_replaceable(path: &Path, kind: &str, is_own: impl Fn(&str) -> bool) -> Result<()> {
    let Ok(metadata) = fs::metadata(path) else {
        let folder = path.parent().filter(|folder| *folder != Path::new(""));
        ensure!(folder.is_none_or(Path::is_dir), "cannot write {}: no such folder", path.display());
        return Ok(());
    };
    let mut start = Vec::new();
    if metadata.is_file() {
        File::open(path)
            .and_then(|file| file.take(16 << 10).read_to_end(&mut start))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    if metadata.is_dir() || !start.is_empty() && !is_own(&String::from_utf8_lossy(&start)) {
        bail!("{} exists and is not {kind}, so it is left alone", path.display());
    }
    Ok(())
}
