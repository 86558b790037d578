//! The value network: its weights, their file format, and the forward pass.
//!
//! The network has three stages:
//!
//! 1. Each tile looks up one vector of weights for each of its n-tuples, and applies ReLU to their
//!    sum.
//! 2. Each column sums its tiles, and passes the sum through one residual layer. Up to here,
//!    everything depends only on the column's window, which is what lets the evaluator cache it.
//! 3. The *head* sums the columns, adds the global inputs, and applies two small dense layers.

use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u16x32};
use tilefall_engine::samegame::Rules;

use super::features::TileCounts;
use super::ntuples::{NTuples, TABLES, TUPLES};
use super::vectors::{add, add_scaled, affine, dot, relu};
use crate::samegame::Goal;
use crate::samegame::goal::RewardTable;

/// The number of neurons in each layer except the last.
pub(crate) const WIDTH: usize = 32;
const LAST_WIDTH: usize = 16;
/// One number for each neuron of a layer.
pub(crate) type Vector = [f32; WIDTH];

/// The number of rows in all n-tuple tables together. A table has 256 rows, and there is one set of
/// tables for tiles of the tabu colour and one for all other tiles.
pub(crate) const TUPLE_ROWS: usize = 2 * TABLES * 256;
/// The quantization step of the n-tuple weights.
pub(crate) const TUPLE_STEP: f32 = 1.0 / 128.0;
/// The sums over tiles and over columns are multiplied by these two factors, to keep them near 1.
pub(crate) const TILE_SCALE: f32 = 0.5;
pub(crate) const COLUMN_SCALE: f32 = 0.15;
const FIXED_UNIT: f32 = 200.0;
/// The prediction is the sum of this many outputs, each in its own unit: `FIXED_UNIT`, the stuck
/// penalty, a tenth of the reward for removing the whole tabu colour, and the same for the next
/// colour. So the network does not have to learn how scores grow with the number of tiles.
const OUTPUTS: usize = 4;
const COUNT_TABLES: usize = 8;
const COUNT_BINS: usize = 32;
const SCALAR_INPUTS: usize = 6;

pub(crate) struct Network {
    pub(crate) tuples: Box<TupleWeights>,
    pub(crate) dense: Box<Dense>,
}

/// The n-tuple tables. Each weight is one byte, which counts steps of [`TUPLE_STEP`] with 128 as
/// zero.
///
/// A word holds one neuron's weight in its low byte, and the weight of the neuron `WIDTH / 2`
/// further on in its high byte. That lets rows be summed without first being widened.
#[repr(align(64))]
pub(crate) struct TupleWeights(pub(crate) [[u16; WIDTH / 2]; TUPLE_ROWS]);

/// All weights other than the n-tuple tables. A matrix has one row for each input.
#[repr(C, align(64))]
pub(crate) struct Dense {
    pub(crate) column_in: [Vector; WIDTH],
    pub(crate) column_bias: Vector,
    pub(crate) column_out: [Vector; WIDTH],
    pub(crate) count_embeddings: [Vector; COUNT_TABLES * COUNT_BINS],
    pub(crate) scalar_weights: [Vector; SCALAR_INPUTS],
    pub(crate) last: [[f32; LAST_WIDTH]; WIDTH],
    pub(crate) last_bias: [f32; LAST_WIDTH],
    pub(crate) outputs: [[f32; LAST_WIDTH]; OUTPUTS],
    /// A skip connection from the sum of the columns to the prediction, in units of the stuck
    /// penalty.
    pub(crate) skip: Vector,
    pub(crate) output_bias: [f32; OUTPUTS],
}

impl Dense {
    pub(crate) fn zeroed() -> Box<Self> {
        Box::new(Self {
            column_in: [[0.0; _]; _],
            column_bias: [0.0; _],
            column_out: [[0.0; _]; _],
            count_embeddings: [[0.0; _]; _],
            scalar_weights: [[0.0; _]; _],
            last: [[0.0; _]; _],
            last_bias: [0.0; _],
            outputs: [[0.0; _]; _],
            skip: [0.0; _],
            output_bias: [0.0; _],
        })
    }

