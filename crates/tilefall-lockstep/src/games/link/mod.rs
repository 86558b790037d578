//! Lianliankan queries: every answer, and every path by an independent checker.

pub mod fuzz;
pub mod generate;
pub mod large;
pub(super) mod oracle;
pub(super) mod path;
pub(super) mod shrink;
pub(super) mod story;

use arbitrary::Unstructured;
use tilefall_core::Game;
use tilefall_core::link::Query;
use tilefall_formats::link::{self as format, Input};

use self::oracle::TURNS_COVERAGE;
pub use self::oracle::{QueryMove, QueryReply, draw};
pub use self::path::{BadPath, check_path};
use crate::generate::Choices;
use crate::harness::sweep::{Grids, Sweep};
use crate::harness::{Case, Property};

/// The property that both engines answer every query alike, and that the engine's paths are right.
pub struct Queries;

impl Property for Queries {
    type Case = Input;
    const NAME: &'static str = "link";
    const GAME: Option<Game> = Some(Game::Link);
    const CASES: u64 = 60_000;
    const MOST_FUZZ_WORK: usize = 8_000;
    const GENERATE: fn(&mut Choices<'_>) -> Input = generate::input;
    const FROM_BYTES: fn(&mut Unstructured<'_>) -> Input = fuzz::input;
    const STARTING_BYTES: fn(&mut Choices<'_>) -> Vec<u8> = fuzz::seed;

    fn coverage_points() -> Vec<&'static str> {
        let points = ["blocked", "unlike or empty cells", "one tile twice", "path across a word"];
        TURNS_COVERAGE.into_iter().chain(points).collect()
    }
}

/// Every pair of ends on every small board, in one colour.
pub const SWEEP: Sweep = Sweep {
    game: Game::Link,
    grids: Grids::AnyCellsFilled,
    default: &[(4, 4, 1)],
    deep: &[(5, 4, 1), (4, 5, 1)],
    check: |grid, _, session| {
        // The ends are tiles too, so this is every layout around every pair of cells.
        let pairs = grid.tiles().flat_map(|from| grid.tiles().map(move |to| Query { from, to }));
        let case = format::Case { queries: pairs.collect(), grid };
        Input(vec![case]).verify(Queries::NAME, session).map(|()| true)
    },
};
