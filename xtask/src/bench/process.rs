//! Whole processes, from a file to a file.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tilefall_judge::problem_named;

use super::{Args, Row, inputs, race};
use crate::workspace;

/// Builds the command as `cargo install` would, and returns its path.
pub fn build() -> Result<PathBuf> {
    workspace::build_program(&["build", "--release", "--package", "tilefall"], "tilefall")
}

/// Runs a command to its end, which must be a good one.
pub fn run(command: &mut Command, input: &Path, output: &Path) -> Result<()> {
    let name = command.get_program().to_string_lossy().into_owned();
    // Emptying the file each time would take longer than some of the runs.
    let output = File::options().write(true).create(true).truncate(false).open(output)?;
    let child = command.stdin(File::open(input)?).stdout(output);
    let result = child.output().with_context(|| format!("cannot run `{name}`"))?;
    let said = String::from_utf8_lossy(&result.stderr);
    ensure!(result.status.success(), "`{name}` ended with {}: {}", result.status, said.trim());
    Ok(())
}

pub fn rows(args: &Args) -> Result<Vec<Row>> {
    let tilefall = build()?;
    let folder = tempfile::tempdir()?;
    let input = folder.path().join("in");
    let output = |rival: usize| folder.path().join(rival.to_string());
    let mut rows = Vec::new();
    for work in inputs::judge_inputs(args.seed, 1) {
        fs::write(&input, &work.text)?;
        let mut rivals = Vec::from(["fast", "reference"].map(|engine| {
            let mut command = Command::new(&tilefall);
            command.args(["run", work.game.name(), "--engine", engine]);
            (engine.to_owned(), command)
        }));
        for baseline in args.baseline.iter().filter(|baseline| baseline.game == work.game) {
            let mut command = Command::new(&baseline.program);
            command.args(&baseline.arguments);
            rivals.push((tilefall::shell_word(&baseline.program), command));
        }
        (0..rivals.len()).try_for_each(|rival| fs::write(output(rival), ""))?;
        let times = race(rivals.len(), |rival| run(&mut rivals[rival].1, &input, &output(rival)))?;
        ensure!(
            fs::read(output(0))? == fs::read(output(1))?,
            "the engines disagree on {}",
            work.name
        );
        for (rival, (name, _)) in rivals.iter().enumerate().skip(1) {
            let verdict = problem_named(work.game.name())
                .context("no such problem")?
                .check(work.text.as_bytes(), &fs::read(output(rival))?)?;
            let name = format!("{name}{}", if verdict.is_ok() { "" } else { " (wrong answers)" });
            rows.push(Row::new(&work.name, times[0], &name, times[rival]));
        }
    }
    Ok(rows)
}
