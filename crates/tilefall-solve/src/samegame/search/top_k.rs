//! Selects the best distinct positions for the next level of a beam search.
//!
//! Candidates collect in a buffer. When it exceeds one and a half times the beam width, duplicates
//! are merged and the worst candidates are dropped, which raises the threshold for later ones.

use std::cmp::Ordering;

use tilefall_engine::Cell;

/// A move from a position in the beam. It packs the position's index with the move's column and
/// row, which take four bits each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge(u32);

impl Edge {
    /// The widest beam whose indices fit.
    pub(super) const MAX_WIDTH: usize = 1 << 24;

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

/// A position that may enter the next level.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// A hash of its tiles. Two candidates with the same key are taken to be the same position.
    pub(super) key: u64,
    /// The estimated final value: the score so far, the network's prediction of the rest, and the
    /// guide's bonus.
    pub(super) estimate: f32,
    /// The estimate after the diversity penalties and the noise. Candidates are selected by this.
    pub(super) priority: f32,
    pub(super) edge: Edge,
    /// The code of its tabu colour.
    pub(super) tabu: u8,
}

impl Candidate {
    fn best_first(&self, other: &Self) -> Ordering {
        other.priority.total_cmp(&self.priority).then(self.edge.cmp(&other.edge))
    }
}

/// The best candidates that have been offered so far.
pub(super) struct TopK {
    width: usize,
    threshold: f32,
    kept: Vec<Candidate>,
}

impl TopK {
    /// Keeps up to `width` distinct positions, and none with a priority below `threshold`.
    pub(super) fn new(width: usize, threshold: f32) -> Self {
        Self { width, threshold, kept: Vec::new() }
    }

    /// Returns the lowest priority that can still be kept.
    #[inline(always)]
    pub(super) fn threshold(&self) -> f32 {
        self.threshold
    }

    #[inline(always)]
    pub(super) fn offer(&mut self, candidate: Candidate) {
        if candidate.priority >= self.threshold {
            self.kept.push(candidate);
            if 2 * self.kept.len() > 3 * self.width {
                self.prune();
            }
        }
    }

    /// Returns the candidates that were kept, best first.
    pub(super) fn finish(mut self) -> Vec<Candidate> {
        self.prune();
        self.kept.sort_unstable_by(Candidate::best_first);
        self.kept
    }

    /// Keeps the better of any two duplicates, and then the best `width` candidates.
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
            self.threshold =
                self.kept.select_nth_unstable_by(self.width - 1, Candidate::best_first).1.priority;
            self.kept.truncate(self.width);
        }
    }
}
