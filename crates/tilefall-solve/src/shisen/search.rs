//! A depth-first search that starts again in a new order, with ever more patience. The positions
//! that it has proved lost are kept whole, so it ends, and a proof does not rest on a hash.
//!
//! Without gravity a legal pair stays legal, so only the pairing of tiles matters and not the
//! order. That gives two shortcuts: a kind that can go entirely goes at once, and a pair that has
//! been proved to lose is not tried again further down.

use foldhash::{HashSet, HashSetExt};
use tilefall_engine::shisen::{Board, Deal, Query};
use tilefall_engine::{Colour, Grid, Rng};

use super::Verdict;
use crate::budget::Meter;

/// The bytes that the lost positions may take.
const MEMORY: usize = 256 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Prospect {
    Won,
    Lost,
    Open,
}

struct Search<'a> {
    board: Board,
    gravity: bool,
    /// The kinds, sorted, each with its number of tiles left.
    counts: Vec<(Colour, usize)>,
    line: Vec<Query>,
    /// Pairs that lose at some position on the way here.
    losing_pairs: Vec<Query>,
    lost: HashSet<Grid>,
    rng: Rng,
    meter: &'a Meter<'a>,
    /// The positions that this attempt may yet visit.
    patience: u64,
}

pub(super) fn decide(deal: &Deal, meter: &Meter<'_>) -> Verdict {
    let counts = deal.grid().colour_counts();
    if counts.iter().any(|(_, count)| count % 2 == 1) {
        return Verdict::Unsolvable;
    }
    let mut search = Search {
        board: Board::new(deal),
        gravity: deal.rules().gravity,
        counts,
        line: Vec::new(),
        losing_pairs: Vec::new(),
        lost: HashSet::new(),
        rng: Rng::new(1),
        meter,
        patience: 0,
    };
    for attempt in 1_u64.. {
        // Mostly short attempts, and each doubling of the length half as often.
        search.patience = (search.board.remaining() as u64 + 1) << attempt.trailing_zeros();
        match search.explore() {
            Prospect::Won => return Verdict::Solved(search.line),
            Prospect::Lost => return Verdict::Unsolvable,
            Prospect::Open if meter.is_out() => break,
            Prospect::Open => {}
        }
    }
    Verdict::Unknown
}

impl Search<'_> {
    /// Unless it wins, this leaves the board as it found it.
    fn explore(&mut self) -> Prospect {
        if self.board.remaining() == 0 {
            return Prospect::Won;
        }
        if self.lost.contains(self.board.grid()) {
            return Prospect::Lost;
        }
        if self.patience == 0 || self.meter.is_out() {
            return Prospect::Open;
        }
        self.patience -= 1;
        self.meter.count(1);

        let (known, mut prospect) = (self.losing_pairs.len(), Prospect::Lost);
        for pair in self.choices() {
            let kind = self.kind_of(pair);
            self.counts[kind].1 -= 2;
            self.board.remove(pair);
            self.line.push(pair);
            prospect = self.explore();
            if prospect == Prospect::Won {
                return prospect;
            }
            self.line.pop();
            self.board.undo();
            self.counts[kind].1 += 2;
            if prospect == Prospect::Open {
                break;
            }
            self.losing_pairs.extend((!self.gravity).then_some(pair));
        }
        self.losing_pairs.truncate(known);

        let grid = self.board.grid();
        let bytes = grid.width() * grid.height() * size_of::<Colour>() + 3 * size_of::<Grid>();
        if prospect == Prospect::Lost && self.lost.len() < MEMORY / bytes {
            self.lost.insert(grid.clone());
        }
        prospect
    }

    fn kind_of(&self, pair: Query) -> usize {
        let colour = self.board.grid()[pair.from];
        self.counts.partition_point(|&(other, _)| other < colour)
    }

    /// The pairs that must be tried, in a random order.
    fn choices(&mut self) -> Vec<Query> {
        let mut pairs = self.board.pairs();
        if !self.gravity
            && let Some(safe) = self.safe_pair(&pairs)
        {
            pairs = vec![safe];
        }
        pairs.retain(|pair| !self.losing_pairs.contains(pair));
        self.rng.shuffle(&mut pairs);
        pairs
    }

    /// A pair of a kind that can go entirely.
    fn safe_pair(&self, pairs: &[Query]) -> Option<Query> {
        let grid = self.board.grid();
        let mut kinds = pairs.chunk_by(|a, b| grid[a.from] == grid[b.from]);
        kinds.find_map(|kind| opening_of_all(kind, self.counts[self.kind_of(kind[0])].1))
    }
}

/// The first of some pairs that together take all `tiles` of their kind, if they are easily found.
fn opening_of_all(pairs: &[Query], tiles: usize) -> Option<Query> {
    let are_apart =
        |a: &Query, b: &Query| [a.from, a.to].iter().all(|cell| ![b.from, b.to].contains(cell));
    match tiles {
        4 => pairs.iter().copied().find(|a| pairs.iter().any(|b| are_apart(a, b))),
        _ => (2 * pairs.len() == tiles * (tiles - 1)).then(|| pairs[0]),
    }
}
