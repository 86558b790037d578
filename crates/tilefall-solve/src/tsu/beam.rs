//! A beam search through one sequence of pairs.
//!
//! Trying a field's chains costs many times as much as judging its looks. So every placement is
//! judged by its looks and its parent's chain, and only a shortlist gets the full evaluation.

use std::cmp::Reverse;

use fearless_simd::{Level, dispatch};
use foldhash::HashSet;
use tilefall_engine::tsu::{GARBAGE, HEIGHT, MatchField, Pair, Placement, Puyo, Rotation};

use super::MOST_PAIRS;
use super::evaluation::{START, TOP, patterns, surface};
use super::planes::{Planes, cell, count};
use super::potential::{Potential, potential};
use super::weights::Weights;

/// The shortlist is this many times as long as the beam is wide.
const SHORTLIST: usize = 7;
/// What a garbage puyo is worth. It is a guess, since the weights were fitted without garbage.
const GARBAGE_VALUE: i32 = -400;

/// The placements that lead from the start of the search to a field.
#[derive(Clone, Copy, Default)]
pub(super) struct Line {
    placements: [Option<Placement>; MOST_PAIRS],
    length: u8,
}

impl Line {
    pub(super) fn then(mut self, placement: Placement) -> Self {
        self.placements[usize::from(self.length)] = Some(placement);
        self.length += 1;
        self
    }

    pub(super) fn first(&self) -> Option<Placement> {
        self.placements[0]
    }

    pub(super) fn placements(self) -> impl Iterator<Item = Placement> {
        self.placements.into_iter().flatten()
    }
}

/// A field that the search has reached.
#[derive(Clone, Copy)]
pub(super) struct Node {
    field: MatchField,
    potential: Potential,
    pub(super) line: Line,
}

impl Node {
    pub(super) fn root(field: MatchField) -> Self {
        Self { field, potential: Potential::default(), line: Line::default() }
    }
}

/// A placement that has been judged by its looks.
#[derive(Clone, Copy)]
struct Candidate {
    looks: i32,
    /// Its looks, and a guess at its potential.
    estimate: i32,
    parent: u32,
    placement: Placement,
    pops: bool,
}

/// The best fields after some number of pairs, and the space to find the next ones in.
#[derive(Default)]
pub(super) struct Beam {
    /// The best comes first.
    pub(super) nodes: Vec<Node>,
    candidates: Vec<Candidate>,
    children: Vec<Node>,
    seen: HashSet<MatchField>,
    ranking: Vec<(Reverse<i32>, u32)>,
}

impl Beam {
    /// Places a pair on every field, and keeps the best `width` of those that are not lost. `fired`
    /// gets the line and the score of each chain. Returns the number of placements.
    pub(super) fn advance(
        &mut self,
        pair: Pair,
        width: usize,
        fired: &mut dyn FnMut(Line, u32),
    ) -> u64 {
        let puyos = self.nodes.first().map_or(0, |node| node.field.field.heights().iter().sum());
        let weights = Weights::at(puyos);
        // The masks are counted in one instruction only where the compiler may use it.
        dispatch!(Level::new(), _ => {
            self.list_candidates(pair, &weights, fired);
            self.keep_best(pair, width, &weights);
        });
        self.candidates.len() as u64
    }

    #[inline(always)]
    fn list_candidates(&mut self, pair: Pair, weights: &Weights, fired: &mut dyn FnMut(Line, u32)) {
        self.candidates.clear();
        for (parent, node) in (0..).zip(&self.nodes) {
            let planes_before = Planes::of(&node.field.field);
            let heights_before = node.field.field.heights();
            let garbage_before = count(node.field.field.mask(GARBAGE));
            for placement in node.field.reachable() {
                // With one colour, the last two rotations repeat the first two.
                if pair.axis == pair.child && placement.rotation() >= Rotation::Down {
                    break;
                }
                let mut planes = planes_before;
                let mut heights = heights_before;
                let mut garbage = garbage_before;
                let mut hope = node.potential.value * weights.inherited / 64;
                for (column, puyo) in halves(pair, placement) {
                    planes.add(cell(column, heights[column]), puyo);
                    heights[column] = HEIGHT.min(heights[column] + 1);
                    hope += match node.potential.column.map(|at| at.abs_diff(column as u8)) {
                        Some(0) => weights.covered_trigger,
                        Some(1) => weights.beside_trigger,
                        _ => 0,
                    };
                }
                let pops = planes.links().pops();
                if pops {
                    let mut after = node.field;
                    let chain = after.play(pair, placement);
                    planes = Planes::of(&after.field);
                    heights = after.field.heights();
                    garbage = count(after.field.mask(GARBAGE));
                    hope = weights.popped + if chain.links < 3 { hope } else { 0 };
                    if heights[START] < TOP {
                        fired(node.line.then(placement), chain.score);
                    }
                }
                if heights[START] < TOP {
                    let patterns = patterns(&planes);
                    let looks = patterns.value(&weights.patterns)
                        + surface(&heights, weights)
                        + GARBAGE_VALUE * garbage;
                    let estimate = looks + hope + patterns.value(&weights.hopes);
                    self.candidates.push(Candidate { looks, estimate, parent, placement, pops });
                }
            }
        }
    }

    #[inline(always)]
    fn keep_best(&mut self, pair: Pair, width: usize, weights: &Weights) {
        let shortlist = self.candidates.len().min(SHORTLIST * width);
        if shortlist < self.candidates.len() {
            self.candidates.select_nth_unstable_by_key(shortlist, |each| Reverse(each.estimate));
        }
        self.children.clear();
        self.seen.clear();
        self.ranking.clear();
        for candidate in &self.candidates[..shortlist] {
            let parent = &self.nodes[candidate.parent as usize];
            let mut field = parent.field;
            field.drop_pair(pair, candidate.placement);
            if candidate.pops {
                field.field.resolve_count();
            }
            if self.seen.insert(field) {
                let potential = potential(&field.field, weights);
                let value = candidate.looks + potential.value;
                let line = parent.line.then(candidate.placement);
                self.ranking.push((Reverse(value), self.children.len() as u32));
                self.children.push(Node { field, potential, line });
            }
        }
        if width < self.ranking.len() {
            self.ranking.select_nth_unstable(width);
            self.ranking.truncate(width);
        }
        self.ranking.sort_unstable();
        self.nodes.clear();
        self.nodes.extend(self.ranking.iter().map(|&(_, child)| self.children[child as usize]));
    }
}

/// Returns the column and the colour of each half, in the order in which they land.
#[inline(always)]
fn halves(Pair { axis, child }: Pair, placement: Placement) -> [(usize, Puyo); 2] {
    let column = placement.column();
    match placement.rotation() {
        Rotation::Up => [(column, axis), (column, child)],
        Rotation::Right => [(column, axis), (column + 1, child)],
        Rotation::Down => [(column, child), (column, axis)],
        Rotation::Left => [(column, axis), (column - 1, child)],
    }
}
