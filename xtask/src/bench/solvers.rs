//! How well the solvers do in a given time.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::Result;
use tilefall::{PERCENT_DONE, count, progress_bar, table};
use tilefall_core::Rng;
use tilefall_core::samegame::Rules;
use tilefall_lockstep::games::samegame::Script;
use tilefall_lockstep::harness::{Case, Session};
use tilefall_solve::Budget;
use tilefall_solve::samegame::Solver;
use tilefall_solve::shisen::{Verdict, solve};

use super::{Args, duration, inputs};

const DEALS: u64 = 1000;

pub fn samegame(args: &Args) -> Result<String> {
    let (rules, boards, side) =
        if args.popstar { (Rules::Popstar, 100, 10) } else { (Rules::Standard, 20, 15) };
    let boards = inputs::boards(args.boards.as_deref(), args.seed, boards, side)?;
    let time = args.time.unwrap_or(Duration::from_secs(2));
    let threads = args.threads.unwrap_or(NonZeroUsize::MIN);
    let solver = Solver::new(Budget::Time(time)).rules(rules).threads(threads).seed(args.seed);
    let bar = progress_bar(boards.len() as u64, PERCENT_DONE);
    let mut rows = Vec::new();
    let mut total = 0;
    for (name, board) in &boards {
        let start = Instant::now();
        let solution = solver.solve(board)?;
        let seconds = start.elapsed().as_secs_f64();
        // These games go deeper than any random one, so the oracle gets them too.
        Script::of_clicks(board.clone(), rules, &solution.moves)
            .verify("samegame-play", &mut Session::default())?;
        total += solution.score;
        rows.push([
            name.clone(),
            solution.score.to_string(),
            solution.greedy_score.to_string(),
            solution.remaining.to_string(),
            count(solution.nodes),
            duration(seconds),
        ]);
        bar.inc(1);
    }
    bar.finish_and_clear();
    let table = table(["board", "score", "greedy", "tiles left", "nodes", "time"], &rows);
    Ok(format!("{table}\ntotal {total}, mean {:.0}", total as f64 / boards.len() as f64))
}

pub fn shisen(seed: u64) -> Result<String> {
    let mut rows = Vec::new();
    for (name, gravity) in [("margin", false), ("margin and gravity", true)] {
        let mut solved = 0;
        let mut unsolvable = 0;
        let mut unknown = 0;
        let mut times = Vec::new();
        for number in 0..DEALS {
            let deal = inputs::shuffled_deal(&mut Rng::stream(seed, number), gravity)?;
            let start = Instant::now();
            match solve(&deal, Budget::Time(Duration::from_secs(1)))? {
                Verdict::Solved(_) => solved += 1,
                Verdict::Unsolvable => unsolvable += 1,
                Verdict::Unknown => unknown += 1,
            }
            times.push(start.elapsed().as_secs_f64());
        }
        times.sort_by(f64::total_cmp);
        let percentile = |percent: usize| duration(times[times.len() * percent / 100 - 1]);
        rows.push([
            name.to_owned(),
            count(solved),
            count(unsolvable),
            count(unknown),
            percentile(50),
            percentile(99),
        ]);
    }
    Ok(table(["18x8 deals", "solved", "unsolvable", "unknown", "median", "99% within"], &rows))
}
