//! The result of checking an engine.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use serde_json::Value;
use tilefall_core::Game;
use tilefall_core::text::{abridge, escape, quote};
use tilefall_lockstep::draw::Story;
use tilefall_lockstep::harness::{Failure, Tally};

use super::client::Wrong;
use super::compare::{Counts, value_of};
use super::message::{Reply, Request};
use super::picture;
use super::responder::Cause;

/// A report draws this many moves.
const SHOWN_MOVES: usize = 8;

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
    /// What is no failure but deserves a look, such as a misspelt key.
    pub warnings: Vec<String>,
    /// Whether a signal cut the run short. It has then not passed.
    pub interrupted: bool,
    /// The first failure, shrunk.
    pub failure: Option<Difference>,
}

impl Report {
    pub(super) fn new(tally: Tally, counts: Counts) -> Self {
        let warning = |key: &String| match Reply::KEYS.contains(&key.as_str()) {
            true => format!(
                "the key `{key}` is not compared in replies to requests that do not have it"
            ),
            false => format!("the key {} is unknown, and is not compared", quote(key)),
        };
        Self {
            games: tally.cases,
            moves: counts.moves,
            compared: counts.compared,
            coverage: tally.coverage,
            warnings: counts.unknown.iter().map(warning).collect(),
            interrupted: false,
            failure: None,
        }
    }

    /// Adds the failure of the last game, which has this number from 0.
    pub(super) fn failed(self, case: u64, failure: Difference) -> Self {
        let failure = Some(Difference { case: case + 1, ..failure });
        Self { games: self.games.saturating_sub(1), failure, ..self }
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
        writeln!(f, "compared: {}", compared.join(", "))
    }
}

/// The first request that an engine gets wrong, and the game that leads to it.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    /// The number of the game that first failed, from 1.
    case: u64,
    cause: Cause,
    message: String,
    key: Option<&'static str>,
    expected: Value,
    actual: Value,
    requests: Vec<Request>,
    stderr: String,
    /// Whether it did not fail again in a fresh process.
    #[serde(rename = "unsteady")]
    pub(super) is_unsteady: bool,
    #[serde(skip)]
    replies: (Reply, Option<Reply>),
    #[serde(skip)]
    failure: Failure,
}

impl Difference {
    pub(super) fn new(game: Game, requests: &[Request], wrong: Wrong, stderr: String) -> Self {
        let (key, actual) = wrong.fault.key.clone().unzip();
        Self {
            case: 1,
            failure: Failure::new(game.name(), abridge(&lines(requests)), wrong.mismatch()),
            cause: wrong.fault.cause,
            message: wrong.fault.message.clone(),
            key,
            expected: key.map(|key| value_of(&wrong.expected, key)).unwrap_or_default(),
            actual: actual.unwrap_or_default(),
            requests: requests.to_vec(),
            stderr,
            is_unsteady: false,
            replies: (wrong.expected, wrong.actual),
        }
    }

    /// Returns the key that is wrong, unless the engine gave no proper reply.
    pub fn key(&self) -> Option<&str> {
        self.key
    }

    /// Returns the requests, a line of JSON each, as [`Check::replay`](super::Check::replay) reads them.
    pub fn requests(&self) -> String {
        lines(&self.requests)
    }

    /// Returns the right reply and the engine's, as JSON. Without the second, it says what went wrong.
    pub fn replies(&self) -> [String; 2] {
        let (expected, actual) = &self.replies;
        [
            expected.to_string(),
            actual.as_ref().map_or_else(|| self.message.clone(), Reply::to_string),
        ]
    }

    /// Draws the moves as the reference plays them, and then its board beside the engine's.
    pub fn story(&self) -> Story {
        picture::story(&self.requests, self.replies.1.as_ref(), &self.message, usize::MAX)
    }
}

fn lines(requests: &[Request]) -> String {
    requests.iter().map(|request| format!("{request}\n")).collect()
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "FAILED on game {}: {}", self.case, escape(&self.message))?;
        if self.is_unsteady {
            writeln!(
                f,
                "It does not fail when the engine starts afresh, so it is not shrunk. Look for state kept from earlier games, uninitialised memory or a race."
            )?;
        }
        if !self.requests.is_empty() {
            writeln!(f)?;
            fmt::Display::fmt(
                &picture::story(&self.requests, self.replies.1.as_ref(), "", SHOWN_MOVES),
                f,
            )?;
            write!(f, "\n{}", self.failure)?;
        }
        if !self.stderr.trim().is_empty() {
            write!(f, "\nstandard error\n{}", abridge(&self.stderr))?;
        }
        Ok(())
    }
}
