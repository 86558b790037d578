//! The tables of known answers that `--tsu` checks, for steering and for the sequence of pairs.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use tilefall_core::tsu::{HEIGHT, Pair, Placement, Puyo, Rotation, WIDTH};
use tilefall_lockstep::games::tsu::{verify_pairs, verify_reachable};
use tilefall_lockstep::harness::{Failure, Session};
use tilefall_verify::campaign::JobFailure;

use crate::workspace;

/// Checks one line, given its question and its answer. The outer error is for a malformed line.
type CheckLine = fn(&str, &str, &mut Session) -> Result<Result<(), Box<Failure>>>;

/// Each table's file, the name of its row in the report, and its check.
pub const TABLES: [(&str, &str, CheckLine); 2] =
    [("reachable.tsv", "known-steering", steering), ("sequences.tsv", "known-pairs", pairs)];

/// Names the file and the case in it that fails.
pub fn failure_in(path: &Path, case: u64, failure: Failure) -> JobFailure {
    JobFailure { job: workspace::display_path(path), case, failure }
}

/// A finding's case is its line, from 1.
pub fn check(
    path: &Path,
    check_line: CheckLine,
    session: &mut Session,
) -> Result<Option<JobFailure>> {
    let text = String::from_utf8(workspace::read(path)?);
    let text = text.with_context(|| path.display().to_string())?;
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let fields =
            line.trim().split_once('\t').context("expected two fields, separated by a tab");
        let verdict = fields.and_then(|(question, answer)| check_line(question, answer, session));
        if let Err(failure) =
            verdict.with_context(|| format!("{}: line {number}", path.display()))?
        {
            return Ok(Some(failure_in(path, number, *failure)));
        }
    }
    ensure!(session.tally.cases > 0, "{} has no line to check", path.display());
    Ok(None)
}

/// Reads a field of `count` digits, each below `radix`.
fn digits(text: &str, count: usize, radix: u32) -> Result<Vec<usize>> {
    let digits = text.chars().map(|digit| Some(digit.to_digit(radix)? as usize));
    let digits = digits.collect::<Option<Vec<_>>>().filter(|digits| digits.len() == count);
    digits.with_context(|| format!("expected {count} digits from 0 to {} after the tab", radix - 1))
}

fn steering(heights: &str, flags: &str, session: &mut Session) -> Result<Result<(), Box<Failure>>> {
    let height =
        |word: &str| word.parse().ok().filter(|&height: &u8| usize::from(height) <= HEIGHT);
    let heights = heights.split_whitespace().map(height).collect::<Option<Vec<_>>>();
    let heights = heights.and_then(|heights| heights.try_into().ok());
    let heights = heights.context("expected six heights from 0 to 13")?;
    let columns = |rotation| (0..WIDTH).filter_map(move |column| Placement::new(column, rotation));
    let all = Rotation::ALL.into_iter().flat_map(columns).zip(digits(flags, 22, 2)?);
    let known: Vec<_> =
        all.filter(|&(_, flag)| flag == 1).map(|(placement, _)| placement).collect();
    Ok(verify_reachable(heights, &known, session))
}

fn pairs(seed: &str, puyos: &str, session: &mut Session) -> Result<Result<(), Box<Failure>>> {
    let seed = seed.parse().context("expected a seed of 32 bits")?;
    let pair = |halves: &[usize]| Pair { axis: Puyo::ALL[halves[0]], child: Puyo::ALL[halves[1]] };
    let known: Vec<_> = digits(puyos, 256, 4)?.chunks(2).map(pair).collect();
    Ok(verify_pairs(seed, &known, session))
}
