//! How a game is to be played. The network is taught many styles, and a search tries several.

use tilefall_engine::Rng;
use tilefall_engine::samegame::Board;

use super::goal::colour_counts;

/// The range of [`Style::caution`] that the networks are taught.
const BOLDEST: f32 = 80.0;
const WARIEST: f32 = 360.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// The code of a colour to save though it may not be quite the commonest, or 0.
    pub(super) favoured: u8,
    /// What it costs to be stuck with a tile. A wide search finds a way out more often than a
    /// narrow one, and so can risk more for a larger group.
    pub(super) caution: f32,
}

impl Style {
    /// Saves whichever colour is the commonest at each move, and takes few risks.
    pub(super) const PLAIN: Self = Self { favoured: 0, caution: 300.0 };

    /// Any that a search may ask for on this board.
    pub(super) fn any(board: &Board, rng: &mut Rng) -> Self {
        let caution = BOLDEST * (WARIEST / BOLDEST).powf(rng.below(1001) as f32 / 1000.0);
        let common =
            colour_counts(board).into_iter().max_by_key(|&(_, count)| count + rng.below(11));
        let favoured = common.filter(|_| rng.below(4) != 0).map_or(0, |(code, _)| code as u8);
        Self { favoured, caution }
    }

    /// This far through a game. Caution grows as the chances to mend a fault run out.
    pub(super) fn at(self, progress: f32) -> Self {
        let growth = (1.5 * (progress.min(0.75) - 0.4)).exp();
        Self { caution: (self.caution * growth).clamp(BOLDEST, WARIEST), ..self }
    }
}
