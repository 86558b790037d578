//! The result of checking an engine.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use serde_json::Value;
use tilefall_core::text::{abridge, escape};

use super::compare::{Counts, Wrong, value_of};
use super::message::{Reply, Request};
use super::picture;
use super::responder::Cause;
use crate::draw::Story;

/// A report draws this many moves.
const SHOWN_MOVES: usize = 8;
/// It lists requests and replies up to this length.
const SHOWN_CHARACTERS: usize = 400;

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
    /// What is no failure but deserves a look, such as a misspelt key.
    pub warnings: Vec<String>,
    /// Whether [`stop_all`](crate::program::stop_all) cut the run short. It has then not passed.
    pub interrupted: bool,
    /// The first failure, shrunk.
    pub failure: Option<Difference>,
}

impl Report {
    pub(super) fn new(games: u64, counts: Counts) -> Self {
        let warning = |key: &String| match Reply::KEYS.contains(&key.as_str()) {
            true => format!(
                "the key `{key}` is not compared in replies to requests that do not have it"
            ),
            false => format!(
                "the key `{}` is unknown, and is not compared",
                escape(&String::from_iter(key.chars().take(40)))
            ),
        };
        let mut warnings = Vec::from_iter(counts.unknown.iter().map(warning));
        if counts.compared_in_moves == 0 && counts.moves > 0 && !counts.compared.is_empty() {
            warnings.push("only the replies to `load` had keys, so no move was checked".to_owned());
        }
        Self {
            games,
            moves: counts.moves,
            compared: counts.compared,
            warnings,
            interrupted: false,
            failure: None,
        }
    }

    pub(super) fn interrupted(games: u64, counts: Counts) -> Self {
        Self { interrupted: true, ..Self::new(games, counts) }
    }

    pub(super) fn failed(games: u64, counts: Counts, failure: Difference) -> Self {
        Self {
            failure: Some(failure),
            ..Self::new(games, Counts { compared_in_moves: 1, ..counts })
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
}

impl Difference {
    pub(super) fn new(case: u64, requests: Vec<Request>, wrong: &Wrong, stderr: String) -> Self {
        let (key, actual) = wrong.fault.key.clone().unzip();
        Self {
            case: case + 1,
            cause: wrong.fault.cause,
            message: wrong.fault.message.clone(),
            key,
            expected: key.map(|key| value_of(&wrong.expected, key)).unwrap_or_default(),
            actual: actual.unwrap_or_default(),
            requests,
            stderr,
            is_unsteady: false,
            replies: (wrong.expected.clone(), wrong.actual.clone()),
        }
    }

    /// Returns the key that is wrong, unless the engine gave no proper reply.
    pub fn key(&self) -> Option<&str> {
        self.key
    }

    /// Returns the requests, a line of JSON each, as [`Check::replay`](super::Check::replay) reads them.
    pub fn requests(&self) -> String {
        self.requests.iter().map(|request| format!("{request}\n")).collect()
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

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |text: &str| {
            let more = if text.chars().count() > SHOWN_CHARACTERS { "..." } else { "" };
            escape(&String::from_iter(text.replace('\t', " ").chars().take(SHOWN_CHARACTERS)))
                + more
        };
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
            writeln!(f, "\nrequests")?;
            let hidden = self.requests.len().saturating_sub(SHOWN_MOVES + 1);
            for (index, request) in self.requests.iter().enumerate() {
                match index {
                    1 if hidden > 0 => writeln!(f, "  ... {hidden} more")?,
                    _ if index > 0 && index <= hidden => {}
                    _ => writeln!(f, "  {}", shown(&request.to_string()))?,
                }
            }
        }
        if let Some(key) = self.key {
            let expected = if key == "path" {
                "any path that the rules allow".into()
            } else {
                self.expected.to_string()
            };
            writeln!(
                f,
                "\n{key}\n  expected: {}\n  actual:   {}",
                shown(&expected),
                shown(&self.actual.to_string())
            )?;
        }
        if !self.stderr.trim().is_empty() {
            write!(f, "\nstandard error\n{}", abridge(&self.stderr))?;
        }
        Ok(())
    }
}
