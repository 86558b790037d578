//! The result of checking an engine.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use tilefall_core::text::quote;
use tilefall_lockstep::harness::Tally;

use crate::compare::Counts;
use crate::difference::Difference;
use crate::message::Reply;
use crate::reach::Reached;

/// What a run compared and found. It prints as a report for a person, and with `{:#}` in colour.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The games that passed.
    pub games: u64,
    /// The moves that were sent, without those of shrinking.
    pub moves: u64,
    /// How often each key was compared.
    pub compared: BTreeMap<&'static str, u64>,
    /// How often each coverage point was reached.
    pub coverage: BTreeMap<&'static str, u64>,
    /// The longest chain, the largest group and the longest game.
    pub reached: Reached,
    /// The coverage points that the limits or the budget left out. A replay lists none.
    pub left_out: Vec<&'static str>,
    /// What is no failure but deserves a look, such as an unknown key.
    pub warnings: Vec<String>,
    /// Whether a signal cut the run short. It has then not passed.
    pub interrupted: bool,
    /// The first failure, shrunk.
    pub failure: Option<Difference>,
}

impl Report {
    pub(crate) fn new(games: u64, tally: Tally, counts: Counts) -> Self {
        let warning = |key: &String| match Reply::KEYS.contains(&key.as_str()) {
            true => format!(
                "the key `{key}` is not compared in replies to requests that do not have it"
            ),
            false => format!("the key {} is unknown, and is not compared", quote(key)),
        };
        Self {
            games,
            moves: counts.moves,
            compared: counts.compared,
            coverage: tally.coverage,
            reached: counts.reached.take(),
            left_out: Vec::new(),
            warnings: counts.unknown.iter().map(warning).collect(),
            interrupted: false,
            failure: None,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(failure) = &self.failure {
            return failure.fmt(f);
        }
        let verdict = if self.interrupted {
            "Stopped, with no difference so far"
        } else {
            "The engine agrees"
        };
        writeln!(f, "{verdict}: {} games, {} moves", self.games, self.moves)?;
        let compared =
            Vec::from_iter(self.compared.iter().map(|(key, count)| format!("{key} {count}")));
        writeln!(f, "compared: {}", compared.join(", "))?;
        let records = [
            ("longest chain", self.reached.longest_chain),
            ("largest group", self.reached.largest_group),
            ("longest game", self.reached.longest_game),
        ];
        let record = |(name, most): (_, Option<usize>)| Some(format!("{name} {}", most?));
        let reached = Vec::from_iter(records.into_iter().filter_map(record));
        for (label, items) in [("reached", reached), ("left out", in_ranges(&self.left_out))] {
            if !items.is_empty() {
                writeln!(f, "{label}: {}", items.join(", "))?;
            }
        }
        Ok(())
    }
}

/// Joins points whose numbers follow one another, as in "chain length 12 to 19".
fn in_ranges(points: &[&'static str]) -> Vec<String> {
    let split = |point: &'static str| {
        let (name, number) = point.rsplit_once(' ')?;
        Some((name, number.parse::<usize>().ok()?))
    };
    let follows = |before: &&'static str, after: &&'static str| {
        split(before).is_some_and(|(name, number)| split(after) == Some((name, number + 1)))
    };
    let range = |run: &[&'static str]| match run[1..].last().and_then(|last| split(last)) {
        Some((_, last)) => format!("{} to {last}", run[0]),
        None => run[0].to_owned(),
    };
    points.chunk_by(follows).map(range).collect()
}
