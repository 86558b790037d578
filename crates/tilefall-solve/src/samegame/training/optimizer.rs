//! Fits the network to examples, by backpropagation and Adam with weight decay.
//!
//! The loss is an asymmetric Huber loss. Training is quantization-aware: the forward pass uses the
//! rounded n-tuple weights, as the solver does, while the updates go to a floating-point copy.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use tilefall_engine::Rng;

use crate::samegame::bitboard::Planes;
use crate::samegame::evaluation::network::{
    COLUMN_SCALE, Dense, GlobalInputs, TILE_SCALE, TUPLE_ROWS, TUPLE_STEP, Vector, WIDTH,
};
use crate::samegame::evaluation::ntuples::NTuples;
use crate::samegame::evaluation::vectors::{add, add_scaled, affine, dot, relu_backward, rounded};
use crate::samegame::evaluation::{Features, Network, Strategy};
use crate::samegame::goal::RewardTable;

/// An error is clipped to this many times the stuck penalty.
const ERROR_CLIP: f32 = 3.0;
/// Weight decay pulls each weight towards 0, which keeps the weights of rare n-tuples small.
const WEIGHT_DECAY: f32 = 0.02;
/// Every example changes the dense weights, so their learning rate is lower by this factor.
const DENSE_RATE_FACTOR: f32 = 0.5;

/// A position, with the return that the network should predict for it.
#[derive(Clone, Copy)]
pub(super) struct Example {
    pub(super) planes: Planes,
    pub(super) strategy: Strategy,
    pub(super) future_return: f32,
}

/// One number for each weight of the network.
struct PerWeight {
    tuples: Vec<Vector>,
    dense: Box<Dense>,
}

impl PerWeight {
    fn zeroed() -> Self {
        Self { tuples: vec![[0.0; _]; TUPLE_ROWS], dense: Dense::zeroed() }
    }
}

/// A network in training, with Adam's state.
pub(super) struct Optimizer {
    pub(super) network: Network,
    /// The n-tuple weights before they are quantized for the network.
    float_tuples: Vec<Vector>,
    gradient: PerWeight,
    /// The moving average of the gradient.
    first_moment: PerWeight,
    /// The moving average of the square of the gradient.
    second_moment: PerWeight,
    steps: i32,
    reward_table: RewardTable,
}

impl Optimizer {
    /// Starts from small random weights, with a bias that predicts most of the tabu colour's
    /// reward.
    pub(super) fn new(reward_table: RewardTable, rng: &mut Rng) -> Self {
        let mut network = Network::zeroed();
        let mut float_tuples = vec![[0.0; WIDTH]; TUPLE_ROWS];
        let mut randomize = |weights: &mut [f32], bound: f32| {
            weights.fill_with(|| bound * (rng.below(2001) as f32 / 1000.0 - 1.0));
        };
        let dense = &mut network.dense;
        randomize(float_tuples.as_flattened_mut(), 0.04);
        randomize(dense.column_in.as_flattened_mut(), 0.3);
        randomize(dense.column_out.as_flattened_mut(), 0.3);
        randomize(dense.scalar_weights.as_flattened_mut(), 0.3);
        randomize(dense.last.as_flattened_mut(), 0.3);
        randomize(dense.outputs.as_flattened_mut(), 0.05);
        // This output counts in tenths of the reward for removing the whole tabu colour.
        dense.output_bias[2] = 8.0;
        Self::of(reward_table, network, float_tuples)
    }

    /// Starts from the weights of a trained network.
    pub(super) fn resuming(reward_table: RewardTable, network: Network) -> Self {
        let unpacked = |pairs: &[u16; WIDTH / 2]| {
            std::array::from_fn(|at| {
                let steps = pairs[at % (WIDTH / 2)].to_le_bytes()[at / (WIDTH / 2)];
                (f32::from(steps) - 128.0) * TUPLE_STEP
            })
        };
        let float_tuples = network.tuples.0.iter().map(unpacked).collect();
        Self::of(reward_table, network, float_tuples)
    }

