//! `cargo xtask bench`. The machine's speed drifts, so rivals take turns and each keeps its best.

mod growth;
mod inputs;
mod library;
mod process;
mod related;
mod solvers;
mod tsu_bot;
mod tsu_shisen;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tilefall::{count, print_line, table};
use tilefall_solve::Budget;
use tilefall_solve::tsu::Bot;

use crate::options::{self, GameCommand};
use crate::workspace;

/// Each rival has at least this many turns, and more while a race has taken less than this long.
const TURNS: usize = 3;
const RACE_TIME: Duration = Duration::from_secs(1);

/// Time the engine beside the reference and other programs, checking every answer
#[derive(clap::Args)]
pub struct Args {
    /// Which tables to print
    #[arg(value_enum, default_values = ["process", "library"])]
    parts: Vec<Part>,
    /// Fixes the generated inputs, within one release
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// An outside program to race as a whole process. May be repeated
    #[arg(long, value_name = "GAME=COMMAND", value_parser = options::game_command)]
    baseline: Vec<GameCommand>,
    /// SameGame boards to use in place of generated ones: DIR/NUMBER.txt, each a plain grid
    #[arg(long, value_name = "DIR")]
    boards: Option<PathBuf>,
    /// Puyo Puyo Tsu fields to use in place of generated ones, one on each line
    #[arg(long, value_name = "FILE")]
    tsu: Option<PathBuf>,
    /// For the solver: seconds a board [default: 2]
    #[arg(long, value_name = "S", value_parser = tilefall::seconds::parse)]
    time: Option<Duration>,
    /// For the solver: threads [default: 1]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// For the solver: PopStar's rules, and 100 generated boards of 10x10 in place of 20 of 15x15
    #[arg(long)]
    popstar: bool,
    /// For the bot: positions a move, in place of its default
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// For the bot: the points at which it fires, in place of its default
    #[arg(long, value_name = "POINTS")]
    target: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// `tilefall run`, from start to exit
    Process,
    /// The library, on each back end
    Library,
    /// Time and memory on ten times the input, and on the hard cases
    Growth,
    /// The SameGame solver's score on each board
    Solver,
    /// How many random Shisen-Sho deals are decided within a second
    Deals,
    /// How many of 200 games the Tsu bot ends with 80,000 and with 100,000 points
    Bot,
}

impl Args {
    /// Fails on an option that none of the chosen tables reads.
    fn refuse_unused(&self) -> Result<()> {
        let has = |part| self.parts.contains(&part);
        for (name, is_given, is_used, tables) in [
            ("--baseline", !self.baseline.is_empty(), has(Part::Process), "`process`"),
            (
                "--boards",
                self.boards.is_some(),
                has(Part::Library) || has(Part::Solver),
                "`library` and `solver`",
            ),
            ("--tsu", self.tsu.is_some(), has(Part::Library), "`library`"),
            ("--time", self.time.is_some(), has(Part::Solver), "`solver`"),
            ("--threads", self.threads.is_some(), has(Part::Solver), "`solver`"),
            ("--popstar", self.popstar, has(Part::Solver), "`solver`"),
            ("--nodes", self.nodes.is_some(), has(Part::Bot), "`bot`"),
            ("--target", self.target.is_some(), has(Part::Bot), "`bot`"),
        ] {
            ensure!(is_used || !is_given, "{name} applies only to {tables}");
        }
        ensure!(
            self.baseline.iter().all(|baseline| inputs::JUDGED_GAMES.contains(&baseline.game)),
            "--baseline applies only to popstar, samegame and link, which have whole-process benchmarks"
        );
        Ok(())
    }

    pub fn run(self) -> Result<bool> {
        self.refuse_unused()?;
        workspace::switch_to_release()?;
        let mut rows = Vec::new();
        if self.parts.contains(&Part::Process) {
            rows.extend(process::rows(&self)?);
        }
        if self.parts.contains(&Part::Library) {
            rows.extend(library::rows(&self)?);
            rows.extend(tsu_shisen::rows(&self)?);
            rows.extend(related::rows(self.seed)?);
        }
        if !rows.is_empty() {
            let cells: Vec<_> = rows.iter().map(Row::cells).collect();
            print_line(table(
                ["work", "engine", "a second", "against", "which takes", "ratio"],
                &cells,
            ))?;
        }
        if self.parts.contains(&Part::Growth) {
            print_line(growth::table(&self)?)?;
        }
        if self.parts.contains(&Part::Solver) {
            print_line(solvers::samegame(&self)?)?;
        }
        if self.parts.contains(&Part::Deals) {
            print_line(solvers::shisen(self.seed)?)?;
        }
        if self.parts.contains(&Part::Bot) {
            let bot = Bot::new(Budget::Nodes(self.nodes.unwrap_or(Bot::DEFAULT_NODES)));
            print_line(tsu_bot::shares(&bot.target(self.target.unwrap_or(Bot::DEFAULT_TARGET)))?)?;
        }
        Ok(true)
    }
}

/// The seconds that one piece of work takes the engine, and a rival.
struct Row {
    work: String,
    engine: f64,
    rival: Option<(String, f64)>,
}

impl Row {
    fn new(work: impl ToString, engine: f64, rival: &str, rival_seconds: f64) -> Self {
        Self { work: work.to_string(), engine, rival: Some((rival.to_owned(), rival_seconds)) }
    }

    fn cells(&self) -> [String; 6] {
        let [name, time, ratio] =
            self.rival.as_ref().map_or_else(Default::default, |(name, time)| {
                let ratio = time / self.engine;
                let decimals = if ratio < 10.0 { 2 } else { 1 };
                [name.clone(), duration(*time), format!("{ratio:.decimals$}x")]
            });
        [
            self.work.clone(),
            duration(self.engine),
            count(self.engine.recip() as u64),
            name,
            time,
            ratio,
        ]
    }
}

fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "us")];
    let (unit, name) = units.into_iter().find(|&(unit, _)| seconds >= unit).unwrap_or((1e-9, "ns"));
    format!("{:.2} {name}", seconds / unit)
}

/// The best time of each rival, in seconds. A rival is called with its number.
fn race(rivals: usize, mut run: impl FnMut(usize) -> Result<()>) -> Result<Vec<f64>> {
    let start = Instant::now();
    let mut best = vec![f64::INFINITY; rivals];
    for _ in (0..).take_while(|&turn| turn < TURNS || start.elapsed() < RACE_TIME) {
        for (rival, best) in best.iter_mut().enumerate() {
            // A quick rival goes several times, so that it too is timed with warm caches.
            let turn = Instant::now();
            while turn.elapsed() < RACE_TIME / 20 {
                let start = Instant::now();
                run(rival)?;
                *best = best.min(start.elapsed().as_secs_f64());
            }
        }
    }
    Ok(best)
}
