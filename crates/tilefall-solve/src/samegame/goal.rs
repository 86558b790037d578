//! The objective of a search: what a move earns, what a finished game is worth, and an upper bound.
//!
//! All that the search knows about scoring is here. The exact quantities are integers, and proofs
//! use only those. The beam search and the network use scaled `f32` forms of them.

use tilefall_engine::samegame::{Board, Rules, points};
use tilefall_engine::{Colour, Tiles};

use super::bitboard::{column_at, rows_of_code};

/// The scaled reward for removing a group, indexed by the group's size.
pub(super) type RewardTable = [f32; 257];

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
    /// It supposes that each colour is removed in one move, and that only colours with a single
    /// tile remain. That is a bound because, under each rule set named here, one group scores at
    /// least as much as its parts would.
    pub(super) fn upper_bound(self, board: &Board) -> i64 {
        let counts = colour_counts(board);
        let lone = counts.iter().filter(|&&(_, count)| count == 1).count() as i64;
        let closing = match self {
            Self::Clear => clearing_value(lone),
            Self::Score(Rules::Standard | Rules::Schadd) if lone == 0 => 1000,
            Self::Score(Rules::Standard | Rules::Schadd | Rules::Tatham | Rules::TathamS1) => 0,
            Self::Score(Rules::Popstar) => (2000 - 20 * lone * lone).max(0),
        };
        self.score_so_far(board)
            + counts.iter().map(|&(_, count)| self.move_reward(count)).sum::<i64>()
            + closing
    }

    /// Returns the factor that turns points into the beam search's units, so that one set of
    /// penalties suits all rules. It is only a heuristic.
    fn scale(self) -> f32 {
        if self == Self::Score(Rules::Popstar) { 0.4 } else { 1.0 }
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
    pub(super) fn needs_empty_board(self) -> bool {
        matches!(self, Self::Clear | Self::Score(Rules::Standard | Rules::Schadd))
    }

    /// Returns the reward for removing this many tiles in one move.
    pub(super) fn move_reward(self, tiles: usize) -> i64 {
        match self {
            Self::Score(rules) if tiles >= 2 => points(rules, tiles),
            _ => 0,
        }
    }
}

/// Returns the value, for [`Goal::Clear`], of a game that ends with this many tiles.
fn clearing_value(left: i64) -> i64 {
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
