//! Placements, pairs and layouts, as several of Tsu's generators and oracles need them.

use std::sync::LazyLock;

use tilefall_core::Grid;
use tilefall_core::tsu::{Layout, Pair, Placement, Puyo, Rotation, WIDTH};

use crate::generate::Choices;

/// All 22 placements.
pub(super) static PLACEMENTS: LazyLock<Vec<Placement>> = LazyLock::new(|| {
    let in_each_column =
        |rotation| (0..WIDTH).filter_map(move |column| Placement::new(column, rotation));
    Rotation::ALL.into_iter().flat_map(in_each_column).collect()
});

pub(super) fn layout_of(grid: &Grid) -> Layout {
    Layout::of(grid).expect("the grid is a field's size, in its colours")
}

/// Chooses a pair in the first `colours` colours.
pub(super) fn any_pair(choices: &mut Choices<'_>, colours: usize) -> Pair {
    let puyos = &Puyo::ALL[..colours];
    Pair { axis: choices.pick(puyos), child: choices.pick(puyos) }
}
