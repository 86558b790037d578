//! A solver for SameGame and PopStar.
//!
//! # The idea
//!
//! A group scores about the square of its size, so a good game holds one colour back, removes the
//! others until that colour has merged, and then takes it in one move. The colour that is held back
//! is called the *tabu colour*. The score so far says little about such a game, so positions are
//! compared by a learned evaluation function: an n-tuple network, trained by temporal-difference
//! (TD) learning and expert iteration.
//!
//! The solver keeps the best line of moves found so far, and improves it in stages:
//!
//! 1. Greedy play gives a first line, so there is an answer however small the budget is.
//! 2. One narrow beam search gives a better line.
//! 3. Branch and bound tries to prove the best line optimal, if the board is small.
//! 4. The rest of the budget goes to many beam searches. Some restart from the beginning with
//!    various tabu colours, and the others search parts of the best lines again, guided by them.
//!
//! The beam search needs bitboards, which hold up to 16x16 cells in 7 colours. Any other board
//! skips stage 2, and gets random playouts with a tabu colour in stage 4.
//!
//! # Why that is enough
//!
//! The heuristics only choose which lines to try. Every line is scored by playing it, and the one
//! that is returned is replayed in the reference engine, so a poor evaluation or a hash collision
//! can cost points but cannot give an illegal line or a wrong score. [`Solution::proven`] does not
//! depend on them either. It is set only when branch and bound finishes, or when the line reaches
//! an upper bound.
//!
//! # What it cannot promise
//!
//! - A line that is not proven may be any distance from the optimum. Proofs are usual only up to
//!   about 50 tiles.
//! - The reference engine checks the line, and not the proof, which rests on the optimized engine's
//!   move generation and on the upper bound.
//! - The networks are trained on random boards, mostly of the usual size for their rules. They may
//!   play less well on boards of another kind.
//! - A larger budget usually gives a better line, but not always, because it changes the whole
//!   search.
//! - A run is repeatable only with [`Budget::Nodes`], and then only with the same settings, machine
//!   and release of Tilefall.
//!
//! # The source files
//!
//! | Path | What it holds |
//! | --- | --- |
//! | `mod.rs` | [`Solver`], and the replay in the reference engine |
//! | `goal.rs` | [`Goal`]: rewards, the value of a finished game, and the upper bound |
//! | `dealer.rs` | [`deal`]: boards that can be cleared |
//! | `internals.rs` | The steps of a proof, for the verifier |
//! | `bitboard.rs` | Bit operations on one column of a board |
//! | `search/` | The stages above: beam search, restarts, branch and bound, and playouts |
//! | `evaluation/` | The features of a board, the n-tuple network, and its cache |
//! | `relaxed.rs` | The easier game on which the networks are trained |
//! | `training/` | [`train`] and [`refine`]: TD learning, expert iteration and gradient descent |
//!
//! The `mod.rs` of each folder describes its files.
//!
//! # Examples
//!
//! ```
//! use tilefall_engine::samegame::Rules;
//! use tilefall_solve::Budget;
//! use tilefall_solve::samegame::Solver;
//!
//! let board = "RGR\nRGR\nBBB".parse()?;
//! let solution = Solver::new(Budget::Nodes(10_000)).rules(Rules::Popstar).solve(&board)?;
//!
//! // The groups have 3, 2 and 4 tiles, and a cleared board adds 2,000.
//! assert_eq!(solution.score, 45 + 20 + 80 + 2000);
//! assert!(solution.proven);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bitboard;
mod dealer;
mod evaluation;
mod goal;
#[cfg(feature = "internals")]
pub mod internals;
#[cfg(not(feature = "internals"))]
#[allow(dead_code, reason = "only the verifier reads the events")]
mod internals;
mod relaxed;
mod search;
mod training;

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;

use tilefall_core::popstar::Answer;
use tilefall_core::unwatched;
use tilefall_engine::samegame::{Board, Rules};
use tilefall_engine::{Cell, Grid, Position, Rng, Tiles};
use tilefall_reference::{Mode, popstar, samegame};

pub use self::dealer::{deal, deal_with_line};
use self::evaluation::Network;
pub use self::goal::Goal;
use self::internals::{Event, Probe};
use self::search::Incumbent;
pub use self::training::{refine, train};
use crate::budget::Meter;
use crate::{Budget, Error};

/// The size of the largest board. The replay in the reference engine takes time that is quadratic
/// in the number of cells.
const MAX_CELLS: usize = 256 * 256;

