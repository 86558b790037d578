//! The scoring of every rule set. The original has only [`Rules::Standard`].

use std::collections::BTreeMap;

use tilefall_core::samegame::{Polynomial, Rules};
use tilefall_core::{Colour, Grid};

use super::original;

/// Returns the points for removing a group of `size` tiles.
pub fn move_score(rules: Rules, size: usize) -> i64 {
    let n = size as i64;
    match rules {
        Rules::Standard | Rules::Schadd | Rules::Tatham => original::move_score(n),
        Rules::TathamS1 => (n - 1) * (n - 1),
        Rules::Popstar => 5 * n * n,
        Rules::Custom(_) => match rules.score() {
            Some(score) => value(score, n),
            None => move_score(rules.base(), size),
        },
    }
}

/// Returns the points for ending the game on this board. A penalty is negative.
pub(crate) fn end_score(rules: Rules, map: &Grid) -> i64 {
    let remaining = map.tile_count() as i64;
    match rules {
        Rules::Standard => original::end_bonus(remaining),
        Rules::Schadd => original::end_bonus(remaining) - penalty_by_colour(map),
        Rules::Tatham | Rules::TathamS1 => 0,
        Rules::Popstar => (2000 - 20 * remaining * remaining).max(0),
        Rules::Custom(_) => match (rules.clear_bonus(), rules.leftover_penalty()) {
            (Some(bonus), _) if remaining == 0 => bonus.into(),
            (_, Some(penalty)) if remaining > 0 => -value(penalty, remaining),
            _ => end_score(rules.base(), map),
        },
    }
}

fn value(polynomial: Polynomial, n: i64) -> i64 {
    let [constant, linear, square, cube] = polynomial.coefficients();
    (constant + linear * n + square * n * n + cube * n * n * n) / polynomial.divisor()
}

/// Returns Schadd's penalty, which is (c - 2)² for each colour that has c > 2 tiles left.
fn penalty_by_colour(map: &Grid) -> i64 {
    let mut counts: BTreeMap<Colour, i64> = BTreeMap::new();
    for cell in map.tiles() {
        *counts.entry(map[cell]).or_default() += 1;
    }
    counts.values().map(|count| (count - 2).max(0).pow(2)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_set_has_its_scores() {
        let cleared = Grid::new(3, 2);
        let six_left: Grid = "121\n113".parse().unwrap();
        let scores = |&rules: &Rules| {
            (rules, move_score(rules, 5), end_score(rules, &cleared), end_score(rules, &six_left))
        };
        assert_eq!(
            Rules::ALL.iter().map(scores).collect::<Vec<_>>(),
            [
                (Rules::Standard, 9, 1000, 0),
                (Rules::Schadd, 9, 1000, -4),
                (Rules::Tatham, 9, 0, 0),
                (Rules::TathamS1, 16, 0, 0),
                (Rules::Popstar, 125, 2000, 1280),
            ]
        );
        for (text, points) in [
            ("standard --score n^2-3n+4", (14, 1000, 0)),
            ("schadd --score n(n-1)/2", (10, 1000, -4)),
            ("popstar --clear-bonus 7", (125, 7, 1280)),
            ("popstar --leftover-penalty n^3+3", (125, 2000, -219)),
        ] {
            let (_, step, cleared, left) = scores(&text.parse().unwrap());
            assert_eq!((step, cleared, left), points, "{text}");
        }
    }
}
