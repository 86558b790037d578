//! A small network that guesses what a board will yet earn.
//!
//! Each tile adds up a row of weights for each of its patterns. The tiles of a column are summed
//! and go through one more layer, and so far all depends on that column's window alone. The columns
//! are then summed, and meet the census of the board in the last layers.

use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u16x32};
use tilefall_engine::samegame::Rules;

use super::Goal;
use super::patterns::{PATTERNS, Patterns, TABLES};
use super::survey::Census;
use super::vectors::{add, add_scaled, dot, product, rectified};

/// The neurons of each layer but the last.
pub(super) const WIDTH: usize = 32;
const LAST_WIDTH: usize = 16;
pub(super) type Signal = [f32; WIDTH];

/// A table for each pattern of the saved colour's tiles, and another for the rest.
pub(super) const PATTERN_ROWS: usize = 2 * TABLES * 256;
/// What a step of a pattern's weight is worth.
pub(super) const PATTERN_STEP: f32 = 1.0 / 128.0;
/// Sums over tiles and over columns are scaled by these, to stay near 1.
pub(super) const TILE_SCALE: f32 = 0.5;
pub(super) const COLUMN_SCALE: f32 = 0.15;
const UNIT: f32 = 200.0;
/// Each output is in one of these: `UNIT`, the style's caution, or a tenth of the prize for the
/// saved colour or for the next. So the network need not learn how scores grow with the tiles.
const OUTPUTS: usize = 4;
const CENSUS_TABLES: usize = 8;
const CENSUS_BINS: usize = 32;
const CENSUS_AMOUNTS: usize = 6;

pub(super) struct Network {
    pub(super) patterns: Box<PatternWeights>,
    pub(super) dense: Box<Dense>,
}

/// In steps, from -128. A word holds a neuron's weight in its low byte, and that of the neuron
/// `WIDTH / 2` further on in its high one, so that a row is added up without being widened.
#[repr(align(64))]
pub(super) struct PatternWeights(pub(super) [[u16; WIDTH / 2]; PATTERN_ROWS]);

/// All other weights. A matrix has a row for each input.
#[repr(C, align(64))]
pub(super) struct Dense {
    pub(super) column_in: [Signal; WIDTH],
    pub(super) column_bias: Signal,
    pub(super) column_out: [Signal; WIDTH],
    pub(super) census_bins: [Signal; CENSUS_TABLES * CENSUS_BINS],
    pub(super) census_amounts: [Signal; CENSUS_AMOUNTS],
    pub(super) last: [[f32; LAST_WIDTH]; WIDTH],
    pub(super) last_bias: [f32; LAST_WIDTH],
    pub(super) outputs: [[f32; LAST_WIDTH]; OUTPUTS],
    /// From the sum of the columns straight to points, in cautions.
    pub(super) shortcut: Signal,
    pub(super) output_bias: [f32; OUTPUTS],
}

impl Dense {
    pub(super) fn zeroed() -> Box<Self> {
        Box::new(Self {
            column_in: [[0.0; _]; _],
            column_bias: [0.0; _],
            column_out: [[0.0; _]; _],
            census_bins: [[0.0; _]; _],
            census_amounts: [[0.0; _]; _],
            last: [[0.0; _]; _],
            last_bias: [0.0; _],
            outputs: [[0.0; _]; _],
            shortcut: [0.0; _],
            output_bias: [0.0; _],
        })
    }

    /// Every weight, in the order of the file.
    pub(super) fn parts(&mut self) -> [&mut [f32]; 10] {
        [
            self.column_in.as_flattened_mut(),
            &mut self.column_bias,
            self.column_out.as_flattened_mut(),
            self.census_bins.as_flattened_mut(),
            self.census_amounts.as_flattened_mut(),
            self.last.as_flattened_mut(),
            &mut self.last_bias,
            self.outputs.as_flattened_mut(),
            &mut self.shortcut,
            &mut self.output_bias,
        ]
    }
}

/// The census, as the network takes it.
pub(super) struct Summary {
    /// The rows of [`Dense::census_bins`] to add.
    pub(super) bins: [usize; CENSUS_TABLES],
    /// Each scaled to lie near 0.
    pub(super) amounts: [f32; CENSUS_AMOUNTS],
    /// What each output is counted in.
    pub(super) units: [f32; OUTPUTS],
    pub(super) caution: f32,
}

/// What taking each number of tiles at once is worth.
pub(super) type Prizes = [f32; 257];

impl Summary {
    #[inline(always)]
    pub(super) fn new(&Census { tiles, columns }: &Census, caution: f32, prizes: &Prizes) -> Self {
        let rest: u16 = tiles[1..].iter().sum();
        let lone: u16 = tiles.iter().map(|&count| u16::from(count == 1)).sum();
        // Small numbers have a bin each.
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
        let tenth = |rank: usize| 0.1 * prizes[usize::from(tiles[rank]).min(256)];
        Self {
            bins: std::array::from_fn(|at| {
                at * CENSUS_BINS + usize::from(bins[at]).min(CENSUS_BINS - 1)
            }),
            amounts: [
                f32::from(tiles[0]) * (1.0 / 30.0) - 1.0,
                f32::from(tiles[1]) * (1.0 / 20.0) - 1.0,
                f32::from(tiles[2]) * (1.0 / 20.0) - 1.0,
                caution.sqrt() * 0.2 - 2.7,
                f32::from(rest) * (1.0 / 80.0) - 1.0,
                columns as f32 * (1.0 / 8.0) - 1.0,
            ],
            units: [UNIT, caution, tenth(0), tenth(1)],
            caution,
        }
    }
}

