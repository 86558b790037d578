//! `cargo xtask compat`.
//!
//! cargo-semver-checks sees every public item, but not a change to the type of a parameter, a
//! result or a field. The compiler sees those, but only where an item is used. So both are asked.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::report::print_line;
use crate::workspace;

/// The commit of each release. Code that was written for any of them must still compile.
const RELEASES: &[&str] = &["17fe7be"];

pub fn run() -> Result<bool> {
    let shell = workspace::shell()?;
    for release in RELEASES {
        let commit = format!("{release}^{{commit}}");
        let found = cmd!(shell, "git cat-file -e {commit}").ignore_status().output()?;
        ensure!(
            found.status.success(),
            "git cannot find the release {release}; in a shallow clone, run `git fetch --unshallow`"
        );
    }
    workspace::require(&shell, "semver-checks")?;

    let mut passed = true;
    for release in RELEASES {
        passed &= check(&shell, release)?;
    }
    Ok(passed)
}

fn check(shell: &Shell, release: &str) -> Result<bool> {
    let folder = workspace::root().join("target/compat").join(release);
    let source = extract(shell, release, &folder)?;
    let libraries = libraries(&source)?;
    if let Some(name) = libraries.iter().find(|name| !todays_library(name).is_dir()) {
        print_line(format_args!("BROKEN since {release}: the library {name} is gone"));
        return Ok(false);
    }

    let items_kept = semver_checks_pass(shell, release, &libraries)?;
    use_todays_libraries(shell, &source, &libraries)?;
    let compiled = compiles(&source, &folder.join("build"))?;
    if !items_kept {
        print_line(format_args!("BROKEN since {release}: a public item was removed or changed"));
    }
    if !compiled {
        print_line(format_args!(
            "BROKEN since {release}: its code does not compile with these libraries"
        ));
    }
    if items_kept && compiled {
        print_line(format_args!("Compatible with {release}: {}", libraries.join(", ")));
    }
    Ok(items_kept && compiled)
}

/// Writes a fresh copy of the release's files into `folder`, and returns their root.
fn extract(shell: &Shell, release: &str, folder: &Path) -> Result<PathBuf> {
    let (source, archive) = (folder.join("source"), folder.join("source.tar"));
    shell.remove_path(&source)?;
    shell.create_dir(&source)?;
    cmd!(shell, "git archive --output {archive} {release}").quiet().run()?;
    cmd!(shell, "tar -xf {archive} -C {source}").quiet().run()?;
    Ok(source)
}

/// The names of a workspace's published library crates.
fn libraries(root: &Path) -> Result<Vec<String>> {
    let crates = workspace::entries(&root.join("crates"))?;
    let is_private = |path: &Path| {
        let manifest = std::fs::read_to_string(path.join("Cargo.toml")).unwrap_or_default();
        manifest.lines().any(|line| line == "publish = false")
    };
    let names: Vec<_> = (crates.iter())
        .filter(|path| path.join("src/lib.rs").is_file() && !is_private(path))
        .filter_map(|path| Some(path.file_name()?.to_string_lossy().into_owned()))
        .collect();
    ensure!(!names.is_empty(), "{} has no library to compare", root.display());
    Ok(names)
}

fn todays_library(name: &str) -> PathBuf {
    workspace::root().join("crates").join(name)
}

fn semver_checks_pass(shell: &Shell, release: &str, libraries: &[String]) -> Result<bool> {
    let packages = libraries.iter().flat_map(|name| ["--package", name]);
    // A minor release may only add. Left to itself, the tool would allow any break in 0.2.0.
    let checks = cmd!(
        shell,
        "cargo semver-checks --baseline-rev {release} --release-type minor {packages...}"
    );
    match Command::from(checks).status()?.code() {
        Some(0) => Ok(true),
        // The tool exits with 100 for a break, and with 101 if it cannot finish.
        Some(100) => Ok(false),
        _ => bail!("cargo-semver-checks could not run"),
    }
}

/// Changes the manifests of an extracted release so that all its code uses today's libraries.
///
/// Each of its own libraries is emptied and renamed, and keeps only its tests, benchmarks and
/// examples. So no path that is left can lead to the release's library.
fn use_todays_libraries(shell: &Shell, source: &Path, libraries: &[String]) -> Result<()> {
    let mut root = shell.read_file(source.join("Cargo.toml"))?;
    for name in libraries {
        let old = root.lines().find(|line| line.starts_with(&format!("{name} = ")));
        let old = old.with_context(|| format!("the release's workspace does not list {name}"))?;
        let today = todays_library(name);
        // A JSON string is also a TOML string.
        root =
            root.replace(old, &format!("{name} = {{ path = {} }}", serde_json::to_string(&today)?));

        let folder = source.join("crates").join(name);
        let manifest = shell.read_file(folder.join("Cargo.toml"))?;
        let manifest = manifest.replacen(&format!("\"{name}\""), &format!("\"{name}-callers\""), 1)
            + &format!("\n[dev-dependencies.{name}]\nworkspace = true\n");
        shell.write_file(folder.join("Cargo.toml"), manifest)?;
        shell.remove_path(folder.join("src"))?;
        shell.write_file(folder.join("src/lib.rs"), "")?;
    }
    shell.write_file(source.join("Cargo.toml"), root)?;
    Ok(shell.copy_file("Cargo.lock", source.join("Cargo.lock"))?)
}

/// Prints the compiler's errors. Any other failure, such as a download's, is no sign of a break.
fn compiles(source: &Path, build: &Path) -> Result<bool> {
    let mut cargo = Command::new("cargo")
        .args(["check", "--workspace", "--all-targets", "--keep-going", "--message-format=json"])
        .arg("--target-dir")
        .arg(build)
        .current_dir(source)
        .stdout(Stdio::piped())
        .spawn()?;
    let mut refused = false;
    for line in BufReader::new(cargo.stdout.take().context("cargo has no output")?).lines() {
        let message = &serde_json::from_str::<Value>(&line?)?["message"];
        if message["level"] == "error" {
            print_line(message["rendered"].as_str().unwrap_or_default());
            refused = true;
        }
    }
    ensure!(cargo.wait()?.success() || refused, "cargo could not check the release's code");
    Ok(!refused)
}
