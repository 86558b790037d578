//! How promising a field looks. This is cheap to judge, since it plays no chain.

use std::ops::Range;

use tilefall_engine::tsu::WIDTH;

use super::planes::{COLUMN, Planes, VISIBLE, beside, count};
use super::weights::Weights;

/// The column in which a pair appears.
pub(super) const START: usize = 2;
/// The number of visible rows. A column this high is a wall that a pair can seldom pass.
pub(super) const TOP: usize = 12;

/// How often each pattern occurs in a field.
pub(super) struct Patterns([i32; 12]);

impl Patterns {
    #[inline(always)]
    pub(super) fn value(&self, weights: &[i32; 12]) -> i32 {
        self.0.iter().zip(weights).map(|(count, weight)| count * weight).sum()
    }
}

/// Counts the groups, and the puyos of one colour that a fall could join.
#[inline(always)]
pub(super) fn patterns(planes: &Planes) -> Patterns {
    let links = planes.links();
    let (corners, lines) = links.middles();
    let linked = links.up | links.up << 1 | links.right | links.right << COLUMN;
    let exposed = planes.puyos() & beside(VISIBLE & !planes.puyos());
    Patterns([
        count(planes.puyos()),
        count(links.up),
        count(links.right),
        count(corners),
        count(lines),
        count(planes.equal_at(COLUMN + 1)) + count(planes.equal_at(COLUMN - 1)),
        count(planes.equal_at(COLUMN + 2)) + count(planes.equal_at(COLUMN - 2)),
        count(planes.equal_at(2)),
        count(planes.equal_at(3)),
        count(planes.equal_at(2 * COLUMN)),
        count(exposed & !linked),
        count(exposed & linked),
    ])
}

/// Returns the columns that a pair gets to without climbing a wall.
#[inline(always)]
pub(super) fn open_columns(heights: &[usize; WIDTH]) -> Range<usize> {
    let first = (0..START).rfind(|&column| heights[column] >= TOP).map_or(0, |wall| wall + 1);
    first..(START..WIDTH).find(|&column| heights[column] >= TOP).unwrap_or(WIDTH)
}

/// Adds up the differences in height between neighbouring columns.
#[inline(always)]
pub(super) fn roughness(heights: &[usize; WIDTH]) -> i32 {
    heights.windows(2).map(|pair| pair[0].abs_diff(pair[1]) as i32).sum()
}

/// Values the heights of the columns.
#[inline(always)]
pub(super) fn surface(heights: &[usize; WIDTH], weights: &Weights) -> i32 {
    let levels = heights.map(|height| height as i32);
    let total: i32 = levels.iter().sum();
    let mut value = weights.step * roughness(heights);
    let mut squares = 0;
    let mut when_full = 0;
    for (column, level) in levels.into_iter().enumerate() {
        let left = levels[if column == 0 { 1 } else { column - 1 }];
        let right = levels[if column == WIDTH - 1 { column - 1 } else { column + 1 }];
        value += weights.well * (left.min(right) - level).max(0);
        value += weights.bump * (level - left.max(right)).max(0);
        value += weights.height[column] * level;
        when_full += weights.height_when_full[column] * (6 * level - total);
        squares += level * level;
    }
    value += when_full * total / 256;
    value += weights.variance * (6 * squares - total * total) / 16;
    value += weights.crowded_start * (levels[START] - 9).max(0);
    if heights.iter().any(|&height| height >= TOP) {
        let open = open_columns(heights);
        let closed = (0..WIDTH).filter(|column| !open.contains(column));
        let cells: usize = closed.map(|column| TOP.saturating_sub(heights[column])).sum();
        value += weights.walled_off * cells as i32;
    }
    value
}
