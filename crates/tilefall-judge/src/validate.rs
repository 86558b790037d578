//! Checks that an input is exactly what the statement promises.

use tilefall_core::ReadError;
use tilefall_core::text::{Place, escape};

use crate::lines::LineCursor;
use crate::problem::{Input, Problem};
use crate::spec::Scope;

impl Scope {
    /// Whether a program may be tested on this input.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only a stress test asks"))]
    pub(crate) fn allows(self, input: &dyn Input) -> bool {
        let is_promised =
            || input.check_limits(&mut LineCursor::at_start()).is_ok() && input.is_unambiguous();
        input.asks_for_output() && (self == Self::Wide || is_promised())
    }
}

impl dyn Problem {
    /// Checks that a text is in the judge's format, to the byte, and within the statement's limits.
    ///
    /// # Errors
    ///
    /// It names the first place where the text is not.
    pub fn validate(&self, text: &[u8]) -> Result<(), ReadError> {
        let input = self.read(text)?;
        check_layout(text, &input.to_string())?;
        input.check_limits(&mut LineCursor::at_start())
    }
}

fn check_layout(text: &[u8], exact: &str) -> Result<(), ReadError> {
    if text == exact.as_bytes() {
        return Ok(());
    }
    let at = text.iter().zip(exact.bytes()).take_while(|&(&a, b)| a == b).count();
    let line_start = exact[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let place = Place {
        line: exact[..at].matches('\n').count() as u64 + 1,
        column: (at - line_start) as u64 + 1,
    };
    let name = |rest: &[u8]| match rest {
        [] => "the end of the input".to_owned(),
        [b'\n', ..] => "a line break".to_owned(),
        [b'\r', ..] => "a carriage return".to_owned(),
        [b' ', ..] => "a space".to_owned(),
        [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => {
            "a byte-order mark".to_owned()
        }
        _ => {
            let start = String::from_utf8_lossy(&rest[..rest.len().min(20)]);
            format!("`{}`", escape(start.split(['\n', '\r', ' ']).next().unwrap_or_default()))
        }
    };
    Err(ReadError::at(place, name(&exact.as_bytes()[at..]), name(&text[at..])))
}
