//! Generates a small PopStar input, plays it in both engines, and draws every click.
//!
//! Run it with `cargo run -p tilefall-verify --example draw_a_game`.

use std::error::Error;

use tilefall_verify::Choices;
use tilefall_verify::judge::{ProblemId, Recipe};

fn main() -> Result<(), Box<dyn Error>> {
    let mut recipe = Recipe::default();
    recipe.size = Some((5, 5));
    recipe.colours = Some(3);
    recipe.moves = Some(4);
    let input = ProblemId::Popstar.generate(&recipe, &mut Choices::seeded(1, 0))?;
    println!("{input}\n{}", input.story(None, 0..usize::MAX)?);
    Ok(())
}
