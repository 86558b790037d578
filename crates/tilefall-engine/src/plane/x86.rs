//! These back ends, AVX2 and AVX-512, hold a plane in one 256-bit register.

use std::arch::x86_64::{__m256i, _mm256_popcnt_epi16, _mm256_srlv_epi16, _pdep_u64};

use fearless_simd::prelude::*;
use fearless_simd::{Avx2, Avx512, u16x16, u64x4};

use super::runs::{ColumnShifts, fall_by_runs};
use super::vector::Narrow;
use super::{Bits, Isa};

fearless_simd::kernel!(
    #[inline(always)]
    fn pdep(isa: Avx2, bits: u64, mask: u64) -> u64 {
        _pdep_u64(bits, mask)
    }
);

fearless_simd::kernel!(
    #[inline(always)]
    fn count_ones_per_column(isa: Avx512, plane: __m256i) -> __m256i {
        _mm256_popcnt_epi16(plane)
    }
);

fearless_simd::kernel!(
    #[inline(always)]
    fn shift_columns_down(isa: Avx512, plane: __m256i, distances: __m256i) -> __m256i {
        _mm256_srlv_epi16(plane, distances)
    }
);

impl Isa for Avx512 {
    type Plane = u16x16<Self>;

    #[inline(always)]
    fn load(self, bits: &Bits) -> u16x16<Self> {
        u64x4::load_array_ref(self, &bits.0).bitcast()
    }

    #[inline(always)]
    fn narrow(self) -> impl Isa {
        Narrow(self)
    }

    #[inline(always)]
    fn nth_set_bit(self, word: u64, rank: u32) -> u32 {
        pdep(self.level().as_avx2().expect("AVX-512 has AVX2"), 1 << rank, word).trailing_zeros()
    }

    #[inline(always)]
    fn fall(self, planes: [Self::Plane; 3], holes: Self::Plane) -> [Self::Plane; 3] {
        fall_by_runs(self, planes, holes)
    }
}

impl ColumnShifts for Avx512 {
    #[inline(always)]
    fn plus_one(self, plane: Self::Plane) -> Self::Plane {
        plane + 1
    }

    #[inline(always)]
    fn count_per_column(self, plane: Self::Plane) -> Self::Plane {
        count_ones_per_column(self, plane.into()).simd_into(self)
    }

    #[inline(always)]
    fn down_by(self, plane: Self::Plane, distances: Self::Plane) -> Self::Plane {
        shift_columns_down(self, plane.into(), distances.into()).simd_into(self)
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
