//! SameGame: greedy games as the judge plays them, free play under every rule set, and gravity.

pub(super) mod backends;
pub mod fuzz;
pub mod generate;
mod greedy;
pub mod large;
pub mod rules;
mod script;
mod solver_api;
mod text;
mod turn;

use arbitrary::Unstructured;
use tilefall_core::samegame::Rules;
use tilefall_core::{Colour, Game, Grid, Position};

use self::backends::common_coverage;
pub use self::greedy::{Games, GreedyMove, GreedyReply};
pub use self::script::Script;
pub use self::turn::{Move, MoveReply};
use crate::generate::Choices;
use crate::harness::sweep::{Grids, Sweep};
use crate::harness::{Case, Failure, Property, Session};

/// The property that both engines agree on any play, under every rule set.
pub struct FreePlay;

/// The property that both engines settle any set of holes alike, groups or not.
pub struct Gravity;

impl Property for FreePlay {
    type Case = Script;
    const NAME: &'static str = "samegame-play";
    const GAME: Option<Game> = Some(Game::Samegame);
    const CASES: u64 = 15_000;
    const MOST_FUZZ_WORK: usize = 7_000;
    const GENERATE: fn(&mut Choices<'_>) -> Script = generate::free_play;
    const FROM_BYTES: fn(&mut Unstructured<'_>) -> Script = fuzz::free_play;
    const STARTING_BYTES: fn(&mut Choices<'_>) -> Vec<u8> = fuzz::free_play_seed;

    fn coverage_points() -> Vec<&'static str> {
        let names = Rules::ALL.iter().map(|rules| rules.name());
        common_coverage().chain(names).chain(rules::COVERAGE).chain(["playout"]).collect()
    }
}

impl Property for Gravity {
    type Case = Script;
    const NAME: &'static str = "gravity";
    const GAME: Option<Game> = Some(Game::Samegame);
    const CASES: u64 = 30_000;
    const MOST_FUZZ_WORK: usize = 7_000;
    const GENERATE: fn(&mut Choices<'_>) -> Script = generate::removals;
    const FROM_BYTES: fn(&mut Unstructured<'_>) -> Script = fuzz::removals;
    const STARTING_BYTES: fn(&mut Choices<'_>) -> Vec<u8> = fuzz::removals_seed;

    fn coverage_points() -> Vec<&'static str> {
        common_coverage().collect()
    }
}

/// The property that both engines play the same greedy game.
pub struct GreedyGames;

impl Property for GreedyGames {
    type Case = Games;
    const NAME: &'static str = "samegame";
    const GAME: Option<Game> = Some(Game::Samegame);
    const CASES: u64 = 30_000;
    const MOST_FUZZ_WORK: usize = 12_000;
    const GENERATE: fn(&mut Choices<'_>) -> Games = generate::greedy_game;
    const FROM_BYTES: fn(&mut Unstructured<'_>) -> Games = fuzz::greedy_game;
    const STARTING_BYTES: fn(&mut Choices<'_>) -> Vec<u8> = fuzz::greedy_game_seed;

    fn coverage_points() -> Vec<&'static str> {
        common_coverage().chain(["tie", "judge's board"]).collect()
    }
}

/// Every click, and the greedy game, on every small board.
pub const SWEEP: Sweep = Sweep {
    game: Game::Samegame,
    grids: Grids::Stacked,
    default: &[(4, 3, 2), (3, 4, 2), (3, 3, 3)],
    deep: &[(4, 4, 2), (4, 3, 3), (3, 4, 3)],
    check: every_click,
};

fn every_click(grid: Grid, _: Colour, session: &mut Session) -> Result<bool, Box<Failure>> {
    let Ok(board) = Position::new(grid) else { return Ok(false) };
    for (cell, &rules) in board.grid().cells().zip(Rules::ALL.iter().cycle()) {
        Script::of_clicks(board.clone(), rules, &[cell]).verify(FreePlay::NAME, session)?;
    }
    Games(vec![board]).verify(GreedyGames::NAME, session).map(|()| true)
}
