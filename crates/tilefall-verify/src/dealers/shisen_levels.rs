//! The Shisen-Sho dealer on shapes, with a number of kinds or a difficulty, and when it reshuffles.

use tilefall_core::shisen::{Deal, Rules};
use tilefall_core::{Cell, Colour, EMPTY, Game, Grid, Rng};
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::{LargeCases, Mismatch, Session};
use tilefall_reference::exhaustive::WinSearch;
use tilefall_reference::shisen::Game as Reference;
use tilefall_solve::Error;
use tilefall_solve::shisen::{Dealer, Difficulty, Level, WinRate};

use super::shisen::{expect_cleared, rules_of_case};
use super::{DEALER, any_seed, dealt, verify};

const NAME: &str = "deal-shisen-levels";
/// Any number that no kind has here.
const WALL: Colour = 900;
/// Up to this many tiles, the reference's search says whether a refusal is right.
const MOST_SEARCHED: usize = 10;
/// The first cases ask for these, on a board on which the reference can play all the games.
const ASKED: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];

const WALLS: &str = "shape with walls";
const HOLES: &str = "shape with holes";
const KINDS: &str = "number of kinds";
const RESHUFFLED: &str = "reshuffle";
const ODD_KIND: &str = "reshuffle refused for a kind";
const WALLED_OFF: &str = "even shape refused for its walls";
const MEASURED: &str = "difficulty measured in the reference";

pub(super) const JOB: LargeCases = LargeCases {
    name: NAME,
    game: Some(Game::Link),
    cases: 1000,
    coverage_points: &[WALLS, HOLES, KINDS, RESHUFFLED, ODD_KIND, WALLED_OFF, MEASURED],
    check: |number, choices, session| {
        let seed = any_seed(choices);
        if let Some(&difficulty) = ASKED.get(number as usize) {
            let call = format!("tilefall deal link --size 6x3 --no-margin --seed {seed}");
            let call = format!("{call} --difficulty {}", difficulty.name());
            return verify(NAME, call, session, |session| tuned(difficulty, seed, session));
        }
        let board = any_board(rules_of_case(number), choices);
        let call = format!("seed {seed} under {:?}, from\n{}", board.rules(), board.grid());
        verify(NAME, call, session, |session| match choices.one_in(3) {
            true => reshuffled(&board, seed, session),
            false => shaped(&board, seed, choices, session),
        })
    },
};

/// Makes a board at rest with holes and walls. Its kinds mostly come in pairs.
fn any_board(rules: Rules, choices: &mut Choices<'_>) -> Deal {
    let rules = rules.with_wall(Some(WALL));
    let longest = if choices.one_in(10) { 14 } else { 5 };
    let holes = choices.pick(&[0, 2]);
    let walls = choices.pick(&[0, 1, 3]);
    let width = choices.within(1..=longest);
    let height = choices.within(2..=longest);
    let mut grid = Grid::from_fn(width, height, |_| match choices.below(8) {
        roll if roll < holes => EMPTY,
        roll if roll < holes + walls => WALL,
        _ => 1,
    });
    while Deal::new(grid.clone(), rules).is_err() {
        // With gravity, walls hold up the tiles that would float.
        let hole = grid.cells().filter(|&cell| grid[cell] == EMPTY).collect::<Vec<_>>();
        grid[choices.pick(&hole)] = WALL;
    }
    let mut cells: Vec<Cell> = grid.cells().filter(|&cell| grid[cell] == 1).collect();
    choices.shuffle(&mut cells);
    for pair in cells.chunks(2) {
        let kind = choices.pick(&[1, 2, 7, 300]);
        for &cell in pair {
            grid[cell] = if pair.len() == 2 || choices.one_in(4) { kind } else { WALL };
        }
    }
    Deal::new(grid, rules).expect("nothing floats")
}

fn shaped(
    shape: &Deal,
    seed: u64,
    choices: &mut Choices<'_>,
    session: &mut Session,
) -> Result<(), Mismatch> {
    let pairs = Reference::new(shape).remaining() / 2;
    let kinds = choices.one_in(2).then(|| choices.within(1..=pairs.max(1)));
    let dealer = Dealer::shaped(shape)
        .and_then(|dealer| kinds.map_or(Ok(dealer.clone()), |kinds| dealer.with_kinds(kinds)));
    let level = match dealer.and_then(|dealer| dealer.deal(seed)) {
        Ok(level) => level,
        Err(error) => return expect_no_deal(shape, error, session),
    };
    session.cover_if(kinds.is_some(), KINDS);
    let mut tiles = vec![0; kinds.unwrap_or(pairs.div_ceil(2))];
    for pair in 0..pairs {
        tiles[kinds.map_or(pair / 2, |kinds| pair % kinds)] += 2;
    }
    let expected: Vec<(Colour, usize)> = (1..).zip(tiles).collect();
    expect_level(&level, shape, &expected, session)?;
    if pairs <= 4 && choices.one_in(20) {
        expect_win_rate(&level.deal, session)?;
    }
    Ok(())
}

