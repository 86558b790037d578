//! Measures how hard a board is by how often random play wins it.

use std::fmt;

use tilefall_engine::shisen::{Board, Deal, Query};
use tilefall_engine::{Colour, Rng};

const MOST_GAMES: usize = 1000;
/// A few seconds of games, in the units of [`cost_of_game`].
const MOST_COST: usize = 4_000_000_000;

/// A band of [`WinRate`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Difficulty {
    /// Random play wins at least 75% of its games.
    Easy,
    /// It wins from 10% up to 75%.
    Medium,
    /// It wins under 10%.
    Hard,
}

impl Difficulty {
    /// All three, easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard];

    /// Returns its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

/// How often random play, which takes each legal pair with the same chance, clears a board.
///
/// # Examples
///
/// ```
/// use tilefall_solve::shisen::{Difficulty, WinRate};
///
/// let rate = WinRate::of(&"1 2 1 2".parse()?);
/// assert_eq!((rate.wins, rate.games, rate.difficulty()), (1000, 1000, Difficulty::Easy));
/// # Ok::<(), tilefall_engine::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WinRate {
    /// The games that cleared the board.
    pub wins: usize,
    /// The games played: 1,000, or fewer on a board so large that they would take more than seconds.
    pub games: usize,
}

impl WinRate {
    /// Plays the games. A board always gets the same ones, whatever numbers its kinds have: game `n`,
    /// from 0, picks among the sorted pairs with `Rng::new(n)`.
    pub fn of(deal: &Deal) -> Self {
        let games = (MOST_COST / cost_of_game(deal)).clamp(1, MOST_GAMES);
        let mut player = RandomPlayer::new(deal);
        let wins = (0..games).filter(|&game| player.play(&mut Rng::new(game as u64)) == 0).count();
        Self { wins, games }
    }

    /// Returns the share of the games that were won, from 0 to 1.
    pub fn share(self) -> f64 {
        self.wins as f64 / self.games as f64
    }

    /// Returns the band that the share is in.
    pub fn difficulty(self) -> Difficulty {
        match 100 * self.wins / self.games {
            75.. => Difficulty::Easy,
            10.. => Difficulty::Medium,
            _ => Difficulty::Hard,
        }
    }
}

impl fmt::Display for WinRate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "random play wins {} of {} games", self.wins, self.games)
    }
}

/// Bounds the pairs that one game tests for a path. It is at least 1.
pub(super) fn cost_of_game(deal: &Deal) -> usize {
    let counts = deal.kind_counts();
    let moves = counts.iter().map(|(_, count)| count).sum::<usize>() / 2;
    let pairs: usize = counts.iter().map(|(_, count)| count * (count - 1) / 2).sum();
    (moves * pairs).max(1)
}

/// Plays random games on one deal.
pub(super) struct RandomPlayer {
    board: Board,
    pairs: Vec<Query>,
    line: Vec<Query>,
}

impl RandomPlayer {
    pub(super) fn new(deal: &Deal) -> Self {
        Self { board: Board::new(deal), pairs: Vec::new(), line: Vec::new() }
    }

    /// Plays a game from the start, and returns the number of tiles that it leaves.
    pub(super) fn play(&mut self, rng: &mut Rng) -> usize {
        while self.board.undo() {}
        self.line.clear();
        loop {
            self.pairs.clear();
            self.board.for_each_pair(|pair| self.pairs.push(pair));
            if self.pairs.is_empty() {
                return self.board.remaining();
            }
            let choice = rng.below(self.pairs.len());
            let (_, &mut pair, _) = self.pairs.select_nth_unstable(choice);
            self.board.remove(pair);
            self.line.push(pair);
        }
    }

    /// Returns the kind of each tile that the latest game left, and the wall's if there is one.
    pub(super) fn kinds_left(&self) -> Vec<Colour> {
        let grid = self.board.grid();
        grid.tiles().map(|cell| grid[cell]).collect()
    }

    /// Returns the moves of the latest game.
    pub(super) fn into_line(self) -> Vec<Query> {
        self.line
    }
}
