//! Generated cases that are too slow to be among a property's ordinary ones.

use super::{Failure, Session};
use crate::game::Game;
use crate::generate::Choices;

/// Makes the case with this number, and verifies it with its property's own oracle.
type Check = fn(u64, &mut Choices<'_>, &mut Session) -> Result<(), Box<Failure>>;

/// A job of large cases for one property.
pub(crate) struct LargeCases {
    /// `large-PROPERTY` is part of every run. `limit-PROPERTY` reaches the stated limits, and is
    /// part of a deep run only.
    pub(crate) name: &'static str,
    pub(crate) game: Option<Game>,
    /// The cases in the first kind of run that has them.
    pub(crate) cases: u64,
    pub(crate) coverage_points: &'static [&'static str],
    pub(crate) check: Check,
}

impl LargeCases {
    pub(crate) fn is_at_limits(&self) -> bool {
        self.name.starts_with("limit-")
    }
}
