//! A very small network that guesses what a board will yet earn.
//!
//! It gives, for each colour, the share of the prize for taking all its tiles at once, and one more
//! number in thousands of points. So it need not learn how scores grow with the tiles.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, i32x16, u16x32, u32x16};
use tilefall_engine::Rng;
use tilefall_engine::samegame::Rules;

use super::Goal;
use super::features::{Batch, COLOURS, Counts, FEATURES, LANES, MASS, MOVABLE, PER_COLOUR};

/// Neurons are worked out this many at a time, which fills the registers.
const BLOCK: usize = 4;
/// One for each colour, one for the mass, and a fixed one.
const PRIZES: usize = COLOURS + 2;
const OUTPUTS: usize = PRIZES.next_multiple_of(BLOCK);
pub(super) const POINTS_UNIT: f32 = 1000.0;

/// A number for each board of a batch.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Signal(pub(super) [[f32; LANES / 2]; 2]);

impl Signal {
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> [f32x16<S>; 2] {
        [f32x16::load_array_ref(simd, &self.0[0]), f32x16::load_array_ref(simd, &self.0[1])]
    }

    #[inline(always)]
    pub(super) fn of<S: Simd>([low, high]: [f32x16<S>; 2]) -> Self {
        Self([low.to_array(), high.to_array()])
    }
}

/// Three dense layers, with a rectifier after the first two.
#[derive(Clone)]
pub(super) struct Network {
    /// The widths of the input and of each layer.
    pub(super) widths: [usize; 4],
    /// For each layer, each neuron's weights and then its bias.
    pub(super) layers: [Vec<f32>; 3],
}

impl Network {
    pub(super) fn zeroed(first: usize, second: usize) -> Self {
        let widths = [FEATURES, first, second, OUTPUTS];
        Self { widths, layers: [0, 1, 2].map(|at| vec![0.0; (widths[at] + 1) * widths[at + 1]]) }
    }

    /// An untrained one. It believes only that the commonest colour is worth saving, which would
    /// otherwise take it long to see.
    pub(super) fn random(first: usize, second: usize, rng: &mut Rng) -> Self {
        let mut network = Self::zeroed(first, second);
        for (layer, inputs) in network.layers[..2].iter_mut().zip(network.widths) {
            let bound = (3.0 / inputs as f32).sqrt();
            layer.fill_with(|| bound * (rng.below(2001) as f32 / 1000.0 - 1.0));
        }
        network.layers[2][second] = 0.6;
        network
    }

    /// The one that `cargo xtask train` made for this goal.
    pub(super) fn trained(goal: Goal) -> Self {
        Self::from_bytes(match goal {
            Goal::Clear => include_bytes!("../../weights/clear.bin"),
            Goal::Score(Rules::Popstar) => include_bytes!("../../weights/popstar.bin"),
            Goal::Score(Rules::Tatham | Rules::TathamS1) => {
                include_bytes!("../../weights/tatham.bin")
            }
            Goal::Score(_) => include_bytes!("../../weights/standard.bin"),
        })
    }

    /// The two hidden widths as a byte each, then every weight as a little-endian `f32`.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let weights = self.layers.iter().flatten().flat_map(|weight| weight.to_le_bytes());
        [self.widths[1] as u8, self.widths[2] as u8].into_iter().chain(weights).collect()
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        let mut network = Self::zeroed(bytes[0].into(), bytes[1].into());
        for (weight, bytes) in network.layers.iter_mut().flatten().zip(bytes[2..].as_chunks().0) {
            *weight = f32::from_le_bytes(*bytes);
        }
        network
    }
}

/// A network's working memory for one batch.
pub(super) struct Evaluator {
    pub(super) level: Level,
    pub(super) batch: Batch,
    pub(super) features: [Counts; FEATURES],
    /// The input, and each layer's output.
    pub(super) signals: [Vec<Signal>; 4],
    /// What each output is a share of.
    pub(super) prizes: [Signal; PRIZES],
    /// The goal's prize for n tiles is `factor * (n - free)^2`.
    factor: f32,
    free: f32,
}

impl Evaluator {
    pub(super) fn new(network: &Network, goal: Goal) -> Self {
        let factor = (goal.prize(4) - 2 * goal.prize(3) + goal.prize(2)) as f32 / 2.0;
        Self {
            level: Level::new(),
            batch: Batch::default(),
            features: [Counts::default(); FEATURES],
            signals: network.widths.map(|width| vec![Signal::default(); width]),
            prizes: [Signal([[POINTS_UNIT; LANES / 2]; 2]); PRIZES],
            factor,
            free: 2.0 - (goal.prize(2) as f32 / factor.max(1.0)).sqrt(),
        }
    }

