//! This back end, AVX2, holds a plane in one 256-bit register.

use std::arch::x86_64::{__m128i, __m256i, _mm_avg_epu16, _mm256_avg_epu16, _pdep_u64};

use fearless_simd::prelude::*;
use fearless_simd::{Avx2, u16x8, u16x16, u64x4};

use super::vector::{Averages, Narrow};
use super::{Bits, Isa};

fearless_simd::kernel!(
    #[inline(always)]
    pub(super) fn pdep(isa: Avx2, bits: u64, mask: u64) -> u64 {
        _pdep_u64(bits, mask)
    }
);

fearless_simd::kernel!(
    #[inline(always)]
    fn average_256(isa: Avx2, a: __m256i, b: __m256i) -> __m256i {
        _mm256_avg_epu16(a, b)
    }
);

fearless_simd::kernel!(
    #[inline(always)]
    fn average_128(isa: Avx2, a: __m128i, b: __m128i) -> __m128i {
        _mm_avg_epu16(a, b)
    }
);

impl Averages for Avx2 {
    #[inline(always)]
    fn average_wide(self, a: u16x16<Self>, b: u16x16<Self>) -> u16x16<Self> {
        average_256(self, a.into(), b.into()).simd_into(self)
    }

    #[inline(always)]
    fn average_narrow(self, a: u16x8<Self>, b: u16x8<Self>) -> u16x8<Self> {
        average_128(self, a.into(), b.into()).simd_into(self)
    }
}

/// AVX2, with what the back end needs to know about this processor beyond its features.
#[derive(Clone, Copy, Debug)]
pub struct Avx2Isa {
    pub token: Avx2,
    has_slow_pdep: bool,
}

impl Avx2Isa {
    /// Examines the processor. On AMD before Zen 3, `pdep` takes hundreds of cycles, and those are
    /// the processors that have SSE4a and lack VAES.
    pub(crate) fn detect(token: Avx2) -> Self {
        let has_slow_pdep = is_x86_feature_detected!("sse4a") && !is_x86_feature_detected!("vaes");
        Self { token, has_slow_pdep }
    }
}

impl Isa for Avx2Isa {
    type Plane = u16x16<Avx2>;

    #[inline(always)]
    fn load(self, bits: &Bits) -> u16x16<Avx2> {
        u64x4::load_array_ref(self.token, &bits.0).bitcast()
    }

    #[inline(always)]
    fn narrow(self) -> impl Isa {
        Narrow(self.token)
    }

    #[inline(always)]
    fn nth_set_bit(self, word: u64, rank: u32) -> u32 {
        if self.has_slow_pdep {
            return super::nth_set_bit_by_counting(word, rank);
        }
        pdep(self.token, 1 << rank, word).trailing_zeros()
    }
}
