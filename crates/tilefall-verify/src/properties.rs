//! The list of everything that `cargo xtask verify` runs.

use tilefall_lockstep::games::{chain, link, popstar, puyo, samegame, segments, shisen, tsu};
use tilefall_lockstep::harness::sweep::Sweep;
use tilefall_lockstep::harness::{AnyProperty, LargeCases};

use crate::{dealers, nazo, readers, served, solvers};

/// Every property. A new one is registered here, and gets a fuzz target of the same name.
pub const PROPERTIES: &[AnyProperty] = &[
    AnyProperty::of::<popstar::Clicks>(),
    AnyProperty::of::<samegame::GreedyGames>(),
    AnyProperty::of::<samegame::FreePlay>(),
    AnyProperty::of::<samegame::Gravity>(),
    AnyProperty::of::<puyo::Plans>(),
    AnyProperty::of::<puyo::Drops>(),
    AnyProperty::of::<tsu::Chains>(),
    AnyProperty::of::<nazo::Counts>(),
    AnyProperty::of::<chain::GroupsOfFour>(),
    AnyProperty::of::<chain::AnyGroupSize>(),
    AnyProperty::of::<link::Queries>(),
    AnyProperty::of::<shisen::Removals>(),
    AnyProperty::of::<segments::FewestSegments>(),
    AnyProperty::of::<solvers::samegame::Optima>(),
    AnyProperty::of::<solvers::shisen::Verdicts>(),
    AnyProperty::of::<readers::Parsers>(),
    AnyProperty::of::<readers::RoundTrip>(),
    AnyProperty::of::<readers::OneEdit>(),
];

/// The exhaustive sweep of each game.
pub(crate) const SWEEPS: &[Sweep] = &[popstar::SWEEP, samegame::SWEEP, puyo::SWEEP, link::SWEEP];

/// The large cases of every property.
pub(crate) const LARGE_CASES: &[&[LargeCases]] = &[
    popstar::large::LARGE_CASES,
    samegame::large::LARGE_CASES,
    puyo::large::LARGE_CASES,
    tsu::large::LARGE_CASES,
    chain::large::LARGE_CASES,
    link::large::LARGE_CASES,
    shisen::large::LARGE_CASES,
    segments::large::LARGE_CASES,
    solvers::samegame::LARGE_CASES,
    solvers::shisen::LARGE_CASES,
    readers::large::LARGE_CASES,
    served::JOBS,
    dealers::JOBS,
];

/// Returns the property with this name.
pub fn property_named(name: &str) -> Option<AnyProperty> {
    PROPERTIES.iter().copied().find(|property| property.name == name)
}
