//! The source of every generator's choices.

use std::ops::RangeInclusive;
use std::panic::AssertUnwindSafe;

use arbitrary::Unstructured;
use tilefall_core::Rng;

/// A source of random choices for a generator.
///
/// The same seed gives the same choices on every machine. What a generator makes of them may change
/// from one release to the next, so keep a case as text and not as a seed.
pub struct Choices<'a> {
    source: Source<'a>,
    /// The longest side, and the most moves, that a generator may choose.
    size: usize,
}

enum Source<'a> {
    Seeded(Rng),
    Outside(AssertUnwindSafe<&'a mut (dyn FnMut(usize) -> usize + Send + Sync)>),
}

impl<'a> Choices<'a> {
    /// Returns the choices for one case of a seeded run.
    pub fn seeded(seed: u64, case: u64) -> Self {
        Self { source: Source::Seeded(Rng::stream(seed, case)), size: usize::MAX }
    }

    /// Returns choices that another source makes, such as a property-testing library.
    ///
    /// `choose` is given a bound of 1 or more, and its answer is taken modulo that bound. Wherever
    /// the rules leave a board's sides and its number of moves free, they stay within `size`.
    pub fn from_fn(size: usize, choose: &'a mut (dyn FnMut(usize) -> usize + Send + Sync)) -> Self {
        Self { source: Source::Outside(AssertUnwindSafe(choose)), size: size.max(1) }
    }

    /// Calls `generate` with choices that a fuzzer's bytes steer. Once those run out, a fixed seed
    /// makes the rest.
    pub fn steered_by<T>(bytes: &[u8], generate: impl FnOnce(&mut Choices<'_>) -> T) -> T {
        let mut bytes = Unstructured::new(bytes);
        let mut rng = Rng::new(0);
        let mut choose = |bound| match bytes.is_empty() {
            true => rng.below(bound),
            false => bytes.choose_index(bound).unwrap_or(0),
        };
        generate(&mut Choices::from_fn(usize::MAX, &mut choose))
    }

    /// Chooses a number below `bound`, or 0 if that is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        match &mut self.source {
            Source::Seeded(rng) => rng.below(bound),
            Source::Outside(choose) => (choose.0)(bound.max(1)) % bound.max(1),
        }
    }

    /// Cuts a side or a number of moves down to the size that was asked for.
    pub fn capped(&self, length: usize) -> usize {
        length.min(self.size)
    }

    /// Chooses a side or a number of moves in the range, within the size that was asked for.
    pub(crate) fn length(&mut self, range: RangeInclusive<usize>) -> usize {
        self.within(self.capped(*range.start())..=self.capped(*range.end()))
    }

    /// Chooses a number of a range.
    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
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

    /// Returns true once in `times`.
    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) + 1 == times
    }

    /// Chooses one of the options, of which there must be some.
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    /// Chooses a number with any count of digits. It is often just off a power of 2 or of 10.
    pub fn magnitude(&mut self) -> u64 {
        let power = match self.one_in(2) {
            true => 1 << self.below(64),
            false => 10_u64.pow(self.below(20) as u32),
        };
        match self.one_in(2) {
            true => (power + 2).saturating_sub(self.below(8) as u64),
            false => (0..8).fold(0, |bits, _| bits << 8 | self.below(256) as u64) % power,
        }
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }
}
