//! The ways in which a pair fits over the field.

use tilefall_core::tsu::{Placement, Rotation};

/// Returns the 22 placements, by rotation and then by column.
///
/// The engine asks [`Placement::new`] which columns fit. This lists them, so the two differ if that
/// function is wrong.
pub(super) fn every_placement() -> Vec<Placement> {
    let mut placements = Vec::new();
    for (rotation, columns) in [
        (Rotation::Up, 0..=5),
        (Rotation::Right, 0..=4),
        (Rotation::Down, 0..=5),
        (Rotation::Left, 1..=5),
    ] {
        for column in columns {
            placements.push(Placement::new(column, rotation).expect("both halves fit"));
        }
    }
    placements
}
