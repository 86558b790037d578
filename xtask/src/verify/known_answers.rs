//! The checks against what comes from outside: known answers, and the compiled originals.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use tilefall_verify::campaign::{JobFailure, Row};
use tilefall_verify::judge::ProblemId;
use tilefall_verify::program::{self, Program};
use tilefall_verify::tsu::Round;
use tilefall_verify::{Game, Session};

use super::{Args, Summary};
use crate::workspace::{self, shell_quote};

const ORIGINAL_INPUTS: u64 = 1000;

impl Args {
    fn wants(&self, game: Game) -> bool {
        self.game.is_none_or(|wanted| wanted == game)
    }

    pub(super) fn check_known_answers(&self, summary: &mut Summary) -> Result<()> {
        if let Some(folder) = &self.cases {
            let flag = format!("--cases {}", shell_quote(&folder.to_string_lossy()));
            workspace::entries(folder)?;
            for &problem in ProblemId::ALL.iter().filter(|problem| self.wants(problem.game())) {
                let folder = folder.join(problem.name());
                if folder.is_dir() {
                    self.add(
                        summary,
                        &format!("cases-{problem}"),
                        problem.game(),
                        &flag,
                        |session| known_answers(problem, &folder, session),
                    )?;
                }
            }
            let found = summary.rows.iter().any(|row| row.tally.cases > 0);
            ensure!(found, "{} has no GAME/NAME.in to check", folder.display());
        }
        if let Some(folder) = self.tsu.as_ref().filter(|_| self.wants(Game::Puyo)) {
            let flag = format!("--tsu {}", shell_quote(&folder.to_string_lossy()));
            self.add(summary, "known-tsu", Game::Puyo, &flag, |session| {
                known_chains(folder, session)
            })?;
        }
        for command in self.original.iter().filter(|command| self.wants(command.game)) {
            let (game, name) = (command.game, &command.program);
            let arguments = command.arguments.iter().map(Into::into).collect();
            let original =
                Program::new(name.into(), arguments, ProblemId::from(game).default_limits());
            let flag = format!("--original {}", shell_quote(&command.text));
            self.add(summary, &format!("original-{game}"), game, &flag, |session| {
                program::compare_with_literal(&original, game, self.seed, ORIGINAL_INPUTS, session)
                    .with_context(|| format!("cannot run `{name}`"))
            })?;
        }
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
            let (start, mut session) = (Instant::now(), Session::default());
            let reproduce_command =
                format!("cargo xtask verify --seed {} --game {game} {flag}", self.seed);
            summary.failure = check(&mut session)?.map(|finding| (reproduce_command, finding));
            summary.rows.push(Row::new(
                name.to_owned(),
                Some(game),
                session.tally,
                start.elapsed(),
            ));
        }
        Ok(())
    }
}

fn known_answers(
    problem: ProblemId,
    folder: &Path,
    session: &mut Session,
) -> Result<Option<JobFailure>> {
    for (case, path) in (0..).zip(workspace::files(folder, "in")?) {
        let input = problem.read(&workspace::read(&path)?);
        let input = input.with_context(|| path.display().to_string())?;
        let answer = workspace::read(&path.with_extension("out"))?;
        if let Err(failure) = input.verify_answer(&answer, session) {
            return Ok(Some(JobFailure::new(workspace::display_path(&path), case, *failure)));
        }
    }
    Ok(None)
}

/// A finding's case is the field's number in its file, from 1.
fn known_chains(folder: &Path, session: &mut Session) -> Result<Option<JobFailure>> {
    for path in workspace::files(folder, "txt")? {
        for (number, entry) in (1..).zip(workspace::tsu_fields(&path)?) {
            let answer = entry
                .answer
                .with_context(|| format!("{}: field {number} has no answer", path.display()))?;
            if let Err(failure) = Round::verify_answer(entry.layout, answer, session) {
                return Ok(Some(JobFailure::new(workspace::display_path(&path), number, *failure)));
            }
        }
    }
    ensure!(session.tally.cases > 0, "{} has no NAME.txt to check", folder.display());
    Ok(None)
}
