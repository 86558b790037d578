//! Evaluates boards with the network, through a cache of column outputs.
//!
//! What a column contributes depends only on its window, and the boards in a search have most of
//! their windows in common. So each contribution is computed once, and evaluating a child costs
//! only the columns near its move and the network's small head.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32};

use super::features::Features;
use super::network::{GlobalInputs, Network, WIDTH};
use super::ntuples::NTuples;
use super::strategy::Strategy;
use super::vectors::rounded;
use crate::samegame::bitboard::{Planes, SIDE};
use crate::samegame::goal::RewardTable;

/// What one column contributes to the network's head, quantized so that it fills one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct ColumnOutput([i16; WIDTH]);

/// The value of one unit in a [`ColumnOutput`].
const QUANTIZATION_STEP: f32 = 1.0 / 512.0;

/// The cache grows by this factor, once it has had this many misses for each slot.
const GROWTH: usize = 4;

/// Runs the network, with a direct-mapped cache that is keyed by window.
pub(crate) struct Evaluator {
    pub(crate) simd_level: Level,
    pub(crate) reward_table: RewardTable,
    /// A hash of the window in each slot. If two windows share both a slot and a tag, one
    /// evaluation is wrong, which can only affect the choice of moves.
    tags: Vec<u32>,
    outputs: Vec<ColumnOutput>,
    /// The right shift that turns a window's other hash into its slot.
    shift: u32,
    misses: usize,
}

impl Evaluator {
    /// The memory that one slot takes.
    pub(crate) const SLOT_BYTES: usize = size_of::<u32>() + size_of::<ColumnOutput>();

    /// `slots` must be a power of two, and at least 2.
    pub(crate) fn new(reward_table: RewardTable, slots: usize) -> Self {
        Self {
            simd_level: Level::new(),
            reward_table,
            shift: 32 - slots.ilog2(),
            tags: vec![0; slots],
            outputs: vec![ColumnOutput([0; _]); slots],
            misses: 0,
        }
    }

    /// Starts a larger cache if this one is overrun, so that only a long search pays for a large
    /// one. `max_slots` must be a power of two.
    pub(crate) fn grow(&mut self, max_slots: usize) {
        let slots = self.tags.len();
        if self.misses > GROWTH * slots && slots < max_slots {
            // The old cache is freed first, to stay within the memory limit.
            self.outputs = Vec::new();
            *self = Self::new(self.reward_table, max_slots.min(GROWTH * slots));
        }
    }

    /// Extracts a board's features, and then does the same as [`Evaluator::predict`].
    pub(crate) fn evaluate(
        &mut self,
        network: &Network,
        planes: &Planes,
        strategy: Strategy,
    ) -> f32 {
        dispatch!(self.simd_level, simd => {
            let features = Features::new(simd, planes, strategy.preferred_tabu);
            self.predict(simd, network, &features, strategy.stuck_penalty)
        })
    }

    /// Returns the code of the colour that this strategy makes tabu on this board.
    pub(crate) fn tabu_colour(&self, planes: &Planes, strategy: Strategy) -> u8 {
        dispatch!(self.simd_level, simd => {
            Features::new(simd, planes, strategy.preferred_tabu).tabu
        })
    }

