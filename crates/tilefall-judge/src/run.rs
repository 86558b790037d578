//! Answers a judge's input with either engine, a case at a time.

use std::io::{Read, Write};

use tilefall_reference::Mode;

use crate::errors::RunError;
use crate::output::{Output, RunNotes};
use crate::problem::{Input, Problem};

/// Which engine answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// The optimized engine.
    Fast,
    /// The reference, with the originals' faults fixed.
    Reference,
    /// The reference, with the originals' faults.
    Literal,
}

impl dyn Problem {
    /// Writes the judge's output for an input.
    ///
    /// # Errors
    ///
    /// It stops at bad input, at a failed write, or where the literal engine has no answer or does not
    /// exist. The cases that were finished before that have been written.
    pub fn run(
        &self,
        engine: Engine,
        mut input: impl Read,
        mut output: impl Write,
    ) -> Result<RunNotes, RunError> {
        let mode = match engine {
            Engine::Fast => None,
            Engine::Reference => Some(Mode::Corrected),
            Engine::Literal if self.description().has_original => Some(Mode::Literal),
            Engine::Literal => return Err(RunError::NoOriginal),
        };
        let mut out = Output::new(&mut output);
        let result = self.solve(mode, &mut input, &mut out);
        result.and(out.close())
    }

    /// Returns the fast engine's output for an input.
    ///
    /// # Errors
    ///
    /// It fails if the input is not one of this problem's.
    pub fn answer(&self, input: &dyn Input) -> Result<String, RunError> {
        let mut output = Vec::new();
        self.run(Engine::Fast, input.to_string().as_bytes(), &mut output)?;
        Ok(String::from_utf8_lossy(&output).into_owned())
    }
}
