//! `tilefall verify GAME -- COMMAND`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use serde_json::json;
use tilefall_core::Game;
use tilefall_verify::protocol::{Check, CheckError, Difference, Options, Report};

use super::Args;
use crate::campaign::TOO_SHORT;
use crate::ci_report::{Outcome, Recorder};
use crate::files::Source;
use crate::launch::{self, shell_word, shell_words};
use crate::{options, page, saving, signals, terminal};

const TIME_LIMIT: Duration = Duration::from_secs(5);
/// The engine's stack. An engine that recurses once for each tile needs more than the usual 8 MB.
const STACK_BYTES: u64 = 64 << 20;

/// The ways back to a failure.
struct Leads {
    /// The file that holds its requests.
    file: Option<String>,
    /// The command that sends that file.
    replay: Option<String>,
    /// The command that generates its game.
    again: Option<String>,
}

impl Leads {
    fn to_text(&self) -> String {
        let saved = self.file.as_deref().map(shell_word);
        let lines = [("saved:", &saved), ("replay:", &self.replay), ("find again:", &self.again)];
        let line = |(label, value): (&str, &Option<String>)| {
            value.as_ref().map(|value| format!("{label:12}{value}\n"))
        };
        lines.into_iter().filter_map(line).collect()
    }
}

impl Args {
    pub(super) fn check_program(&self, game: Game) -> Result<ExitCode> {
        let title = format!("tilefall verify {game}");
        self.campaign.reports.record(&title, |recorder| self.check_and_report(game, recorder))
    }

    fn check_and_report(&self, game: Game, recorder: &Recorder<'_>) -> Result<ExitCode> {
        if let Some(path) = &self.run.replay {
            let mut unused =
                Vec::from_iter(self.limits.given().iter().map(|&(name, _)| (name, true)));
            // Only requests from standard input are in no file yet.
            unused.push(("--save", self.run.save.is_some() && path != Path::new("-")));
            options::refuse_unused("--replay, which sends its file as it is", &unused)?;
        }
        self.run.html.check()?;
        let start = Instant::now();
        let report = self.play(game)?;
        let time = start.elapsed();
        let seconds = time.as_secs_f64();
        let falls_short = self.falls_short(&report, time);
        for warning in &report.warnings {
            terminal::say(format_args!("warning: {warning}"));
        }
        let passed = report.failure.is_none() && !report.interrupted && !falls_short;
        let leads = report.failure.as_ref().map(|failure| self.leads(game, failure));
        recorder.add(self.outcomes(&report, leads.as_ref(), time));

        if self.campaign.json {
            let mut result = json!(report);
            result["version"] = json!(1);
            result["game"] = json!(game.name());
            result["seed"] = json!(self.campaign.seed());
            result["passed"] = json!(passed);
            result["seconds"] = json!(seconds);
            if let Some(Leads { file, replay, again }) = leads {
                result["failure"]["requests_file"] = json!(file);
                result["failure"]["reproduce"] = json!(replay.or(again));
            }
            terminal::print_line(result.to_string())?;
        } else if let Some(leads) = leads {
            terminal::print(format!("{report:#}\n{}", leads.to_text()))?;
        } else if falls_short {
            terminal::print(too_little(&report))?;
        } else {
            let rate = report.moves as f64 / seconds;
            terminal::print(format!("{report}took {seconds:.1} s, at {rate:.0} moves a second\n"))?;
        }
        if falls_short {
            terminal::note(TOO_SHORT);
        }
        match &report.failure {
            _ if !self.run.html.is_wanted() => {}
            Some(failure) => {
                let title = format!("{game}: {}", shell_words(&self.command));
                let fault = page::Failure {
                    fault: failure.message(),
                    outputs: failure.replies(),
                    focus: failure.key().map_or(page::Focus::FirstDifference, page::Focus::Key),
                };
                self.run.html.write_failure(&title, &failure.story(), fault)?;
            }
            None => terminal::note("nothing failed, so no page is written"),
        }
        Ok(signals::exit_code().unwrap_or(u8::from(!passed)).into())
    }