    fn of(reward_table: RewardTable, network: Network, float_tuples: Vec<Vector>) -> Self {
        let [gradient, first_moment, second_moment] = [(); 3].map(|()| PerWeight::zeroed());
        let mut optimizer = Self {
            network,
            float_tuples,
            gradient,
            first_moment,
            second_moment,
            steps: 0,
            reward_table,
        };
        // A step of length zero quantizes the initial n-tuple weights into the network.
        optimizer.apply_gradient(0.0);
        optimizer
    }

    /// Takes one gradient step on this batch, with the learning rate `rate` and the loss's asymmetry.
    pub(super) fn step<'a>(
        &mut self,
        examples: impl Iterator<Item = &'a Example>,
        rate: f32,
        underestimate_weight: f32,
    ) {
        let level = Level::new();
        let column_in = &self.network.dense.column_in;
        let transposed = std::array::from_fn(|to| std::array::from_fn(|from| column_in[from][to]));
        let mut columns = Vec::new();
        for example in examples {
            dispatch!(level, simd => {
                self.backpropagate(simd, example, underestimate_weight, &transposed, &mut columns);
            });
        }
        self.steps += 1;
        let rate = rate * (1.0 - 0.999_f32.powi(self.steps)).sqrt();
        dispatch!(level, _simd => self.apply_gradient(rate));
    }

    /// Adds one example's gradient to the total. Each `d_x` is the derivative of the loss with
    /// respect to `x`.
    #[inline(always)]
    fn backpropagate<S: Simd>(
        &mut self,
        simd: S,
        example: &Example,
        underestimate_weight: f32,
        transposed: &[Vector; WIDTH],
        columns: &mut Vec<(NTuples, [Vector; 2])>,
    ) {
        let network = &self.network;
        let dense = &*self.network.dense;
        let grads = &mut *self.gradient.dense;
        let features = Features::new(simd, &example.planes, example.strategy.preferred_tabu);
        let mut sums = [[0.0; WIDTH]; 2];
        columns.clear();
        let mut activations = [[0; WIDTH]; 256];
        let mut recorded = 0;
        for column in 0..features.counts.columns {
            let tuples = NTuples::of(simd, &features.window(column));
            let layers = network.column_layers(
                simd,
                &tuples,
                #[inline(always)]
                |tile| {
                    activations[recorded] = tile.to_array();
                    recorded += 1;
                },
            );
            add(simd, &mut sums[0], &layers[0]);
            add(simd, &mut sums[1], &layers[1]);
            columns.push((tuples, layers));
        }
        let output = network.column_output(simd, &sums);
        let globals =
            GlobalInputs::new(&features.counts, example.strategy.stuck_penalty, &self.reward_table);
        let head = network.head(simd, &output, &globals);
        // Errors grow with the stuck penalty, so they are divided by it. Otherwise the strategies
        // with a low penalty would be neglected.
        let error = ((head.value - example.future_return) / globals.stuck_penalty)
            .clamp(-ERROR_CLIP, ERROR_CLIP);
        let error =
            if error < 0.0 { underestimate_weight * error } else { error } / globals.stuck_penalty;

        for (at, unit) in globals.units.into_iter().enumerate() {
            add_scaled(simd, &mut grads.outputs[at], error * unit, &head.last);
            grads.output_bias[at] += error * unit;
        }
        let d_last =
            relu_backward(simd, head.last_weights.map(|weight| error * weight), &head.last);
        add(simd, &mut grads.last_bias, &d_last);
        let d_board = affine_backward(simd, &d_last, &head.board, &dense.last, &mut grads.last);
        let mut d_output = relu_backward(simd, d_board, &head.board);
        for bin in globals.bins {
            add(simd, &mut grads.count_embeddings[bin], &d_output);
        }
        for (grads, scalar) in grads.scalar_weights.iter_mut().zip(globals.scalars) {
            add_scaled(simd, grads, scalar, &d_output);
        }
        add_scaled(simd, &mut grads.skip, error * globals.stuck_penalty, &output);
        add_scaled(simd, &mut d_output, error * globals.stuck_penalty, &dense.skip);

        let d_output = d_output.map(|grad| grad * COLUMN_SCALE);
        let d_hidden =
            affine_backward(simd, &d_output, &sums[1], &dense.column_out, &mut grads.column_out);
        let mut activations = activations.iter();
        for (tuples, [tiles, hidden]) in columns.iter() {
            let d_hidden = relu_backward(simd, d_hidden, hidden);
            add(simd, &mut grads.column_bias, &d_hidden);
            for (grads, &input) in grads.column_in.iter_mut().zip(tiles) {
                add_scaled(simd, grads, input, &d_hidden);
            }
            let d_tiles = affine(simd, &d_output, &d_hidden, transposed);
            for (row, activations) in (0..tuples.height).zip(&mut activations) {
                let mut d_tile = [0.0; WIDTH];
                for at in 0..WIDTH {
                    d_tile[at] = if activations[at] > 0 { TILE_SCALE * d_tiles[at] } else { 0.0 };
                }
                tuples.for_each_row(
                    row,
                    #[inline(always)]
                    |at| add(simd, &mut self.gradient.tuples[at], &d_tile),
                );
            }
        }
    }

    /// Updates the weights, quantizes the n-tuple tables, and resets the gradient to zero.
    #[inline(always)]
    fn apply_gradient(&mut self, rate: f32) {
        let Self { network, float_tuples, gradient, first_moment, second_moment, .. } = self;
        let [grads, first_moments, second_moments] = [&mut *gradient, first_moment, second_moment]
            .map(|each| each.tuples.as_flattened_mut());
        adam(float_tuples.as_flattened_mut(), grads, first_moments, second_moments, rate);
        for (pairs, float_tuples) in network.tuples.0.iter_mut().zip(float_tuples) {
            let mut steps = [0; WIDTH];
            for (steps, weight) in steps.iter_mut().zip(float_tuples) {
                *weight = weight.clamp(-127.0 * TUPLE_STEP, 127.0 * TUPLE_STEP);
                *steps = rounded(*weight / TUPLE_STEP + 128.0);
            }
            for (at, pair) in pairs.iter_mut().enumerate() {
                *pair = steps[at] | steps[at + WIDTH / 2] << 8;
            }
        }
        let moments = first_moment.dense.parts().into_iter().zip(second_moment.dense.parts());
        for ((weights, grads), (first_moments, second_moments)) in
            network.dense.parts().into_iter().zip(gradient.dense.parts()).zip(moments)
        {
            adam(weights, grads, first_moments, second_moments, rate * DENSE_RATE_FACTOR);
        }
    }
}

