//! The moves from a position that are worth playing.

use tilefall_core::nazo::{Puzzle, Step};
use tilefall_core::tsu::{HEIGHT, Pair, Placement, Rotation, WIDTH};
use tilefall_engine::nazo::{Board, Placements, halves};

use super::bounds::{Bounds, Stock};
use super::cuts::{Cut, Cuts};
use super::goal::{self, Total};

/// A position from which the goal may still be met.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) board: Board,
    pub(super) total: Total,
    /// The number of steps that have been played.
    pub(super) played: usize,
    stock: Stock,
}

/// What a step leads to.
#[derive(Clone, Copy)]
pub(super) enum Outcome {
    Won,
    Open(Node),
    /// No answer starts this way.
    Dead,
}

pub(super) struct Mover<'a> {
    puzzle: &'a Puzzle,
    bounds: Bounds<'a>,
    pub(super) cuts: Cuts,
}

impl<'a> Mover<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, bounds: Bounds::new(puzzle), cuts: Cuts::default() }
    }

    pub(super) fn start(&mut self, board: Board) -> Node {
        let total = Total::default();
        Node { board, total, played: 0, stock: self.bounds.stock(board.puyos(), total, 0) }
    }

    /// Returns the placements to try. The last pair must pop, unless the goal holds as it is: a
    /// pair that only lands can clear nothing and count nothing.
    #[inline]
    pub(super) fn placements(&mut self, node: &Node, pair: Pair) -> Placements {
        let placements = node.board.placements(pair);
        if !self.is_last(node)
            || goal::holds_without_a_pop(self.puzzle.goal(), &node.board, node.total)
        {
            return placements;
        }
        let triggers = placements & node.board.triggers(pair);
        self.cuts.0[Cut::NoTrigger as usize] += u64::from(triggers != placements);
        triggers
    }

    #[inline(always)]
    pub(super) fn drop_pair(&mut self, node: &Node, pair: Pair, placement: Placement) -> Outcome {
        let played = node.played + 1;
        let [lower, upper] = halves(pair, placement);
        // Steering keeps a pair off a full column, and its axis out of row 14.
        let vanishes =
            node.board.reaches(upper.0, HEIGHT - 1) & (placement.rotation() == Rotation::Up);
        let mut stock = node.stock;
        self.bounds.land(&mut stock, Some(lower.0), lower.1, played);
        self.bounds.land(&mut stock, (!vanishes).then_some(upper.0), upper.1, played);
        if let Some(cut) = stock.cut() {
            return self.cut(cut);
        }
        let after = goal::play(self.puzzle.goal(), &node.board, node.total, pair, placement);
        if after.is_won {
            Outcome::Won
        } else if self.is_last(node) || after.board.is_lost() {
            Outcome::Dead
        } else if after.has_popped {
            self.take_stock(after.board, after.total, played)
        } else {
            Outcome::Open(Node { board: after.board, total: after.total, played, stock })
        }
    }

    pub(super) fn drop_garbage(&mut self, node: &Node, counts: [u8; WIDTH]) -> Outcome {
        let mut board = node.board;
        board.drop_garbage(counts);
        if goal::holds_without_a_pop(self.puzzle.goal(), &board, node.total) {
            Outcome::Won
        } else if self.is_last(node) || board.is_lost() {
            Outcome::Dead
        } else {
            self.take_stock(board, node.total, node.played + 1)
        }
    }

    /// Plays the next step in every way that is worth it, in order.
    pub(super) fn outcomes(&mut self, node: &Node) -> Vec<(Option<Placement>, Outcome)> {
        match self.puzzle.steps()[node.played] {
            Step::Garbage(counts) => vec![(None, self.drop_garbage(node, counts))],
            Step::Pair(pair) => {
                let placements = self.placements(node, pair);
                placements.map(|to| (Some(to), self.drop_pair(node, pair, to))).collect()
            }
        }
    }

    #[inline]
    fn is_last(&self, node: &Node) -> bool {
        node.played + 1 == self.puzzle.steps().len()
    }

    fn take_stock(&mut self, board: Board, total: Total, played: usize) -> Outcome {
        if total.overshoots(self.puzzle.goal()) {
            return self.cut(Cut::Overshot);
        }
        let stock = self.bounds.stock(board.puyos(), total, played);
        match stock.cut() {
            Some(cut) => self.cut(cut),
            None => Outcome::Open(Node { board, total, played, stock }),
        }
    }

    #[inline]
    fn cut(&mut self, cut: Cut) -> Outcome {
        self.cuts.0[cut as usize] += 1;
        Outcome::Dead
    }
}
