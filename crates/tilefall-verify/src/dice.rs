//! The one source of choices for every generator: a fuzzer's bytes, or a seed.

use std::ops::RangeInclusive;

use arbitrary::Unstructured;
use tilefall_core::Rng;

/// Makes choices. The same bytes or the same seed give the same choices on every machine.
pub struct Dice<'a> {
    /// Used first, so that a fuzzer steers each choice with a byte or two.
    bytes: Unstructured<'a>,
    rng: Rng,
}

impl<'a> Dice<'a> {
    /// The dice for one case of a seeded run.
    pub fn seeded(seed: u64, case: u64) -> Self {
        Self { bytes: Unstructured::new(&[]), rng: Rng::stream(seed, case) }
    }

    /// Dice that follow a fuzzer's bytes, and a fixed seed once those run out.
    pub(crate) fn steered(bytes: &'a [u8]) -> Self {
        Self { bytes: Unstructured::new(bytes), rng: Rng::new(0) }
    }

    /// A number below `bound`, or 0 if that is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        if self.bytes.is_empty() {
            return self.rng.below(bound);
        }
        self.bytes.choose_index(bound).unwrap_or(0)
    }

    pub(crate) fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below((range.end() + 1).saturating_sub(*range.start()))
    }

    /// A number in the range, at one of its ends half the time.
    pub(crate) fn edgy(&mut self, range: RangeInclusive<usize>) -> usize {
        match self.below(4) {
            0 => *range.start(),
            1 => *range.end(),
            _ => self.within(range),
        }
    }

    /// True once in `times`. A zero byte gives false, so that plain inputs make plain cases.
    pub(crate) fn one_in(&mut self, times: usize) -> bool {
        self.below(times) + 1 == times
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
