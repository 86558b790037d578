//! This back end holds a plane in four 64-bit words, and runs on any processor.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Bits, Isa, Plane};

/// The floor cells of a word's four columns.
const FLOOR: u64 = 0x0001_0001_0001_0001;
const TOP: u64 = FLOOR << 15;

#[derive(Clone, Copy)]
pub struct Portable;

impl Isa for Portable {
    type Plane = Bits;

    #[inline(always)]
    fn load(self, bits: &Bits) -> Bits {
        *bits
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Bits {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Bits {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

impl Plane for Bits {
    #[inline(always)]
    fn bits(self) -> Bits {
        self
    }

    #[inline(always)]
    fn up(self) -> Self {
        Self(self.0.map(|word| (word & !TOP) << 1))
    }

    #[inline(always)]
    fn down(self) -> Self {
        Self(self.0.map(|word| (word & !FLOOR) >> 1))
    }

    #[inline(always)]
    fn left(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([
            funnel_shift(a, b, 16),
            funnel_shift(b, c, 16),
            funnel_shift(c, d, 16),
            funnel_shift(d, 0, 16),
        ])
    }

    #[inline(always)]
    fn right(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([
            funnel_shift(0, a, 48),
            funnel_shift(a, b, 48),
            funnel_shift(b, c, 48),
            funnel_shift(c, d, 48),
        ])
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word].wrapping_add(other.0[word])))
    }

    /// Setting each column's top bit first keeps the borrow out of the next column.
    #[inline(always)]
    fn minus_one(self) -> Self {
        Self(self.0.map(|word| ((word | TOP) - FLOOR) ^ (!word & TOP)))
    }

    #[inline(always)]
    fn average(self, other: Self) -> Self {
        let either = self | other;
        let half_difference = (self ^ other).down();
        Self(from_fn(|word| either.0[word] - half_difference.0[word]))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    /// The multiplication gathers a word's four floor bits into its top four bits.
    #[inline(always)]
    fn bottom_row(self) -> u32 {
        let gather = |word: u64| ((word & FLOOR).wrapping_mul(0x1000_2000_4000_8000) >> 60) as u32;
        self.0.iter().rev().fold(0, |floor, &word| 16 * floor + gather(word))
    }
}

/// Returns the 64 bits from bit `start` on of the 128-bit number that two words make.
#[inline(always)]
fn funnel_shift(low: u64, high: u64, start: u32) -> u64 {
    (low >> start) + (high << (64 - start))
}