/// The settings of a search. One solver can be used for any number of boards.
///
/// # Examples
///
/// ```
/// use std::num::NonZeroUsize;
///
/// use tilefall_solve::Budget;
/// use tilefall_solve::samegame::Solver;
///
/// let solver = Solver::new(Budget::Nodes(10_000))
///     .clear(true)
///     .threads(NonZeroUsize::try_from(2)?)
///     .memory(64 << 20);
///
/// // The single B can never be removed.
/// let solution = solver.solve(&"RGR\nRGB".parse()?)?;
/// assert_eq!((solution.remaining, solution.proven), (1, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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

/// The best game that a search found, played to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// One tile of each group to remove, in order, on the board as it stands at that move.
    pub moves: Vec<Cell>,
    /// The final score, as the reference engine counts it.
    pub score: i64,
    /// The number of tiles left at the end.
    pub remaining: usize,
    /// The final score of the game that always removes the largest group.
    ///
    /// That game gets at least 0.6 s, which only a very large, tall board needs. If it is still going
    /// once the time is up or the search is stopped, it ends by taking any groups, and this is that
    /// line's score.
    pub greedy_score: i64,
    /// Whether the line is proved optimal: no line scores more or, with [`Solver::clear`], no line
    /// leaves fewer tiles.
    pub proven: bool,
    /// The approximate number of positions that the search considered, in the unit of
    /// [`Budget::Nodes`].
    pub nodes: u64,
}

/// The state of a running search, as [`Solver::solve_with`] reports it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    /// The share of the budget that is spent, from 0 to 1.
    pub spent: f64,
    /// The final score of the best line so far.
    pub score: i64,
    /// The number of tiles that the best line so far leaves.
    pub remaining: usize,
}

impl<'a> Solver<'a> {
    /// Creates a solver that looks for the highest score under the standard rules, with one thread,
    /// 1 GB of memory and the seed 1.
    pub fn new(budget: Budget) -> Self {
        let rules = Rules::Standard;
        let threads = NonZeroUsize::MIN;
        Self { budget, rules, clear: false, threads, seed: 1, memory: 1 << 30, stop: None }
    }

    /// Sets the rules by which games are scored.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Sets whether to look for the fewest tiles left instead of the highest score. Such a search
    /// stops as soon as it clears the board.
    pub fn clear(self, clear: bool) -> Self {
        Self { clear, ..self }
    }

    /// Sets the number of threads. With [`Budget::Time`], at most one thread for each core is used.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Sets the seed of the random choices. With [`Budget::Nodes`] it fixes the result, within one
    /// release of Tilefall only.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the approximate limit, in bytes, on the memory that the search's tables take.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Makes the search return its best line so far soon after `flag` is set.
    pub fn stop_on(self, flag: &'a AtomicBool) -> Self {
        Self { stop: Some(flag), ..self }
    }