fn reshuffled(board: &Deal, seed: u64, session: &mut Session) -> Result<(), Mismatch> {
    let counts = board.kind_counts();
    let odd = counts.iter().find(|(_, count)| count % 2 == 1);
    match (Dealer::reshuffling(board).and_then(|dealer| dealer.deal(seed)), odd) {
        (Err(Error::OddKind(named)), Some(&(kind, _))) => {
            session.cover(ODD_KIND);
            session.expect_equal(DEALER, "the odd kind", &kind, &named)
        }
        (Err(error), _) => expect_no_deal(board, error, session),
        (Ok(level), _) => {
            session.cover(RESHUFFLED);
            expect_level(&level, board, &counts, session)
        }
    }
}

fn tuned(difficulty: Difficulty, seed: u64, session: &mut Session) -> Result<(), Mismatch> {
    let dealer = dealt(Dealer::rectangle(6, 3, Rules::default().with_margin(false)))?;
    let level = dealt(dealer.with_difficulty(difficulty).deal(seed))?;
    expect_cleared(&level, session)?;
    let measured = expect_win_rate(&level.deal, session)?;
    session.expect_equal(DEALER, "the difficulty", &difficulty, &measured)
}

/// Checks that a level has this shape's cells and rules, and these tiles, and can be cleared.
fn expect_level(
    level: &Level,
    shape: &Deal,
    counts: &[(Colour, usize)],
    session: &mut Session,
) -> Result<(), Mismatch> {
    let expected = outline(shape);
    session.cover_if(expected.contains('#'), WALLS);
    session.cover_if(expected.contains('.'), HOLES);
    session.expect_equal(DEALER, "the shape", &expected, &outline(&level.deal))?;
    let [asked, given] = [shape, &level.deal].map(|deal| deal.rules().with_wall(None));
    session.expect_equal(DEALER, "the deal's rules", &asked, &given)?;
    session.expect_equal(DEALER, "the tiles", &counts.to_vec(), &level.deal.kind_counts())?;
    expect_cleared(level, session)
}

/// Writes where a board has tiles, holes and walls.
fn outline(deal: &Deal) -> String {
    let mark = |&colour: &Colour| match colour {
        EMPTY => '.',
        _ if deal.rules().wall == Some(colour) => '#',
        _ => 'X',
    };
    deal.grid().rows().flat_map(|row| row.iter().map(mark).chain(['/'])).collect()
}

/// Checks a refusal: the shape has no tile, or cannot be cleared even if all its tiles match.
fn expect_no_deal(shape: &Deal, error: Error, session: &mut Session) -> Result<(), Mismatch> {
    let grid = shape.grid();
    let alike = Grid::from_fn(grid.width(), grid.height(), |cell| match grid[cell] {
        kept @ (EMPTY | WALL) => kept,
        _ => 1,
    });
    let game = Reference::new(&Deal::new(alike, shape.rules()).expect("it has the same cells"));
    let tiles = game.remaining();
    let is_right = match tiles {
        _ if tiles == 0 || tiles % 2 == 1 => true,
        ..=MOST_SEARCHED => {
            session.cover(WALLED_OFF);
            matches!(WinSearch::new(usize::MAX).win(&game), Ok(None))
        }
        _ => outline(shape).contains('#'),
    };
    if session.compared(is_right && matches!(error, Error::NoDeal(_))) {
        return Ok(());
    }
    Err(Mismatch::new(DEALER, "the answer", "a deal", error))
}

/// Plays the games of [`WinRate`] again in the reference, and returns the band that they give.
fn expect_win_rate(deal: &Deal, session: &mut Session) -> Result<Difficulty, Mismatch> {
    session.cover(MEASURED);
    let is_won = |&game: &u64| Reference::new(deal).play_at_random(&mut Rng::new(game));
    let wins = (0..1000).filter(is_won).count();
    let rate = WinRate::of(deal);
    session.expect_equal(DEALER, "the win rate", &WinRate { wins, games: 1000 }, &rate)?;
    let band = ASKED[usize::from(wins < 750) + usize::from(wins < 100)];
    session.expect_equal(DEALER, "the band of the win rate", &band, &rate.difficulty())?;
    Ok(band)
}
