//! The source of every generator's choices, which is either a seed or a fuzzer's bytes.

use std::ops::RangeInclusive;

use arbitrary::Unstructured;
use tilefall_core::Rng;

/// A source of random choices for a generator.
///
/// The same seed gives the same choices on every machine. What a generator makes of them may change
/// from one release to the next, so keep a case as text and not as a seed.
pub struct Choices<'a> {
    /// These are used first, so that a fuzzer steers each choice with a byte or two.
    bytes: Unstructured<'a>,
    rng: Rng,
}

impl<'a> Choices<'a> {
    /// Returns the choices for one case of a seeded run.
    pub fn seeded(seed: u64, case: u64) -> Self {
        Self { bytes: Unstructured::new(&[]), rng: Rng::stream(seed, case) }
    }

    /// Returns choices that follow a fuzzer's bytes, and a fixed seed once those run out.
    pub(crate) fn steered(bytes: &'a [u8]) -> Self {
        Self { bytes: Unstructured::new(bytes), rng: Rng::new(0) }
    }

    /// Chooses a number below `bound`, or 0 if that is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        if self.bytes.is_empty() {
            return self.rng.below(bound);
        }
        self.bytes.choose_index(bound).unwrap_or(0)
    }

    pub(crate) fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below((range.end() + 1).saturating_sub(*range.start()))
    }

    /// Chooses a number in the range, and one of its ends half the time.
    pub(crate) fn within_favouring_ends(&mut self, range: RangeInclusive<usize>) -> usize {
        match self.below(4) {
            0 => *range.start(),
            1 => *range.end(),
            _ => self.within(range),
        }
    }

    /// Returns true once in `times`. A zero byte gives false, so that plain inputs make plain cases.
    pub(crate) fn one_in(&mut self, times: usize) -> bool {
        self.below(times) + 1 == times
    }

    pub(crate) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}
