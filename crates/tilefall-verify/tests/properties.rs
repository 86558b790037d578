//! Seeded quickcheck: agreement, and the laws that need no second engine.

use std::fmt;

use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};
use tilefall_core::puyo::Target;
use tilefall_core::samegame::Outcome;
use tilefall_core::{Cell, Colour, EMPTY, Grid, Position, Tiles};
use tilefall_engine::samegame::Board;
use tilefall_lockstep::games::chain::{AnyGroupSize, GroupsOfFour};
use tilefall_lockstep::games::link::Queries;
use tilefall_lockstep::games::popstar::Clicks;
use tilefall_lockstep::games::puyo::{Drops, Plans};
use tilefall_lockstep::games::samegame::{FreePlay, Gravity, GreedyGames};
use tilefall_lockstep::games::segments::FewestSegments;
use tilefall_lockstep::games::shisen::Removals;
use tilefall_lockstep::games::tsu::Chains;
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::{Case, Property, Session};
use tilefall_verify::readers::{Parsers, RoundTrip};

const TESTS: u64 = 300;

/// A property's case. `Gen` makes every choice in it, and bounds its sides and its moves. A failure
/// shows it as text.
struct Any<P: Property>(P::Case);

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

fn holds(property: impl Testable) {
    let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(100, 1));
    check = check.tests(TESTS).min_tests_passed(TESTS);
    check.quickcheck(property);
}

/// The engines agree on the case, its text reads back, and so does the text of its shrinks.
fn agrees<P: Property>(Any(case): Any<P>) -> Result<bool, String> {
    case.check(P::Case::SHIPPED, &mut Session::default()).map_err(|why| why.to_string())?;
    let mut texts = case.shrinks().take(3).chain([case.clone()]).map(|case| case.to_string());
    Ok(texts.all(|text| P::Case::parse(text.as_bytes()).is_ok_and(|read| read.to_string() == text)))
}

macro_rules! agreement {
    ($($name:ident: $property:ty,)*) => {$(
        #[test]
        fn $name() {
            holds(agrees as fn(Any<$property>) -> _);
        }
    )*};
}

agreement! {
    popstar_agrees: Clicks,
    greedy_samegame_agrees: GreedyGames,
    free_play_agrees: FreePlay,
    gravity_agrees: Gravity,
    puyo_plans_agree: Plans,
    puyo_drops_agree: Drops,
    tsu_agrees: Chains,
    link_agrees: Queries,
    shisen_agrees: Removals,
    boj11559_agrees: GroupsOfFour,
    mooyo_agrees: AnyGroupSize,
    uva710_agrees: FewestSegments,
    parsers_cope: Parsers,
    printing_reads_back: RoundTrip,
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
        greedy(&games.0[0]).next().is_none()
    }
    let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(100, 1));
    let failure = check.quicktest(no_tile_is_ever_removed as fn(_) -> _).unwrap_err();
    let report = format!("{failure:?}");
    assert!(
        report.contains(r"board 1 2\n1 1\n") || report.contains(r"board 2 1\n1\n1\n"),
        "{report}"
    );
}

/// The board after each greedy move, and the size of the group that it took.
fn greedy(position: &Position) -> impl Iterator<Item = (Board, usize)> {
    let mut board = Board::new(position);
    std::iter::from_fn(move || match board.click(board.largest_group()?.anchor) {
        Outcome::Removed(group) => Some((board.clone(), group.size)),
        outcome => panic!("the largest group gave {outcome:?}"),
    })
}

#[test]
fn tiles_are_conserved() {
    fn law(Any(games): Any<GreedyGames>) -> bool {
        let mut left = games.0[0].grid().tile_count();
        greedy(&games.0[0]).all(|(board, size)| {
            left -= size;
            board.to_grid().tile_count() == left && board.remaining() == left
        })
    }
    holds(law as fn(_) -> _);
}

#[test]
fn renaming_colours_changes_nothing() {
    fn law(Any(games): Any<GreedyGames>, factor: Colour) -> bool {
        // An odd factor renames one to one, and keeps 0.
        let rename = |tiles: &dyn Tiles| {
            Grid::from_fn(tiles.width(), tiles.height(), |cell| {
                tiles.get(cell).wrapping_mul(factor | 1)
            })
        };
        let renamed = Position::new(rename(games.0[0].grid())).unwrap();
        (greedy(&games.0[0]).map(|(board, _)| (rename(&board), board.score())))
            .eq(greedy(&renamed).map(|(board, _)| (board.to_grid(), board.score())))
    }
    holds(law as fn(_, _) -> _);
}

#[test]
fn gravity_is_idempotent() {
    fn law(Any(games): Any<GreedyGames>, pattern: u64) -> bool {
        let grid = games.0[0].grid();
        let mut board = Board::new(&games.0[0]);
        let is_hole = |cell: &Cell| pattern >> ((cell.column * 11 + cell.row) % 64) & 1 == 1;
        board.remove(&grid.cells().filter(is_hole).collect::<Vec<_>>());
        let settled = board.to_grid();
        board.remove(&grid.cells().filter(|&cell| settled[cell] == EMPTY).collect::<Vec<_>>());
        board.to_grid() == settled && Position::new(settled).is_ok()
    }
    holds(law as fn(_, _) -> _);
}

#[test]
fn link_is_symmetric_and_survives_mirroring_and_transposing() {
    fn law(Any(input): Any<Queries>) -> bool {
        let grid = &input.0[0].grid;
        let queries = &input.0[0].queries;
        let width = grid.width();
        let height = grid.height();
        let turns = |(width, height), map: &dyn Fn(Cell) -> Cell, swap: bool| -> Vec<_> {
            let board = tilefall_engine::link::Board::new(Grid::from_fn(width, height, |cell| {
                grid[map(cell)]
            }));
            let ends = queries.iter().map(|q| if swap { (q.to, q.from) } else { (q.from, q.to) });
            ends.map(|(from, to)| board.path(map(from), map(to)).map(|path| path.turns())).collect()
        };
        let plain = turns((width, height), &|cell| cell, false);
        plain == turns((width, height), &|cell| cell, true)
            && plain
                == turns(
                    (width, height),
                    &|cell| Cell::new(width - 1 - cell.column, cell.row),
                    false,
                )
            && plain == turns((height, width), &|cell| Cell::new(cell.row, cell.column), false)
    }
    holds(law as fn(_) -> _);
}

#[test]
fn a_settled_puyo_field_is_stable_and_has_lost_only_what_popped() {
    fn law(Any(replay): Any<Drops>) -> bool {
        let mut field = tilefall_engine::puyo::Field::from_target(&replay.start);
        let mut tiles = replay.start.grid().tile_count();
        replay.pairs.iter().all(|&pair| {
            tiles = tiles + 2 - field.drop_pair(pair).unwrap().popped;
            Target::new(field.to_grid(), Colour::MAX)
                .is_ok_and(|field| field.grid().tile_count() == tiles)
        })
    }
    holds(law as fn(_) -> _);
}
