//! The list of everything that `cargo xtask verify` runs.

use crate::formats;
use crate::games::{chain, link, popstar, puyo, samegame, segments, shisen, tsu};
use crate::harness::sweep::Sweep;
use crate::harness::{LargeCases, Oracle};

/// Every property. A new one is registered here, and gets a fuzz target of the same name.
pub const ORACLES: &[Oracle] = &[
    Oracle::of::<popstar::Clicks>(),
    Oracle::of::<samegame::GreedyGames>(),
    Oracle::of::<samegame::FreePlay>(),
    Oracle::of::<samegame::Gravity>(),
    Oracle::of::<puyo::Plans>(),
    Oracle::of::<puyo::Drops>(),
    Oracle::of::<tsu::Chains>(),
    Oracle::of::<chain::GroupsOfFour>(),
    Oracle::of::<chain::AnyGroupSize>(),
    Oracle::of::<link::Queries>(),
    Oracle::of::<shisen::Removals>(),
    Oracle::of::<segments::FewestSegments>(),
    Oracle::of::<formats::Parsers>(),
    Oracle::of::<formats::RoundTrip>(),
];

/// The exhaustive sweep of each game.
pub(crate) const SWEEPS: &[Sweep] = &[popstar::SWEEP, samegame::SWEEP, puyo::SWEEP, link::SWEEP];

/// The large cases of every property.
pub(crate) const LARGE_CASES: &[&[LargeCases]] = &[
    popstar::LARGE_CASES,
    samegame::LARGE_CASES,
    puyo::LARGE_CASES,
    tsu::LARGE_CASES,
    chain::LARGE_CASES,
    link::LARGE_CASES,
    shisen::LARGE_CASES,
    segments::LARGE_CASES,
    formats::LARGE_CASES,
];

impl Oracle {
    /// Returns the oracle with this name.
    pub fn named(name: &str) -> Option<Self> {
        ORACLES.iter().copied().find(|oracle| oracle.name == name)
    }
}
