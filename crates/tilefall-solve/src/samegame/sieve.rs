//! Keeps the best of the positions that one level of a beam search leads to.

use std::cmp::Ordering;

use tilefall_engine::Cell;

/// A move from a position of the beam: the position's index, then the column and the row in four
/// bits each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Origin(u32);

impl Origin {
    pub(super) const WIDEST: usize = 1 << 24;

    pub(super) fn new(parent: usize, cell: Cell) -> Self {
        Self((parent << 8 | cell.column << 4 | cell.row) as u32)
    }

    pub(super) fn parent(self) -> usize {
        self.0 as usize >> 8
    }

    pub(super) fn cell(self) -> Cell {
        Cell::new(self.0 as usize >> 4 & 15, self.0 as usize & 15)
    }
}

/// A position that may join the beam.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// A hash of its tiles.
    pub(super) key: u64,
    /// What it has earned, and is guessed to earn yet.
    pub(super) promise: f32,
    /// Its promise, less the handicaps that keep the beam varied.
    pub(super) rank: f32,
    pub(super) origin: Origin,
}

impl Candidate {
    fn best_first(&self, other: &Self) -> Ordering {
        other.rank.total_cmp(&self.rank).then(self.origin.cmp(&other.origin))
    }
}

pub(super) struct Sieve {
    width: usize,
    floor: f32,
    kept: Vec<Candidate>,
}

impl Sieve {
    /// For up to `width` distinct positions, with none ranked under `floor`.
    pub(super) fn new(width: usize, floor: f32) -> Self {
        Self { width, floor, kept: Vec::new() }
    }

    /// The least rank that may yet be kept.
    #[inline(always)]
    pub(super) fn floor(&self) -> f32 {
        self.floor
    }

    #[inline(always)]
    pub(super) fn offer(&mut self, candidate: Candidate) {
        if candidate.rank >= self.floor {
            self.kept.push(candidate);
            if 2 * self.kept.len() > 3 * self.width {
                self.prune();
            }
        }
    }

    /// Those that were kept, the best first.
    pub(super) fn finish(mut self) -> Vec<Candidate> {
        self.prune();
        self.kept.sort_unstable_by(Candidate::best_first);
        self.kept
    }

    fn prune(&mut self) {
        self.kept.sort_unstable_by_key(|candidate| candidate.key);
        self.kept.dedup_by(|later, kept| {
            let is_same = later.key == kept.key;
            if is_same && later.best_first(kept).is_lt() {
                *kept = *later;
            }
            is_same
        });
        if self.kept.len() >= self.width {
            self.floor =
                self.kept.select_nth_unstable_by(self.width - 1, Candidate::best_first).1.rank;
            self.kept.truncate(self.width);
        }
    }
}
