//! Generated cases that are too slow to be among a property's ordinary ones.

use tilefall_core::Game;

use super::mismatch::Verdict;
use super::session::Session;
use crate::generate::Choices;

/// A job of large cases for one property.
pub struct LargeCases {
    /// `large-PROPERTY` is part of every run. `limit-PROPERTY` reaches the stated limits, and is
    /// part of a deep run only.
    pub name: &'static str,
    /// The game that it is about, unless it is about all of them.
    pub game: Option<Game>,
    /// The cases in the first kind of run that has them.
    pub cases: u64,
    /// The situations that a full run must reach.
    pub coverage_points: &'static [&'static str],
    /// Makes the case with a number, and verifies it with its property's own oracle.
    pub check: fn(u64, &mut Choices<'_>, &mut Session) -> Verdict,
}

impl LargeCases {
    /// Whether it is part of a deep run only.
    pub fn is_at_limits(&self) -> bool {
        self.name.starts_with("limit-")
    }
}
