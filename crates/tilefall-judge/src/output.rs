//! Collects the answers of a run, and writes them a case at a time.

use std::io::Write;

use tilefall_core::text::Place;
use tilefall_reference::{Erratum, Undefined};

use crate::errors::RunError;

/// Finished cases are written out once they fill this many bytes.
const FLUSH_AT: usize = 64 << 10;
/// An unfinished case is held back up to this many bytes, in case its input proves bad.
const HOLD_AT_MOST: usize = 2 * FLUSH_AT;

/// What a person should be told about a run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RunNotes {
    /// The errata that changed a decision.
    pub errata: Vec<Erratum>,
    /// Where text starts that followed the input and was left out, such as a pasted `Sample Output`.
    pub left_out: Option<Place>,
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

impl<'a> Output<'a> {
    pub(crate) fn new(sink: &'a mut dyn Write) -> Self {
        Self { sink, text: Vec::new(), finished: 0, cases: 0, notes: RunNotes::default() }
    }

    /// Writes the finished cases, and drops one that is not.
    pub(crate) fn close(mut self) -> Result<RunNotes, RunError> {
        self.text.truncate(self.finished);
        self.flush().map(|()| self.notes)
    }

    fn flush(&mut self) -> Result<(), RunError> {
        let result = self.sink.write_all(&self.text).and_then(|()| self.sink.flush());
        self.text.clear();
        self.finished = 0;
        result.map_err(RunError::Write)
    }

    /// Makes room for a long case. Growing to that size would touch twice the memory.
    pub(crate) fn reserve(&mut self) {
        self.text.reserve((HOLD_AT_MOST + FLUSH_AT).saturating_sub(self.text.len()));
    }

    /// Must be called after every few lines, where a case may have any number of them.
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
