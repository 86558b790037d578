//! Arithmetic on short arrays, whose lengths are multiples of 16.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

/// `sum += factor * values`.
#[inline(always)]
pub(super) fn add_scaled<S: Simd, const N: usize>(
    simd: S,
    sum: &mut [f32; N],
    factor: f32,
    values: &[f32; N],
) {
    for (sum, values) in sum.as_chunks_mut().0.iter_mut().zip(values.as_chunks().0) {
        let (before, values) =
            (f32x16::load_array_ref(simd, sum), f32x16::load_array_ref(simd, values));
        values.mul_add(factor, before).store_array(sum);
    }
}

#[inline(always)]
pub(super) fn add<S: Simd, const N: usize>(simd: S, sum: &mut [f32; N], values: &[f32; N]) {
    for (sum, values) in sum.as_chunks_mut().0.iter_mut().zip(values.as_chunks().0) {
        (f32x16::load_array_ref(simd, sum) + f32x16::load_array_ref(simd, values)).store_array(sum);
    }
}

#[inline(always)]
pub(super) fn dot<S: Simd, const N: usize>(simd: S, a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut sum = f32x16::splat(simd, 0.0);
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        sum = f32x16::load_array_ref(simd, a).mul_add(f32x16::load_array_ref(simd, b), sum);
    }
    sum.reduce_sum()
}

/// `values`, with 0 wherever `signal` is not positive. With itself as the signal, it is a rectifier.
#[inline(always)]
pub(super) fn gated<S: Simd, const N: usize>(
    simd: S,
    mut values: [f32; N],
    signal: &[f32; N],
) -> [f32; N] {
    for (values, signal) in values.as_chunks_mut().0.iter_mut().zip(signal.as_chunks().0) {
        let is_open = f32x16::load_array_ref(simd, signal).simd_gt(0.0);
        is_open
            .select(f32x16::load_array_ref(simd, values), f32x16::splat(simd, 0.0))
            .store_array(values);
    }
    values
}

#[inline(always)]
pub(super) fn rectified<S: Simd, const N: usize>(simd: S, mut values: [f32; N]) -> [f32; N] {
    for values in values.as_chunks_mut().0 {
        f32x16::load_array_ref(simd, values).max(0.0).store_array(values);
    }
    values
}

/// `start`, plus each row of the matrix times its input.
#[inline(always)]
pub(super) fn product<S: Simd, const I: usize, const N: usize>(
    simd: S,
    start: &[f32; N],
    inputs: &[f32; I],
    matrix: &[[f32; N]; I],
) -> [f32; N] {
    // Two sums, so that each step need not wait for the last.
    let (mut even, mut odd) = (*start, [0.0; N]);
    for ([first, second], rows) in inputs.as_chunks().0.iter().zip(matrix.as_chunks::<2>().0) {
        add_scaled(simd, &mut even, *first, &rows[0]);
        add_scaled(simd, &mut odd, *second, &rows[1]);
    }
    add(simd, &mut even, &odd);
    even
}

/// The nearest whole number, modulo 65,536. Unlike `as`, the compiler can do this for many at once.
#[inline(always)]
pub(super) fn rounded(value: f32) -> u16 {
    (value + 1.5 * (1 << 23) as f32).to_bits() as u16
}
