//! This back end, NEON, holds a plane in two 128-bit registers.

use std::arch::aarch64::{
    uint16x8_t, uint16x8x2_t, vnegq_s16, vreinterpretq_s16_u16, vrhaddq_u16, vshlq_u16,
};

use fearless_simd::prelude::*;
use fearless_simd::{Neon, u16x8, u16x16, u64x4};

use super::runs::{ColumnShifts, fall_by_runs};
use super::vector::{Averages, Narrow};
use super::{Bits, Isa};

// The `>>` of fearless_simd promises nothing for a distance of 16, which a full column of holes has.
fearless_simd::kernel!(
    #[inline(always)]
    fn shift_columns_down(isa: Neon, plane: uint16x8x2_t, distances: uint16x8x2_t) -> uint16x8x2_t {
        let low = vshlq_u16(plane.0, vnegq_s16(vreinterpretq_s16_u16(distances.0)));
        let high = vshlq_u16(plane.1, vnegq_s16(vreinterpretq_s16_u16(distances.1)));
        uint16x8x2_t(low, high)
    }
);

fearless_simd::kernel!(
    #[inline(always)]
    fn average_128(isa: Neon, a: uint16x8_t, b: uint16x8_t) -> uint16x8_t {
        vrhaddq_u16(a, b)
    }
);

impl Averages for Neon {
    #[inline(always)]
    fn average_wide(self, a: u16x16<Self>, b: u16x16<Self>) -> u16x16<Self> {
        let (a_low, a_high) = a.split();
        let (b_low, b_high) = b.split();
        self.average_narrow(a_low, b_low).combine(self.average_narrow(a_high, b_high))
    }

    #[inline(always)]
    fn average_narrow(self, a: u16x8<Self>, b: u16x8<Self>) -> u16x8<Self> {
        average_128(self, a.into(), b.into()).simd_into(self)
    }
}

impl Isa for Neon {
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
    fn fall(self, planes: [Self::Plane; 3], holes: Self::Plane) -> [Self::Plane; 3] {
        fall_by_runs(self, planes, holes)
    }
}

impl ColumnShifts for Neon {
    #[inline(always)]
    fn plus_one(self, plane: Self::Plane) -> Self::Plane {
        plane + 1
    }

    #[inline(always)]
    fn count_per_column(self, plane: Self::Plane) -> Self::Plane {
        plane.count_ones()
    }

    #[inline(always)]
    fn down_by(self, plane: Self::Plane, distances: Self::Plane) -> Self::Plane {
        shift_columns_down(self, plane.into(), distances.into()).simd_into(self)
    }
}
