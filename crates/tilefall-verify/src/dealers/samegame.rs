//! The SameGame dealer.

use tilefall_core::samegame::{Outcome, Rules};
use tilefall_core::{Colour, Game, unwatched};
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::{Failure, LargeCases, Mismatch, Session};
use tilefall_reference::samegame::Game as Reference;
use tilefall_solve::samegame::{deal, deal_with_line};

use super::{
    DEALER, HUGE_SIDES, LARGEST, LONG_LINE, OTHER_SEED, REFUSED, Size, any_seed, dealt, every_size,
    expect_fixed_by_seed, expect_full, expect_refusal, size_of_case, verify,
};

const NAME: &str = "deal-samegame";
const LONGEST: usize = 64;
/// Dead ends are common in three colours, so those come up twice as often.
const COLOURS: [Colour; 8] = [9, 3, 4, 5, 6, 7, 8, 3];
/// From this many cells on, no colour is left out by chance.
const CELLS_FOR_EVERY_COLOUR: usize = 600;
const OF_ANY_SIZE: u64 = 1200;
/// These cases are small and in three colours. A rare seed makes the dealer take back all that it has.
const CRAMPED: u64 = 12_000;
const EVERY_COLOUR: &str = "every colour is used";

pub(super) const JOB: LargeCases = LargeCases {
    name: NAME,
    game: Some(Game::Samegame),
    cases: OF_ANY_SIZE + CRAMPED,
    coverage_points: &[REFUSED, OTHER_SEED, LARGEST, LONG_LINE, EVERY_COLOUR],
    check: |number, choices, session| {
        if number == 0 {
            refusals(session)?;
        }
        if number >= OF_ANY_SIZE {
            return check((choices.within(3..=6), choices.within(3..=7)), 3, choices, session);
        }
        let large = [(64, 64), (63, 17), (17, 63), (33, 32), (64, 10), (10, 64), (25, 25)];
        let is_quick = |&(width, height): &Size| width.max(height) <= 17 || width.min(height) <= 3;
        let listed = large.into_iter().chain(every_size(LONGEST).filter(is_quick));
        let size = size_of_case(number, listed, choices);
        check(size, colours_of(number), choices, session)
    },
};

pub(super) const EVERY_SIZE: LargeCases = LargeCases {
    name: "limit-deal-samegame",
    game: Some(Game::Samegame),
    cases: (LONGEST as u64 - 1).pow(2),
    coverage_points: &[LARGEST],
    check: |number, choices, session| {
        let size = size_of_case(number, every_size(LONGEST), choices);
        check(size, colours_of(number), choices, session)
    },
};

fn colours_of(case: u64) -> Colour {
    COLOURS[case as usize % COLOURS.len()]
}

fn refusals(session: &mut Session) -> Result<(), Box<Failure>> {
    let sides = [0, 1, LONGEST + 1, LONGEST + 2].into_iter().chain(HUGE_SIDES);
    let sizes = sides.flat_map(|side| [(side, 2), (2, side), (side, LONGEST), (side, side)]);
    let sizes = sizes.map(|size| (size, 4, "2 to 64"));
    let colours = [0, 1, 2, 10, 256 + 4, 65_536 + 4, Colour::MAX];
    let colours = colours.map(|colours| ((4, 4), colours, "3 to 9"));
    sizes.chain(colours).try_for_each(|((width, height), colours, limits)| {
        let call = format!("samegame::deal({width}, {height}, {colours}, 1)");
        verify(NAME, call, session, |session| {
            expect_refusal(deal(width, height, colours, 1), limits, session)
        })
    })
}

fn check(
    size @ (width, height): Size,
    colours: Colour,
    choices: &mut Choices<'_>,
    session: &mut Session,
) -> Result<(), Box<Failure>> {
    let seed = any_seed(choices);

    let call =
        format!("tilefall deal samegame --size {width}x{height} --colours {colours} --seed {seed}");
    verify(NAME, call, session, |session| {
        let (board, line) = dealt(deal_with_line(width, height, colours, seed))?;
        let grid = board.grid();
        expect_full(grid, size, session)?;
        let counts = grid.colour_counts();
        let stray = counts.iter().map(|&(colour, _)| colour).find(|&colour| colour > colours);
        session.expect_equal(DEALER, format!("a colour above {colours}"), &None, &stray)?;
        if width * height >= CELLS_FOR_EVERY_COLOUR {
            session.cover(EVERY_COLOUR);
            session.expect_equal(DEALER, "the colours used", &(colours as usize), &counts.len())?;
        }

        let mut game = Reference::new(&board, Rules::Standard);
        for (index, &cell) in line.iter().enumerate() {
            session.tally.moves += 1;
            let removed = match game.click(cell, unwatched) {
                Outcome::Removed(group) => group.size,
                Outcome::Empty | Outcome::Single => 0,
            };
            if !session.compared((2..=4).contains(&removed)) {
                let what = format!("move {} of its line, {},{}", index + 1, cell.column, cell.row);
                return Err(Mismatch::new(DEALER, what, "2 to 4 tiles removed", removed));
            }
        }
        session.expect_equal(
            DEALER,
            "the tiles left by its line",
            &0,
            &game.grid().tile_count(),
        )?;
        session.cover_if(line.len() > 255, LONG_LINE);
        session.cover_if(size == (LONGEST, LONGEST), LARGEST);

        let again = |seed| Ok(dealt(deal(width, height, colours, seed))?.grid().clone());
        expect_fixed_by_seed(grid, seed, choices, again, session)
    })
}