    /// What each board of the batch will yet earn.
    pub(super) fn evaluate(&mut self, network: &Network) -> Signal {
        dispatch!(self.level, simd => self.batch.measure(simd, &mut self.features));
        self.guess(network)
    }

    pub(super) fn is_over(&self, lane: usize) -> bool {
        self.features[MOVABLE].0[lane] == 0
    }

    /// [`Evaluator::evaluate`], from the features.
    pub(super) fn guess(&mut self, network: &Network) -> Signal {
        dispatch!(self.level, simd => self.forward(simd, network))
    }

    #[inline(always)]
    fn forward<S: Simd>(&mut self, simd: S, network: &Network) -> Signal {
        for (input, feature) in self.signals[0].iter_mut().zip(&self.features) {
            let [low, high] = to_floats(simd, feature);
            *input = Signal::of([squash(low), squash(high)]);
        }
        for (at, weights) in network.layers.iter().enumerate() {
            let (before, after) = self.signals.split_at_mut(at + 1);
            let floor = if after.len() == 1 { f32::MIN } else { 0.0 };
            dense(simd, weights, &before[at], &mut after[0], floor);
        }
        let sizes = (0..COLOURS).map(|rank| rank * PER_COLOUR).chain([MASS]);
        for (prize, feature) in self.prizes.iter_mut().zip(sizes.map(|size| &self.features[size])) {
            let [low, high] = to_floats(simd, feature);
            let [low, high] = [(low - self.free).max(0.0), (high - self.free).max(0.0)];
            *prize = Signal::of([low * low * self.factor, high * high * self.factor]);
        }
        let mut sum = [f32x16::splat(simd, 0.0); 2];
        for (share, prize) in self.signals[3].iter().zip(&self.prizes) {
            let (share, prize) = (share.load(simd), prize.load(simd));
            sum = [share[0].mul_add(prize[0], sum[0]), share[1].mul_add(prize[1], sum[1])];
        }
        Signal::of(sum)
    }
}

#[inline(always)]
fn to_floats<S: Simd>(simd: S, counts: &Counts) -> [f32x16<S>; 2] {
    let (low, high) = u16x32::load_array_ref(simd, &counts.0).widen();
    [low.bitcast::<i32x16<S>>().to_float(), high.bitcast::<i32x16<S>>().to_float()]
}

/// Roughly a quarter of the square root, by halving the exponent: small counts must differ more than large ones.
#[inline(always)]
fn squash<S: Simd>(count: f32x16<S>) -> f32x16<S> {
    let bits: u32x16<S> = (count + 1.0).bitcast();
    ((bits >> 1) + (0.25_f32 * 0.25).to_bits() / 2).bitcast::<f32x16<S>>() - 0.5
}

#[inline(always)]
fn dense<S: Simd>(simd: S, weights: &[f32], inputs: &[Signal], outputs: &mut [Signal], floor: f32) {
    let (row, half) = (inputs.len() + 1, S::f32s::LEN);
    for (outputs, weights) in
        outputs.as_chunks_mut::<BLOCK>().0.iter_mut().zip(weights.chunks_exact(BLOCK * row))
    {
        let rows = [
            &weights[..row],
            &weights[row..][..row],
            &weights[2 * row..][..row],
            &weights[3 * row..][..row],
        ];
        // Two registers of lanes at a time.
        for first in (0..LANES).step_by(2 * half) {
            let mut sums = [[S::f32s::splat(simd, 0.0); 2]; BLOCK];
            for (at, input) in inputs.iter().enumerate() {
                let lanes = &input.0.as_flattened()[first..][..2 * half];
                let (low, high) = (
                    S::f32s::from_slice(simd, &lanes[..half]),
                    S::f32s::from_slice(simd, &lanes[half..]),
                );
                for (sum, row) in sums.iter_mut().zip(&rows) {
                    *sum = [low.mul_add(row[at], sum[0]), high.mul_add(row[at], sum[1])];
                }
            }
            for ((output, [low, high]), row) in outputs.iter_mut().zip(&sums).zip(&rows) {
                let lanes = &mut output.0.as_flattened_mut()[first..][..2 * half];
                (*low + row[inputs.len()]).max(floor).store_slice(&mut lanes[..half]);
                (*high + row[inputs.len()]).max(floor).store_slice(&mut lanes[half..]);
            }
        }
    }
}
