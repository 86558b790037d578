//! Tsu chains as long as a field can hold.

use tilefall_core::Game;

use super::layouts::layout_of;
use super::oracle::LONGEST_CHAINS;
use super::{Chains, chains, generate};
use crate::harness::coverage::SCORE;
use crate::harness::{Case, LargeCases, Property};

/// The jobs of large cases.
pub const LARGE_CASES: &[LargeCases] = &[LargeCases {
    name: "large-tsu",
    game: Some(Game::Tsu),
    cases: 150,
    coverage_points: &[LONGEST_CHAINS[0], LONGEST_CHAINS[1], LONGEST_CHAINS[2], SCORE.past_16_bits],
    check: |number, choices, session| {
        let steps = 15 + number as usize % 5;
        let colours = choices.within(4..=5);
        let field = chains::build(choices, colours, steps, if steps == 19 { 30 } else { 8 });
        generate::with_moves(choices, layout_of(&field), colours).verify(Chains::NAME, session)
    },
}];
