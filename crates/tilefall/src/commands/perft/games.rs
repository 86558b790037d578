//! The moves of each game in each engine, and the count of their sequences.

use tilefall_core::link::Query;
use tilefall_core::tsu::{Move, Pair, Rules};
use tilefall_core::{Cell, unwatched};
use tilefall_engine as fast;
use tilefall_reference as reference;

/// A position whose moves can be listed and played.
pub trait Position: Clone {
    type Move: Copy;

    fn moves(&self) -> Vec<Self::Move>;
    fn play(&mut self, step: Self::Move);
}

/// Counts the sequences of just this many moves.
fn perft<P: Position>(position: &P, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.moves().len() as u64,
        _ => divide(position, depth).into_iter().map(|(_, count)| count).sum(),
    }
}

/// Counts the sequences of `depth` moves that start with each move. `depth` is at least 1.
pub fn divide<P: Position>(position: &P, depth: u32) -> Vec<(P::Move, u64)> {
    let count = |step| {
        let mut next = position.clone();
        next.play(step);
        (step, perft(&next, depth - 1))
    };
    position.moves().into_iter().map(count).collect()
}

impl Position for fast::samegame::Board {
    type Move = Cell;

    fn moves(&self) -> Vec<Cell> {
        self.groups().map(|group| group.anchor).collect()
    }

    fn play(&mut self, cell: Cell) {
        self.click(cell);
    }
}

impl Position for reference::samegame::Game {
    type Move = Cell;

    fn moves(&self) -> Vec<Cell> {
        self.groups().into_iter().map(|group| group.anchor).collect()
    }

    fn play(&mut self, cell: Cell) {
        self.click(cell, unwatched);
    }
}

impl Position for fast::shisen::Board {
    type Move = Query;

    fn moves(&self) -> Vec<Query> {
        self.pairs()
    }

    fn play(&mut self, pair: Query) {
        self.remove(pair);
    }
}

impl Position for reference::shisen::Game {
    type Move = Query;

    fn moves(&self) -> Vec<Query> {
        self.pairs()
    }

    fn play(&mut self, pair: Query) {
        self.remove(pair, unwatched);
    }
}

/// A Tsu field, the pairs that are still to come, and the rules. There must be a pair for each move.
#[derive(Clone)]
pub struct Tsu<'a, Field>(pub Field, pub &'a [Pair], pub &'a Rules);

impl Position for Tsu<'_, fast::tsu::Field> {
    type Move = Move;

    fn moves(&self) -> Vec<Move> {
        let placements = fast::tsu::placements(self.1[0]).filter(|_| !self.0.is_lost());
        placements.map(|placement| Move { pair: self.1[0], placement }).collect()
    }

    fn play(&mut self, Move { pair, placement }: Move) {
        self.0.drop_pair(pair, placement);
        self.0.resolve_count_under(self.2);
        self.1 = &self.1[1..];
    }
}

impl Position for Tsu<'_, reference::tsu::Field> {
    type Move = Move;

    fn moves(&self) -> Vec<Move> {
        let placements =
            if self.0.is_lost() { Vec::new() } else { reference::tsu::placements(self.1[0]) };
        placements.into_iter().map(|placement| Move { pair: self.1[0], placement }).collect()
    }

    fn play(&mut self, Move { pair, placement }: Move) {
        self.0.drop_pair(pair, placement);
        self.0.resolve_under(self.2);
        self.1 = &self.1[1..];
    }
}
