//! Chooses a placement by searching several guesses at the pairs to come.

use std::collections::BTreeMap;

use tilefall_engine::tsu::{MatchField, Move, Pair, Placement};

use super::beam::{Beam, Line, Node};
use super::guesses::Guesser;
use crate::budget::Meter;

/// The number of pairs that a search places, unless more are visible or the field is too full.
const DEPTH: usize = 12;
const LEAST_DEPTH: usize = 6;
/// A search ends about where its field would have this many puyos. Looking further only finds
/// reasons to put off the chain.
const HORIZON: usize = 76;
const GUESSES: usize = 6;
/// The most placements that a pair has, and about how many the average one has.
const MOST_PLACEMENTS: usize = 22;
const PLACEMENTS: u64 = 20;
/// This bounds the memory. A budget that would pay for a wider beam buys more guesses.
const MOST_WIDTH: u64 = 4096;
/// What a first placement gains when the best field at the end of a guess starts with it.
const VOTE: f64 = 0.25;

/// A line that ends in a chain.
#[derive(Clone)]
struct Shot {
    moves: Vec<Move>,
    score: u32,
    worth: f64,
}

/// The best chain that follows each first placement.
#[derive(Clone, Default)]
struct Shots(BTreeMap<Placement, Shot>);

impl Shots {
    fn offer(&mut self, pairs: &[Pair], line: Line, score: u32, worth: f64) {
        let Some(first) = line.first() else { return };
        if self.0.get(&first).is_none_or(|best| worth > best.worth) {
            let moves = pairs.iter().zip(line.placements());
            let moves = moves.map(|(&pair, placement)| Move { pair, placement }).collect();
            self.0.insert(first, Shot { moves, score, worth });
        }
    }
}

/// What a search has to answer.
pub(super) struct Search<'a> {
    pub(super) field: MatchField,
    pub(super) visible: &'a [Pair],
    /// The first placements to choose from, of which there is at least one.
    pub(super) choices: &'a [Placement],
    pub(super) target: u32,
    pub(super) seed: u64,
}

/// The moves that a search plans, and the score of the last.
pub(super) struct Found {
    pub(super) moves: Vec<Move>,
    pub(super) score: u32,
    /// Whether they reach the target with the visible pairs alone.
    pub(super) is_sure: bool,
}

impl Search<'_> {
    /// Searches about this many nodes, or until `must_stop`. The first two pairs are always searched.
    pub(super) fn run(&self, nodes: u64, meter: &Meter<'_>, must_stop: &dyn Fn() -> bool) -> Found {
        let puyos: usize = self.field.field.heights().iter().sum();
        let depth = (HORIZON.saturating_sub(puyos) / 2).clamp(LEAST_DEPTH, DEPTH);
        let known = self.visible.len();
        let depth = depth.max(known);
        let layers = (known.saturating_sub(2) + GUESSES * (depth - known)) as u64;
        let paid_width = nodes / (PLACEMENTS * layers.max(1));
        let width = paid_width.clamp(1, MOST_WIDTH) as usize;
        let guesses = match paid_width {
            _ if depth == known => 0,
            0 => nodes / (PLACEMENTS * (depth - known) as u64),
            _ => (GUESSES as u64).saturating_mul(paid_width) / width as u64,
        };

        let mut beam = Beam::default();
        beam.nodes.push(Node::root(self.field));
        let mut sure = Shots::default();
        let mut favourite = self.choices[0];
        for placed in 1..=known {
            // All the guesses share the first two pairs, so those can afford a wider beam.
            let width = match placed {
                1 => MOST_PLACEMENTS,
                2 => 3 * width,
                _ => width,
            };
            meter.count(self.advance(&mut beam, &self.visible[..placed], width, &mut sure));
            beam.nodes.retain(|node| self.is_allowed(&node.line));
            favourite = beam.nodes.first().and_then(|node| node.line.first()).unwrap_or(favourite);
            if placed >= 2 && must_stop() {
                break;
            }
        }
        let on_target = sure.0.values().filter(|shot| shot.score >= self.target);
        if let Some(shot) = on_target.max_by(|a, b| a.worth.total_cmp(&b.worth)) {
            return Found { moves: shot.moves.clone(), score: shot.score, is_sure: true };
        }

        let start = beam.nodes.clone();
        let mut guesser = Guesser::new(&self.field.field, self.visible, self.seed);
        let mut totals = BTreeMap::from([(favourite, VOTE / 2.0)]);
        let mut plans = Shots::default();
        self.add_up(sure.clone(), &mut totals, &mut plans);
        for guess in (0..guesses as usize).take_while(|_| !must_stop()) {
            let mut pairs = self.visible.to_vec();
            guesser.extend(&mut pairs, depth, guess);
            beam.nodes.clone_from(&start);
            let mut shots = sure.clone();
            for placed in (known + 1..=depth).take_while(|_| !must_stop()) {
                meter.count(self.advance(&mut beam, &pairs[..placed], width, &mut shots));
                if shots.0.values().any(|shot| shot.score >= self.enough()) {
                    break;
                }
            }
            if let Some(first) = beam.nodes.first().and_then(|node| node.line.first()) {
                *totals.entry(first).or_default() += VOTE;
            }
            self.add_up(shots, &mut totals, &mut plans);
        }

        let best = totals.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
        let placement = best.map_or(favourite, |(placement, _)| placement);
        match plans.0.remove(&placement) {
            Some(Shot { moves, score, .. }) => Found { moves, score, is_sure: false },
            None => {
                let moves = vec![Move { pair: self.visible[0], placement }];
                Found { moves, score: 0, is_sure: false }
            }
        }
    }

    fn is_allowed(&self, line: &Line) -> bool {
        line.first().is_some_and(|first| self.choices.contains(&first))
    }

    /// Places the last of `pairs`, and notes the chains that it fires.
    fn advance(&self, beam: &mut Beam, pairs: &[Pair], width: usize, shots: &mut Shots) -> u64 {
        beam.advance(pairs[pairs.len() - 1], width, &mut |line, score| {
            if self.is_allowed(&line) {
                shots.offer(pairs, line, score, self.worth(score, pairs.len()));
            }
        })
    }

    /// Adds the worth of each shot to its first placement's total, and keeps the best as its plan.
    fn add_up(&self, shots: Shots, totals: &mut BTreeMap<Placement, f64>, plans: &mut Shots) {
        for (first, shot) in shots.0 {
            *totals.entry(first).or_default() += shot.worth;
            if plans.0.get(&first).is_none_or(|plan| shot.worth > plan.worth) {
                plans.0.insert(first, shot);
            }
        }
    }

    /// Returns the score above which a chain is worth no more.
    fn enough(&self) -> u32 {
        self.target.saturating_add(self.target / 8)
    }

    /// Values a chain that is fired after this many pairs. The curve is steep, so that a sure small
    /// chain does not outweigh the hope of one that reaches the target.
    fn worth(&self, score: u32, pairs: usize) -> f64 {
        let share = f64::from(score.min(self.enough())) / f64::from(self.target);
        let bonus = if score >= self.target { 1.0 } else { 0.0 };
        (share * share * share + bonus) * (1.0 - 0.002 * pairs as f64)
    }
}
