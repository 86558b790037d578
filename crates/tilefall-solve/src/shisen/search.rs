//! Depth-first search with random restarts, for Shisen-Sho.
//!
//! Most boards have many solutions, but one bad early move can trap a depth-first search for a long
//! time. So each run has a node limit, and the next run tries the moves in a new random order. The
//! limits follow the sequence 1, 2, 1, 4, 1, 2, 1, 8 and so on, which is similar to Luby's. A
//! transposition table keeps the positions that are proved lost from one run to the next.
//!
//! Without gravity a legal pair stays legal, so only the pairing of the tiles matters, and not the
//! order of the moves. That allows two kinds of pruning. If all the tiles of a kind can be removed,
//! no other move is tried. And a pair that loses from a position is not tried in that position's
//! other subtrees. Both rely on tiles never moving, so any other rule that moves tiles must turn
//! them off.
//!
//! A kind with many tiles has countless orders of moves, and most have nothing to do with why a
//! board is lost. So a position whose moves keep losing is tested for a [deadlock](super::deadlock).
//! And without gravity, the search takes turns with others on *relaxations*: the same board without
//! its commonest kinds. Taking tiles away blocks no path, so if one of those is lost, the board is
//! too.
//!
//! The limits grow without bound, so with enough budget the search decides every board. The table
//! holds whole positions, so a hash collision cannot cause a false proof. However, no time is
//! promised, and while a solution is replayed in the reference engine, a proof that there is none
//! rests on the optimized engine's list of legal pairs and on the deadlock test.

use std::collections::BTreeSet;

use foldhash::{HashSet, HashSetExt};
use tilefall_engine::shisen::{Board, Deal, Query};
use tilefall_engine::{Colour, EMPTY, Grid, Rng};

use super::Verdict;
use super::deadlock::has_deadlock;
use super::internals::{Event, Limits, Probe};
use crate::budget::Meter;

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Won,
    Lost,
    /// The node limit or the budget ran out before the position was decided.
    CutOff,
}

struct Search<'a> {
    board: Board,
    gravity: bool,
    /// The kinds in ascending order, each with the number of its tiles that remain.
    counts: Vec<(Colour, usize)>,
    line: Vec<Query>,
    /// The pairs that are proved to lose from this position or from one of its ancestors.
    losing_pairs: Vec<Query>,
    /// The transposition table.
    lost_positions: HashSet<Grid>,
    /// The most positions that the table may hold.
    capacity: usize,
    rng: Rng,
    meter: &'a Meter<'a>,
    probe: Probe<'a>,
    /// The number of positions that this run may still visit.
    nodes_left: u64,
}

/// Restarts the search until it decides the deal or the budget runs out.
pub(super) fn with_restarts(deal: &Deal, meter: &Meter<'_>, probe: Probe<'_>) -> Verdict {
    let counts = deal.kind_counts();
    if counts.iter().any(|(_, count)| count % 2 == 1) || has_deadlock(deal.grid(), deal.rules()) {
        return Verdict::Unsolvable;
    }
    let relaxations = relaxations(deal, &counts, probe.limits);
    relaxations.iter().for_each(|deal| probe.tell(Event::Relaxation(deal)));
    let memory = probe.limits.table_bytes / (1 + relaxations.len());
    let mut search = Search::new(deal, meter, memory, probe);
    let mut undecided =
        Vec::from_iter(relaxations.iter().map(|deal| Search::new(deal, meter, memory, probe)));
    for restart in 1.. {
        match search.run(restart) {
            Outcome::Won => return Verdict::Solved(search.line),
            Outcome::Lost => return Verdict::Unsolvable,
            Outcome::CutOff if meter.is_exhausted() => break,
            Outcome::CutOff => {}
        }
        // The relaxations that keep more tiles are lost whenever this one is, but are harder.
        match undecided.last_mut().map(|relaxation| relaxation.run(restart)) {
            Some(Outcome::Won) => drop(undecided.pop()),
            Some(Outcome::Lost) => return Verdict::Unsolvable,
            Some(Outcome::CutOff) | None => {}
        }
    }
    Verdict::Unknown
}

/// Returns the deal without its commonest kinds, then without the next commonest too, and so on.
fn relaxations(
    deal: &Deal,
    counts: &[(Colour, usize)],
    Limits { ordinary_kind, .. }: Limits,
) -> Vec<Deal> {
    let grid = deal.grid();
    let limits = BTreeSet::from_iter(counts.iter().map(|&(_, count)| count));
    let without_kinds_of = |&limit: &usize| {
        let is_kept = |kind| counts.iter().any(|&(other, count)| other == kind && count < limit);
        let is_wall = |colour| deal.rules().wall == Some(colour);
        let tile =
            |cell| if is_kept(grid[cell]) || is_wall(grid[cell]) { grid[cell] } else { EMPTY };
        Deal::new(Grid::from_fn(grid.width(), grid.height(), tile), deal.rules()).ok()
    };
    let limits = limits.range(ordinary_kind + 1..).rev().filter(|_| deal.rules().gravity.is_none());
    limits.filter_map(without_kinds_of).collect()
}

impl<'a> Search<'a> {
    fn new(deal: &Deal, meter: &'a Meter<'a>, memory: usize, probe: Probe<'a>) -> Self {
        let grid = deal.grid();
        let bytes = grid.width() * grid.height() * size_of::<Colour>() + 3 * size_of::<Grid>();
        Self {
            board: Board::new(deal),
            gravity: deal.rules().gravity.is_some(),
            counts: deal.kind_counts(),
            line: Vec::new(),
            losing_pairs: Vec::new(),
            lost_positions: HashSet::new(),
            capacity: memory / bytes,
            rng: Rng::new(1),
            meter,
            probe,
            nodes_left: 0,
        }
    }

