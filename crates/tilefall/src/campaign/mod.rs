//! Verifies our own engine against the reference. Both `tilefall verify` and `cargo xtask verify` run this.

mod outcomes;
mod summary;

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tilefall_core::Game;
use tilefall_verify::campaign::{Campaign, JobReport, Progress};

pub use self::summary::{Summary, missing_backends};
use crate::ci_report::{Outcome, Recorder, ReportFiles};
use crate::options::Threads;
use crate::terminal::{self, PERCENT_DONE};

/// What to do about a run whose time was too short.
pub(crate) const TOO_SHORT: &str = "the time ran out with coverage points unreached; give a longer --time, or accept that with --partial";

/// The options that choose what is verified, and how.
#[derive(clap::Args)]
pub struct CampaignOptions {
    /// Fixes the generated cases, within one release [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Only this game. `puyo` includes `tsu`
    #[arg(long, value_name = "G", value_parser = crate::options::game(Game::ALL))]
    pub game: Option<Game>,
    /// Only this row of the table
    #[arg(long, value_name = "JOB", value_parser = job)]
    only: Option<String>,
    /// Only the case with this number, as a failure names it
    #[arg(long, value_name = "N", requires = "only", value_parser = clap::value_parser!(u64).range(..u64::MAX))]
    #[arg(conflicts_with_all = ["deep", "time", "partial", "threads", "shard"])]
    case: Option<u64>,
    /// Run the larger sweeps, ten times the generated cases, and boards at the stated limits
    #[arg(long)]
    deep: bool,
    /// Run for this many seconds, going on with fresh cases until they are up
    #[arg(long, value_name = "S", value_parser = crate::seconds::parse)]
    pub(crate) time: Option<Duration>,
    /// Pass even if the time is too short to reach every coverage point
    #[arg(long, requires = "time")]
    pub(crate) partial: bool,
    #[command(flatten)]
    threads: Threads,
    /// Run share I of N, from 1. The shares are disjoint, and add up to the whole run
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(u64, u64)>,
    /// Print the result as one JSON object
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    pub(crate) reports: ReportFiles,
}

fn job(name: &str) -> Result<String> {
    let names = Campaign::job_names();
    ensure!(names.iter().any(|known| known == name), "the jobs are {}", names.join(", "));
    Ok(name.to_owned())
}

fn shard(text: &str) -> Result<(u64, u64)> {
    let numbers = text.split_once('/').and_then(|(i, n)| Some((i.parse().ok()?, n.parse().ok()?)));
    let valid = numbers.filter(|(share, shares)| (1..=*shares).contains(share));
    let (share, shares): (u64, u64) =
        valid.context("expected I/N with I from 1 to N, as in 2/4")?;
    Ok((share - 1, shares))
}

impl CampaignOptions {
    /// Returns the seed that was given, or else the default.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(1)
    }

    /// Runs `first` and then the campaign, prints the result, and returns whether all passed. `command`
    /// is how the user would run this again.
    ///
    /// # Errors
    /// If `first` fails, the options leave nothing to run, or a report cannot be written.
    pub fn run(
        &self,
        command: &str,
        first: impl FnOnce(&mut Summary) -> Result<()>,
    ) -> Result<bool> {
        self.reports.record(command, |recorder| {
            let summary = self.verify(command, first, recorder)?;
            recorder.add(summary.outcomes());
            let text = if self.json { summary.to_json().to_string() } else { summary.to_text() };
            terminal::print_line(text)?;
            Ok(summary.passed())
        })
    }

    fn verify(
        &self,
        command: &str,
        first: impl FnOnce(&mut Summary) -> Result<()>,
        recorder: &Recorder<'_>,
    ) -> Result<Summary> {
        self.threads.start_pool()?;
        let Self { game, case, deep, time, shard, .. } = *self;
        let only = self.only.clone();
        let seed = self.seed();
        let campaign =
            Campaign { seed, game, only, case, deep, time, shard, ..Campaign::default() };

        let mut summary = Summary::new(seed);
        summary.left_out = campaign.left_out();
        summary.filter = self.filter();
        summary.is_partial = self.part().is_some();
        first(&mut summary)?;
        if summary.failure.is_none() {
            let bar = terminal::progress_bar(100, PERCENT_DONE);
            let (rows, finding) = campaign.run(|progress| match progress {
                Progress::Done(share) => bar.set_position((share * 100.0) as u64),
                Progress::Hung(job, case) => {
                    let again = self.reproduce_command(command, &job, case);
                    let text = format!("{job} hangs on case {case}\nreproduce: {again}");
                    terminal::say(&text);
                    recorder.end_with(Outcome::failed(&job, "it hangs", text));
                    std::process::exit(1);
                }
            });
            bar.finish_and_clear();
            ensure!(!rows.is_empty(), "--game and --only leave nothing to run");
            let ran = finding.is_some() || rows.iter().any(|row| row.tally.cases > 0);
            ensure!(ran, "no case was run, so nothing was verified");
            if finding.is_none() {
                self.note_what_is_left_out(&rows, &mut summary);
            }
            summary.rows.extend(rows);
            summary.failure = finding
                .map(|found| (self.reproduce_command(command, &found.job, found.case), found));
        }
        Ok(summary)
    }

    /// Writes the options that choose among the jobs.
    fn filter(&self) -> String {
        let game = self.game.map(|game| format!("--game {game}"));
        let only = self.only.as_ref().map(|job| format!("--only {job}"));
        Vec::from_iter(game.into_iter().chain(only)).join(" ")
    }

    /// Returns the option that asks for a part of a run, which need not reach every coverage point.
    ///
    /// A shard or a case is such a part by its nature. How far a time gets is known only afterwards.
    fn part(&self) -> Option<&'static str> {
        if self.time.is_some() {
            self.partial.then_some("--partial")
        } else if self.case.is_some() {
            Some("--case")
        } else {
            self.shard.filter(|&(_, shares)| shares > 1).map(|_| "--shard")
        }
    }

    fn note_what_is_left_out(&self, rows: &[JobReport], summary: &mut Summary) {
        let names = |is_meant: fn(&JobReport) -> bool| {
            let meant = rows.iter().filter(|row| is_meant(row));
            Some(Vec::from_iter(meant.map(|row| row.name.as_str())).join(", "))
                .filter(|names| !names.is_empty())
        };
        if let Some(case) = self.case {
            summary
                .skip(format!("the other cases and the coverage points, because of --case {case}"));
            return;
        }
        if let Some(idle) = names(|row| row.tally.cases == 0) {
            summary.skip(format!("{idle}, which got no case in this shard or time"));
        }
        if let Some(begun) = names(|row| row.tally.cases > 0 && row.cases_left > 0) {
            summary.skip(format!("some cases of {begun}, which are not in this shard or time"));
        }
        let unmet: usize = rows.iter().map(|row| row.unmet.len()).sum();
        if let Some(option) = self.part().filter(|_| unmet > 0) {
            summary.skip(format!("{unmet} coverage point(s), which {option} lets a run miss"));
        } else if self.time.is_some() && rows.iter().any(|row| summary.falls_short(row)) {
            terminal::note(TOO_SHORT);
        }
    }

    fn reproduce_command(&self, command: &str, job: &str, case: u64) -> String {
        format!("{command} --seed {} --only {job} --case {case}", self.seed())
    }
}
