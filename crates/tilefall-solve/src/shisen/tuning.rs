//! Finds a deal of a given difficulty by hill climbing.
//!
//! A step swaps tiles, and a few random games decide whether it is kept. Steps favour the kinds that a
//! lost game left on the board. To make a board harder they also lay traps: two kinds crossed in a
//! block, which is dead once the other tiles of both kinds have gone. A random game that wins is the
//! solution of the final deal.

use std::ops::RangeInclusive;

use tilefall_engine::shisen::Deal;
use tilefall_engine::{Cell, Colour, Grid, Rng};

use super::dealer::Level;
use super::difficulty::{Difficulty, RandomPlayer, WinRate, cost_of_game};
use super::shuffle;
use crate::Error;

const GAMES_PER_STEP: usize = 32;
/// A deal that none of this many games wins may have no solution, and is dropped.
const GAMES_FOR_LINE: usize = 200;
/// An estimate may have been lucky, so it counts as this much worse after each step that fails.
const DOUBT: f64 = 0.002;
/// A step lays up to one trap for this many tiles, since a large board has many ways round each.
const TILES_PER_TRAP: usize = 32;
/// After this many steps, the climb starts again from a new shuffle.
const STEPS_PER_CLIMB: usize = 500;
/// The search ends after this many games for each tile, or this cost of them, which takes up to 20 s.
const MOST_GAMES_PER_TILE: usize = 25_000;
const MOST_COST: usize = 8_000_000_000;

/// Returns the shares to aim at. They lie well inside the band, so that other games measure the same.
fn aim(difficulty: Difficulty) -> RangeInclusive<f64> {
    match difficulty {
        Difficulty::Easy => 0.8..=1.0,
        Difficulty::Medium => 0.15..=0.7,
        Difficulty::Hard => 0.0..=0.07,
    }
}

/// Shuffles these tiles into a winnable deal of this difficulty.
pub(super) fn tuned(tiles: &Deal, difficulty: Difficulty, rng: &mut Rng) -> Result<Level, Error> {
    let cells = shuffle::tile_cells(tiles);
    let games_left = (MOST_COST / cost_of_game(tiles)).clamp(1, MOST_GAMES_PER_TILE * cells.len());
    let mut search = Search { aim: aim(difficulty), cells, games_left, rng };
    while search.games_left > 0 {
        let start = shuffle::winnable(tiles, search.rng)?;
        if let Some(found) = search.climb(start) {
            return Ok(found);
        }
    }
    let advice = match difficulty {
        Difficulty::Easy => "a smaller board, or fewer kinds",
        Difficulty::Medium => "another size, or about four tiles of each kind",
        Difficulty::Hard => "a larger board, or about four tiles of each kind",
    };
    let name = difficulty.name();
    Err(Error::NoDeal(format!("the search found no {name} board of these tiles; try {advice}")))
}

struct Search<'a> {
    aim: RangeInclusive<f64>,
    cells: Vec<Cell>,
    games_left: usize,
    rng: &'a mut Rng,
}

/// A deal, with what some games on it showed.
struct Candidate {
    deal: Deal,
    /// The share of the games that were won.
    share: f64,
    /// How far that is from the aim.
    error: f64,
    /// The kinds that the latest lost game left.
    stuck_kinds: Vec<Colour>,
}

