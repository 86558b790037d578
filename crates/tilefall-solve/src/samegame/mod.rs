//! The best line for SameGame and PopStar.
//!
//! A board that fits bitboards gets beam searches, ranked by a small learned network. A larger one
//! gets random games that save a colour. A small one is then searched to the end, for a proof.

mod beam;
mod best;
mod column;
mod descent;
mod evaluator;
mod exact;
mod excerpt;
mod goal;
mod hunches;
mod large;
mod level;
mod network;
mod palette;
mod passes;
mod patterns;
mod scout;
mod sieve;
mod style;
mod survey;
mod train;
mod vectors;

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;
use tilefall_core::unwatched;
use tilefall_engine::samegame::{Board, Outcome, Rules};
use tilefall_engine::{Cell, Grid, Position, Rng, Tiles};
use tilefall_reference::samegame::Game as Reference;

use self::beam::{Beam, Stride};
use self::best::{Best, Line};
pub use self::goal::Goal;
use self::network::Network;
use self::palette::Palette;
use self::scout::Scout;
use self::style::Style;
pub use self::train::train;
use crate::budget::Meter;
use crate::{Budget, Error};

/// Replaying a line in the reference takes time in the square of this.
const MOST_CELLS: usize = 256 * 256;
/// The first and narrowest beam. No thread is given less memory than it has.
const PILOT_WIDTH: usize = 16;
const PILOT_MEMORY: usize = 1 << 19;

/// A search, with its settings.
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver<'a> {
    budget: Budget,
    rules: Rules,
    clear: bool,
    threads: NonZeroUsize,
    seed: u64,
    memory: usize,
    stop: Option<&'a AtomicBool>,
}

/// A game played to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// A tile of each group to take, on the board as it stands at that move.
    pub moves: Vec<Cell>,
    /// The final score, as the reference engine counts it.
    pub score: i64,
    /// The tiles left.
    pub remaining: usize,
    /// The final score of always taking the largest group.
    pub greedy_score: i64,
    /// Whether no line scores more, or, in a search to clear, leaves fewer tiles.
    pub proven: bool,
    /// The positions that were looked at.
    pub nodes: u64,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The share of the budget that is gone, from 0 to 1.
    pub spent: f64,
    /// The score of the best line so far.
    pub score: i64,
    /// The tiles that it leaves.
    pub remaining: usize,
}

impl<'a> Solver<'a> {
    /// A search for the best score under the standard rules, on one thread and within 1 GB.
    pub fn new(budget: Budget) -> Self {
        let (rules, threads) = (Rules::Standard, NonZeroUsize::MIN);
        Self { budget, rules, clear: false, threads, seed: 1, memory: 1 << 30, stop: None }
    }

    /// Scores by these rules.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Looks for the fewest tiles left, and stops once the board is cleared.
    pub fn clear(self, clear: bool) -> Self {
        Self { clear, ..self }
    }

    /// Makes this many searches at a time. With a budget in time, at most one for each core.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Fixes the random choices.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Keeps the search's tables within this many bytes.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Returns the best line so far as soon as this flag is set.
    pub fn stop_on(self, flag: &'a AtomicBool) -> Self {
        Self { stop: Some(flag), ..self }
    }

    /// The best line that can be found for a board of up to 65,536 cells.
    pub fn solve(&self, position: &Position) -> Result<Solution, Error> {
        self.solve_with(position, |_| {})
    }

    /// [`Solver::solve`], reporting as it goes.
    pub fn solve_with(
        &self,
        position: &Position,
        report: impl Fn(Progress) + Sync,
    ) -> Result<Solution, Error> {
        if position.grid().width() * position.grid().height() > MOST_CELLS {
            return Err(Error::BadSize("at most 65,536 cells"));
        }
        let meter = Meter::start(self.budget, self.stop);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.useful_threads()).build();
        let pool = pool.map_err(|error| Error::Threads(error.to_string()))?;
        let root = Board::new(position).with_rules(self.rules);
        let goal = if self.clear { Goal::Clear } else { Goal::Score(self.rules) };
        let network = Network::trained(goal);
        let mut best = Best::greedy(cropped(&root), goal, &meter, &report);
        let greedy_score = best.end().final_score();
        let proven = pool.install(|| self.search(&mut best, &network));

        let Line { moves, .. } = best.line();
        let mut game = Reference::new(position, self.rules);
        let is_legal =
            moves.iter().all(|&cell| matches!(game.click(cell, unwatched), Outcome::Removed(_)));
        let (score, remaining) = (game.final_score(), game.grid().tile_count());
        if !is_legal
            || !game.groups().is_empty()
            || (score, remaining) != (best.end().final_score(), best.end().remaining())
        {
            return Err(Error::Rejected);
        }
        Ok(Solution {
            moves: moves.clone(),
            score,
            remaining,
            greedy_score,
            proven,
            nodes: meter.nodes(),
        })
    }

    /// Threads past the cores would only split the time. A budget in nodes keeps them all, since
    /// their number decides the answer.
    fn useful_threads(&self) -> usize {
        match (self.budget, std::thread::available_parallelism()) {
            (Budget::Time(_), Ok(cores)) => self.threads.min(cores).get(),
            _ => self.threads.get(),
        }
    }

    /// Runs in the pool of threads, and says whether the best line is proven.
    fn search<'s>(&self, best: &mut Best<'s>, network: &'s Network) -> bool {
        let (rng, goal, meter) = (&mut Rng::new(self.seed), best.goal, best.meter);
        if best.root.bit_planes().is_none() {
            return exact::prove(best, self.memory)
                || large::search(
                    best,
                    &mut Beam::new(goal, network, self.memory, rng.next_u64()),
                    rng,
                );
        }
        // A first line lets the exact search prune, and shows how long a good game is.
        let stride = |_, _| Stride {
            width: if meter.is_out() { 1 } else { PILOT_WIDTH },
            style: Style::PLAIN,
        };
        best.offer(
            Beam::new(goal, network, PILOT_MEMORY, rng.next_u64())
                .search(&best.root, meter, stride),
        );
        if exact::prove(best, self.memory) {
            return true;
        }
        let threads = rayon::current_num_threads().min(self.memory / PILOT_MEMORY).max(1);
        let seeds = Vec::from_iter((0..threads).map(|_| rng.next_u64()));
        let scout = |seed| {
            Scout::new(Beam::new(goal, network, self.memory / threads, seed), meter.part(threads))
        };
        let scouts = seeds.into_par_iter().map(scout).collect();
        passes::search(best, scouts, Palette::new(&best.root, goal, network), rng)
    }
}

/// A new game on the same tiles without the empty rows and columns, so that it may fit bitboards.
fn cropped(board: &Board) -> Board {
    let grid = board.to_grid();
    let (width, height) = grid.tiles().fold((0, 0), |(width, height), cell| {
        (width.max(cell.column + 1), height.max(cell.row + 1))
    });
    let position = Position::new(Grid::from_fn(width, height, |cell| grid[cell]));
    Board::new(&position.expect("the tiles were at rest")).with_rules(board.rules())
}

/// The board after these clicks.
fn after(board: &Board, moves: &[Cell]) -> Board {
    let mut board = board.clone();
    for &cell in moves {
        board.click(cell);
    }
    board
}

/// See [`Board::bit_planes`].
type Planes = [[u16; 16]; 3];

#[inline]
fn planes_of(board: &Board) -> Planes {
    board.bit_planes().expect("only bitboards are evaluated")
}
