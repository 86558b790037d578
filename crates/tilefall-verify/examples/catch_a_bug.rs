//! Holds a wrong Puyo planner against the oracle, and prints the smallest target that it fails on.
//!
//! Run it with `cargo run -p tilefall-verify --example catch_a_bug`.

use tilefall_core::puyo::{Pair, Target};
use tilefall_verify::puyo::Plans;
use tilefall_verify::{Case, Choices, Failure, Property};

/// Plans as the engine does, but drops each vertical pair upside down.
fn wrong_plan(target: &Target) -> Vec<Pair> {
    let flip = |pair| match pair {
        Pair::Vertical { column, top, bottom } => {
            Pair::Vertical { column, top: bottom, bottom: top }
        }
        Pair::Horizontal { .. } => pair,
    };
    tilefall_engine::puyo::plan(target).into_iter().map(flip).collect()
}

fn main() {
    for number in 0..1000 {
        let target = Plans::generate(&mut Choices::seeded(1, number));
        // This gives nothing where the planner is right.
        if let Some((smallest, mismatch)) = target.shrink(&wrong_plan) {
            print!("{}", Failure::new(Plans::NAME, smallest.to_string(), mismatch));
            return;
        }
    }
    println!("The planner is right on 1,000 targets.");
}
