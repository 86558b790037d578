//! This module stands in for the engine's `samegame`, and passes on what only that module can see.

#[path = "../../../tilefall-engine/src/samegame/score.rs"]
mod score;
#[path = "../../../tilefall-engine/src/samegame/small.rs"]
mod small;

use tilefall_core::samegame::{Group, Outcome, Rules};

pub(crate) use self::score::points;
use crate::plane::Isa;

pub(crate) fn close_columns<I: Isa>(isa: I, planes: [I::Plane; 3]) -> [I::Plane; 3] {
    small::close_columns(isa, planes)
}

/// Returns the points for ending a game with these numbers of tiles of each colour.
pub(crate) fn end_points(rules: Rules, counts: &[usize]) -> i64 {
    score::end_points(rules, counts.iter().sum(), || score::penalty(counts.iter().copied()))
}
