//! An engine under test, wherever it runs.

use std::io;

use serde_json::Value;

use crate::message::{Reply, Request};

/// Something that answers requests.
pub(crate) trait Responder {
    /// Returns the reply, or the reason why there is none. An error ends the whole run.
    fn ask(&mut self, request: &Request) -> io::Result<Result<Answer, Fault>>;

    /// Lets a key have a value of any form, since it will not be compared.
    fn ignore(&mut self, _key: &str) {}

    /// Forgets all earlier games, so that the next starts as in a fresh process.
    fn restart(&mut self) {}

    /// Ends a run that has passed. It returns something to warn of, or a fault that only shows now.
    fn finish(&mut self) -> Result<Option<String>, Fault> {
        Ok(None)
    }

    /// Ends the engine's process, and returns the start and the end of its standard error.
    fn stderr(&mut self) -> String {
        String::new()
    }
}

/// A reply, and those of its keys that the protocol lacks.
pub(crate) type Answer = (Reply, Vec<String>);

/// What went wrong with a request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub(crate) cause: Cause,
    pub(crate) message: String,
    /// The key that is wrong, and the value that the engine gave it.
    pub(crate) key: Option<(&'static str, Value)>,
}

/// The kinds of fault. Shrinking keeps to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(not(unix), expect(dead_code, reason = "some come only from another process"))]
pub(crate) enum Cause {
    /// A key has another value than the reference's.
    WrongValue,
    /// A key is in some replies to a kind of request, and not in others.
    MissingKey,
    /// The engine answered with `error`.
    Error,
    /// It panicked, exited or was killed.
    Crash,
    /// It did not answer in time.
    Timeout,
    /// It answered only once its input had ended.
    NoFlush,
    /// It wrote too much, or used too much memory.
    Flood,
    /// It wrote something other than one JSON object on one line, or misspelt a key.
    Malformed,
}

impl Cause {
    pub(crate) fn fault(self, message: impl ToString) -> Fault {
        Fault { cause: self, message: message.to_string(), key: None }
    }
}