    /// Returns all the weights, in the order in which the file stores them.
    pub(crate) fn parts(&mut self) -> [&mut [f32]; 10] {
        [
            self.column_in.as_flattened_mut(),
            &mut self.column_bias,
            self.column_out.as_flattened_mut(),
            self.count_embeddings.as_flattened_mut(),
            self.scalar_weights.as_flattened_mut(),
            self.last.as_flattened_mut(),
            &mut self.last_bias,
            self.outputs.as_flattened_mut(),
            &mut self.skip,
            &mut self.output_bias,
        ]
    }
}

/// The inputs of the head that describe the whole board: the tile counts and the stuck penalty.
pub(crate) struct GlobalInputs {
    /// The rows of [`Dense::count_embeddings`] to add, one for each count.
    pub(crate) bins: [usize; COUNT_TABLES],
    /// The numeric inputs, each scaled to lie near 0.
    pub(crate) scalars: [f32; SCALAR_INPUTS],
    /// The unit of each output.
    pub(crate) units: [f32; OUTPUTS],
    pub(crate) stuck_penalty: f32,
}

impl GlobalInputs {
    #[inline(always)]
    pub(crate) fn new(
        &TileCounts { tiles, columns }: &TileCounts,
        stuck_penalty: f32,
        reward_table: &RewardTable,
    ) -> Self {
        let rest: u16 = tiles[1..].iter().sum();
        let lone: u16 = tiles.iter().map(|&count| u16::from(count == 1)).sum();
        // Each small count has its own bin, and larger counts share bins.
        let bin = |count: u16| count.min(9 + count / 4);
        let bins = [
            bin(tiles[0]),
            bin(tiles[1]),
            bin(tiles[2]),
            bin(tiles[3]),
            bin(tiles[4]),
            columns as u16,
            rest.min(11 + rest / 8),
            lone,
        ];
        let tenth = |rank: usize| 0.1 * reward_table[usize::from(tiles[rank]).min(256)];
        Self {
            bins: std::array::from_fn(|at| {
                at * COUNT_BINS + usize::from(bins[at]).min(COUNT_BINS - 1)
            }),
            scalars: [
                f32::from(tiles[0]) * (1.0 / 30.0) - 1.0,
                f32::from(tiles[1]) * (1.0 / 20.0) - 1.0,
                f32::from(tiles[2]) * (1.0 / 20.0) - 1.0,
                stuck_penalty.sqrt() * 0.2 - 2.7,
                f32::from(rest) * (1.0 / 80.0) - 1.0,
                columns as f32 * (1.0 / 8.0) - 1.0,
            ],
            units: [FIXED_UNIT, stuck_penalty, tenth(0), tenth(1)],
            stuck_penalty,
        }
    }
}

/// The prediction, with the head's activations, which backpropagation needs.
pub(crate) struct HeadOutput {
    pub(crate) board: Vector,
    pub(crate) last: [f32; LAST_WIDTH],
    /// The weight of each neuron of `last` in the prediction, with the units applied.
    pub(crate) last_weights: [f32; LAST_WIDTH],
    pub(crate) value: f32,
}

impl Network {
    pub(crate) fn zeroed() -> Self {
        Self { tuples: Box::new(TupleWeights([[0; _]; _])), dense: Dense::zeroed() }
    }

