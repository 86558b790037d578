//! Planes in one 256-bit register.

use std::arch::x86_64::_pdep_u64;

use fearless_simd::prelude::*;
use fearless_simd::{Avx2, Avx512, u16x16, u64x4};

use super::{Bits, Isa, Plane};

fearless_simd::kernel!(
    #[inline(always)]
    fn deposit(isa: Avx512, bits: u64, places: u64) -> u64 {
        _pdep_u64(bits, places)
    }
);

impl Isa for Avx512 {
    type Plane = u16x16<Self>;

    #[inline(always)]
    fn load(self, bits: &Bits) -> u16x16<Self> {
        u64x4::load_array_ref(self, &bits.0).bitcast()
    }

    /// Only here: on AMD before Zen 3, which has AVX2, `pdep` takes hundreds of cycles.
    #[inline(always)]
    fn nth_bit(self, word: u64, rank: u32) -> u32 {
        deposit(self, 1 << rank, word).trailing_zeros()
    }
}

impl Isa for Avx2 {
    type Plane = u16x16<Self>;

    #[inline(always)]
    fn load(self, bits: &Bits) -> u16x16<Self> {
        u64x4::load_array_ref(self, &bits.0).bitcast()
    }
}

impl<S: Simd> Plane for u16x16<S> {
    #[inline(always)]
    fn bits(self) -> Bits {
        Bits(self.bitcast::<u64x4<S>>().to_array())
    }

    #[inline(always)]
    fn up(self) -> Self {
        self << 1
    }

    #[inline(always)]
    fn down(self) -> Self {
        self >> 1
    }

    #[inline(always)]
    fn left(self) -> Self {
        self.shift_elements_left::<1>(0)
    }

    #[inline(always)]
    fn right(self) -> Self {
        self.shift_elements_right::<1>(0)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn minus_one(self) -> Self {
        self - 1
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.bitcast::<u64x4<S>>().simd_eq(0).all_true()
    }

    #[inline(always)]
    fn floor(self) -> u32 {
        (self & 1).simd_eq(1).to_bitmask() as u32
    }
}
