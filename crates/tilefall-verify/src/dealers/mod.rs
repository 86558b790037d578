//! Holds the dealers to what their docs promise.
//!
//! A dealer hands over its winning line, which is replayed here in the reference under the rules
//! that were asked for. So nothing rests on the dealer's own replay.

mod samegame;
mod shisen;
mod shisen_levels;

use std::fmt::Display;

use tilefall_core::Grid;
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::{Failure, LargeCases, Mismatch, Session, catch_panic};
use tilefall_solve::Error;

pub(crate) const JOBS: &[LargeCases] =
    &[samegame::JOB, samegame::EVERY_SIZE, shisen::JOB, shisen::EVERY_SIZE, shisen_levels::JOB];

const DEALER: &str = "the dealer";
/// From this many cells on, two seeds do not give one deal by chance.
const CELLS_TO_DIFFER: usize = 60;
/// A larger deal is slow to make, so only some are made again to compare seeds.
const CELLS_ALWAYS_REPEATED: usize = 100;
/// A larger one is never made again.
const MOST_CELLS_REPEATED: usize = 700;
/// Sides that are too long, some of which look right in a narrow integer.
const HUGE_SIDES: [usize; 5] = [128, 256 + 4, 65_536 + 4, usize::MAX / 2 + 5, usize::MAX];

const REFUSED: &str = "refused size";
const OTHER_SEED: &str = "another seed";
const LARGEST: &str = "largest board";
const LONG_LINE: &str = "line of over 255 moves";

type Size = (usize, usize);

/// Lists every size with sides from 2 to `longest`.
fn every_size(longest: usize) -> impl Iterator<Item = Size> {
    (2..=longest).flat_map(move |width| (2..=longest).map(move |height| (width, height)))
}

/// Picks a seed from all 64 bits, and often one at an end of them.
fn any_seed(choices: &mut Choices<'_>) -> u64 {
    match choices.below(16) {
        0 => choices.pick(&[0, 1, 1 << 32, u64::MAX]),
        _ => (0..4).fold(0, |seed, _| seed << 16 | choices.below(1 << 16) as u64),
    }
}

/// Runs the checks of one case, and reports a failure or a panic under the call that caused it.
fn verify(
    job: &'static str,
    call: impl Display,
    session: &mut Session,
    check: impl FnOnce(&mut Session) -> Result<(), Mismatch>,
) -> Result<(), Box<Failure>> {
    session.begin_case();
    let result = catch_panic(|| check(session)).unwrap_or_else(|(place, message)| {
        Err(Mismatch::new(DEALER, format!("a panic{place}"), "no panic", message))
    });
    result.map_err(|mismatch| Box::new(Failure::new(job, call.to_string(), mismatch)))
}

/// Takes the deal out of a dealer's answer.
fn dealt<T>(answer: Result<T, Error>) -> Result<T, Mismatch> {
    answer.map_err(|error| Mismatch::new(DEALER, "the answer", "a deal", error))
}

/// Checks that the answer is a refusal that names these limits.
fn expect_refusal<T>(
    answer: Result<T, Error>,
    limits: &str,
    session: &mut Session,
) -> Result<(), Mismatch> {
    session.cover(REFUSED);
    if session.compared(matches!(answer, Err(Error::BadSize(text)) if text.contains(limits))) {
        return Ok(());
    }
    let actual = answer.map_or_else(|error| error.to_string(), |_| "a deal".to_owned());
    Err(Mismatch::new(DEALER, "the answer", format!("a refusal that says `{limits}`"), actual))
}

fn expect_full(grid: &Grid, size: Size, session: &mut Session) -> Result<(), Mismatch> {
    session.expect_equal(DEALER, "the width and height", &size, &(grid.width(), grid.height()))?;
    session.expect_equal(DEALER, "the number of tiles", &(size.0 * size.1), &grid.tile_count())
}

/// Checks that flipping one bit of the seed gives another board, and that the seed still gives this one.
fn expect_fixed_by_seed(
    grid: &Grid,
    seed: u64,
    choices: &mut Choices<'_>,
    deal: impl Fn(u64) -> Result<Grid, Mismatch>,
    session: &mut Session,
) -> Result<(), Mismatch> {
    let cells = grid.width() * grid.height();
    if cells > MOST_CELLS_REPEATED || cells > CELLS_ALWAYS_REPEATED && !choices.one_in(5) {
        return Ok(());
    }
    if cells >= CELLS_TO_DIFFER {
        let other = seed ^ (1 << choices.below(64));
        session.cover(OTHER_SEED);
        if !session.compared(deal(other)? != *grid) {
            let what = format!("the deal of seed {other}");
            return Err(Mismatch::new(DEALER, what, "another board", "the same board"));
        }
    }
    let again = deal(seed)?;
    expect_full(&again, (grid.width(), grid.height()), session)?;
    let Some(cell) = grid.cells().find(|&cell| grid[cell] != again[cell]) else { return Ok(()) };
    let what = format!("cell {},{} of a second deal from the same seed", cell.column, cell.row);
    Err(Mismatch::new(DEALER, what, grid[cell], again[cell]))
}

/// Picks the size of a case: each of `listed` in turn, and then any.
fn size_of_case(
    number: u64,
    mut listed: impl Iterator<Item = Size>,
    choices: &mut Choices<'_>,
) -> Size {
    listed.nth(number as usize).unwrap_or_else(|| {
        // The time grows with the square of the cells, so most boards are small.
        let most = if choices.one_in(50) { 30 } else { 10 };
        (2 + choices.below(most - 1), 2 + choices.below(most - 1))
    })
}