    /// Predicts the reward that is still to come from a board, in the beam search's units.
    #[inline(always)]
    pub(crate) fn predict<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        features: &Features,
        stuck_penalty: f32,
    ) -> f32 {
        let [hashes, tags] = features.window_keys();
        let columns = features.counts.columns.min(SIDE);
        let slots = hashes.map(|hash| (hash >> self.shift) as usize);
        // This loop has no branch, so that the memory loads overlap. Misses are handled afterwards.
        let mut quantized = i16x32::splat(simd, 0);
        let mut misses = 0_u16;
        for column in 0..columns {
            let is_hit = self.tags[slots[column]] == tags[column];
            misses |= u16::from(!is_hit) << column;
            quantized +=
                i16x32::load_array_ref(simd, &self.outputs[slots[column]].0) & -i16::from(is_hit);
        }
        while misses != 0 {
            let column = misses.trailing_zeros() as usize;
            self.tags[slots[column]] = tags[column];
            self.fill_slot(network, features, column, slots[column]);
            quantized += i16x32::load_array_ref(simd, &self.outputs[slots[column]].0);
            misses &= misses - 1;
        }
        let mut sum = [0.0; WIDTH];
        for (sum, quantized) in sum.iter_mut().zip(quantized.to_array()) {
            *sum = f32::from(quantized) * QUANTIZATION_STEP;
        }
        network
            .head(
                simd,
                &sum,
                &GlobalInputs::new(&features.counts, stuck_penalty, &self.reward_table),
            )
            .value
    }

    /// Computes a column's output after a cache miss, and stores it in this slot.
    #[inline(never)]
    fn fill_slot(&mut self, network: &Network, features: &Features, column: usize, slot: usize) {
        self.misses += 1;
        dispatch!(self.simd_level, simd => {
            let tuples = NTuples::of(simd, &features.window(column));
            let output = network.column_output(simd, &network.column_layers(simd, &tuples, |_| {}));
            for (quantized, output) in self.outputs[slot].0.iter_mut().zip(output) {
                *quantized = rounded(output / QUANTIZATION_STEP) as i16;
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use tilefall_engine::samegame::{Board, Rules};
    use tilefall_engine::{Cell, Colour, Grid, Position, Rng};

    use super::*;
    use crate::samegame::Goal;
    use crate::samegame::bitboard::planes_of;

    const GOAL: Goal = Goal::Score(Rules::Standard);

    /// Returns a random grid in which colour 1 is by far the commonest.
    fn random_grid(width: usize, height: usize, rng: &mut Rng) -> Grid {
        Grid::from_fn(width, height, |_| (rng.below(10) as Colour).saturating_sub(3).max(1))
    }

    fn board(grid: Grid) -> Board {
        Board::new(&Position::new(grid).unwrap())
    }

    /// If a key left out part of its window, the cache would return a stale column here.
    #[test]
    fn a_value_is_the_same_from_the_cache_and_at_any_simd_level() {
        let network = Network::trained(GOAL);
        let rng = &mut Rng::new(1);
        let mut caching = Evaluator::new(GOAL.reward_table(), 1 << 16);
        let mut fresh =
            Evaluator { simd_level: Level::baseline(), ..Evaluator::new(GOAL.reward_table(), 2) };
        for (width, height) in [(16, 16), (16, 3), (15, 4), (7, 9), (1, 16)] {
            let mut board = board(random_grid(width, height, rng));
            while let Some(last) = board.groups().last() {
                board.for_each_child(|_, child| {
                    let planes = planes_of(child);
                    let strategy = Strategy::random(child, rng);
                    fresh.tags.fill(0);
                    let [cached, uncached] = [&mut caching, &mut fresh]
                        .map(|evaluator| evaluator.evaluate(network, &planes, strategy));
                    assert!(
                        (cached - uncached).abs() < 2.0 + 1e-3 * uncached.abs(),
                        "{cached} and {uncached}"
                    );
                });
                board.click(last.anchor);
            }
        }
    }

    #[test]
    fn the_cache_grows_only_once_it_is_overrun_and_only_to_its_limit() {
        let planes = planes_of(&board(random_grid(16, 16, &mut Rng::new(3))));
        let mut evaluator = Evaluator::new(GOAL.reward_table(), 2);
        evaluator.grow(16);
        let sizes = [(); 8].map(|()| {
            let slots = evaluator.outputs.len();
            evaluator.evaluate(Network::trained(GOAL), &planes, Strategy::DEFAULT);
            evaluator.grow(16);
            slots
        });
        assert_eq!((sizes[0], sizes[1], sizes[2], sizes[7]), (2, 8, 8, 16));
    }

    #[test]
    fn a_value_is_the_same_when_mirrored_and_recoloured() {
        let network = Network::trained(GOAL);
        let rng = &mut Rng::new(2);
        let mut evaluator = Evaluator::new(GOAL.reward_table(), 1 << 8);
        let mut value_of =
            |grid| evaluator.evaluate(network, &planes_of(&board(grid)), Strategy::DEFAULT);
        for (width, height) in [(16, 16), (16, 3), (9, 9)] {
            let grid = random_grid(width, height, rng);
            let mirrored = Grid::from_fn(width, height, |cell| {
                7 - grid[Cell::new(width - 1 - cell.column, cell.row)]
            });
            let other = random_grid(width, height, rng);
            let expected = value_of(grid);
            assert_eq!(value_of(mirrored), expected);
            assert_ne!(value_of(other), expected);
        }
    }
}
