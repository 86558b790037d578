//! Cuts off the positions from which no game is good enough.
//!
//! Most refinements fail, and that is plain once the large group has been removed. The bound is that of
//! [`Goal::upper_bound`], with its terms in tables.

use crate::samegame::Goal;

/// The bound is too loose to be worth computing unless every colour has fewer tiles than this.
const FEW_TILES: usize = 35;
const COLOURS: usize = 7;

/// The values below which a search's result is of no use.
#[derive(Clone, Copy)]
pub(crate) struct Aspiration {
    pub(super) cleared: i64,
    /// For a game that leaves tiles. It must not exceed `cleared`.
    pub(super) uncleared: i64,
}

impl Aspiration {
    pub(crate) const NONE: Self = Self { cleared: i64::MIN, uncleared: i64::MIN };

    /// Demands at least this value of every game.
    pub(super) fn raise(&mut self, value: i64) {
        *self = Self { cleared: self.cleared.max(value), uncleared: self.uncleared.max(value) };
    }
}

pub(super) struct Cutoff {
    pub(super) aspiration: Aspiration,
    /// By the number of tiles of a colour.
    most_rewards: [i64; FEW_TILES],
    /// By the number of tiles that are sure to be left.
    best_endings: [i64; COLOURS + 1],
}

impl Cutoff {
    pub(super) fn new(goal: Goal) -> Self {
        Self {
            aspiration: Aspiration::NONE,
            most_rewards: std::array::from_fn(|tiles| goal.most_reward(tiles)),
            best_endings: std::array::from_fn(|left| goal.best_ending(left..=COLOURS * FEW_TILES)),
        }
    }

    /// Returns whether every game falls short, given the score so far and the tiles of each colour.
    #[inline(always)]
    pub(super) fn is_hopeless(&self, score: i64, tiles: &[u16; COLOURS]) -> bool {
        let mut bound = score;
        let mut lone = 0;
        for &count in tiles {
            let Some(reward) = self.most_rewards.get(usize::from(count)) else { return false };
            bound += reward;
            lone += usize::from(count == 1);
        }
        let Aspiration { cleared, uncleared } = self.aspiration;
        let best_uncleared = bound + self.best_endings[lone.max(1)];
        best_uncleared < uncleared && (lone > 0 || bound + self.best_endings[0] < cleared)
    }
}

#[cfg(test)]
mod tests {
    use tilefall_engine::samegame::Rules;

    use super::*;

    #[test]
    fn a_position_is_hopeless_only_if_both_kinds_of_ending_fall_short() {
        let mut cutoff = Cutoff::new(Goal::Score(Rules::Standard));
        let clearable = [6, 4, 2, 0, 0, 0, 0];
        let with_lone_tile = [6, 4, 1, 0, 0, 0, 0];
        assert!(!cutoff.is_hopeless(0, &with_lone_tile));

        cutoff.aspiration = Aspiration { cleared: 1120, uncleared: 320 };
        assert_eq!([99, 100].map(|score| cutoff.is_hopeless(score, &clearable)), [true, false]);
        assert_eq!(
            [299, 300].map(|score| cutoff.is_hopeless(score, &with_lone_tile)),
            [true, false]
        );

        cutoff.aspiration.raise(1000);
        assert!(cutoff.is_hopeless(300, &with_lone_tile) && !cutoff.is_hopeless(100, &clearable));
        cutoff.aspiration = Aspiration { cleared: 5000, uncleared: 120 };
        assert_eq!([99, 100].map(|score| cutoff.is_hopeless(score, &clearable)), [true, false]);
    }
}
