//! Generates a small PopStar input, plays it in both engines, and draws every click.
//!
//! Run it with `cargo run -p tilefall-judge --example draw_a_game`.

use std::error::Error;

use tilefall_judge::{InputSpec, problem_named};
use tilefall_lockstep::generate::Choices;

fn main() -> Result<(), Box<dyn Error>> {
    let popstar = problem_named("popstar").ok_or("no such problem")?;
    let spec =
        InputSpec { size: Some((5, 5)), colours: Some(3), moves: Some(4), ..InputSpec::default() };
    let input = popstar.example(spec, &mut Choices::seeded(1, 0))?;
    println!("{input}\n{}", input.story(None, 0..usize::MAX)?);
    Ok(())
}
