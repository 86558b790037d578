//! What a search is after.

use tilefall_engine::samegame::{Board, Rules, points};
use tilefall_engine::{Colour, Tiles};

use super::column::{column_at, of_code};
use super::network::Prizes;

/// What makes one ending better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// The final score under these rules.
    Score(Rules),
    /// The fewest tiles left.
    Clear,
}

impl Goal {
    /// What the moves so far are worth.
    #[inline]
    pub(super) fn earned(self, board: &Board) -> i64 {
        if self == Self::Clear { 0 } else { board.score() }
    }

    /// What a finished game is worth.
    pub(super) fn worth(self, end: &Board) -> i64 {
        match self {
            Self::Score(_) => end.final_score(),
            Self::Clear => clearing_worth(end.remaining() as i64),
        }
    }

    /// No game from this board is worth more: each colour goes at once, and only lone ones stay.
    pub(super) fn bound(self, board: &Board) -> i64 {
        let counts = colour_counts(board);
        let lone = counts.iter().filter(|&&(_, count)| count == 1).count() as i64;
        let closing = match (self, lone) {
            (Self::Clear, _) => clearing_worth(lone),
            (Self::Score(Rules::Standard | Rules::Schadd), 0) => 1000,
            (Self::Score(Rules::Popstar), _) => (2000 - 20 * lone * lone).max(0),
            _ => 0,
        };
        self.earned(board)
            + counts.iter().map(|&(_, count)| self.prize(count)).sum::<i64>()
            + closing
    }

    /// What a point counts for in a beam, so that one scale of costs suits all rules.
    fn rate(self) -> f32 {
        if self == Self::Score(Rules::Popstar) { 0.4 } else { 1.0 }
    }

    /// [`Goal::earned`], as a beam counts it.
    #[inline]
    pub(super) fn credit(self, board: &Board) -> f32 {
        self.earned(board) as f32 * self.rate()
    }

    /// [`Goal::prize`] for each size of group on bitboards, as a beam counts it.
    pub(super) fn prizes(self) -> Prizes {
        std::array::from_fn(|tiles| self.prize(tiles) as f32 * self.rate())
    }

    /// Whether a single tile left over loses a large bonus.
    #[inline]
    pub(super) fn needs_empty_board(self) -> bool {
        matches!(self, Self::Clear | Self::Score(Rules::Standard | Rules::Schadd))
    }

    /// What taking this many tiles at once is worth.
    pub(super) fn prize(self, tiles: usize) -> i64 {
        match self {
            Self::Score(rules) if tiles >= 2 => points(rules, tiles),
            _ => 0,
        }
    }
}

/// What an ending with this many tiles is worth to [`Goal::Clear`].
fn clearing_worth(left: i64) -> i64 {
    if left == 0 { 1000 } else { -50 * left }
}

/// Each colour with its number of tiles, the commonest first. On bitboards, colours are codes.
pub(super) fn colour_counts(board: &Board) -> Vec<(Colour, usize)> {
    let mut counts: Vec<(Colour, usize)> = match board.bit_planes() {
        Some(planes) => {
            let count = |code| {
                let rows = (0..planes[0].len()).map(|at| of_code(column_at(&planes, at), code));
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