    /// Returns the best line that the search finds within its budget.
    ///
    /// # Errors
    ///
    /// - [`Error::BadSize`] if the board has more than 65,536 cells.
    /// - [`Error::Rules`] if a score could overflow on the board.
    /// - [`Error::Threads`] if the threads cannot be started.
    /// - [`Error::Rejected`] if the reference engine disagrees with the line, which is a bug in
    ///   Tilefall.
    ///
    /// # Examples
    ///
    /// ```
    /// use tilefall_engine::samegame::Board;
    /// use tilefall_solve::Budget;
    /// use tilefall_solve::samegame::Solver;
    ///
    /// let position = "RGR\nRGR\nBBB".parse()?;
    /// let solution = Solver::new(Budget::Nodes(10_000)).solve(&position)?;
    ///
    /// let mut board = Board::new(&position);
    /// for &cell in &solution.moves {
    ///     board.click(cell);
    /// }
    /// assert_eq!(board.final_score(), solution.score);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&self, position: &Position) -> Result<Solution, Error> {
        self.solve_with(position, |_| {})
    }

    /// Does the same as [`Solver::solve`], and calls `report` as the search goes on.
    ///
    /// The calls come often and from any of the search's threads, so `report` should be quick. A
    /// search that ends at once may make none.
    ///
    /// # Errors
    ///
    /// Returns the same errors as [`Solver::solve`].
    ///
    /// # Panics
    ///
    /// Panics if `report` panics.
    ///
    /// # Examples
    ///
    /// This search stops once it has a line that scores 1,000 points.
    ///
    /// ```
    /// use std::sync::atomic::{AtomicBool, Ordering};
    ///
    /// use tilefall_solve::Budget;
    /// use tilefall_solve::samegame::Solver;
    ///
    /// let stop = AtomicBool::new(false);
    /// let solver = Solver::new(Budget::Nodes(1_000_000)).stop_on(&stop);
    /// let solution = solver.solve_with(&"RGR\nRGR\nBBB".parse()?, |progress| {
    ///     if progress.score >= 1000 {
    ///         stop.store(true, Ordering::Relaxed);
    ///     }
    /// })?;
    /// assert!(stop.load(Ordering::Relaxed) && solution.score >= 1000);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_with(
        &self,
        position: &Position,
        report: impl Fn(Progress) + Sync,
    ) -> Result<Solution, Error> {
        self.solve_probed(position, &report, Probe::default())
    }

    fn solve_probed(
        &self,
        position: &Position,
        report: &(dyn Fn(Progress) + Sync),
        probe: Probe<'_>,
    ) -> Result<Solution, Error> {
        if position.grid().width() * position.grid().height() > MAX_CELLS {
            return Err(Error::BadSize("at most 65,536 cells"));
        }
        let meter = Meter::start(self.budget, self.stop);
        let root = Board::new(position).try_with_rules(self.rules)?;
        let goal = if self.clear { Goal::Clear } else { Goal::Score(self.rules) };
        let network = Network::trained(goal);
        let mut best = Incumbent::greedy(cropped(&root), goal, &meter, report);
        let greedy_score = best.end().final_score();
        let rng = &mut Rng::new(self.seed);
        let mut proven = search::try_proof(&mut best, network, rng, self.memory, probe);
        // A small board is proved in less time than it takes to start a thread.
        if !proven {
            probe.tell(Event::Heuristics);
            let pool = rayon::ThreadPoolBuilder::new().num_threads(self.useful_threads()).build();
            let pool = pool.map_err(|error| Error::Threads(error.to_string()))?;
            proven = pool.install(|| search::improve(&mut best, network, rng, self.memory));
        }

        let moves = &best.line().moves;
        let score = best.end().final_score();
        let remaining = best.end().remaining();
        if replay_in_reference(position, self.rules, moves) != Some((score, remaining)) {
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

    /// Returns the number of threads to start. Against the clock, more threads than cores would
    /// only divide the time. With a budget in nodes all are kept, because their number affects the
    /// answer.
    fn useful_threads(&self) -> usize {
        let cores = match self.budget {
            Budget::Time(_) => std::thread::available_parallelism().ok(),
            Budget::Nodes(_) => None,
        };
        cores.map_or(self.threads, |cores| self.threads.min(cores)).get()
    }
}

/// Returns the final score and the tiles left, if the moves are legal and finish the game.
///
/// The two games have the same moves, so the reference's PopStar plays them: it moves only the
/// tiles that fall, where its SameGame goes over the whole board each time.
fn replay_in_reference(position: &Position, rules: Rules, moves: &[Cell]) -> Option<(i64, usize)> {
    let mut game = popstar::Game::new(Mode::Corrected);
    let mut score = 0;
    game.load(position).ok()?;
    for &cell in moves {
        let Ok(Answer::Removed(size)) = game.click(cell.into(), unwatched) else { return None };
        score += samegame::move_score(rules, size);
    }
    let end = samegame::Game::new(&Position::new(game.to_grid()).ok()?, rules);
    end.groups().is_empty().then(|| (score + end.final_score(), end.grid().tile_count()))
}

/// Returns a new game on the same tiles without the empty rows and columns, which may let it fit
/// bitboards.
fn cropped(board: &Board) -> Board {
    let grid = board.to_grid();
    let (width, height) = grid.tiles().fold((0, 0), |(width, height), cell| {
        (width.max(cell.column + 1), height.max(cell.row + 1))
    });
    let position = Position::new(Grid::from_fn(width, height, |cell| grid[cell]));
    Board::new(&position.expect("the tiles were at rest")).with_rules(board.rules())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_replay_accepts_only_a_legal_line_that_ends_the_game() {
        let board = "RGB\nRGG".parse().unwrap();
        let corner = Cell::new(0, 0);
        let replay = |moves: &[Cell]| replay_in_reference(&board, Rules::Standard, moves);
        assert_eq!(replay(&[corner; 2]), Some((1, 1)));
        assert_eq!(replay(&[corner]), None);
        assert_eq!(replay(&[corner; 3]), None);
    }
}
