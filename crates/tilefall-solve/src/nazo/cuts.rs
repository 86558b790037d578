//! The record of what a search has skipped, from which the verifier knows what it has tested.

/// A way in which the search skips lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// The colours cannot make enough groups or puyos for the target.
    TooFew,
    /// A puyo that must be cleared can never be in a group.
    Stranded,
    /// A total has passed the number that it must equal.
    Overshot,
    /// Some placements of the last pair cannot pop.
    NoTrigger,
    /// An equal position had no answer.
    KnownDead,
    /// An equal position had answers, which are counted again.
    KnownCount,
}

/// How often the search made each [`Cut`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cuts(pub(super) [u64; Cut::KnownCount as usize + 1]);

impl Cuts {
    pub(super) fn add(&mut self, other: Self) {
        self.0 = std::array::from_fn(|index| self.0[index] + other.0[index]);
    }
}
