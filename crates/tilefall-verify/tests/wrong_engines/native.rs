//! Engines behind the protocol's traits: right ones pass, and each fault is caught and shrunk.

use tilefall_core::link::Query;
use tilefall_core::shisen::{Deal, Rules};
use tilefall_core::{Cell, Grid};
use tilefall_engine::shisen::Board;
use tilefall_verify::protocol::{Check, CheckError, LinkEngine, Reply, Rows};

const RIGHT: u8 = 0;
const PATH_THROUGH_TILES: u8 = 5;
const PANICS: u8 = 6;
const SILENT: u8 = 7;

/// Our own engine with a fault. Faults 1 to 4 each forget one side of the margin.
struct Faulty<const FAULT: u8>(Board);

impl<const FAULT: u8> Faulty<FAULT> {
    fn pair(&self, from: [usize; 2], to: [usize; 2]) -> Query {
        let cell = |[row, column]: [usize; 2]| Cell::new(column, self.0.grid().height() - 1 - row);
        Query { from: cell(from), to: cell(to) }
    }
}

impl<const FAULT: u8> LinkEngine for Faulty<FAULT> {
    fn load(board: Rows, margin: bool, gravity: bool) -> Self {
        let rules = Rules::default().with_margin(margin).with_gravity(gravity);
        Self(Board::new(&Deal::new(Grid::from_rows(board).unwrap(), rules).unwrap()))
    }

    fn query(&mut self, from: [usize; 2], to: [usize; 2]) -> Reply {
        let width = self.0.grid().width() as i64;
        let height = self.0.grid().height() as i64;
        let Some(path) = self.0.path(self.pair(from, to)).filter(|_| FAULT != SILENT) else {
            return if FAULT == SILENT { Reply::new() } else { Reply::new().linked(false) };
        };
        let mut cells = Vec::from_iter(
            path.points().iter().map(|point| [height - 1 - point.row as i64, point.column as i64]),
        );
        let is_forgotten = |&[row, column]: &[i64; 2]| {
            (1..)
                .zip([row < 0, row == height, column < 0, column == width])
                .any(|side| side == (FAULT, true))
        };
        assert!(FAULT != PANICS || cells.len() < 4, "two turns");
        if cells.iter().any(is_forgotten) {
            return Reply::new().linked(false);
        } else if FAULT == PATH_THROUGH_TILES {
            cells = vec![cells[0], [cells[0][0], to[1] as i64], cells[cells.len() - 1]];
        }
        cells.reverse();
        Reply::new().linked(true).path(cells)
    }

    fn remove(&mut self, from: [usize; 2], to: [usize; 2]) -> Reply {
        self.0.remove(self.pair(from, to));
        if FAULT == SILENT { Reply::new() } else { Reply::new().pairs(self.0.pairs().len() as u64) }
    }
}

fn check<const FAULT: u8>() -> Check {
    Check::link::<Faulty<FAULT>>().with(|options| options.cases = Some(300))
}

#[test]
fn a_right_engine_passes_on_cases_and_on_bytes() {
    check::<RIGHT>().with(|options| options.gravity = true).assert_agrees();
    (0..=255).for_each(|byte| check::<RIGHT>().assert_agrees_on(&[byte; 9]));
}

#[test]
fn each_side_of_the_margin_is_reached() {
    let faulty =
        [check::<1>(), check::<2>(), check::<3>(), check::<4>(), check::<PATH_THROUGH_TILES>()];
    for (mut check, key) in faulty.into_iter().zip(["linked", "linked", "linked", "linked", "path"])
    {
        let failure = check.run().unwrap().failure.unwrap();
        let requests = failure.requests();
        let board = requests.lines().next().unwrap().split("board").nth(1).unwrap();
        let cells = board.split(|c: char| !c.is_ascii_digit());
        let tiles = cells.filter(|cell| !["", "0"].contains(cell)).count();
        assert_eq!(failure.key(), Some(key), "{failure}");
        assert!(tiles <= 6 && requests.lines().count() == 2, "{failure}");
    }
}

#[test]
#[should_panic(expected = "the engine panicked: two turns")]
fn a_panic_is_reported_with_its_game() {
    check::<PANICS>().assert_agrees();
}

#[test]
#[should_panic(expected = "`linked` is false, and should be true")]
fn a_fuzzers_bytes_find_a_fault() {
    (0..=255).for_each(|byte| check::<1>().assert_agrees_on(&[byte, byte / 2, byte / 3]));
}

#[test]
fn an_engine_that_says_nothing_does_not_pass() {
    assert!(matches!(check::<SILENT>().run(), Err(CheckError::NothingCompared(_))));
}
