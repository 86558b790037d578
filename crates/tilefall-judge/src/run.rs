//! Answers a judge's input with either engine, a case at a time.

use std::io::{self, Read, Write};

use tilefall_core::ReadError;
use tilefall_core::text::Place;
use tilefall_reference::{Erratum, Mode, Undefined};

use crate::problem::{Input, Problem};

/// Finished cases are written out once they fill this many bytes.
const FLUSH_AT: usize = 64 << 10;
/// An unfinished case is held back up to this many bytes, in case its input proves bad.
const HOLD_AT_MOST: usize = 2 * FLUSH_AT;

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

/// Why a run stopped early. The cases before it have been written.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// The input is bad.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The output could not be written.
    #[error("cannot write the output: {0}")]
    Write(#[source] io::Error),
    /// Literal mode has no answer.
    #[error("case {case}: {cause}, so the literal engine has no answer")]
    #[expect(missing_docs, reason = "the message explains both")]
    Undefined { case: usize, cause: Undefined },
    /// Literal mode was asked of a problem that has none.
    #[error("this problem has no original program, so there is no literal engine")]
    NoOriginal,
    /// A Puyo plan keeps popping tiles under a very tall column, which falls whole each time.
    #[error(
        "by drop {drop} tiles have fallen more than {limit} times, \
        which is the limit for a plan of this length"
    )]
    #[expect(missing_docs, reason = "the message explains both")]
    TooManyFalls { drop: usize, limit: u64 },
}

/// What a person should be told about a run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RunNotes {
    /// The errata that changed a decision.
    pub errata: Vec<Erratum>,
    /// Where text starts that followed the input and was left out, such as a pasted `Sample Output`.
    pub left_out: Option<Place>,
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
        let notes = RunNotes::default();
        let mut out = Output { sink: &mut output, text: Vec::new(), finished: 0, cases: 0, notes };
        let result = self.solve(mode, &mut input, &mut out);
        out.text.truncate(out.finished);
        result.and(out.flush()).map(|()| out.notes)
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

/// The output of a run. A case is written only once it is finished, unless it is very long.
pub struct Output<'a> {
    sink: &'a mut dyn Write,
    /// What has not been written yet. A problem appends its lines here.
    pub(crate) text: Vec<u8>,
    /// The bytes of `text` that belong to finished cases.
    finished: usize,
    cases: usize,
    /// A problem fills these in.
    pub(crate) notes: RunNotes,
}

impl Output<'_> {
    fn flush(&mut self) -> Result<(), RunError> {
        let result = self.sink.write_all(&self.text).and_then(|()| self.sink.flush());
        self.text.clear();
        self.finished = 0;
        result.map_err(RunError::Write)
    }

    /// Must be called after each line, where a case may have any number of them.
    #[inline]
    pub(crate) fn end_line(&mut self) -> Result<(), RunError> {
        if self.text.len() < HOLD_AT_MOST { Ok(()) } else { self.flush() }
    }

    pub(crate) fn end_case(&mut self) -> Result<(), RunError> {
        self.cases += 1;
        self.finished = self.text.len();
        if self.text.len() < FLUSH_AT { Ok(()) } else { self.flush() }
    }

    /// Makes the error for a case on which the original program is undefined.
    pub(crate) fn undefined(&self, cause: Undefined) -> RunError {
        RunError::Undefined { case: self.cases + 1, cause }
    }
}
