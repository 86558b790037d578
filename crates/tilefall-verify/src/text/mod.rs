//! The text formats: the parsers on any bytes, and printing then parsing.

mod parsers;
mod round_trip;

pub use parsers::{Bytes, Parsers};
pub use round_trip::{Mess, Messy, RoundTrip};

use crate::judge::{Input, Recipe, Scope};
use crate::{Dice, Game};

/// A small input of any game.
fn any_input(dice: &mut Dice<'_>) -> Input {
    let game = dice.pick(Game::ALL);
    let side = dice.pick(&[2, 1, 3, 5, 9, 20]);
    let recipe = Recipe {
        scope: Scope::Wide,
        size: (game != Game::Samegame).then_some((side, side)),
        boards: (game != Game::Puyo).then(|| dice.within(1..=3)),
        ..Recipe::default()
    };
    recipe.make(game, dice).expect("the recipe fits every game")
}