    /// Loads the built-in network for this goal, which `cargo xtask train` made.
    pub(crate) fn trained(goal: Goal) -> &'static Self {
        /// Each file is read once, since that takes longer than to solve a small board.
        macro_rules! weights {
            ($file:literal) => {{
                static NETWORK: OnceLock<Network> = OnceLock::new();
                let read = || Self::from_bytes(include_bytes!($file));
                NETWORK.get_or_init(|| read().expect("a built-in file has every weight"))
            }};
        }
        match goal {
            Goal::Clear => weights!("../../../weights/clear.bin"),
            Goal::Score(Rules::Popstar) => weights!("../../../weights/popstar.bin"),
            _ if goal.needs_empty_board() => weights!("../../../weights/standard.bin"),
            _ => weights!("../../../weights/tatham.bin"),
        }
    }

    /// Returns the weight file: the n-tuple weights as one byte each, and then the dense weights as
    /// little-endian `f32`.
    pub(crate) fn into_bytes(mut self) -> Vec<u8> {
        let tuples = self.tuples.0.as_flattened().iter().flat_map(|pair| pair.to_le_bytes());
        let dense =
            self.dense.parts().into_iter().flatten().flat_map(|weight| weight.to_le_bytes());
        tuples.chain(dense).collect()
    }

    /// Reads a weight file, or returns `None` if it has another size.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut network = Self::zeroed();
        let (tuples, dense) = bytes.split_at_checked(size_of::<TupleWeights>())?;
        if dense.len() != network.dense.parts().iter().map(|part| size_of_val(*part)).sum::<usize>()
        {
            return None;
        }
        for (pair, bytes) in
            network.tuples.0.as_flattened_mut().iter_mut().zip(tuples.as_chunks().0)
        {
            *pair = u16::from_le_bytes(*bytes);
        }
        for (weight, bytes) in network.dense.parts().into_iter().flatten().zip(dense.as_chunks().0)
        {
            *weight = f32::from_le_bytes(*bytes);
        }
        Some(network)
    }

    /// Returns the activations of the tile in this row, in steps of [`TUPLE_STEP`].
    #[inline(always)]
    fn tile_activations<S: Simd>(&self, simd: S, tuples: &NTuples, row: usize) -> u16x32<S> {
        let mut pairs = u16x16::splat(simd, 0);
        let mut high = u16x16::splat(simd, 0);
        tuples.for_each_row(
            row,
            #[inline(always)]
            |at| {
                let weights = u16x16::load_array_ref(simd, &self.tuples.0[at]);
                pairs += weights;
                high += weights >> 8;
            },
        );
        // The saturating subtraction removes each weight's offset of 128, and also applies ReLU.
        (pairs - (high << 8)).combine(high).saturating_sub(128 * TUPLES as u16)
    }

    /// Returns the sum of a column's tiles, and the hidden layer after it. `observe` is called with
    /// each tile's activations.
    #[inline(always)]
    pub(crate) fn column_layers<S: Simd>(
        &self,
        simd: S,
        tuples: &NTuples,
        mut observe: impl FnMut(u16x32<S>),
    ) -> [Vector; 2] {
        // The sum fits in a `u16`: there are at most 16 tiles, and each gets at most 127 from each
        // n-tuple.
        let mut quantized = u16x32::splat(simd, 0);
        for row in 0..tuples.height {
            let activations = self.tile_activations(simd, tuples, row);
            observe(activations);
            quantized += activations;
        }
        let quantized = quantized.to_array();
        let mut tiles = [0.0; WIDTH];
        for (sum, quantized) in tiles.iter_mut().zip(quantized) {
            *sum = f32::from(quantized) * (TUPLE_STEP * TILE_SCALE);
        }
        [tiles, relu(simd, affine(simd, &self.dense.column_bias, &tiles, &self.dense.column_in))]
    }

    /// Returns what a column contributes to the head, given its layers. The function is linear, so
    /// it can also be applied once to the sum of all columns' layers.
    #[inline(always)]
    pub(crate) fn column_output<S: Simd>(&self, simd: S, [tiles, hidden]: &[Vector; 2]) -> Vector {
        let mut output = [0.0; WIDTH];
        add_scaled(
            simd,
            &mut output,
            COLUMN_SCALE,
            &affine(simd, tiles, hidden, &self.dense.column_out),
        );
        output
    }

    /// Runs the head on the sum of the columns' outputs.
    #[inline(always)]
    pub(crate) fn head<S: Simd>(
        &self,
        simd: S,
        columns: &Vector,
        globals: &GlobalInputs,
    ) -> HeadOutput {
        let dense = &*self.dense;
        let mut board = affine(simd, columns, &globals.scalars, &dense.scalar_weights);
        for bin in globals.bins {
            add(simd, &mut board, &dense.count_embeddings[bin]);
        }
        let board = relu(simd, board);
        let last = relu(simd, affine(simd, &dense.last_bias, &board, &dense.last));
        let last_weights = affine(simd, &[0.0; _], &globals.units, &dense.outputs);
        let mut value = dot(simd, &last, &last_weights)
            + globals.stuck_penalty * dot(simd, columns, &dense.skip);
        for (unit, bias) in globals.units.iter().zip(dense.output_bias) {
            value += unit * bias;
        }
        HeadOutput { board, last, last_weights, value }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_holds_every_weight_and_no_more() {
        let file = include_bytes!("../../../weights/standard.bin");
        assert!(Network::from_bytes(file).unwrap().into_bytes() == file);
    }
}
