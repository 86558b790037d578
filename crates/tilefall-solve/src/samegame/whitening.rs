//! The counts of a board nearly all grow with its tiles, which hides their differences from gradient
//! descent. So the first layer is taught as if its inputs were uncorrelated, and of equal spread.

use super::features::FEATURES;

/// The inputs of a neuron: the features, then 1 for its bias.
const INPUTS: usize = FEATURES + 1;
/// Added to each variance, since some counts are sums of others.
const RIDGE: f64 = 1e-3;

/// Turns inputs into uncorrelated ones. It is the inverse of their moments' Cholesky factor.
pub(super) struct Whitening {
    rows: Vec<[f32; INPUTS]>,
    columns: Vec<[f32; INPUTS]>,
}

impl Whitening {
    pub(super) fn of(samples: &[[f32; FEATURES]]) -> Self {
        let weight = 1.0 / samples.len() as f64;
        let mut factor = vec![[0.0_f64; INPUTS]; INPUTS];
        for sample in samples {
            let inputs: [f64; INPUTS] =
                std::array::from_fn(|at| sample.get(at).map_or(1.0, |&input| input.into()));
            for (moments, input) in factor.iter_mut().zip(inputs) {
                moments
                    .iter_mut()
                    .zip(inputs)
                    .for_each(|(moment, other)| *moment += weight * input * other);
            }
        }
        let mut inverse = vec![[0.0_f64; INPUTS]; INPUTS];
        for row in 0..INPUTS {
            factor[row][row] += RIDGE;
            for column in 0..=row {
                let rest = factor[row][column]
                    - (0..column).map(|at| factor[row][at] * factor[column][at]).sum::<f64>();
                factor[row][column] =
                    if column == row { rest.sqrt() } else { rest / factor[column][column] };
            }
            inverse[row] = std::array::from_fn(|column| {
                let earlier: f64 =
                    (column..row).map(|at| factor[row][at] * inverse[at][column]).sum();
                (f64::from(column == row) - earlier) / factor[row][row]
            });
        }
        Self {
            rows: inverse.iter().map(|row| row.map(|entry| entry as f32)).collect(),
            columns: (0..INPUTS)
                .map(|column| std::array::from_fn(|row| inverse[row][column] as f32))
                .collect(),
        }
    }

    /// Turns a gradient for the first layer's weights into one for weights on the whitened inputs.
    #[inline(always)]
    pub(super) fn whiten(&self, gradient: &mut [f32]) {
        multiply(gradient, &self.columns);
    }

    /// Turns weights on the whitened inputs into weights that do the same on the real ones.
    #[inline(always)]
    pub(super) fn unwhiten(&self, weights: &mut [f32]) {
        multiply(weights, &self.rows);
    }
}

#[inline(always)]
fn multiply(neurons: &mut [f32], matrix: &[[f32; INPUTS]]) {
    for neuron in neurons.as_chunks_mut::<INPUTS>().0 {
        let mut product = [0.0; INPUTS];
        for (&factor, row) in neuron.iter().zip(matrix) {
            product.iter_mut().zip(row).for_each(|(sum, entry)| *sum += factor * entry);
        }
        *neuron = product;
    }
}
