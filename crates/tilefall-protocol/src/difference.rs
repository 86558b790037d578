//! A request that an engine gets wrong, as text, as JSON and in pictures.

use std::fmt;

use serde::Serialize;
use serde_json::Value;
use tilefall_core::text::{abridge, cut, escape};
use tilefall_draw::Story;
use tilefall_lockstep::harness::{Failure, Mismatch};

use crate::message::{Reply, Request};
use crate::responder::{Cause, Fault};
use crate::variants::NearVariant;
use crate::{picture, sum};

/// A report draws this many moves.
const SHOWN_MOVES: usize = 8;
/// It shows this many characters of a value.
const LONGEST_VALUE: usize = 400;

/// The first request that an engine gets wrong, and the game that leads to it.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    /// The number of the game that first failed, from 1.
    pub case: u64,
    #[serde(skip)]
    pub(crate) game: &'static str,
    pub(crate) cause: Cause,
    message: String,
    key: Option<&'static str>,
    expected: Value,
    actual: Value,
    pub(crate) requests: Vec<Request>,
    pub(crate) stderr: String,
    /// Whether it did not fail again in a fresh process.
    #[serde(rename = "unsteady")]
    pub(crate) is_unsteady: bool,
    /// The options under which this game would not have been played.
    pub(crate) avoided_by: Vec<String>,
    /// The options of the other rules under which a whole run agrees.
    pub(crate) agrees_under: Option<String>,
    /// Failing that, those under which it agrees in all keys but one.
    pub(crate) nearly_agrees_under: Option<NearVariant>,
    /// The terms of the expected score, where that is what differs.
    sum: Vec<String>,
    #[serde(skip)]
    right_reply: Reply,
    #[serde(skip)]
    reply: Option<Reply>,
}

impl Difference {
    /// Records the fault of the `reply` to the last request. The run that reports it names its game.
    pub(crate) fn new(
        sent: &[Request],
        fault: Fault,
        right_reply: Reply,
        reply: Option<Reply>,
    ) -> Self {
        let (key, actual) = fault.key.unzip();
        let wrong_key = key.filter(|_| fault.cause == Cause::WrongValue);
        Self {
            case: 0,
            game: "",
            cause: fault.cause,
            message: fault.message,
            key,
            expected: key.map(|key| right_reply.get(key)).unwrap_or_default(),
            actual: actual.unwrap_or_default(),
            requests: sent.to_vec(),
            stderr: String::new(),
            is_unsteady: false,
            avoided_by: Vec::new(),
            agrees_under: None,
            nearly_agrees_under: None,
            sum: wrong_key.map(|key| sum::behind(key, sent)).unwrap_or_default(),
            right_reply,
            reply,
        }
    }

    /// Returns the key that is wrong, unless the engine gave no proper reply.
    pub fn key(&self) -> Option<&str> {
        self.key
    }

    /// Returns what is wrong with the last reply, with keys between backticks.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Returns the options of the other rules under which a whole run agrees, if any were found.
    pub fn agrees_under(&self) -> Option<&str> {
        self.agrees_under.as_deref()
    }

    /// Returns the requests, a line of JSON each, as [`Check::replay`](super::Check::replay) reads them.
    pub fn requests(&self) -> String {
        self.requests.iter().map(|request| format!("{request}\n")).collect()
    }

    /// Returns the right reply and the engine's, as JSON. Without the second, it says what went wrong.
    pub fn replies(&self) -> [String; 2] {
        let actual = self.reply.as_ref().map_or_else(|| self.message.clone(), Reply::to_string);
        [self.right_reply.to_string(), actual]
    }

    /// Draws the moves as the reference plays them, and then its board beside the engine's.
    pub fn story(&self) -> Story {
        picture::story(&self.requests, self.reply.as_ref(), self.key, usize::MAX)
    }

    /// Puts it as lockstep reports our own engine's faults.
    fn mismatch(&self) -> Mismatch {
        let shown = |value: &dyn fmt::Display| escape(&cut(&value.to_string(), LONGEST_VALUE));
        let Some(key) = self.key else {
            let expected = shown(&self.right_reply);
            return Mismatch::new("the engine", "its last reply", expected, "none that is valid");
        };
        let expected = match key {
            "path" => "any path that the rules allow".to_owned(),
            _ => shown(&self.expected),
        };
        let step = format!("`{key}` in its last reply");
        Mismatch::new("the engine", step, expected, shown(&self.actual))
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "FAILED on game {}: {}", self.case, escape(&self.message))?;
        if self.is_unsteady {
            f.write_str(
                "It does not fail when the engine starts afresh, so it is not shrunk. \
                Look for state kept from earlier games, uninitialised memory or a race.\n",
            )?;
        }
        if !self.requests.is_empty() {
            writeln!(f)?;
            picture::story(&self.requests, self.reply.as_ref(), self.key, SHOWN_MOVES).fmt(f)?;
            write!(f, "\n{}", Failure::new(self.game, abridge(&self.requests()), self.mismatch()))?;
        }
        if !self.sum.is_empty() {
            let terms = String::from_iter(self.sum.iter().map(|term| format!("  {term}\n")));
            write!(f, "\nthe expected score\n{}", abridge(&terms))?;
        }
        if let Some(flags) = &self.agrees_under {
            writeln!(f, "\nYour engine agrees under `{flags}`. Add it if that is meant.")?;
        }
        if let Some(NearVariant { options, but_for }) = &self.nearly_agrees_under {
            writeln!(
                f,
                "\nUnder `{options}`, only `{but_for}` is still wrong. Add it if that is meant."
            )?;
        }
        for flag in &self.avoided_by {
            writeln!(
                f,
                "\n`{flag}` avoids this case. Add it if your engine never meets one like it."
            )?;
        }
        if !self.stderr.trim().is_empty() {
            write!(f, "\nstandard error\n{}", abridge(&self.stderr))?;
        }
        Ok(())
    }
}
