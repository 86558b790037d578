//! The objective of a search: what a move earns, what a finished game is worth, and an upper bound.
//!
//! All that the search knows about scoring is here. The exact quantities are integers, and proofs
//! use only those. The beam search and the network use scaled `f32` forms of them.

use std::ops::RangeInclusive;

use tilefall_engine::samegame::{Board, Rules, end_points, points};
use tilefall_engine::{Colour, Tiles};

use super::bitboard::{column_at, rows_of_code};

/// The scaled reward for removing a group, indexed by the group's size.
pub(super) type RewardTable = [f32; 257];

/// A user's own rules are scaled so that a group of this size is worth what it is under the standard ones.
const LARGE_GROUP: usize = 60;
/// A bonus for clearing the board is worth playing for from this size, in the beam search's units.
const LARGE_BONUS: f32 = 300.0;

/// The objective that a search or a network maximizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The highest final score under these rules.
    Score(Rules),
    /// The fewest tiles left.
    Clear,
}

impl Goal {
    /// Returns the total reward of the moves that have been played.
    #[inline]
    pub(super) fn score_so_far(self, board: &Board) -> i64 {
        if self == Self::Clear { 0 } else { board.score() }
    }

    /// Returns the value of a finished game.
    pub(super) fn value(self, end: &Board) -> i64 {
        match self {
            Self::Score(_) => end.final_score(),
            Self::Clear => clearing_value(end.remaining() as i64),
        }
    }

    /// Returns a value that no game from this board can exceed.
    ///
    /// It supposes that each colour earns all that its tiles could, and that the game has the best
    /// ending that the colours with a single tile allow.
    pub(super) fn upper_bound(self, board: &Board) -> i64 {
        let counts = colour_counts(board);
        let lone = counts.iter().filter(|&&(_, count)| count == 1).count();
        self.score_so_far(board)
            + counts.iter().map(|&(_, count)| self.most_reward(count)).sum::<i64>()
            + self.best_ending(lone..=board.remaining())
    }

    /// Returns the most that an ending can add to the value, with a number of tiles left in this range.
    pub(super) fn best_ending(self, left: RangeInclusive<usize>) -> i64 {
        // Schadd's penalty is never negative.
        let ending = |rules, left| end_points(rules, left, || 0);
        match self {
            Self::Clear => clearing_value(*left.start() as i64),
            Self::Score(rules @ Rules::Custom(_)) => {
                left.map(|left| ending(rules, left)).fold(i64::MIN, i64::max)
            }
            // Under a named rule set, no ending is better for having more tiles left.
            Self::Score(rules) => ending(rules, *left.start()),
        }
    }

    /// Returns a reward that no moves on this many tiles of one colour can exceed together.
    pub(super) fn most_reward(self, tiles: usize) -> i64 {
        if !matches!(self, Self::Score(Rules::Custom(_))) {
            // Under a named rule set, one group scores at least as much as its parts would.
            return self.move_reward(tiles);
        }
        // No tile earns more than in the size of group that pays the most for each, and any may stay.
        let at_rate_of = |size| i128::from(self.move_reward(size)) * tiles as i128 / size as i128;
        (2..=tiles).map(at_rate_of).fold(0, i128::max) as i64
    }

    /// Returns the factor that turns points into the beam search's units, so that one set of
    /// penalties suits all rules. It is only a heuristic.
    pub(super) fn scale(self) -> f32 {
        match self {
            Self::Score(Rules::Popstar) => 0.4,
            Self::Score(rules @ Rules::Custom(_)) => {
                let worth = |rules| points(rules, LARGE_GROUP).abs().max(LARGE_GROUP as i64) as f32;
                worth(Rules::Standard) / worth(rules)
            }
            _ => 1.0,
        }
    }

    /// Returns [`Goal::score_so_far`] in the beam search's units.
    #[inline]
    pub(super) fn scaled_score(self, board: &Board) -> f32 {
        self.score_so_far(board) as f32 * self.scale()
    }

    /// Returns [`Goal::move_reward`] in the beam search's units, for every size of group that fits
    /// bitboards.
    pub(super) fn reward_table(self) -> RewardTable {
        std::array::from_fn(|tiles| self.move_reward(tiles) as f32 * self.scale())
    }

    /// Returns whether leaving even one tile loses a large bonus. This only steers the beam search.
    #[inline]
    pub(crate) fn needs_empty_board(self) -> bool {
        match self {
            Self::Score(rules @ Rules::Custom(_)) => {
                cost_of_one_tile(rules) as f32 * self.scale() >= LARGE_BONUS
            }
            _ => matches!(self, Self::Clear | Self::Score(Rules::Standard | Rules::Schadd)),
        }
    }

    /// Returns the points that a game loses by leaving one tile, if they are a large bonus, or else 0.
    pub(super) fn clearing_bonus(self) -> i64 {
        match self {
            Self::Score(rules) if self.needs_empty_board() => cost_of_one_tile(rules),
            _ => 0,
        }
    }

    /// Returns the reward for removing this many tiles in one move.
    pub(super) fn move_reward(self, tiles: usize) -> i64 {
        match self {
            Self::Score(rules) if tiles >= 2 => points(rules, tiles),
            _ => 0,
        }
    }
}

/// Returns the points that a game loses by leaving one tile, and not none.
fn cost_of_one_tile(rules: Rules) -> i64 {
    end_points(rules, 0, || 0) - end_points(rules, 1, || 0)
}

/// Returns the value, for [`Goal::Clear`], of a game that ends with this many tiles.
pub(super) fn clearing_value(left: i64) -> i64 {
    if left == 0 { 1000 } else { -50 * left }
}

/// Returns each colour with its number of tiles, the commonest first. On bitboards, a colour is
/// given as its code.
pub(super) fn colour_counts(board: &Board) -> Vec<(Colour, usize)> {
    let mut counts: Vec<(Colour, usize)> = match board.bit_planes() {
        Some(planes) => {
            let count = |code| {
                let rows =
                    (0..planes[0].len()).map(|at| rows_of_code(column_at(&planes, at), code));
                rows.map(|rows| rows.count_ones() as usize).sum()
            };
            (1..8).map(|code| (code.into(), count(code))).collect()
        }
        None => board.to_grid().colour_counts(),
    };
    counts.retain(|&(_, count)| count > 0);
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}
