//! `tilefall verify GAME -- COMMAND`.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use serde_json::json;
use tilefall_core::Game;
use tilefall_verify::protocol::{Check, CheckError, Difference, Options, Report};

use super::Args;
use crate::files::Source;
use crate::launch::{self, shell_word, shell_words};
use crate::{options, saving, signals, terminal};

const TIME_LIMIT: Duration = Duration::from_secs(5);
/// The engine's stack. An engine that recurses once for each tile needs more than the usual 8 MB.
const STACK_BYTES: u64 = 64 << 20;

impl Args {
    pub(super) fn check_program(&self, game: Game) -> Result<ExitCode> {
        if let Some(path) = &self.run.replay {
            let mut unused = self.limits.given();
            // Only requests from standard input are in no file yet.
            unused.push(("--save", self.run.save.is_some() && path != Path::new("-")));
            options::refuse_unused("--replay, which sends its file as it is", &unused)?;
        }
        self.run.html.check()?;
        let start = Instant::now();
        let report = self.play(game)?;
        let seconds = start.elapsed().as_secs_f64();
        report
            .warnings
            .iter()
            .for_each(|warning| terminal::say(format_args!("warning: {warning}")));

        let saved = report.failure.as_ref().and_then(|failure| self.save(game, failure));
        let replay = saved.as_ref().map(|path| {
            self.command_line(game, &format!(" --replay {}", shell_word(&path.to_string_lossy())))
        });
        let cases = format!(
            " --seed {} --cases {}{}",
            self.campaign.seed(),
            report.games + 1,
            self.limits.flags(game)
        );
        let again = self.run.replay.is_none().then(|| self.command_line(game, &cases));
        let passed = report.failure.is_none() && !report.interrupted;

        if self.campaign.json {
            let mut result = serde_json::to_value(&report)?;
            let more = json!({
                "version": 1,
                "game": game.name(),
                "seed": self.campaign.seed(),
                "passed": passed,
                "seconds": seconds,
            });
            more.as_object()
                .into_iter()
                .flatten()
                .for_each(|(key, value)| result[key] = value.clone());
            if report.failure.is_some() {
                result["failure"]["requests_file"] =
                    json!(saved.as_ref().map(|path| path.to_string_lossy()));
                result["failure"]["reproduce"] = json!(replay.as_ref().or(again.as_ref()));
            }
            terminal::print(format_args!("{result}\n"))?;
        } else {
            let mut text = format!("{report:#}");
            if report.failure.is_some() {
                let saved = saved.map(|path| shell_word(&path.to_string_lossy()));
                writeln!(text)?;
                for (label, value) in
                    [("saved:", saved), ("replay:", replay), ("find again:", again)]
                {
                    text.extend(value.map(|value| format!("{label:12}{value}\n")));
                }
            } else {
                writeln!(
                    text,
                    "took {seconds:.1} s, at {:.0} moves a second",
                    report.moves as f64 / seconds
                )?;
            }
            terminal::print(text)?;
        }
        match &report.failure {
            Some(failure) => {
                let title = format!("{game}: {}", shell_words(&self.command));
                self.run.html.write_failure(&title, &failure.story(), failure.replies())?;
            }
            None if self.run.html.is_wanted() => {
                terminal::note("nothing failed, so no page is written")
            }
            None => {}
        }
        Ok(signals::exit_code().unwrap_or(u8::from(!passed)).into())
    }

    fn play(&self, game: Game) -> Result<Report> {
        let saved = self.run.replay.as_deref().map(|path| Source::new(Some(path)));
        let text = saved.as_ref().map(Source::read_boards).transpose()?;
        let mut options = self.limits.options(game, self.campaign.seed(), self.run.cases)?;
        options.time = self.campaign.time;
        let bar = match options.time {
            Some(_) => terminal::progress_bar(0, "{pos} games"),
            None => terminal::progress_bar(
                options.cases.unwrap_or(Options::CASES),
                "{bar:30} {pos}/{len} games",
            ),
        };
        signals::on_stop(tilefall_process::stop_all)?;
        tilefall_process::set_up_judging(STACK_BYTES);
        let mut check = Check::program(
            options,
            self.command[0].clone(),
            self.command[1..].to_vec(),
            self.run.time_limit.unwrap_or(TIME_LIMIT),
        );
        let report = match text {
            Some(text) => check.replay(&text),
            None => check.run_with(|games| bar.set_position(games)),
        };
        bar.finish_and_clear();
        report.map_err(|error| match (error, saved) {
            (CheckError::Io(error), _) => launch::explain(&self.command, error),
            (error @ CheckError::Request(..), Some(source)) => {
                anyhow!("{}: {error}", source.name())
            }
            (error, _) => error.into(),
        })
    }

    /// Returns the file that holds a failure's requests, if it has any.
    fn save(&self, game: Game, failure: &Difference) -> Option<PathBuf> {
        if let Some(path) = self.run.replay.as_ref().filter(|&path| path != Path::new("-")) {
            return Some(path.clone());
        }
        let requests = failure.requests();
        if requests.is_empty() {
            return None;
        }
        let folder = self.run.save.as_deref().unwrap_or(Path::new("test"));
        let saved = saving::save_failure(folder, game.name(), [("jsonl", &requests)]);
        if saved.is_none() {
            terminal::say(format_args!("the requests, in full:\n{requests}"));
        }
        saved.map(|[path]| path)
    }

    fn command_line(&self, game: Game, flags: &str) -> String {
        let limit =
            self.run.time_limit.map(|limit| format!(" --time-limit {}", limit.as_secs_f64()));
        format!(
            "tilefall verify {game}{flags}{} -- {}",
            limit.unwrap_or_default(),
            shell_words(&self.command)
        )
    }
}
