//! The faults of the original programs, and the switch that keeps or fixes them.

use std::collections::BTreeSet;

use strum::IntoStaticStr;
use tilefall_core::Grid;

/// Whether the reference keeps the originals' faults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The reference answers as the C++ does. Where the C++ has undefined behaviour, it fails with
    /// [`Undefined`].
    Literal,
    /// The reference answers as the problem asks, on boards of any size.
    Corrected,
}

/// A fault of an original program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Erratum {
    /// The PopStar search overlooks one row at the top for each column that has closed.
    PopstarRowBound,
    /// The PopStar board is not cleared between cases.
    PopstarStaleBoard,
    /// A PopStar click left of, above or below the board is looked up anyway.
    PopstarOffBoardClick,
    /// The Puyo planner's loops over the columns run to the number of rows.
    PuyoColumnCount,
}

impl Erratum {
    /// Returns the name that reports use, such as `popstar-row-bound`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// The original's behaviour on this input is undefined, so literal mode has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Undefined {
    /// The original would index the named array out of bounds.
    #[error("the original program would go out of bounds in {0}")]
    OutOfBounds(&'static str),
    /// The original would read a number that does not fit an `int`.
    #[error("the original program would overflow an int")]
    IntOverflow,
}

/// The mode of a run, and a record of the errata that have fired in it.
///
/// An erratum *fires* when the run comes to a decision that the original gets wrong. It fires in
/// both modes, and the modes agree until the first one does.
///
/// # Examples
///
/// ```
/// use tilefall_core::puyo::Target;
/// use tilefall_reference::{Errata, Erratum, Mode, puyo};
///
/// // The target has two rows, so the original never gets to its third column.
/// let target = Target::new("..1\n..2".parse()?, 3)?;
/// let mut errata = Errata::new(Mode::Literal);
/// assert!(puyo::plan(&target, &mut errata)?.is_empty());
/// assert!(errata.fired().eq([Erratum::PuyoColumnCount]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Errata {
    mode: Mode,
    fired: BTreeSet<Erratum>,
}

impl Errata {
    /// Creates the record for a new run, in which nothing has fired yet.
    pub fn new(mode: Mode) -> Self {
        Self { mode, fired: BTreeSet::new() }
    }

    /// Returns each erratum that has fired, once, in the order in which [`Erratum`] lists them.
    pub fn fired(&self) -> impl Iterator<Item = Erratum> {
        self.fired.iter().copied()
    }

    /// Records that `erratum` has fired, and returns whether the caller should fix the fault. Call
    /// it only where the fault would change a decision.
    pub(crate) fn fix(&mut self, erratum: Erratum) -> bool {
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
