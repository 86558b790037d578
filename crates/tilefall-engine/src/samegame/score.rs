//! This module scores moves and the end of a game.

use super::{Polynomial, Rules};

const CLEAR_BONUS: i64 = 1000;

/// Returns the points for a move that removes `size` tiles.
#[inline(always)]
pub fn points(rules: Rules, size: usize) -> i64 {
    points_under(&rules, size)
}

/// Works like [`points`] without a copy of the rules, which would cost a single click 4%.
#[inline(always)]
pub(super) fn points_under(rules: &Rules, size: usize) -> i64 {
    let (factor, free_tiles) = match rules {
        Rules::Standard | Rules::Schadd | Rules::Tatham => (1, 2),
        Rules::TathamS1 => (1, 1),
        Rules::Popstar => (5, 0),
        Rules::Custom(_) => return custom_points(rules, size),
    };
    factor * (size as i64 - free_tiles).pow(2)
}

/// This is kept out of line, so that the loops of the named rule sets stay small.
#[cold]
#[inline(never)]
fn custom_points(rules: &Rules, size: usize) -> i64 {
    rules.score().map_or_else(|| points(rules.base(), size), |score| horner(score, size))
}

fn horner(polynomial: Polynomial, n: usize) -> i64 {
    let terms = polynomial.coefficients().into_iter();
    terms.rfold(0, |sum, coefficient| sum * n as i64 + coefficient) / polynomial.divisor()
}

/// Returns the bonus or the penalty for ending a game with `left` tiles. It calls `penalty`, for the
/// cost of their colours, only under [`Rules::Schadd`].
pub fn end_points(rules: Rules, left: usize, penalty: impl FnOnce() -> i64) -> i64 {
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
        Rules::Custom(_) => {
            let replaced = match left {
                0 => rules.clear_bonus().map(i64::from),
                _ => rules.leftover_penalty().map(|cost| -horner(cost, left)),
            };
            replaced.unwrap_or_else(|| end_points(rules.base(), left, penalty))
        }
    }
}

/// Returns Schadd's penalty, given the number of tiles that are left of each colour.
pub fn penalty(counts: impl IntoIterator<Item = usize>) -> i64 {
    counts.into_iter().map(|count| (count.saturating_sub(2) as i64).pow(2)).sum()
}
