//! The two settings that tell the network how a game is to be played.
//!
//! One network is trained on many strategies, so each search can use a different one.

use tilefall_engine::Rng;
use tilefall_engine::samegame::Board;

use crate::samegame::goal::colour_counts;

/// The networks are trained on stuck penalties from `MIN_STUCK_PENALTY` to `MAX_STUCK_PENALTY`.
const MIN_STUCK_PENALTY: f32 = 80.0;
const MAX_STUCK_PENALTY: f32 = 360.0;

/// The networks are trained with this penalty on each move. A beam compares positions after the
/// same number of moves, which would otherwise favour lines that make little progress.
pub(crate) const MOVE_COST: f32 = 10.0;

/// Which colour to hold back, and how much risk to take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strategy {
    /// The code of a colour that becomes tabu even if it is not quite the commonest, or 0 for none.
    pub(crate) preferred_tabu: u8,
    /// The cost of each tile that the player is stuck with. A wide search avoids getting stuck more
    /// often than a narrow one, so it can use a lower penalty and risk more for a larger group.
    pub(crate) stuck_penalty: f32,
}

impl Strategy {
    /// Makes the commonest colour tabu at each move, and takes few risks.
    pub(crate) const DEFAULT: Self = Self { preferred_tabu: 0, stuck_penalty: 300.0 };

    /// Draws a strategy for a training game on this board, from all that a search may ask for.
    pub(crate) fn random(board: &Board, rng: &mut Rng) -> Self {
        let stuck_penalty = MIN_STUCK_PENALTY
            * (MAX_STUCK_PENALTY / MIN_STUCK_PENALTY).powf(rng.below(1001) as f32 / 1000.0);
        let common =
            colour_counts(board).into_iter().max_by_key(|&(_, count)| count + rng.below(11));
        let preferred_tabu = common.filter(|_| rng.below(4) != 0).map_or(0, |(code, _)| code as u8);
        Self { preferred_tabu, stuck_penalty }
    }

    /// Returns the strategy for this share of the way through a game. The stuck penalty grows as
    /// the game goes on, because fewer moves are left in which to correct a mistake.
    pub(crate) fn at_progress(self, progress: f32) -> Self {
        let growth = (2.0 * (progress.min(0.75) - 0.4)).exp();
        Self {
            stuck_penalty: (self.stuck_penalty * growth)
                .clamp(MIN_STUCK_PENALTY, MAX_STUCK_PENALTY),
            ..self
        }
    }
}
