//! This module has the planes that live in vector registers, for every instruction set.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x16, u64x2, u64x4};

use super::{Bits, Isa, Plane};

/// [`Plane::average`] is one instruction in each instruction set, but `fearless_simd` lacks it.
pub(super) trait Averages: Simd {
    fn average_wide(self, a: u16x16<Self>, b: u16x16<Self>) -> u16x16<Self>;
    fn average_narrow(self, a: u16x8<Self>, b: u16x8<Self>) -> u16x8<Self>;
}

/// An instruction set with a plane of eight columns in one 128-bit register. Moving a column
/// sideways is slower in a wider one.
#[derive(Clone, Copy)]
pub(super) struct Narrow<S>(pub(super) S);

impl<S: Averages> Isa for Narrow<S> {
    type Plane = u16x8<S>;

    #[inline(always)]
    fn load(self, &Bits([low, high, ..]): &Bits) -> u16x8<S> {
        u64x2::load_array(self.0, [low, high]).bitcast()
    }
}

macro_rules! lane_by_lane {
    ($($plane:ident as $words:ident with $average:ident),*) => {$(
        impl<S: Averages> Plane for $plane<S> {
            #[inline(always)]
            fn bits(self) -> Bits {
                let mut bits = Bits::default();
                let words = self.bitcast::<$words<S>>().to_array();
                bits.0[..words.len()].copy_from_slice(&words);
                bits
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
            fn average(self, other: Self) -> Self {
                self.simd.$average(self, other)
            }

            #[inline(always)]
            fn is_empty(self) -> bool {
                self.bitcast::<$words<S>>().simd_eq(0).all_true()
            }

            #[inline(always)]
            fn bottom_row(self) -> u32 {
                (self & 1).simd_eq(1).to_bitmask() as u32
            }

            /// Arm counts bits only in vector registers, so taking the words out first is a detour.
            #[cfg(target_arch = "aarch64")]
            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones().reduce_sum().into()
            }

            /// Arm has no instruction that gathers a bit from each lane, so it keeps the default.
            #[cfg(target_arch = "x86_64")]
            #[inline(always)]
            fn first(self) -> u8 {
                let words = self.bitcast::<$words<S>>();
                let word = words.simd_eq(0).to_bitmask().trailing_ones();
                (64 * word + self.bits().0[word as usize % 4].trailing_zeros()) as u8
            }
        }
    )*};
}
lane_by_lane!(u16x16 as u64x4 with average_wide, u16x8 as u64x2 with average_narrow);
