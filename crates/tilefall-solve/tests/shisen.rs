//! Compares the Shisen-Sho solver with brute force in the reference engine, and checks the deals.

use std::collections::HashSet;

use tilefall_core::shisen::{Deal, Rules};
use tilefall_core::{Cell, Colour, Grid, Rng, unwatched};
use tilefall_reference::shisen::Game;
use tilefall_solve::Budget;
use tilefall_solve::shisen::{Verdict, deal, solve, solve_until};
use tilefall_verify::shisen::Script;
use tilefall_verify::{Case, Session};

const AMPLE: Budget = Budget::Nodes(10_000_000);

fn all_rules() -> [Rules; 4] {
    [0, 1, 2, 3].map(|bits| Rules::default().with_margin(bits & 1 == 1).with_gravity(bits > 1))
}

fn can_be_won(game: &Game, seen: &mut HashSet<Grid>) -> bool {
    game.grid().tile_count() == 0
        || seen.insert(game.grid().clone())
            && game.pairs().into_iter().any(|pair| {
                let mut next = game.clone();
                next.remove(pair, unwatched) && can_be_won(&next, seen)
            })
}

#[test]
fn verdicts_match_brute_force() {
    let rng = &mut Rng::new(1);
    for rules in all_rules() {
        let mut verdicts = [0; 2];
        for _ in 0..300 {
            let (width, height) = (2 + rng.below(4), 2 + 2 * rng.below(2));
            let of_a_kind = 2 + 2 * rng.below(3);
            let mut kinds: Vec<Colour> =
                (0..width * height).map(|tile| (tile / of_a_kind + 1) as Colour).collect();
            rng.shuffle(&mut kinds);
            let deal = Deal::new(Grid::from_rows(kinds.chunks(width)).unwrap(), rules).unwrap();
            let is_winnable = can_be_won(&Game::new(&deal), &mut HashSet::new());
            match solve(&deal, AMPLE).unwrap() {
                Verdict::Solved(pairs) if is_winnable => {
                    Script::of_pairs(deal, &pairs)
                        .verify("shisen", &mut Session::default())
                        .unwrap();
                }
                Verdict::Unsolvable if !is_winnable => {}
                verdict => panic!("{verdict:?} under {rules:?} for\n{}", deal.grid()),
            }
            verdicts[usize::from(is_winnable)] += 1;
        }
        assert!(verdicts.iter().all(|&times| times >= 20), "{verdicts:?} under {rules:?}");
    }
}

#[test]
fn a_small_budget_proves_nothing() {
    let deal = deal(18, 8, all_rules()[1], 1).unwrap();
    assert_eq!(solve(&deal, Budget::Nodes(5)).unwrap(), Verdict::Unknown);
    assert_eq!(solve_until(&deal, AMPLE, &true.into()).unwrap(), Verdict::Unknown);
}

#[test]
fn deals_are_full_mixed_and_winnable() {
    for rules in all_rules() {
        for (seed, (width, height)) in (1..).zip([(2, 2), (3, 2), (2, 9), (6, 5), (8, 6)]) {
            let dealt = deal(width, height, rules, seed).unwrap();
            let counts = dealt.grid().colour_counts();
            assert_eq!(dealt.grid().tile_count(), width * height);
            assert!(counts[..counts.len() - 1].iter().all(|&(_, count)| count == 4));
            assert!(matches!(solve(&dealt, AMPLE).unwrap(), Verdict::Solved(_)));
        }
        // A fair shuffle of this size has about 21 pairs of equal neighbours. A deal that laid each
        // pair side by side would have 240.
        let grid = deal(30, 16, rules, 1).unwrap().grid().clone();
        let onward =
            |Cell { column, row }| [Cell::new(column + 1, row), Cell::new(column, row + 1)];
        let equal =
            grid.cells().flat_map(|cell| onward(cell).map(|next| grid.get(next) == grid[cell]));
        assert!(equal.filter(|&is_equal| is_equal).count() < 45);
        assert_ne!(grid, *deal(30, 16, rules, 2).unwrap().grid());
    }
}

#[test]
fn kshisens_sizes_have_its_kinds() {
    let counts =
        |width, height| deal(width, height, Rules::default(), 1).unwrap().grid().colour_counts();
    assert_eq!([counts(18, 8).len(), counts(24, 12).len(), counts(24, 10).len()], [36, 42, 60]);
    assert!(counts(24, 12).iter().all(|&(_, count)| count == 4 || count == 8));
}

#[test]
fn bad_sizes_are_refused() {
    for (width, height) in [(3, 3), (1, 4), (0, 0), (64, 2), (usize::MAX, usize::MAX)] {
        assert!(deal(width, height, Rules::default(), 1).is_err());
    }
}