/// The last layers' signals, and the guess that they make.
pub(super) struct Verdict {
    pub(super) board: Signal,
    pub(super) last: [f32; LAST_WIDTH],
    /// What each neuron of `last` counts for.
    pub(super) last_worths: [f32; LAST_WIDTH],
    pub(super) points: f32,
}

impl Network {
    pub(super) fn zeroed() -> Self {
        Self { patterns: Box::new(PatternWeights([[0; _]; _])), dense: Dense::zeroed() }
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

    /// The patterns' weights as a byte each, then the others as little-endian `f32`.
    pub(super) fn into_bytes(mut self) -> Vec<u8> {
        let patterns = self.patterns.0.as_flattened().iter().flat_map(|pair| pair.to_le_bytes());
        let dense =
            self.dense.parts().into_iter().flatten().flat_map(|weight| weight.to_le_bytes());
        patterns.chain(dense).collect()
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        let mut network = Self::zeroed();
        let (patterns, dense) = bytes.split_at(size_of::<PatternWeights>());
        for (pair, bytes) in
            network.patterns.0.as_flattened_mut().iter_mut().zip(patterns.as_chunks().0)
        {
            *pair = u16::from_le_bytes(*bytes);
        }
        for (weight, bytes) in network.dense.parts().into_iter().flatten().zip(dense.as_chunks().0)
        {
            *weight = f32::from_le_bytes(*bytes);
        }
        network
    }

    /// A tile's neurons, in steps.
    #[inline(always)]
    fn tile<S: Simd>(&self, simd: S, patterns: &Patterns, row: usize) -> u16x32<S> {
        let (mut pairs, mut high) = (u16x16::splat(simd, 0), u16x16::splat(simd, 0));
        patterns.for_each_row(
            row,
            #[inline(always)]
            |at| {
                let weights = u16x16::load_array_ref(simd, &self.patterns.0[at]);
                pairs += weights;
                high += weights >> 8;
            },
        );
        (pairs - (high << 8)).combine(high).saturating_sub(128 * PATTERNS as u16)
    }

    /// The sum of a column's tiles, and the layer after it. `note` is shown each tile's neurons.
    #[inline(always)]
    pub(super) fn column_layers<S: Simd>(
        &self,
        simd: S,
        patterns: &Patterns,
        mut note: impl FnMut(u16x32<S>),
    ) -> [Signal; 2] {
        // Sixteen tiles, each of at most 127 for each pattern, fit in a word.
        let mut steps = u16x32::splat(simd, 0);
        for row in 0..patterns.height {
            let neurons = self.tile(simd, patterns, row);
            note(neurons);
            steps += neurons;
        }
        let steps = steps.to_array();
        let mut tiles = [0.0; WIDTH];
        for (sum, steps) in tiles.iter_mut().zip(steps) {
            *sum = f32::from(steps) * (PATTERN_STEP * TILE_SCALE);
        }
        [
            tiles,
            rectified(simd, product(simd, &self.dense.column_bias, &tiles, &self.dense.column_in)),
        ]
    }

    /// What a column adds to the board, from its layers. That is linear, so it serves for their sums too.
    #[inline(always)]
    pub(super) fn column_output<S: Simd>(&self, simd: S, [tiles, hidden]: &[Signal; 2]) -> Signal {
        let mut output = [0.0; WIDTH];
        add_scaled(
            simd,
            &mut output,
            COLUMN_SCALE,
            &product(simd, tiles, hidden, &self.dense.column_out),
        );
        output
    }

    /// The last layers, from the sum of what the columns add.
    #[inline(always)]
    pub(super) fn verdict<S: Simd>(&self, simd: S, columns: &Signal, summary: &Summary) -> Verdict {
        let dense = &*self.dense;
        let mut board = product(simd, columns, &summary.amounts, &dense.census_amounts);
        for bin in summary.bins {
            add(simd, &mut board, &dense.census_bins[bin]);
        }
        let board = rectified(simd, board);
        let last = rectified(simd, product(simd, &dense.last_bias, &board, &dense.last));
        let last_worths = product(simd, &[0.0; _], &summary.units, &dense.outputs);
        let mut points =
            dot(simd, &last, &last_worths) + summary.caution * dot(simd, columns, &dense.shortcut);
        for (unit, bias) in summary.units.iter().zip(dense.output_bias) {
            points += unit * bias;
        }
        Verdict { board, last, last_worths, points }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_holds_every_weight_and_no_more() {
        let file = include_bytes!("../../weights/standard.bin");
        assert!(Network::from_bytes(file).into_bytes() == file);
    }
}
