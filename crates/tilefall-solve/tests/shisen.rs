//! Checks what the Shisen-Sho solver's verdicts cost, and the deals. Verify's `shisen-solve` checks
//! that the verdicts are right.

use tilefall_core::shisen::{Deal, Direction, Rules};
use tilefall_core::{Cell, Grid, Rng};
use tilefall_reference::exhaustive::WinSearch;
use tilefall_reference::shisen::Game;
use tilefall_solve::Budget;
use tilefall_solve::shisen::{Verdict, deal, solve, solve_until};

const AMPLE: Budget = Budget::Nodes(10_000_000);

fn all_rules() -> impl Iterator<Item = Rules> {
    let gravities = [None].into_iter().chain(Direction::ALL.iter().copied().map(Some));
    let rules = gravities.map(|gravity| Rules::default().with_gravity_towards(gravity));
    rules.flat_map(|rules| [rules.with_margin(false), rules])
}

/// Returns a board of one kind, with this block of other kinds at the given column and row.
fn block_in_a_sea(block: &str, size: (usize, usize), at: (usize, usize), rules: Rules) -> Deal {
    let block: Grid = block.parse().unwrap();
    let grid = Grid::from_fn(size.0, size.1, |Cell { column, row }| {
        block.get(Cell::new(column.wrapping_sub(at.0), row.wrapping_sub(at.1))) + 1
    });
    Deal::new(grid, rules).unwrap()
}

#[test]
fn a_crossed_block_is_found_before_any_search() {
    for rules in all_rules().take(4) {
        for (size, at) in
            [((5, 6), (2, 2)), ((6, 5), (0, 0)), ((62, 62), (60, 0)), ((9, 8), (3, 6))]
        {
            let deal = block_in_a_sea("12\n21", size, at, rules);
            if rules.gravity.is_some() && at.1 > 0 {
                // One column can fall further than the other, which uncrosses the pairs.
                assert!(matches!(solve(&deal, AMPLE).unwrap(), Verdict::Solved(_)));
            } else {
                assert_eq!(solve(&deal, Budget::Nodes(0)).unwrap(), Verdict::Unsolvable);
            }
        }
    }
}

#[test]
fn a_common_kind_does_not_multiply_the_search() {
    let rng = &mut Rng::new(2);
    let mut needed_search = 0;
    for _ in 0..400 {
        let rules = all_rules().nth(1).unwrap();
        let mut tiles = [1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5];
        rng.shuffle(&mut tiles);
        let block = Grid::from_rows(tiles.chunks(4)).unwrap();
        let alone = Deal::new(block.clone(), rules).unwrap();
        let is_winnable = WinSearch::new(usize::MAX).win(&Game::new(&alone)).unwrap().is_some();
        let deal = block_in_a_sea(&block.to_string(), (10, 9), (3, 3), rules);
        match solve(&deal, Budget::Nodes(20_000)).unwrap() {
            Verdict::Solved(_) if is_winnable => {}
            Verdict::Unsolvable if !is_winnable => {
                needed_search +=
                    usize::from(solve(&deal, Budget::Nodes(0)).unwrap() == Verdict::Unknown);
            }
            verdict => panic!("{verdict:?} for\n{}", deal.grid()),
        }
    }
    assert!(needed_search >= 5, "{needed_search}");
}

#[test]
fn a_small_budget_proves_nothing() {
    let deal = deal(18, 8, all_rules().nth(1).unwrap(), 1).unwrap();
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
