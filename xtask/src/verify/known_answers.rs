//! The checks against what comes from outside: known answers, and the compiled originals.
//!
//! Whatever the user points at and these do not read is named in the summary.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use tilefall::shell_word;
use tilefall_core::Game;
use tilefall_judge::{PROBLEMS, Problem, problem_named, test_original};
use tilefall_lockstep::games::tsu::verify_answer;
use tilefall_lockstep::harness::Session;
use tilefall_verify::campaign::{JobFailure, JobReport};

use super::tsu_tables::{self, TABLES, failure_in};
use super::{Args, Summary, nazo_table};
use crate::workspace;

const ORIGINAL_INPUTS: u64 = 1000;

impl Args {
    /// Whether `--game` lets a check for this game run. If not, the summary says so.
    fn wants(&self, summary: &mut Summary, game: Game, check: &str) -> bool {
        let other = self.campaign.game.filter(|wanted| !wanted.includes(game));
        other.inspect(|other| summary.skip(format!("{check}, because of --game {other}"))).is_none()
    }

    pub(super) fn check_known_answers(&self, summary: &mut Summary) -> Result<()> {
        if let Some(folder) = &self.answers {
            self.check_cases(summary, folder)?;
        }
        if let Some(folder) = &self.tsu {
            let flag = format!("--tsu {}", shell_word(&folder.to_string_lossy()));
            if self.wants(summary, Game::Tsu, &flag) {
                self.check_tsu(summary, folder, &flag)?;
            }
        }
        if let Some(path) = &self.nazo {
            let flag = format!("--nazo {}", shell_word(&path.to_string_lossy()));
            if self.wants(summary, Game::Tsu, &flag) {
                let check = |session: &mut Session| nazo_table::check(path, session);
                self.add(summary, "known-nazo", Game::Tsu, &flag, check)?;
            }
        }
        for command in &self.original {
            let game = command.game;
            let flag = format!("--original {}", shell_word(&command.text));
            if self.wants(summary, game, &flag) {
                let job = format!("original-{game}");
                let program = command.to_program();
                let seed = self.campaign.seed();
                self.add(summary, &job, game, &flag, |session| {
                    let found =
                        test_original(command.problem, &program, seed, ORIGINAL_INPUTS, session)
                            .with_context(|| {
                                format!("cannot compare with `{}`", command.program)
                            })?;
                    Ok(found.map(|(case, failure)| JobFailure { job: job.clone(), case, failure }))
                })?;
            }
        }
        Ok(())
    }

    fn check_tsu(&self, summary: &mut Summary, folder: &Path, flag: &str) -> Result<()> {
        let files = files_to_check(summary, folder, "txt")?;
        let mut has_table = false;
        for path in workspace::files(folder, "tsv")? {
            let Some((_, name, check)) = TABLES.into_iter().find(|table| path.ends_with(table.0))
            else {
                let shown = workspace::display_path(&path);
                let known = TABLES.map(|table| table.0);
                summary.skip(format!("{shown}, since only {} are read", known.join(" and ")));
                continue;
            };
            has_table = true;
            self.add(summary, name, Game::Tsu, flag, |session| {
                tsu_tables::check(&path, check, session)
            })?;
        }
        if files.is_empty() && has_table {
            return Ok(());
        }
        self.add(summary, "known-tsu", Game::Tsu, flag, |session| known_chains(&files, session))
    }

    fn check_cases(&self, summary: &mut Summary, folder: &Path) -> Result<()> {
        let flag = format!("--answers {}", shell_word(&folder.to_string_lossy()));
        for path in workspace::entries(folder)?.iter().filter(|path| is_test_data(path)) {
            let name = path.file_name().unwrap_or_default();
            let shown = workspace::display_path(path);
            let Some(problem) = problem_named(&name.to_string_lossy()) else {
                let known =
                    Vec::from_iter(PROBLEMS.iter().map(|problem| problem.name())).join(", ");
                summary.skip(format!(
                    "{shown}, which is no problem's folder: the problems are {known}"
                ));
                continue;
            };
            let game = problem.description().game;
            if self.wants(summary, game, &shown) {
                let files = files_to_check(summary, path, "in")?;
                let check = |session: &mut Session| known_answers(problem, &files, session);
                self.add(summary, &format!("cases-{problem}"), game, &flag, check)?;
            }
        }
        let found = summary.rows.iter().any(|row| row.tally.cases > 0);
        ensure!(found, "{} has no GAME/NAME.in to check", folder.display());
        Ok(())
    }

    /// Runs a check and adds its row, unless one before it has failed.
    fn add(
        &self,
        summary: &mut Summary,
        name: &str,
        game: Game,
        flag: &str,
        check: impl FnOnce(&mut Session) -> Result<Option<JobFailure>>,
    ) -> Result<()> {
        if summary.failure.is_none() {
            let start = Instant::now();
            let mut session = Session::default();
            let reproduce_command =
                format!("cargo xtask verify --seed {} --game {game} {flag}", self.campaign.seed());
            summary.failure = check(&mut session)?.map(|finding| (reproduce_command, finding));
            let row = JobReport::new(name.to_owned(), Some(game), session.tally, start.elapsed());
            summary.rows.push(row);
        }
        Ok(())
    }
}

/// Whether a path is a folder or a file of the kind that tests are kept in, and is not hidden.
fn is_test_data(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden
        && (path.is_dir() || ["in", "out", "ans", "txt"].iter().any(|known| ending == *known))
}

/// Lists a folder's files that have this extension. The summary names any other test data in it.
fn files_to_check(summary: &mut Summary, folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let files = workspace::files(folder, extension)?;
    if files.is_empty() {
        summary.skip(format!("{}, which has no NAME.{extension}", workspace::display_path(folder)));
    }
    let answers: Vec<PathBuf> = files.iter().map(|file| file.with_extension("out")).collect();
    for path in workspace::entries(folder)? {
        if is_test_data(&path) && !files.contains(&path) && !answers.contains(&path) {
            let shown = workspace::display_path(&path);
            summary.skip(format!("{shown}, since only NAME.{extension} is read there"));
        }
    }
    Ok(files)
}

fn known_answers(
    problem: &'static dyn Problem,
    files: &[PathBuf],
    session: &mut Session,
) -> Result<Option<JobFailure>> {
    for (case, path) in (0..).zip(files) {
        let input = problem.read(&workspace::read(path)?);
        let input = input.with_context(|| path.display().to_string())?;
        let answer = workspace::read(&path.with_extension("out"))?;
        if let Err(failure) = problem.verify_answer(&*input, &answer, session) {
            return Ok(Some(failure_in(path, case, *failure)));
        }
    }
    Ok(None)
}

/// A finding's case is the field's number in its file, from 1.
fn known_chains(files: &[PathBuf], session: &mut Session) -> Result<Option<JobFailure>> {
    for path in files {
        for (number, entry) in (1..).zip(workspace::tsu_fields(path)?) {
            let answer = entry
                .answer
                .with_context(|| format!("{}: field {number} has no answer", path.display()))?;
            if let Err(failure) = verify_answer(entry.layout, answer, session) {
                return Ok(Some(failure_in(path, number, *failure)));
            }
        }
    }
    ensure!(session.tally.cases > 0, "--tsu found no field to check, in any NAME.txt");
    Ok(None)
}