impl Search<'_> {
    fn climb(&mut self, start: Level) -> Option<Level> {
        let mut current = self.estimate(start.deal.clone(), f64::INFINITY)?;
        if current.error == 0.0 && self.confirm(&mut current) {
            return Some(start);
        }
        for _ in 0..STEPS_PER_CLIMB {
            if self.games_left == 0 {
                break;
            }
            current.error += DOUBT;
            let deal = self.neighbour(&current);
            let Some(mut next) = self.estimate(deal, current.error) else { continue };
            if next.error == 0.0 {
                let mut player = RandomPlayer::new(&next.deal);
                if !(0..GAMES_FOR_LINE).any(|_| self.play(&mut player) == 0) {
                    continue;
                }
                if self.confirm(&mut next) {
                    return Some(Level { deal: next.deal, line: player.into_line() });
                }
            }
            current = next;
        }
        None
    }

    fn play(&mut self, player: &mut RandomPlayer) -> usize {
        self.games_left = self.games_left.saturating_sub(1);
        player.play(self.rng)
    }

    /// Replaces an estimate with the full measure, and returns whether that is within the aim.
    fn confirm(&mut self, candidate: &mut Candidate) -> bool {
        let rate = WinRate::of(&candidate.deal);
        self.games_left = self.games_left.saturating_sub(rate.games);
        candidate.share = rate.share();
        candidate.error = self.distance(candidate.share);
        candidate.error == 0.0
    }

    /// Plays a few games on a deal. It gives up as soon as the error must be more than `bound`.
    fn estimate(&mut self, deal: Deal, bound: f64) -> Option<Candidate> {
        let mut player = RandomPlayer::new(&deal);
        let share_of = |games: usize| games as f64 / GAMES_PER_STEP as f64;
        let mut wins = 0;
        let mut tiles_left = 0;
        let mut stuck_kinds = Vec::new();
        for unplayed in (0..GAMES_PER_STEP).rev() {
            match self.play(&mut player) {
                0 => wins += 1,
                left => {
                    tiles_left += left;
                    stuck_kinds = player.kinds_left();
                }
            }
            let nearest = self.aim.start().clamp(share_of(wins), share_of(wins + unplayed));
            if self.distance(nearest) > bound {
                return None;
            }
        }
        let share = share_of(wins);
        let mut error = self.distance(share);
        if wins == 0 && error > 0.0 {
            // With no win to go by, games that end later are a step towards one.
            error += share_of(tiles_left) / self.cells.len() as f64;
        }
        (error <= bound).then_some(Candidate { deal, share, error, stuck_kinds })
    }

    fn distance(&self, share: f64) -> f64 {
        (self.aim.start() - share).max(share - self.aim.end()).max(0.0)
    }

    fn neighbour(&mut self, current: &Candidate) -> Deal {
        let mut grid = current.deal.grid().clone();
        let is_too_easy = current.share > *self.aim.end();
        if is_too_easy && self.rng.below(2) == 0 {
            for _ in 0..=self.rng.below(self.cells.len() / TILES_PER_TRAP) {
                self.lay_trap(&mut grid);
            }
        } else {
            let stuck = self.cell_where(|cell| current.stuck_kinds.contains(&grid[cell]));
            let first = stuck.unwrap_or_else(|| self.any_cell());
            swap(&mut grid, first, self.any_cell());
        }
        shuffle::with_grid(grid, current.deal.rules())
    }

    /// Crosses two kinds in a block of four tiles, if the place that it draws allows that.
    fn lay_trap(&mut self, grid: &mut Grid) {
        let Cell { column, row } = self.any_cell();
        let block = [(0, 0), (1, 1), (1, 0), (0, 1)].map(|(x, y)| Cell::new(column + x, row + y));
        if !block.iter().all(|cell| self.cells.contains(cell)) {
            return;
        }
        for [model, copy] in [[block[0], block[1]], [block[2], block[3]]] {
            let twin = self.cell_where(|cell| grid[cell] == grid[model] && !block.contains(&cell));
            let Some(twin) = twin else { return };
            swap(grid, twin, copy);
        }
    }

    fn any_cell(&mut self) -> Cell {
        self.cells[self.rng.below(self.cells.len())]
    }

    fn cell_where(&mut self, is_wanted: impl Fn(Cell) -> bool) -> Option<Cell> {
        let wanted: Vec<Cell> =
            self.cells.iter().copied().filter(|&cell| is_wanted(cell)).collect();
        wanted.get(self.rng.below(wanted.len())).copied()
    }
}

fn swap(grid: &mut Grid, first: Cell, second: Cell) {
    (grid[first], grid[second]) = (grid[second], grid[first]);
}
