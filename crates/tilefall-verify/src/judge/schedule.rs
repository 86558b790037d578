//! The order in which a program meets its inputs: the smallest first, so that a failure is easy to
//! read, and then ordinary ones with the corners of the statement's ranges among them.

use super::limits::{LARGEST_INT, LINK_COLUMNS, LINK_QUERIES, LINK_ROWS};
use super::{Input, Recipe, Scope};
use crate::{Dice, Game, Shape};

/// The inputs at the start that are kept tiny.
const TINY: u64 = 48;
/// After those, one input in this many is a corner until each has had its turn, and then fewer.
const CORNER_EVERY: u64 = 6;
const LATER_CORNER_EVERY: u64 = 100;

/// An endless sequence of inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Schedule {
    /// The game.
    pub game: Game,
    /// With an input's number, this fixes it.
    pub seed: u64,
    /// Whether to go beyond the statement.
    pub scope: Scope,
    /// Whether to keep to tiny inputs throughout.
    pub small: bool,
}

impl Schedule {
    /// The inputs that the statement promises.
    pub fn new(game: Game, seed: u64) -> Self {
        Self { game, seed, scope: Scope::Statement, small: false }
    }

    /// The number of inputs in a default run, which passes every corner.
    pub fn default_length(&self) -> u64 {
        match self.game {
            Game::Popstar | Game::Puyo => 1000,
            Game::Samegame | Game::Link => 200,
        }
    }

    /// The input with this number, from 0.
    pub fn input(&self, number: u64) -> Input {
        let dice = &mut Dice::seeded(self.seed, number);
        let Some(later) = number.checked_sub(TINY).filter(|_| !self.small) else {
            return self.make(self.tiny(number % TINY, dice), dice);
        };
        let corners = corners(self.game);
        let every = if later / CORNER_EVERY < corners.len() as u64 {
            CORNER_EVERY
        } else {
            LATER_CORNER_EVERY
        };
        let recipe = match later % every {
            0 => corners[(later / every) as usize % corners.len()],
            _ => self.ordinary(dice),
        };
        self.make(recipe, dice)
    }

    fn make(&self, recipe: Recipe, dice: &mut Dice<'_>) -> Input {
        Recipe { scope: self.scope, ..recipe }.make_checked(self.game, dice)
    }

    fn tiny(&self, number: u64, dice: &mut Dice<'_>) -> Recipe {
        let wide = self.scope == Scope::Wide;
        let growth = number as usize * 3 / TINY as usize;
        match self.game {
            Game::Popstar => {
                let side = if number == 0 { 1 } else { 2 + growth };
                let shape = dice.pick(&[Shape::Columns, Shape::Noise]);
                let boards = Some(if wide { 1 + growth } else { 1 });
                Recipe { boards, ..painted(shape, dice.within(2..=3) as u32, sized(side, side)) }
            }
            Game::Samegame => packed(1 + growth, Recipe::default()),
            Game::Puyo if wide => sized(dice.within(1..=5), dice.within(1..=5)),
            Game::Puyo => sized(4, 4),
            Game::Link if number < 2 => sized(2 - number as usize, 1 + number as usize),
            Game::Link => {
                packed(8, sized(dice.within(2..=3 + growth), dice.within(2..=3 + growth)))
            }
        }
    }

    fn ordinary(&self, dice: &mut Dice<'_>) -> Recipe {
        match self.game {
            Game::Popstar if self.scope == Scope::Wide => {
                packed(dice.within(1..=3), Recipe::default())
            }
            Game::Popstar | Game::Puyo => Recipe::default(),
            Game::Samegame => packed(20, Recipe::default()),
            Game::Link => packed(8, Recipe::default()),
        }
    }
}

fn sized(width: usize, height: usize) -> Recipe {
    Recipe { size: Some((width, height)), ..Recipe::default() }
}

fn painted(shape: Shape, colours: u32, recipe: Recipe) -> Recipe {
    Recipe { shape: Some(shape), colours: Some(colours), ..recipe }
}

fn packed(boards: usize, recipe: Recipe) -> Recipe {
    Recipe { boards: Some(boards), ..recipe }
}

