//! What must hold for every property: its cases agree under seeded quickcheck, and bytes steer them.

mod any;
mod fuzz_bytes;
mod laws;

use tilefall_lockstep::games::{chain, link, popstar, puyo, samegame, segments, shisen, tsu};
use tilefall_lockstep::harness::{Case, Property, Session};
use tilefall_verify::readers::{OneEdit, Parsers, RoundTrip};
use tilefall_verify::solvers;

use self::any::{Any, holds};

/// The engines agree on the case, its text reads back, and so does the text of its shrinks.
fn agrees<P: Property>(Any(case): Any<P>) -> Result<bool, String> {
    case.check(P::Case::SHIPPED, &mut Session::default()).map_err(|why| why.to_string())?;
    let mut texts = case.shrinks().take(3).chain([case.clone()]).map(|case| case.to_string());
    Ok(texts.all(|text| P::Case::parse(text.as_bytes()).is_ok_and(|read| read.to_string() == text)))
}

/// Both tests for each property.
macro_rules! properties {
    ($($name:ident: $property:ty,)*) => {$(
        mod $name {
            use super::*;

            #[test]
            fn engines_agree() {
                holds(agrees as fn(Any<$property>) -> _);
            }

            #[test]
            fn bytes_steer() {
                fuzz_bytes::assert_bytes_steer::<$property>();
            }
        }
    )*};
}

properties! {
    popstar_clicks: popstar::Clicks,
    greedy_samegame: samegame::GreedyGames,
    free_play: samegame::FreePlay,
    gravity: samegame::Gravity,
    puyo_plans: puyo::Plans,
    puyo_drops: puyo::Drops,
    tsu_chains: tsu::Chains,
    nazo_counts: tilefall_verify::nazo::Counts,
    link_queries: link::Queries,
    shisen_removals: shisen::Removals,
    boj11559: chain::GroupsOfFour,
    mooyo: chain::AnyGroupSize,
    uva710: segments::FewestSegments,
    samegame_optima: solvers::samegame::Optima,
    shisen_verdicts: solvers::shisen::Verdicts,
    round_trip: RoundTrip,
    one_edit: OneEdit,
}

/// Here the bytes are the case itself, so there is no steering to test.
#[test]
fn parsers_cope() {
    holds(agrees as fn(Any<Parsers>) -> _);
}