    /// Searches from the start, within the node limit of this restart.
    fn run(&mut self, restart: u64) -> Outcome {
        // Most runs are short, and a run that is twice as long comes half as often.
        let shortest = self.probe.limits.shortest_run.unwrap_or(self.board.remaining() as u64 + 1);
        self.nodes_left = shortest << restart.trailing_zeros();
        self.probe.tell(Event::Run { board: &self.board, restart });
        self.depth_first()
    }

    /// Searches from the current position. It restores the board before it returns, unless it has
    /// won.
    fn depth_first(&mut self) -> Outcome {
        if self.board.remaining() == 0 {
            return Outcome::Won;
        }
        if self.lost_positions.contains(self.board.grid()) {
            self.probe.tell(Event::TableHit(&self.board));
            return Outcome::Lost;
        }
        if self.nodes_left == 0 || self.meter.is_exhausted() {
            self.probe.tell(Event::CutOff);
            return Outcome::CutOff;
        }
        self.nodes_left -= 1;
        self.meter.count(1);
        self.probe.tell(Event::Visit {
            board: &self.board,
            counts: &self.counts,
            losing_pairs: &self.losing_pairs,
        });

        let known = self.losing_pairs.len();
        let mut outcome = Outcome::Lost;
        let mut tried = Vec::new();
        let mut has_more = true;
        let mut batch = Vec::from_iter(self.pair_of_huge_kind());
        let mut test_due = self.nodes_left.checked_sub(self.probe.limits.nodes_before_test);
        loop {
            if (has_more || !batch.is_empty())
                && test_due.take_if(|due| self.nodes_left <= *due).is_some()
                && has_deadlock(self.board.grid(), self.board.rules())
            {
                self.probe.tell(Event::Deadlock(&self.board));
                break;
            }
            if batch.is_empty() && has_more {
                batch = self.moves_to_try(&tried);
                has_more = batch.len() == self.probe.limits.batch;
            }
            let Some(pair) = batch.pop() else { break };
            let kind = self.kind_index(pair);
            self.counts[kind].1 -= 2;
            self.board.remove(pair);
            self.line.push(pair);
            outcome = self.depth_first();
            if outcome == Outcome::Won {
                return outcome;
            }
            self.line.pop();
            self.board.undo();
            self.counts[kind].1 += 2;
            if outcome == Outcome::CutOff {
                break;
            }
            self.probe.tell(Event::Refuted(&self.board, pair));
            match self.gravity {
                true => tried.push(pair),
                false => self.losing_pairs.push(pair),
            }
        }
        if outcome == Outcome::Lost {
            self.probe
                .tell(Event::Lost { board: &self.board, ruled_out: [&tried, &self.losing_pairs] });
        }
        self.losing_pairs.truncate(known);

        if outcome == Outcome::Lost && self.lost_positions.len() < self.capacity {
            self.probe.tell(Event::Stored(&self.board));
            self.lost_positions.insert(self.board.grid().clone());
        }
        outcome
    }

    /// Returns the index in `counts` of the pair's kind.
    fn kind_index(&self, pair: Query) -> usize {
        let colour = self.board.grid()[pair.from];
        self.counts.partition_point(|&(other, _)| other < colour)
    }

    /// Returns a legal pair at random, if some kind is huge.
    fn pair_of_huge_kind(&mut self) -> Option<Query> {
        self.counts.iter().find(|&&(_, count)| count > self.probe.limits.huge_kind)?;
        let mut tiles = Vec::from_iter(self.board.grid().tiles());
        self.rng.shuffle(&mut tiles);
        tiles.iter().find_map(|&from| {
            let mut pairs = tiles.iter().map(|&to| Query { from: from.min(to), to: from.max(to) });
            pairs.find(|&pair| self.board.is_legal(pair) && !self.losing_pairs.contains(&pair))
        })
    }

    /// Returns a batch of the legal pairs that survive pruning and were not `tried`, at random.
    fn moves_to_try(&mut self, tried: &[Query]) -> Vec<Query> {
        let mut pairs = self.board.pairs();
        if !self.gravity
            && let Some(safe) = self.safe_pair(&pairs)
        {
            self.probe.tell(Event::SafePair(&self.board, safe));
            pairs = vec![safe];
        }
        pairs.retain(|pair| !self.losing_pairs.contains(pair) && !tried.contains(pair));
        self.rng.shuffle(&mut pairs);
        // The search takes them from the end.
        pairs.iter().take(self.probe.limits.batch).rev().copied().collect()
    }

    /// Returns a pair whose whole kind can be removed at once. Without gravity, playing it cannot
    /// lose.
    fn safe_pair(&self, pairs: &[Query]) -> Option<Query> {
        let grid = self.board.grid();
        let mut kinds = pairs.chunk_by(|a, b| grid[a.from] == grid[b.from]);
        kinds.find_map(|kind| first_of_full_matching(kind, self.counts[self.kind_index(kind[0])].1))
    }
}

/// Given the legal pairs of a kind that has `tiles` tiles, returns the first pair of a set that
/// removes them all. The test is exact for two or four tiles. For more, it requires every pair to
/// be legal.
fn first_of_full_matching(pairs: &[Query], tiles: usize) -> Option<Query> {
    let are_disjoint =
        |a: &Query, b: &Query| [a.from, a.to].iter().all(|cell| ![b.from, b.to].contains(cell));
    match tiles {
        4 => pairs.iter().copied().find(|a| pairs.iter().any(|b| are_disjoint(a, b))),
        _ => (2 * pairs.len() == tiles * (tiles - 1)).then(|| pairs[0]),
    }
}