fn with_moves(moves: usize, recipe: Recipe) -> Recipe {
    Recipe { moves: Some(moves), ..recipe }
}

/// The ends of every range: sizes, values and counts.
fn corners(game: Game) -> Vec<Recipe> {
    let in_every_shape =
        |colours, recipe| Shape::ALL.iter().map(move |&shape| painted(shape, colours, recipe));
    let mut corners = Vec::new();
    match game {
        Game::Popstar => {
            corners.extend([with_moves(1000, sized(1, 1)), with_moves(1, sized(100, 100))]);
            corners.extend([with_moves(1000, sized(10, 10)), sized(100, 100)]);
            corners
                .extend([5, 100].map(|side| painted(Shape::Blobs, LARGEST_INT, sized(side, side))));
            corners.extend(in_every_shape(2, sized(100, 100)));
        }
        Game::Samegame => {
            corners.extend([
                packed(100, Recipe::default()),
                painted(Shape::Noise, 3, packed(100, Recipe::default())),
            ]);
            corners.extend(in_every_shape(2, packed(3, Recipe::default())));
            corners.extend(in_every_shape(3, packed(3, Recipe::default())));
        }
        Game::Puyo => {
            for (side, colours) in [(4, 3), (4, 6), (20, 3), (20, 6)] {
                let full = [Shape::Noise, Shape::Blobs]
                    .map(|shape| painted(shape, colours, sized(side, side)));
                corners.extend(full);
                corners.push(Recipe { colours: Some(colours), ..sized(side, side) });
            }
        }
        Game::Link => {
            let largest = with_moves(LINK_QUERIES, sized(LINK_COLUMNS, LINK_ROWS));
            corners.extend([
                sized(1, LINK_ROWS),
                sized(LINK_COLUMNS, 1),
                sized(3, LINK_ROWS),
                sized(LINK_COLUMNS, 3),
            ]);
            corners.extend([
                packed(100, with_moves(1, Recipe::default())),
                packed(4, sized(100, 100)),
            ]);
            corners.push(painted(Shape::Blobs, LARGEST_INT - 1, sized(10, 10)));
            corners.extend([
                largest,
                largest,
                painted(Shape::Noise, 1, largest),
                painted(Shape::Spiral, 1, largest),
            ]);
            corners.push(painted(Shape::Solid, LARGEST_INT, largest));
        }
    }
    corners
}

/// A test set for a problem: tiny inputs, ordinary ones, and every corner, each with a name.
pub fn suite(game: Game, seed: u64, scope: Scope) -> impl Iterator<Item = (&'static str, Input)> {
    let schedule = Schedule { scope, ..Schedule::new(game, seed) };
    let tiny = (0..TINY).step_by(4).map(move |number| ("tiny", schedule.input(number)));
    let ordinary = (0..24).map(move |number| {
        let dice = &mut Dice::seeded(seed, TINY + number);
        ("ordinary", schedule.make(schedule.ordinary(dice), dice))
    });
    let corners = (100..).zip(corners(game)).map(move |(number, recipe)| {
        ("corner", schedule.make(recipe, &mut Dice::seeded(seed, number)))
    });
    tiny.chain(ordinary).chain(corners)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn default_inputs_keep_the_statement_s_promises() {
        for &game in Game::ALL {
            let schedule = Schedule::new(game, 7);
            assert!(TINY + CORNER_EVERY * corners(game).len() as u64 <= schedule.default_length());
            for number in 0..200 {
                let input = schedule.input(number);
                assert!(Scope::Statement.holds(&input), "{game} {number}");
                crate::judge::validate(game, input.to_string().as_bytes()).unwrap();
            }
        }
    }

    #[test]
    fn wide_inputs_go_beyond_them() {
        for game in [Game::Popstar, Game::Puyo, Game::Link] {
            let schedule = Schedule { scope: Scope::Wide, ..Schedule::new(game, 7) };
            assert!(
                (0..TINY).any(|number| !Scope::Statement.holds(&schedule.input(number))),
                "{game}"
            );
        }
    }
}
