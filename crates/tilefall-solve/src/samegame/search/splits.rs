//! Futility pruning of the moves that split the tabu colour.
//!
//! A move that takes only a part of the tabu colour gives up much of the reward for the whole. How much
//! follows from two tile counts, so most such moves need not be played. The history table cannot prune
//! them, because a large group extends beyond the columns that it sees.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use crate::samegame::bitboard::{Planes, SIDE};
use crate::samegame::goal::RewardTable;

/// A split seldom gains more than `MARGIN` less `LOSS_SHARE` of the reward that it gives up. The share
/// is below 1 because the network already doubts that every tile will join.
const MARGIN: f32 = 130.0;
const LOSS_SHARE: f32 = 0.55;

/// A set of cells, with the rows of one column in each lane.
type Cells<S> = u16x16<S>;

/// Returns `moves` without the splits that are unlikely to gain `min_gain`, and with at most one cell
/// of each group of the tabu colour.
#[inline(always)]
pub(super) fn prune<S: Simd>(
    moves: Cells<S>,
    planes: &Planes,
    tabu: u8,
    rewards: &RewardTable,
    min_gain: f32,
) -> Cells<S> {
    let mut tiles = Cells::splat(moves.simd, u16::MAX);
    for (bit, plane) in planes.iter().enumerate() {
        tiles &=
            Cells::load_array_ref(moves.simd, plane) ^ u16::from(tabu >> bit & 1).wrapping_sub(1);
    }
    let mut unseen = moves & tiles;
    let mut kept = moves ^ unseen;
    while let Some(start) = first(unseen) {
        let group = flood_fill(start, tiles);
        let (part, whole) = (count(group), count(tiles));
        let loss = rewards[whole] - rewards[part] - rewards[whole - part];
        if MARGIN - LOSS_SHARE * loss >= min_gain {
            kept |= start;
        }
        unseen &= !group;
    }
    kept
}

#[inline(always)]
fn count<S: Simd>(cells: Cells<S>) -> usize {
    cells.count_ones().reduce_sum().into()
}

/// Returns the lowest cell of the first column that has any.
#[inline(always)]
fn first<S: Simd>(cells: Cells<S>) -> Option<Cells<S>> {
    let column = std::num::NonZero::new(cells.simd_ne(0).to_bitmask())?.trailing_zeros();
    let zero = Cells::splat(cells.simd, 0);
    let columns = Cells::load_array(cells.simd, std::array::from_fn(|at| at as u16));
    Some(columns.simd_eq(column as u16).select(cells & (zero - cells), zero))
}

#[inline(always)]
fn flood_fill<S: Simd>(mut group: Cells<S>, tiles: Cells<S>) -> Cells<S> {
    let zero = Cells::splat(group.simd, 0);
    loop {
        let mut before = group;
        // A few needless steps cost less than a mispredicted branch.
        for _ in 0..4 {
            before = group;
            // The carry of the sum climbs a whole run of tiles.
            let vertical = (tiles + group) ^ tiles | group << 1 | group >> 1;
            let sideways = group.slide::<1>(zero) | zero.slide::<{ SIDE - 1 }>(group);
            group |= (vertical | sideways) & tiles;
        }
        if group.simd_eq(before).all_true() {
            return group;
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use tilefall_engine::samegame::{Board, Rules};
    use tilefall_engine::{Cell, Colour, Grid, Position, Rng, Tiles};

    use super::*;
    use crate::samegame::Goal;
    use crate::samegame::bitboard::planes_of;

    #[test]
    fn a_group_is_kept_once_unless_it_gives_up_too_much_of_the_tabu_colour() {
        let rewards = Goal::Score(Rules::Standard).reward_table();
        let rng = &mut Rng::new(1);
        let mut verdicts = [0; 2];
        for side in (4..=SIDE).cycle().take(100) {
            let grid = Grid::from_fn(side, side, |_| {
                (rng.below(5) as Colour).max(1).min(2 + side as Colour % 2)
            });
            let board = Board::new(&Position::new(grid.clone()).unwrap());
            let whole = grid.tiles().filter(|&cell| board.get(cell) == 1).count();
            let min_gain = 100.0 - rng.below(600) as f32;
            let kept = dispatch!(Level::new(), simd => {
                prune(Cells::splat(simd, u16::MAX), &planes_of(&board), 1, &rewards, min_gain).to_array()
            });
            for group in board.groups() {
                let cells = board.group_cells(group.anchor);
                let is_kept = |cell: &&Cell| kept[cell.column] >> cell.row & 1 == 1;
                let loss = rewards[whole]
                    - rewards[group.size]
                    - rewards[whole.saturating_sub(group.size)];
                let is_hopeful = MARGIN - LOSS_SHARE * loss >= min_gain;
                let expected = if group.colour == 1 { is_hopeful.into() } else { group.size };
                assert_eq!(cells.iter().filter(is_kept).count(), expected, "{group:?} of\n{grid}");
                verdicts[usize::from(is_hopeful)] += usize::from(group.colour == 1);
            }
        }
        assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
    }
}
