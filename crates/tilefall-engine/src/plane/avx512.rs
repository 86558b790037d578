//! This back end, AVX-512, has the planes of AVX2, and shifts each column by its own distance.
//!
//! It has a token of its own, because that of `fearless_simd` needs every feature of an Ice Lake
//! processor. Virtual machines and kernels hide some of those, such as `xsaves` and `rdseed`.
#![allow(unsafe_code)]

use std::arch::x86_64::{_mm256_popcnt_epi16, _mm256_srlv_epi16};

use fearless_simd::prelude::*;
use fearless_simd::{Avx2, u16x16, u64x4};

use super::runs::{ColumnShifts, fall_by_runs};
use super::vector::Narrow;
use super::x86::pdep;
use super::{Bits, Isa};

/// The proof that this processor has the features below. Only [`Avx512Isa::detect`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Avx512Isa(Avx2);

/// Tests and enables the features from one list, so that the two cannot differ.
macro_rules! features {
    ($($feature:tt)*) => {
        impl Avx512Isa {
            pub(crate) fn detect(token: Avx2) -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&*).then_some(Self(token))
            }

            /// Runs `work`, which is compiled with these features if it is inlined.
            #[inline(always)]
            pub fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
                #[inline]
                $(#[target_feature(enable = $feature)])*
                fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: `self` exists, so `detect` has found each of the features.
                unsafe { with_avx512(work) }
            }
        }
    };
}

// The second line is what `Avx2` enables. Without it, the operations on planes would not be inlined.
features! {
    "avx512f" "avx512vl" "avx512bw" "avx512bitalg"
    "avx2" "bmi1" "bmi2" "cmpxchg16b" "f16c" "fma" "fxsr" "lzcnt" "movbe" "popcnt" "xsave"
}

impl Isa for Avx512Isa {
    type Plane = u16x16<Avx2>;

    #[inline(always)]
    fn load(self, bits: &Bits) -> u16x16<Avx2> {
        u64x4::load_array_ref(self.0, &bits.0).bitcast()
    }

    #[inline(always)]
    fn narrow(self) -> impl Isa {
        Narrow(self.0)
    }

    #[inline(always)]
    fn nth_set_bit(self, word: u64, rank: u32) -> u32 {
        pdep(self.0, 1 << rank, word).trailing_zeros()
    }

    #[inline(always)]
    fn fall(self, planes: [Self::Plane; 3], holes: Self::Plane) -> [Self::Plane; 3] {
        fall_by_runs(self, planes, holes)
    }
}

impl ColumnShifts for Avx512Isa {
    #[inline(always)]
    fn plus_one(self, plane: Self::Plane) -> Self::Plane {
        plane + 1
    }

    #[inline(always)]
    fn count_per_column(self, plane: Self::Plane) -> Self::Plane {
        // SAFETY: `self` proves `avx512bitalg` and `avx512vl`.
        unsafe { _mm256_popcnt_epi16(plane.into()) }.simd_into(self.0)
    }

    #[inline(always)]
    fn down_by(self, plane: Self::Plane, distances: Self::Plane) -> Self::Plane {
        // SAFETY: `self` proves `avx512bw` and `avx512vl`.
        unsafe { _mm256_srlv_epi16(plane.into(), distances.into()) }.simd_into(self.0)
    }
}