/// Backpropagates through a matrix. It adds the matrix's gradient to `grads`, and returns the
/// gradient of the inputs.
#[inline(always)]
fn affine_backward<S: Simd, const N: usize>(
    simd: S,
    d_outputs: &[f32; N],
    inputs: &Vector,
    matrix: &[[f32; N]; WIDTH],
    grads: &mut [[f32; N]; WIDTH],
) -> Vector {
    let mut d_inputs = [0.0; WIDTH];
    for at in 0..WIDTH {
        d_inputs[at] = dot(simd, d_outputs, &matrix[at]);
        add_scaled(simd, &mut grads[at], inputs[at], d_outputs);
    }
    d_inputs
}

/// Applies one Adam update to these weights, and resets their gradients to zero.
#[inline(always)]
fn adam(
    weights: &mut [f32],
    grads: &mut [f32],
    first_moments: &mut [f32],
    second_moments: &mut [f32],
    rate: f32,
) {
    for (((weight, grad), first_moment), second_moment) in
        weights.iter_mut().zip(grads).zip(first_moments).zip(second_moments)
    {
        let grad = std::mem::take(grad);
        // The tiny constants stop an unused weight's moments from becoming subnormal, which is
        // slow.
        *first_moment = 0.9 * *first_moment + 0.1 * grad + 1e-20;
        *second_moment = 0.999 * *second_moment + 0.001 * grad * grad + 1e-12;
        *weight -= rate * (*first_moment / second_moment.sqrt() + WEIGHT_DECAY * *weight);
    }
}
