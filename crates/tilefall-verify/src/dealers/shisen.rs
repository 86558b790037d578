//! The Shisen-Sho dealer.

use tilefall_core::shisen::{Deal, Direction, Rules};
use tilefall_core::{Cell, Colour, Game, Grid, unwatched};
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::{Failure, LargeCases, Mismatch, Session};
use tilefall_reference::shisen::Game as Reference;
use tilefall_solve::shisen::{Dealer, Level, deal};

use super::{
    DEALER, HUGE_SIDES, LARGEST, LONG_LINE, OTHER_SEED, REFUSED, Size, any_seed, dealt, every_size,
    expect_fixed_by_seed, expect_full, expect_refusal, size_of_case, verify,
};

const NAME: &str = "deal-shisen";
const LONGEST: usize = 62;
const KSHISEN: [Size; 6] = [(14, 6), (16, 9), (18, 8), (24, 12), (26, 14), (30, 16)];
/// The margin either way, with no gravity and with each direction of it.
const RULE_SETS: usize = 10;
/// From this many cells on, a shuffle does not put a quarter of them beside an equal tile by chance.
const CELLS_TO_LOOK_SHUFFLED: usize = 200;

const REPEATED_KINDS: &str = "KShisen's kinds repeated";
const SHORT_KIND: &str = "last kind of two tiles";
const MANY_KINDS: &str = "over 255 kinds";
const WALL_DROPPED: &str = "wall left out of the rules";

pub(super) const JOB: LargeCases = LargeCases {
    name: NAME,
    game: Some(Game::Link),
    cases: 1200,
    coverage_points: &[
        REFUSED,
        OTHER_SEED,
        LARGEST,
        LONG_LINE,
        REPEATED_KINDS,
        SHORT_KIND,
        MANY_KINDS,
        WALL_DROPPED,
    ],
    check: |number, choices, session| {
        if number == 0 {
            refusals(session)?;
        }
        // Consecutive cases have different rules, so a size that is repeated meets them all.
        let large = [(62, 62), (62, 17), (17, 62)];
        let long = [(26, 20); RULE_SETS];
        let kshisen = KSHISEN.into_iter().flat_map(|size| [size; RULE_SETS]);
        // These have KShisen's cells or one of its sides, and must not get its kinds.
        let near = KSHISEN.into_iter().flat_map(|(width, height)| {
            [(height, width), (width, height + 1), (width + 1, height), (2 * width, height / 2)]
        });
        let is_quick = |&(width, height): &Size| width.max(height) <= 17 || width.min(height) <= 3;
        let quick = every_size(LONGEST).filter(is_quick);
        let listed = large.into_iter().chain(long).chain(kshisen).chain(near).chain(quick);
        let size = size_of_case(number, listed, choices);
        check(size, number, choices, session)
    },
};

pub(super) const EVERY_SIZE: LargeCases = LargeCases {
    name: "limit-deal-shisen",
    game: Some(Game::Link),
    cases: (LONGEST as u64 - 1).pow(2),
    coverage_points: &[LARGEST],
    check: |number, choices, session| {
        let size = size_of_case(number, every_size(LONGEST), choices);
        check(size, number, choices, session)
    },
};

fn refusals(session: &mut Session) -> Result<(), Box<Failure>> {
    let sides = [0, 1, LONGEST + 1, LONGEST + 2].into_iter().chain(HUGE_SIDES);
    let sizes = sides.flat_map(|side| [(side, 2), (2, side), (side, LONGEST), (side, side)]);
    let odd = every_size(LONGEST).filter(|(width, height)| width * height % 2 == 1);
    sizes.chain(odd).try_for_each(|size| refused(size, session))
}

fn refused((width, height): Size, session: &mut Session) -> Result<(), Box<Failure>> {
    let call = format!("tilefall deal link --size {width}x{height}");
    verify(NAME, call, session, |session| {
        expect_refusal(deal(width, height, Rules::default(), 1), "2 to 62", session)
    })
}

