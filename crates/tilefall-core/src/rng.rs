//! Random numbers that are the same on every machine.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

/// A fast, seeded random number generator (xoshiro256++). It is not fit for cryptography.
///
/// # Examples
///
/// ```
/// use tilefall_core::Rng;
///
/// let mut first = Rng::new(7);
/// let mut second = Rng::new(7);
/// let roll = first.below(6);
/// assert!(roll < 6);
/// assert_eq!(second.below(6), roll);
/// ```
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// Creates the generator for this seed.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Creates the generator with this number among many unrelated ones for a seed. If each piece
    /// of work has its own, the results do not depend on how threads share the work.
    pub fn stream(seed: u64, number: u64) -> Self {
        Self::new(Self::new(seed).next_u64() ^ number)
    }

    /// Returns 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Returns a number below `bound`, or 0 if `bound` is 0. The bias is less than `bound` in 2^64.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
