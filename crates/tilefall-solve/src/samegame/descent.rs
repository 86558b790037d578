//! Fits a network to examples, by back-propagation and Adam.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};

use super::Goal;
use super::features::{FEATURES, LANES};
use super::network::{Evaluator, Network, POINTS_UNIT, Signal};
use super::whitening::Whitening;

/// A guess that is too low counts this many times as much as one that is too high.
const OPTIMISM: f32 = 5.0;
const BATCHES: usize = 8;
/// The examples in one step.
const STEP: usize = BATCHES * LANES;

/// A board's features, and what it proved to earn.
#[derive(Clone, Copy)]
pub(super) struct Example {
    pub(super) features: [u16; FEATURES],
    pub(super) earns: f32,
}

pub(super) struct Descent {
    evaluators: Vec<Evaluator>,
    /// For each batch, the slope of the loss at each layer's outputs.
    slopes: Vec<[Vec<Signal>; 4]>,
    gradient: Network,
    /// Adam's running means of the gradient and of its square.
    mean: Network,
    square: Network,
    whitening: Whitening,
}

impl Descent {
    /// Also fits the untrained network's first layer to the spread of these examples.
    pub(super) fn new(network: &mut Network, goal: Goal, examples: &[Example]) -> Self {
        let mut evaluators: Vec<_> = (0..BATCHES).map(|_| Evaluator::new(network, goal)).collect();
        let mut inputs = Vec::new();
        for examples in examples.chunks_exact(LANES) {
            guess(&mut evaluators[0], network, examples);
            let input = |lane: usize| {
                std::array::from_fn(|at| evaluators[0].signals[0][at].0.as_flattened()[lane])
            };
            inputs.extend((0..LANES).map(input));
        }
        let whitening = Whitening::of(&inputs);
        network.layers[0].iter_mut().for_each(|weight| *weight *= 0.3);
        whitening.unwhiten(&mut network.layers[0]);

        let zeroed = Network::zeroed(network.widths[1], network.widths[2]);
        let slopes = vec![evaluators[0].signals.clone(); BATCHES];
        Self {
            evaluators,
            slopes,
            whitening,
            gradient: zeroed.clone(),
            mean: zeroed.clone(),
            square: zeroed,
        }
    }

    pub(super) fn step(&mut self, network: &mut Network, examples: &[Example; STEP], rate: f32) {
        let batches = self.evaluators.iter_mut().zip(&mut self.slopes).zip(examples.chunks(LANES));
        for ((evaluator, slopes), examples) in batches {
            let guesses = guess(evaluator, network, examples);
            for (lane, example) in examples.iter().enumerate() {
                let at = |signal: &Signal| signal.0.as_flattened()[lane];
                // Errors are weighed against the largest prize, or boards of two colours would rule.
                let scale = POINTS_UNIT + at(&evaluator.prizes[0]) / 4.0;
                let error = (at(&guesses) - example.earns) / (scale * scale);
                let error = if error < 0.0 { error * OPTIMISM } else { error };
                for (slope, prize) in slopes[3].iter_mut().zip(&evaluator.prizes) {
                    slope.0.as_flattened_mut()[lane] = error * at(prize);
                }
            }
        }
        dispatch!(self.evaluators[0].level, simd => {
            self.backward(simd, network);
            self.adjust(network, rate);
        });
    }

    #[inline(always)]
    fn adjust(&mut self, network: &mut Network, rate: f32) {
        self.whitening.whiten(&mut self.gradient.layers[0]);
        for layer in 0..network.layers.len() {
            let moments = self.mean.layers[layer].iter_mut().zip(&mut self.square.layers[layer]);
            for (slope, (mean, square)) in self.gradient.layers[layer].iter_mut().zip(moments) {
                // The tiny terms keep a dead neuron's means from becoming denormal, and slow.
                *mean += 0.1 * (*slope - *mean) + 1e-20;
                *square += 0.002 * (*slope * *slope - *square) + 1e-14;
                *slope = *mean / square.sqrt();
            }
        }
        self.whitening.unwhiten(&mut self.gradient.layers[0]);
        for (weights, changes) in network.layers.iter_mut().zip(&self.gradient.layers) {
            weights.iter_mut().zip(changes).for_each(|(weight, change)| *weight -= rate * change);
        }
    }

    #[inline(always)]
    fn backward<S: Simd>(&mut self, simd: S, network: &Network) {
        let zero = f32x16::splat(simd, 0.0);
        for layer in (0..network.layers.len()).rev() {
            let inputs = network.widths[layer];
            for (neuron, gradient) in self.gradient.layers[layer].chunks_mut(inputs + 1).enumerate()
            {
                let mut slopes = [[zero; 2]; BATCHES];
                gradient[inputs] = 0.0;
                for (slope, batch) in slopes.iter_mut().zip(&self.slopes) {
                    *slope = batch[layer + 1][neuron].load(simd);
                    gradient[inputs] += (slope[0] + slope[1]).reduce_sum();
                }
                for (input, gradient) in gradient[..inputs].iter_mut().enumerate() {
                    let mut sum = [zero; 2];
                    for (slope, evaluator) in slopes.iter().zip(&self.evaluators) {
                        let [low, high] = evaluator.signals[layer][input].load(simd);
                        sum = [low.mul_add(slope[0], sum[0]), high.mul_add(slope[1], sum[1])];
                    }
                    *gradient = (sum[0] + sum[1]).reduce_sum();
                }
            }
            for (slopes, evaluator) in
                self.slopes.iter_mut().zip(&self.evaluators).filter(|_| layer > 0)
            {
                for input in 0..inputs {
                    let mut sum = [zero; 2];
                    for (slope, row) in
                        slopes[layer + 1].iter().zip(network.layers[layer].chunks(inputs + 1))
                    {
                        let [low, high] = slope.load(simd);
                        sum = [low.mul_add(row[input], sum[0]), high.mul_add(row[input], sum[1])];
                    }
                    let [low, high] = evaluator.signals[layer][input].load(simd);
                    let open = [
                        low.simd_gt(0.0).select(sum[0], zero),
                        high.simd_gt(0.0).select(sum[1], zero),
                    ];
                    slopes[layer][input] = Signal::of(open);
                }
            }
        }
    }
}

fn guess(evaluator: &mut Evaluator, network: &Network, examples: &[Example]) -> Signal {
    for (lane, example) in examples.iter().enumerate() {
        for (counts, &count) in evaluator.features.iter_mut().zip(&example.features) {
            counts.0[lane] = count;
        }
    }
    evaluator.guess(network)
}
