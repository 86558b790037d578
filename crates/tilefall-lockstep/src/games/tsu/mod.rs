//! Puyo Puyo Tsu, the real game.

pub mod at_rest;
mod bot_api;
mod chains;
mod fuzz;
mod generate;
pub mod large;
mod layouts;
mod oracle;
mod rules;
mod turn;
mod versus;

use arbitrary::Unstructured;
use tilefall_core::tsu::{Chain, Layout};
use tilefall_core::{Game, Tiles};
use tilefall_engine::Backend;
use tilefall_reference::tsu::Field as Reference;

pub use self::bot_api::{verify_pairs, verify_reachable};
pub use self::oracle::Round;
use self::oracle::{COLOUR_COVERAGE, TABLE_COVERAGE};
pub use self::turn::{Ruled, Turn, TurnReply};
use super::puyo::drops::CHAIN_COVERAGE;
use crate::generate::Choices;
use crate::harness::{Case, Failure, Mismatch, Property, Session, Verdict};
use tilefall_draw::Style;

/// The property that both engines play any field and any pairs alike.
pub struct Chains;

impl Property for Chains {
    type Case = Round;
    const NAME: &'static str = "tsu";
    const GAME: Option<Game> = Some(Game::Tsu);
    const CASES: u64 = 8_000;
    const MOST_FUZZ_WORK: usize = 12_000;
    const GENERATE: fn(&mut Choices<'_>) -> Round = generate::round;
    const FROM_BYTES: fn(&mut Unstructured<'_>) -> Round = fuzz::round;
    const STARTING_BYTES: fn(&mut Choices<'_>) -> Vec<u8> = fuzz::seed;

    fn coverage_points() -> Vec<&'static str> {
        let backends =
            Backend::available().filter(|&backend| backend != Backend::Large).map(Backend::name);
        let points = [
            "floating field",
            "garbage popped",
            "garbage spared in row 13",
            "garbage popped in row 13",
            "bonus past 999",
            "puyo spared in row 13",
            "group bonus of 10 or more",
            "half a pair vanished",
            "garbage fell",
            "garbage vanished",
            "all clear",
            "game lost",
        ];
        backends
            .chain(CHAIN_COVERAGE)
            .chain(COLOUR_COVERAGE)
            .chain(TABLE_COVERAGE)
            .chain(points)
            .chain(bot_api::COVERAGE)
            .chain(versus::COVERAGE)
            .collect()
    }
}

/// Verifies a field, and that it sets off this chain and leaves that field.
///
/// # Errors
///
/// It fails if the engines disagree with each other, or with the known answer.
pub fn verify_answer(layout: Layout, answer: (Chain, Layout), session: &mut Session) -> Verdict {
    let round = Round::new(layout, Vec::new());
    round.verify(Chains::NAME, session)?;
    let mut field = Reference::new(&layout);
    let chain = field.resolve();
    let (known, known_field) = answer;
    if session.compared(chain == known && *field.grid() == known_field.to_grid()) {
        return Ok(());
    }
    let describe = |Chain { links, score }| format!("a chain of {links} for {score}");
    let mismatch =
        Mismatch::new("both engines", "the known answer", describe(known), describe(chain));
    let mismatch = mismatch.with_boards(
        Style::Letters,
        &layout.to_grid(),
        &known_field.to_grid(),
        field.grid(),
    );
    Err(Box::new(Failure::new(Chains::NAME, round.to_string(), mismatch)))
}
