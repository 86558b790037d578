//! This module has the fall for instruction sets that can shift each column by its own distance.

use super::{Isa, Plane};

/// An instruction set that can shift each column by its own distance.
pub trait ColumnShifts: Isa {
    /// Adds 1 to each column as a number. A full column becomes an empty one.
    fn plus_one(self, plane: Self::Plane) -> Self::Plane;
    /// Replaces each column with the number of its cells.
    fn count_per_column(self, plane: Self::Plane) -> Self::Plane;
    /// Moves each column down by the number in that column of `distances`, which is at most 16.
    fn down_by(self, plane: Self::Plane, distances: Self::Plane) -> Self::Plane;
}

/// Implements [`Isa::fall`] a run of holes at a time. Few moves leave two runs in a column, so one
/// round is usually enough.
#[inline(always)]
pub fn fall_by_runs<I: ColumnShifts>(
    isa: I,
    mut planes: [I::Plane; 3],
    mut holes: I::Plane,
) -> [I::Plane; 3] {
    loop {
        let round = close_lowest_runs(isa, planes, holes);
        if round.higher.is_empty() {
            return round.planes;
        }
        planes = round.planes;
        holes = round.holes;
    }
}

/// What one round of [`fall_by_runs`] leaves.
pub struct Round<P> {
    pub planes: [P; 3],
    /// The holes that are still open, where they were. This is known sooner than `holes`.
    pub higher: P,
    /// The same holes, where they are after the round.
    pub holes: P,
}

/// Closes each column's lowest run of holes. Adding 1 to the holes and the cells under them carries
/// through exactly that run.
#[inline(always)]
pub fn close_lowest_runs<I: ColumnShifts>(
    isa: I,
    mut planes: [I::Plane; 3],
    holes: I::Plane,
) -> Round<I::Plane> {
    let stays = holes.minus_one() & !holes;
    let higher = isa.plus_one(holes | stays) & holes;
    let distances = isa.count_per_column(holes ^ higher);
    for plane in &mut planes {
        *plane = plane.blend(stays, isa.down_by(*plane, distances));
    }
    Round { planes, higher, holes: isa.down_by(higher, distances) }
}
