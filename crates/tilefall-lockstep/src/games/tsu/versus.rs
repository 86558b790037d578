//! Checks whole matches between two players, with their row 14, their pairs and their garbage.

use tilefall_core::tsu::{Layout, Placement};
use tilefall_core::{Rng, Tiles};
use tilefall_engine::tsu as engine;
use tilefall_reference::tsu as reference;

use super::layouts::PLACEMENTS;
use crate::harness::{Mismatch, Session};

pub(super) const COVERAGE: [&str; 5] =
    ["row 14 filled", "row 14 in the way", "match move refused", "match lost", "pairs repeated"];

/// Enough for both players to get past the 128th pair.
const MOST_TURNS: usize = 320;

/// Plays a match to its end. The first player starts on `layout` or, as the second does, on nothing.
pub(super) fn check(layout: &Layout, rng: &mut Rng, session: &mut Session) -> Result<(), Mismatch> {
    let seed = rng.next_u64() as u32;
    let pairs = reference::esports_pairs(seed);
    let mut starts = [(Layout::default(), [false; 6]); 2];
    let mut game = engine::Match::esports(seed);
    if rng.below(8) > 0 {
        starts[0] = (*layout, std::array::from_fn(|_| rng.below(3) == 0));
        let field = engine::MatchField::new(engine::Field::new(layout), starts[0].1);
        let players = [engine::Player::new(field, pairs), game.players()[1]];
        game = engine::Match::new(players, Rng::new(seed.into()));
    }
    let players = starts.map(|(layout, row_14)| {
        let field = reference::MatchField { field: reference::Field::new(&layout), row_14 };
        reference::Player::new(field, pairs)
    });
    let mut plain = reference::Match { players, rng: Rng::new(seed.into()) };
    let blunder_odds = [1, 2, 50][rng.below(3)];
    // A fuzzer cannot steer the match, so it spends little on one.
    for turn in 1..=if session.is_fuzzing { 16 } else { MOST_TURNS } {
        let side = rng.below(2);
        let what = format_args!("turn {turn} of the match of seed {seed}");
        let any = PLACEMENTS[rng.below(PLACEMENTS.len())];

        // A field takes any placement, also one that the match would refuse.
        let mut expected = plain.players[side].field.clone();
        let mut actual = *game.players()[side].field();
        let reachable = expected.reachable();
        session.cover_if(reachable != expected.field.reachable(), "row 14 in the way");
        let expected = (reachable, expected.play(pairs[0], any), expected.row_14);
        let actual = (actual.reachable().collect(), actual.play(pairs[0], any), actual.row_14());
        session.expect_equal("engine", what, &expected, &actual)?;

        let careful = (rng.below(blunder_odds) > 0).then(|| tidiest(&game.players()[side]));
        let placement = careful.flatten().unwrap_or(any);
        let was_over = plain.loser().is_some();
        let row_14 = plain.players[side].field.row_14;
        let expected = (plain.play(side, placement), plain.loser());
        let actual = (game.play(side, placement).ok(), game.loser());
        session.expect_equal("engine", what, &expected, &actual)?;
        session.cover_if(row_14 != plain.players[side].field.row_14, "row 14 filled");
        session.cover_if(expected.0.is_none() && !was_over, "match move refused");
        session.cover_if(plain.players[side].moves > pairs.len(), "pairs repeated");

        let expected = plain.players.each_ref().map(|player| {
            let reference::Player { field, pairs, moves, tray } = player;
            let cells = (field.field.grid().clone(), field.row_14);
            (cells, [pairs[0], pairs[2]], *moves, tray.waiting(), tray.carried_points())
        });
        let actual = game.players().each_ref().map(|player| {
            let cells = (player.field().field.to_grid(), player.field().row_14());
            let pairs = [player.pair(0), player.pair(2)];
            (cells, pairs, player.moves(), player.tray().waiting(), player.tray().carried_points())
        });
        session.expect_equal("engine", what, &expected, &actual)?;
        if was_over {
            session.cover("match lost");
            break;
        }
    }
    Ok(())
}

/// Returns the placement that leaves the field lowest and best connected, so that matches last.
fn tidiest(player: &engine::Player) -> Option<Placement> {
    player.field().reachable().min_by_key(|&placement| {
        let mut next = *player.field();
        next.play(player.pair(0), placement);
        let masks = (1..=5).map(|colour| next.field.mask(colour));
        let links = masks.map(|m| (m & m >> 1).count_ones() + (m & m >> 16).count_ones());
        let heights = next.field.heights().map(|height| (height * (height + 30)) as i64);
        heights.iter().sum::<i64>() - 12 * i64::from(links.sum::<u32>())
    })
}
