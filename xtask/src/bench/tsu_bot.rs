//! How often the Tsu bot fires a long chain, in the test that ama publishes.

use anyhow::{Context, Result};
use tilefall::{PERCENT_DONE, count, progress_bar, table};
use tilefall_solve::tsu::{Bot, TRIAL_SEEDS, trial};

use super::duration;

/// Returns the seconds of processor time that this thread has used.
#[cfg(unix)]
fn processor_seconds() -> Option<f64> {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
    Some(time.tv_sec as f64 + time.tv_nsec as f64 / 1e9)
}

#[cfg(not(unix))]
fn processor_seconds() -> Option<f64> {
    None
}

pub fn shares(bot: &Bot<'_>) -> Result<String> {
    let bar = progress_bar(TRIAL_SEEDS.count() as u64, PERCENT_DONE);
    let start = processor_seconds();
    let mut games = Vec::new();
    for seed in TRIAL_SEEDS {
        games.push(trial(bot, seed).with_context(|| format!("seed {seed}"))?);
        bar.inc(1);
    }
    let seconds = processor_seconds().zip(start).map(|(end, start)| end - start);
    bar.finish_and_clear();

    let moves: usize = games.iter().map(|game| game.moves.len()).sum();
    let share = |points: u32| {
        let reached = games.iter().filter(|game| game.best.score >= points).count();
        format!("{reached} ({:.1}%)", 100.0 * reached as f64 / games.len() as f64)
    };
    let row = [
        count(games.len() as u64),
        share(80_000),
        share(100_000),
        count(moves as u64),
        seconds.map_or("not measured".to_owned(), |seconds| duration(seconds / moves as f64)),
    ];
    Ok(table(["Tsu games", "80,000", "100,000", "moves", "processor time a move"], &[row]))
}
