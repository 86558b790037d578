//! What Tsu's generators and oracles both need.

use std::sync::LazyLock;

use tilefall_core::Grid;
use tilefall_core::tsu::{Layout, Placement, Rotation, WIDTH};

/// All 22 placements.
pub(super) static PLACEMENTS: LazyLock<Vec<Placement>> = LazyLock::new(|| {
    let in_each_column =
        |rotation| (0..WIDTH).filter_map(move |column| Placement::new(column, rotation));
    Rotation::ALL.into_iter().flat_map(in_each_column).collect()
});

pub(super) fn layout_of(grid: &Grid) -> Layout {
    Layout::of(grid).expect("the grid is a field's size, in its colours")
}
