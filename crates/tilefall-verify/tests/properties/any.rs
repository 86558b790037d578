//! Lets quickcheck make and shrink the cases of any property.

use std::fmt;

use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};
use tilefall_engine::samegame::Board;
use tilefall_lockstep::games::popstar::Clicks;
use tilefall_lockstep::games::samegame::GreedyGames;
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::{Case, Property};

const TESTS: u64 = 300;

/// A property's case. `Gen` makes every choice in it, and bounds its sides and its moves. A failure
/// shows it as text.
pub struct Any<P: Property>(pub P::Case);

impl<P: Property> Clone for Any<P> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<P: Property> fmt::Debug for Any<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{}", self.0)
    }
}

impl<P: Property> Arbitrary for Any<P> {
    fn arbitrary(source: &mut Gen) -> Self {
        let size = source.size();
        // `Gen` favours a few special numbers, and `choose` does not.
        let bytes: Vec<usize> = (0..256).collect();
        let mut choose = |bound: usize| {
            let digits = 1 + bound.ilog2() / 8 + u32::from(!bound.is_power_of_two());
            (0..digits).fold(0, |number, _| number << 8 | source.choose(&bytes).unwrap())
        };
        Self(P::generate(&mut Choices::from_fn(size, &mut choose)))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(self.0.shrinks().map(Self).collect::<Vec<_>>().into_iter())
    }
}

/// Checks a law on seeded cases.
pub fn holds(property: impl Testable) {
    let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(100, 1));
    check = check.tests(TESTS).min_tests_passed(TESTS);
    check.quickcheck(property);
}

#[test]
fn cases_grow_with_the_size_of_gen() {
    let largest = |size| {
        let mut source = Gen::from_size_and_seed(size, 1);
        let cases = (0..200).flat_map(|_| Any::<Clicks>::arbitrary(&mut source).0.0);
        cases.fold((0, 0), |(side, clicks), case| {
            (case.board.grid().width().max(side), case.clicks.len().max(clicks))
        })
    };
    assert_eq!([1, 3, 12].map(largest), [(1, 1), (3, 3), (12, 12)]);
}

#[test]
fn quickcheck_shrinks_a_failure() {
    fn no_tile_is_ever_removed(Any(games): Any<GreedyGames>) -> bool {
        Board::new(&games.0[0]).largest_group().is_none()
    }
    let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(100, 1));
    let failure = check.quicktest(no_tile_is_ever_removed as fn(_) -> _).unwrap_err();
    let report = format!("{failure:?}");
    assert!(
        report.contains(r"board 1 2\n1 1\n") || report.contains(r"board 2 1\n1\n1\n"),
        "{report}"
    );
}
