//! Says which limit would avoid a failing game, for an engine that is made only for real ones.

use tilefall_lockstep::harness::Session;

use crate::cases::Sample;
use crate::client::Client;
use crate::difference::Difference;
use crate::options::Options;
use crate::responder::Cause;
use crate::vectors::read_games;

/// The sides that are tried for `--min-size`. A fault that needs a larger board is not one of size.
const SMALL_SIDES: [usize; 3] = [2, 3, 4];
/// The new games that must pass too, since a full board cannot be made larger.
const TRIAL_GAMES: u64 = 200;

/// Lists the options, as they are typed, under which the failing game would not have been played.
pub(crate) fn avoiding(client: &Client, options: Options, failure: &Difference) -> Vec<String> {
    let games = read_games(failure.requests().as_bytes(), options.game).unwrap_or_default();
    let mut flags = Vec::new();
    let legal = Options { legal: true, ..options };
    let loses_a_move = |game: &Sample| {
        game.refitted(&legal).is_some_and(|fitted| fitted.requests.len() < game.requests.len())
    };
    if games.iter().any(loses_a_move) {
        flags.push("--legal".to_owned());
    }
    // Each trial of an engine that does not answer would wait out the time limit.
    let answers = !matches!(failure.cause, Cause::Timeout | Cause::NoFlush);
    if answers && let Some(side) = least_side(client, options, &games) {
        flags.push(format!("--min-size {side}x{side}"));
    }
    flags
}

/// Every shrunk board is small, so size is blamed only if the games pass on a larger one.
fn least_side(client: &Client, options: Options, games: &[Sample]) -> Option<usize> {
    let board = games.last()?.script.board();
    let shortest = board.width().min(board.height());
    SMALL_SIDES.into_iter().filter(|&side| side > shortest).find(|&side| {
        let larger = Options { min_size: Some((side, side)), ..options };
        if larger.validate().is_err() {
            return false;
        }
        let padded: Option<Vec<_>> = games.iter().map(|game| game.refitted(&larger)).collect();
        let others = (0..TRIAL_GAMES).filter_map(|case| Sample::random(&larger, case));
        let trial = Vec::from_iter(padded.into_iter().flatten().chain(others));
        client.engine.borrow_mut().restart();
        matches!(client.play_all(&trial, &mut Session::default()), Ok(None))
    })
}
