//! This module scores moves and the end of a game.
//!
//! [`Rules`] is non-exhaustive, so the compiler demands a wildcard arm in each match on it. That
//! arm panics, because a default would silently give a new rule set the wrong score. Clippy rejects
//! the arm as soon as a rule set can reach it.

use super::Rules;

const CLEAR_BONUS: i64 = 1000;

/// Returns the points for a move that removes `size` tiles.
///
/// # Panics
///
/// Panics on a rule set that this engine does not implement, which only a `tilefall-core` newer
/// than the engine can supply.
#[inline(always)]
#[deny(clippy::wildcard_enum_match_arm)]
pub fn points(rules: Rules, size: usize) -> i64 {
    let (factor, free_tiles) = match rules {
        Rules::Standard | Rules::Schadd | Rules::Tatham => (1, 2),
        Rules::TathamS1 => (1, 1),
        Rules::Popstar => (5, 0),
        _ => unimplemented_rules(rules),
    };
    factor * (size as i64 - free_tiles).pow(2)
}

/// Returns the bonus or the penalty for ending a game with `left` tiles. It calls `penalty` only
/// under the rules that have one.
#[deny(clippy::wildcard_enum_match_arm)]
pub(super) fn end_points(rules: Rules, left: usize, penalty: impl FnOnce() -> i64) -> i64 {
    match rules {
        Rules::Standard => match left {
            0 => CLEAR_BONUS,
            _ => 0,
        },
        Rules::Schadd => match left {
            0 => CLEAR_BONUS,
            _ => -penalty(),
        },
        Rules::Tatham | Rules::TathamS1 => 0,
        Rules::Popstar => match left {
            0..10 => 20 * (100 - (left * left) as i64),
            _ => 0,
        },
        _ => unimplemented_rules(rules),
    }
}

/// Returns Schadd's penalty, given the number of tiles that are left of each colour.
pub(super) fn penalty(counts: impl IntoIterator<Item = usize>) -> i64 {
    counts.into_iter().map(|count| (count.saturating_sub(2) as i64).pow(2)).sum()
}

#[cold]
fn unimplemented_rules(rules: Rules) -> ! {
    panic!("the optimized engine does not implement the rule set `{}`", rules.name())
}
