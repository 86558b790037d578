//! The faults of the original programs, and the switch that mends them.

use std::collections::BTreeSet;

use tilefall_core::Grid;

/// Whether the reference keeps the originals' faults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Answers as the C++ does, and fails with [`Undefined`] where the C++ has no answer.
    Literal,
    /// Answers as the problem asks, on boards of any size.
    Corrected,
}

/// A fault of an original program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Erratum {
    /// The search loses a top row for each column that has closed.
    PopstarRowBound,
    /// The board is not cleared between cases.
    PopstarStaleBoard,
    /// A click left of, above or below the board is looked up anyway.
    PopstarOffBoardClick,
    /// The column loops run to the number of rows.
    PuyoColumnCount,
}

impl Erratum {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::PopstarRowBound => "popstar-row-bound",
            Self::PopstarStaleBoard => "popstar-stale-board",
            Self::PopstarOffBoardClick => "popstar-off-board-click",
            Self::PuyoColumnCount => "puyo-column-count",
        }
    }
}

/// The original's behaviour on this input is undefined, so literal mode has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Undefined {
    /// It would index the named array out of bounds.
    #[error("the original program would go out of bounds in {0}")]
    OutOfBounds(&'static str),
    /// It would read a number that does not fit an `int`.
    #[error("the original program would overflow an int")]
    IntOverflow,
}

/// A run's mode, and the errata that have changed one of its decisions.
#[derive(Clone, Debug)]
pub struct Errata {
    mode: Mode,
    fired: BTreeSet<Erratum>,
}

impl Errata {
    /// For a run that has not begun.
    pub fn new(mode: Mode) -> Self {
        Self { mode, fired: BTreeSet::new() }
    }

    /// The errata at which the two modes have decided differently. Until the first, they agree.
    pub fn fired(&self) -> impl Iterator<Item = Erratum> {
        self.fired.iter().copied()
    }

    /// The switch. Call it only where the modes part: it says whether to take the right way.
    pub(crate) fn mend(&mut self, erratum: Erratum) -> bool {
        self.fired.insert(erratum);
        self.mode == Mode::Corrected
    }

    /// In literal mode, checks an index against the length of one of the original's arrays.
    pub(crate) fn check_index(
        &self,
        index: usize,
        length: usize,
        array: &'static str,
    ) -> Result<(), Undefined> {
        if self.mode == Mode::Literal && index >= length {
            return Err(Undefined::OutOfBounds(array));
        }
        Ok(())
    }

    /// In literal mode, checks that the original could have read this number.
    pub(crate) fn check_int(&self, number: i64) -> Result<(), Undefined> {
        if self.mode == Mode::Literal && i32::try_from(number).is_err() {
            return Err(Undefined::IntOverflow);
        }
        Ok(())
    }

    /// In literal mode, checks that a grid fits a square `int` array that is indexed from 1.
    pub(crate) fn check_grid(&self, grid: &Grid, length: usize) -> Result<(), Undefined> {
        self.check_index(grid.width().max(grid.height()), length, "the board")?;
        grid.rows().flatten().try_for_each(|&colour| self.check_int(colour.into()))
    }
}
