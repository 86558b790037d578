//! Where things are, and the tools that tasks call.

use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use tilefall_core::tsu;
use xshell::{Shell, cmd};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace")
}

/// A shell at the root.
pub fn shell() -> Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(root());
    Ok(shell)
}

/// Fails with the way to install a cargo subcommand, unless it is there.
pub fn require(shell: &Shell, tool: &str) -> Result<()> {
    let version = cmd!(shell, "cargo {tool} --version").quiet().ignore_stdout().ignore_stderr();
    ensure!(
        version.run().is_ok(),
        "cargo-{tool} is missing; install it with `cargo install --locked cargo-{tool}`"
    );
    Ok(())
}

/// Returns only in the release profile. In any other, it runs this task again there and exits as that does.
pub fn switch_to_release() -> Result<()> {
    if env::current_exe()?.parent().is_some_and(|folder| folder.ends_with("release")) {
        return Ok(());
    }
    // This keeps the current folder, from which the task's paths start.
    let status = Command::new("cargo")
        .args(["run", "--release", "--package", "xtask", "--manifest-path"])
        .arg(root().join("Cargo.toml"))
        .arg("--")
        .args(env::args_os().skip(1))
        .status()
        .context("cannot run cargo")?;
    match status.code() {
        Some(code @ 0..=2) => process::exit(code),
        _ => bail!("the task ended with {status} in the release profile"),
    }
}

/// Runs a cargo command that builds, and returns the program of the target with this name.
pub fn build_program(arguments: &[&str], name: &str) -> Result<PathBuf> {
    let shell = shell()?;
    let build = cmd!(shell, "cargo {arguments...} --message-format json-render-diagnostics");
    let program = |line| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        let path = message["executable"].as_str().filter(|_| message["target"]["name"] == name);
        path.map(PathBuf::from)
    };
    let messages = build.quiet().read()?;
    messages.lines().find_map(program).with_context(|| format!("cargo built no {name}"))
}

/// What is in a folder, sorted.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = paths.with_context(|| format!("cannot read {}", folder.display()))?;
    paths.sort();
    Ok(paths)
}

/// The files of a folder that have this extension, sorted.
pub fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut paths = entries(folder)?;
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    Ok(paths)
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn tsu_fields(path: &Path) -> Result<Vec<tsu::Entry>> {
    let text = read(path)?;
    let entries = tsu::Reader::new(&text[..])
        .and_then(|mut reader| std::iter::from_fn(|| reader.next_entry().transpose()).collect());
    entries.with_context(|| path.display().to_string())
}

/// A path as a shell at the root would be given it.
pub fn display_path(path: &Path) -> String {
    tilefall::shell_word(&path.strip_prefix(root()).unwrap_or(path).to_string_lossy())
}
