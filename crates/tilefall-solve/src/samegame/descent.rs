//! Gradient descent for the network: backpropagation, and Adam.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use tilefall_engine::Rng;

use super::Planes;
use super::network::{
    COLUMN_SCALE, Dense, Network, PATTERN_ROWS, PATTERN_STEP, Prizes, Signal, Summary, TILE_SCALE,
    WIDTH,
};
use super::patterns::Patterns;
use super::style::Style;
use super::survey::Survey;
use super::vectors::{add, add_scaled, dot, gated, product, rounded};

/// A guess that was too low is corrected this many times harder than one too high.
const OPTIMISM: f32 = 4.0;
/// An error counts for at most this many times the style's caution.
const LARGEST_ERROR: f32 = 3.0;
/// Draws each weight towards 0, which keeps rare patterns quiet.
const DECAY: f32 = 0.02;
/// Every example moves the dense weights, so they take shorter steps than the patterns'.
const DENSE_RATE: f32 = 0.5;

/// A position, and what it went on to earn.
#[derive(Clone, Copy)]
pub(super) struct Example {
    pub(super) planes: Planes,
    pub(super) style: Style,
    pub(super) earns: f32,
}

/// A number for each weight.
struct Weights {
    patterns: Vec<Signal>,
    dense: Box<Dense>,
}

impl Weights {
    fn zeroed() -> Self {
        Self { patterns: vec![[0.0; _]; PATTERN_ROWS], dense: Dense::zeroed() }
    }
}

pub(super) struct Descent {
    pub(super) network: Network,
    /// The patterns' weights, before they are rounded for the network.
    exact: Vec<Signal>,
    gradient: Weights,
    /// Adam's running means of the gradient and of its square.
    mean: Weights,
    square: Weights,
    steps: i32,
    prizes: Prizes,
}

impl Descent {
    /// Starts from a network that believes only that a colour is worth saving.
    pub(super) fn new(prizes: Prizes, rng: &mut Rng) -> Self {
        let (mut network, mut exact) = (Network::zeroed(), vec![[0.0; WIDTH]; PATTERN_ROWS]);
        let mut scatter = |weights: &mut [f32], bound: f32| {
            weights.fill_with(|| bound * (rng.below(2001) as f32 / 1000.0 - 1.0));
        };
        let dense = &mut network.dense;
        scatter(exact.as_flattened_mut(), 0.04);
        scatter(dense.column_in.as_flattened_mut(), 0.3);
        scatter(dense.column_out.as_flattened_mut(), 0.3);
        scatter(dense.census_amounts.as_flattened_mut(), 0.3);
        scatter(dense.last.as_flattened_mut(), 0.3);
        scatter(dense.outputs.as_flattened_mut(), 0.05);
        // Eight tenths of the prize for the saved colour.
        dense.output_bias[2] = 8.0;
        let [gradient, mean, square] = [(); 3].map(|()| Weights::zeroed());
        let mut descent = Self { network, exact, gradient, mean, square, steps: 0, prizes };
        // A step of no length rounds the patterns' weights for the network.
        descent.descend(0.0);
        descent
    }