    /// Whether the time ran out with coverage points unreached, before the games of an untimed run
    /// were played. What those games leave out is beyond the limits.
    fn falls_short(&self, report: &Report, time: Duration) -> bool {
        let has_agreed = report.failure.is_none() && !report.interrupted;
        let is_cut_short = self.campaign.time.is_some_and(|allowed| time >= allowed)
            && report.games < self.run.cases.unwrap_or(Options::CASES);
        has_agreed && is_cut_short && !self.campaign.partial && !report.left_out.is_empty()
    }

    /// Lists the engine as one check, and what it was not held to as skipped ones.
    fn outcomes(&self, report: &Report, leads: Option<&Leads>, time: Duration) -> Vec<Outcome> {
        let name = shell_words(&self.command);
        let engine = if let (Some(failure), Some(leads)) = (&report.failure, leads) {
            let message = match failure.key() {
                Some(key) => format!("`{key}` differs in game {}", failure.case),
                None => format!("no proper reply in game {}", failure.case),
            };
            let details = format!("{report}\n{}", leads.to_text());
            return vec![Outcome::failed(&name, &message, details).taking(time)];
        } else if report.interrupted {
            Outcome::unfinished(&name, &format!("stopped after {} game(s)", report.games))
        } else if self.falls_short(report, time) {
            Outcome::failed(&name, TOO_SHORT, too_little(report))
        } else {
            Outcome::passed(&name, &report.to_string().trim_end().replace('\n', "; "))
        };
        let mut outcomes = vec![engine.taking(time)];
        if !report.left_out.is_empty() {
            let reason = format!("not reached: {}", report.left_out.join(", "));
            outcomes.push(Outcome::skipped("some coverage points", &reason));
        }
        let ignored = |key| Outcome::skipped(&format!("the key {key}"), "left out by --ignore");
        outcomes.extend(self.run.ignore.iter().map(ignored));
        outcomes.extend(report.warnings.iter().map(|text| Outcome::skipped(text, "a warning")));
        outcomes
    }

    fn play(&self, game: Game) -> Result<Report> {
        let saved = self.run.replay.as_deref().map(|path| Source::new(Some(path)));
        let text = saved.as_ref().map(Source::read_boards).transpose()?;
        let mut options = self.limits.options(game, self.campaign.seed(), self.run.cases)?;
        options.time = self.campaign.time;
        let template =
            if options.time.is_some() { "{pos} games" } else { "{bar:30} {pos}/{len} games" };
        let bar = terminal::progress_bar(options.cases.unwrap_or(Options::CASES), template);
        signals::on_stop(tilefall_process::stop_all)?;
        tilefall_process::set_up_judging(STACK_BYTES);
        let time_limit = self.run.time_limit.unwrap_or(TIME_LIMIT);
        let arguments = self.command[1..].to_vec();
        let check = Check::program(options, self.command[0].clone(), arguments, time_limit);
        let mut check = self.run.ignore.iter().fold(check, |check, key| check.ignoring(key));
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

    /// Saves a failure, and returns the ways back to it.
    fn leads(&self, game: Game, failure: &Difference) -> Leads {
        let ignore = |key: &String| format!(" --ignore {}", shell_word(key));
        let ignored = String::from_iter(self.run.ignore.iter().map(ignore));
        let command = |flags: String| {
            let limit = launch::time_limit_flag(self.run.time_limit);
            format!(
                "tilefall verify {game}{flags}{ignored}{limit} -- {}",
                shell_words(&self.command)
            )
        };
        let file = self.save(game, failure).map(|path| path.to_string_lossy().into_owned());
        let replay = file.as_ref().map(|file| command(format!(" --replay {}", shell_word(file))));
        let cases = format!(" --seed {} --cases {}", self.campaign.seed(), failure.case);
        let again = self.run.replay.is_none().then(|| command(cases + &self.limits.flags(game)));
        Leads { file, replay, again }
    }
}

/// Words a report whose games agreed, but reached too little to pass.
fn too_little(report: &Report) -> String {
    let text = report.to_string();
    let (_verdict, rest) = text.split_once('\n').unwrap_or_default();
    format!("Too little was reached: {} games, {} moves\n{rest}", report.games, report.moves)
}
