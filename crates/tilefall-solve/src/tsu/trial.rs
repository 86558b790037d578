//! The test of chain building that the bot ama publishes.

use std::ops::RangeInclusive;

use tilefall_engine::tsu::{Chain, MatchField, Move, esports_pairs};

use super::{Bot, replay_in_reference};
use crate::Error;

/// The eSports seeds of the benchmark. Tune on others.
pub const TRIAL_SEEDS: RangeInclusive<u32> = 1..=200;

const VISIBLE_PAIRS: usize = 2;
const MOST_MOVES: usize = 50;
const GOAL: u32 = 80_000;

/// A game of the test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    /// The moves, from an empty field.
    pub moves: Vec<Move>,
    /// The chain that scored most.
    pub best: Chain,
}

/// Lets a bot play the eSports pairs of a seed, two of which it sees. The game ends with a chain of
/// 80,000 points, a loss or the 50th move. It is scored by the reference engine.
///
/// # Errors
///
/// Returns [`Error::Rejected`] if the reference engine disagrees, which is a bug in Tilefall.
pub fn trial(bot: &Bot<'_>, seed: u32) -> Result<Trial, Error> {
    let mut field = MatchField::default();
    let mut moves = Vec::new();
    for visible in esports_pairs(seed).windows(VISIBLE_PAIRS).take(MOST_MOVES) {
        let advice = bot.best_move(&field, visible)?;
        let chain = field.play(visible[0], advice.placement);
        if field.field.is_lost() {
            break;
        }
        moves.push(Move { pair: visible[0], placement: advice.placement });
        if chain.score >= GOAL {
            break;
        }
    }
    let chains = replay_in_reference(&MatchField::default(), &moves).ok_or(Error::Rejected)?;
    let best = chains.into_iter().max_by_key(|chain| chain.score).unwrap_or_default();
    Ok(Trial { moves, best })
}