    /// One step down the gradient of these examples.
    pub(super) fn step<'a>(&mut self, examples: impl Iterator<Item = &'a Example>, rate: f32) {
        let level = Level::new();
        let column_in = &self.network.dense.column_in;
        let transposed = std::array::from_fn(|to| std::array::from_fn(|from| column_in[from][to]));
        let mut columns = Vec::new();
        for example in examples {
            dispatch!(level, simd => self.learn(simd, example, &transposed, &mut columns));
        }
        self.steps += 1;
        let rate = rate * (1.0 - 0.999_f32.powi(self.steps)).sqrt();
        dispatch!(level, _simd => self.descend(rate));
    }

    /// Adds an example's gradient. Each `of_` is the error's slope with respect to that signal.
    #[inline(always)]
    fn learn<S: Simd>(
        &mut self,
        simd: S,
        example: &Example,
        transposed: &[Signal; WIDTH],
        columns: &mut Vec<(Patterns, [Signal; 2])>,
    ) {
        let (network, dense, slopes) =
            (&self.network, &*self.network.dense, &mut *self.gradient.dense);
        let survey = Survey::new(simd, &example.planes, example.style.favoured);
        let mut sums = [[0.0; WIDTH]; 2];
        columns.clear();
        let (mut neurons, mut noted) = ([[0; WIDTH]; 256], 0);
        for column in 0..survey.census.columns {
            let patterns = Patterns::of(simd, &survey.window(column));
            let layers = network.column_layers(
                simd,
                &patterns,
                #[inline(always)]
                |tile| {
                    neurons[noted] = tile.to_array();
                    noted += 1;
                },
            );
            add(simd, &mut sums[0], &layers[0]);
            add(simd, &mut sums[1], &layers[1]);
            columns.push((patterns, layers));
        }
        let (output, summary) = (
            network.column_output(simd, &sums),
            Summary::new(&survey.census, example.style.caution, &self.prizes),
        );
        let verdict = network.verdict(simd, &output, &summary);
        // Errors grow with the caution, so they are measured in it, lest bold styles be neglected.
        let error = ((verdict.points - example.earns) / summary.caution)
            .clamp(-LARGEST_ERROR, LARGEST_ERROR);
        let error = if error < 0.0 { OPTIMISM * error } else { error } / summary.caution;

        for (at, unit) in summary.units.into_iter().enumerate() {
            add_scaled(simd, &mut slopes.outputs[at], error * unit, &verdict.last);
            slopes.output_bias[at] += error * unit;
        }
        let of_last = gated(simd, verdict.last_worths.map(|worth| error * worth), &verdict.last);
        add(simd, &mut slopes.last_bias, &of_last);
        let of_board = through(simd, &of_last, &verdict.board, &dense.last, &mut slopes.last);
        let mut of_output = gated(simd, of_board, &verdict.board);
        for bin in summary.bins {
            add(simd, &mut slopes.census_bins[bin], &of_output);
        }
        for (slopes, amount) in slopes.census_amounts.iter_mut().zip(summary.amounts) {
            add_scaled(simd, slopes, amount, &of_output);
        }
        add_scaled(simd, &mut slopes.shortcut, error * summary.caution, &output);
        add_scaled(simd, &mut of_output, error * summary.caution, &dense.shortcut);

        let of_output = of_output.map(|slope| slope * COLUMN_SCALE);
        let of_hidden =
            through(simd, &of_output, &sums[1], &dense.column_out, &mut slopes.column_out);
        let mut neurons = neurons.iter();
        for (patterns, [tiles, hidden]) in columns.iter() {
            let of_hidden = gated(simd, of_hidden, hidden);
            add(simd, &mut slopes.column_bias, &of_hidden);
            for (slopes, &input) in slopes.column_in.iter_mut().zip(tiles) {
                add_scaled(simd, slopes, input, &of_hidden);
            }
            let of_tiles = product(simd, &of_output, &of_hidden, transposed);
            for (row, neurons) in (0..patterns.height).zip(&mut neurons) {
                let mut of_tile = [0.0; WIDTH];
                for at in 0..WIDTH {
                    of_tile[at] = if neurons[at] > 0 { TILE_SCALE * of_tiles[at] } else { 0.0 };
                }
                patterns.for_each_row(
                    row,
                    #[inline(always)]
                    |at| add(simd, &mut self.gradient.patterns[at], &of_tile),
                );
            }
        }
    }

    /// Takes the step, and empties the gradient.
    #[inline(always)]
    fn descend(&mut self, rate: f32) {
        let Self { network, exact, gradient, mean, square, .. } = self;
        let [slopes, means, squares] =
            [&mut *gradient, mean, square].map(|each| each.patterns.as_flattened_mut());
        adam(exact.as_flattened_mut(), slopes, means, squares, rate);
        for (pairs, exact) in network.patterns.0.iter_mut().zip(exact) {
            let mut steps = [0; WIDTH];
            for (steps, weight) in steps.iter_mut().zip(exact) {
                *weight = weight.clamp(-127.0 * PATTERN_STEP, 127.0 * PATTERN_STEP);
                *steps = rounded(*weight / PATTERN_STEP + 128.0);
            }
            for (at, pair) in pairs.iter_mut().enumerate() {
                *pair = steps[at] | steps[at + WIDTH / 2] << 8;
            }
        }
        let moments = mean.dense.parts().into_iter().zip(square.dense.parts());
        for ((weights, slopes), (means, squares)) in
            network.dense.parts().into_iter().zip(gradient.dense.parts()).zip(moments)
        {
            adam(weights, slopes, means, squares, rate * DENSE_RATE);
        }
    }
}

/// Adds a matrix's gradient to `slopes`, and returns that of its inputs.
#[inline(always)]
fn through<S: Simd, const N: usize>(
    simd: S,
    of_outputs: &[f32; N],
    inputs: &Signal,
    matrix: &[[f32; N]; WIDTH],
    slopes: &mut [[f32; N]; WIDTH],
) -> Signal {
    let mut of_inputs = [0.0; WIDTH];
    for at in 0..WIDTH {
        of_inputs[at] = dot(simd, of_outputs, &matrix[at]);
        add_scaled(simd, &mut slopes[at], inputs[at], of_outputs);
    }
    of_inputs
}

#[inline(always)]
fn adam(
    weights: &mut [f32],
    slopes: &mut [f32],
    means: &mut [f32],
    squares: &mut [f32],
    rate: f32,
) {
    for (((weight, slope), mean), square) in weights.iter_mut().zip(slopes).zip(means).zip(squares)
    {
        let slope = std::mem::take(slope);
        // The tiny terms keep an unused weight's means from turning subnormal, which is slow.
        *mean = 0.9 * *mean + 0.1 * slope + 1e-20;
        *square = 0.999 * *square + 0.001 * slope * slope + 1e-12;
        *weight -= rate * (*mean / square.sqrt() + DECAY * *weight);
    }
}