fn check(
    size @ (width, height): Size,
    number: u64,
    choices: &mut Choices<'_>,
    session: &mut Session,
) -> Result<(), Box<Failure>> {
    if width * height % 2 == 1 {
        return refused(size, session);
    }
    let rules = rules_of_case(number);
    let wall = choices.one_in(4).then(|| choices.pick(&[0, 1, 2, 43, Colour::MAX]));
    let seed = any_seed(choices);

    let asked = rules.with_wall(wall);
    let call = format!("shisen::deal({width}, {height}, {asked:?}, {seed})");
    verify(NAME, call, session, |session| {
        let level = dealt(dealt(Dealer::rectangle(width, height, asked))?.deal(seed))?;
        let board = &level.deal;
        session.expect_equal(DEALER, "the deal's rules", &rules, &board.rules())?;
        session.cover_if(wall.is_some(), WALL_DROPPED);
        let grid = board.grid();
        expect_full(grid, size, session)?;
        expect_kinds(grid, session)?;
        expect_shuffled(grid, session)?;
        expect_cleared(&level, session)?;
        session.cover_if(level.line.len() > 255, LONG_LINE);
        session.cover_if(size == (LONGEST, LONGEST), LARGEST);

        let again =
            |seed| dealt(deal(width, height, asked, seed)).map(|deal: Deal| deal.grid().clone());
        expect_fixed_by_seed(grid, seed, choices, again, session)
    })
}

/// Gives consecutive cases each margin with each gravity.
pub(super) fn rules_of_case(number: u64) -> Rules {
    let rule_set = number as usize % RULE_SETS;
    let gravity = (rule_set % 5).checked_sub(1).map(|index| Direction::ALL[index]);
    Rules::default().with_margin(rule_set < 5).with_gravity_towards(gravity)
}

/// Checks that a level's line clears its board in the reference.
pub(super) fn expect_cleared(level: &Level, session: &mut Session) -> Result<(), Mismatch> {
    let mut game = Reference::new(&level.deal);
    for (index, &pair) in level.line.iter().enumerate() {
        session.tally.moves += 1;
        if !session.compared(game.remove(pair, unwatched)) {
            let what = format!("move {} of its line", index + 1);
            return Err(Mismatch::new(DEALER, what, "a linked pair", format!("{pair:?}")));
        }
    }
    session.expect_equal(DEALER, "the tiles left by its line", &0, &game.remaining())
}

/// Checks the number of tiles of each kind, on a full board.
fn expect_kinds(grid: &Grid, session: &mut Session) -> Result<(), Mismatch> {
    let cells = grid.width() * grid.height();
    let mut expected = vec![4; cells / 4];
    if cells % 4 == 2 {
        session.cover(SHORT_KIND);
        expected.push(2);
    }
    if KSHISEN.contains(&(grid.width(), grid.height())) && expected.len() > 42 {
        session.cover(REPEATED_KINDS);
        for (index, tiles) in expected.split_off(42).into_iter().enumerate() {
            expected[index % 42] += tiles;
        }
    }
    session.cover_if(expected.len() > 255, MANY_KINDS);
    let actual = grid.colour_counts();
    // The counts add up to the cells, so no other kind is left when these are right.
    (1..).zip(expected).try_for_each(|(kind, tiles): (Colour, usize)| {
        let found = actual.iter().find(|&&(colour, _)| colour == kind);
        let count = found.map_or(0, |&(_, count)| count);
        session.expect_equal(DEALER, format_args!("the tiles of kind {kind}"), &tiles, &count)
    })
}

/// Checks that equal tiles are seldom side by side, as after a fair shuffle.
fn expect_shuffled(grid: &Grid, session: &mut Session) -> Result<(), Mismatch> {
    let cells = grid.width() * grid.height();
    let has_twin = |&cell: &Cell| {
        let beside = [Cell::new(cell.column + 1, cell.row), Cell::new(cell.column, cell.row + 1)];
        beside.into_iter().any(|other| grid.get(other) == grid[cell])
    };
    let twins = grid.cells().filter(has_twin).count();
    if cells < CELLS_TO_LOOK_SHUFFLED || session.compared(twins < cells / 4) {
        return Ok(());
    }
    Err(Mismatch::new(DEALER, "equal tiles side by side", format!("under {}", cells / 4), twins))
}
