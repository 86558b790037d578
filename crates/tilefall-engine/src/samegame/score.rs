//! What moves and endings are worth.

use super::Rules;

const CLEAR_BONUS: i64 = 1000;

/// What a move of this many tiles scores.
#[inline(always)]
pub fn points(rules: Rules, size: usize) -> i64 {
    let (factor, free_tiles) = match rules {
        Rules::Popstar => (5, 0),
        Rules::TathamS1 => (1, 1),
        _ => (1, 2),
    };
    factor * (size as i64 - free_tiles).pow(2)
}

/// What the end of the game adds. `penalty` is only worked out for the rules that have one.
pub(super) fn closing_points(rules: Rules, left: usize, penalty: impl FnOnce() -> i64) -> i64 {
    match (rules, left) {
        (Rules::Standard | Rules::Schadd, 0) => CLEAR_BONUS,
        (Rules::Schadd, _) => -penalty(),
        (Rules::Popstar, 0..10) => 20 * (100 - (left * left) as i64),
        _ => 0,
    }
}

/// Schadd's penalty for these numbers of tiles of each colour.
pub(super) fn penalty(counts: impl IntoIterator<Item = usize>) -> i64 {
    counts.into_iter().map(|count| (count.saturating_sub(2) as i64).pow(2)).sum()
}
