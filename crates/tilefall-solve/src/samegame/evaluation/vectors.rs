//! SIMD arithmetic on short vectors, whose lengths must be multiples of 16.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

/// Computes `sum += factor * values`.
#[inline(always)]
pub(crate) fn add_scaled<S: Simd, const N: usize>(
    simd: S,
    sum: &mut [f32; N],
    factor: f32,
    values: &[f32; N],
) {
    for (sum, values) in sum.as_chunks_mut().0.iter_mut().zip(values.as_chunks().0) {
        let before = f32x16::load_array_ref(simd, sum);
        let values = f32x16::load_array_ref(simd, values);
        values.mul_add(factor, before).store_array(sum);
    }
}

#[inline(always)]
pub(crate) fn add<S: Simd, const N: usize>(simd: S, sum: &mut [f32; N], values: &[f32; N]) {
    for (sum, values) in sum.as_chunks_mut().0.iter_mut().zip(values.as_chunks().0) {
        (f32x16::load_array_ref(simd, sum) + f32x16::load_array_ref(simd, values)).store_array(sum);
    }
}

#[inline(always)]
pub(crate) fn dot<S: Simd, const N: usize>(simd: S, a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut sum = f32x16::splat(simd, 0.0);
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        sum = f32x16::load_array_ref(simd, a).mul_add(f32x16::load_array_ref(simd, b), sum);
    }
    sum.reduce_sum()
}

/// Backpropagates through ReLU: returns `values` with 0 wherever the activation is not positive.
#[inline(always)]
pub(crate) fn relu_backward<S: Simd, const N: usize>(
    simd: S,
    mut values: [f32; N],
    activations: &[f32; N],
) -> [f32; N] {
    for (values, activations) in values.as_chunks_mut().0.iter_mut().zip(activations.as_chunks().0)
    {
        let is_active = f32x16::load_array_ref(simd, activations).simd_gt(0.0);
        is_active
            .select(f32x16::load_array_ref(simd, values), f32x16::splat(simd, 0.0))
            .store_array(values);
    }
    values
}

#[inline(always)]
pub(crate) fn relu<S: Simd, const N: usize>(simd: S, mut values: [f32; N]) -> [f32; N] {
    for values in values.as_chunks_mut().0 {
        f32x16::load_array_ref(simd, values).max(0.0).store_array(values);
    }
    values
}

/// Returns `bias` plus the product of `inputs` and `matrix`. The number of inputs must be even.
#[inline(always)]
pub(crate) fn affine<S: Simd, const I: usize, const N: usize>(
    simd: S,
    bias: &[f32; N],
    inputs: &[f32; I],
    matrix: &[[f32; N]; I],
) -> [f32; N] {
    // With two accumulators, each step does not have to wait for the one before.
    let mut even = *bias;
    let mut odd = [0.0; N];
    for ([first, second], rows) in inputs.as_chunks().0.iter().zip(matrix.as_chunks::<2>().0) {
        add_scaled(simd, &mut even, *first, &rows[0]);
        add_scaled(simd, &mut odd, *second, &rows[1]);
    }
    add(simd, &mut even, &odd);
    even
}

/// Rounds to the nearest integer, modulo 65,536. Unlike a cast with `as`, the compiler can
/// vectorize this.
#[inline(always)]
pub(crate) fn rounded(value: f32) -> u16 {
    (value + 1.5 * (1 << 23) as f32).to_bits() as u16
}
