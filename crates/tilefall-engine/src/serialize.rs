//! This module serializes the boards. What is saved is the same on every back end, and what is
//! loaded goes through the checks of any other input.

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Colour, Grid, Position, Tiles, samegame, shisen, tsu};

/// No game scores this much, and none that goes on from it can overflow.
const SCORE_LIMIT: i64 = 1 << 62;

#[derive(Serialize, Deserialize)]
struct SameGame {
    board: Vec<Vec<Colour>>,
    rules: String,
    score: i64,
}

#[derive(Serialize, Deserialize)]
struct Shisen {
    board: Vec<Vec<Colour>>,
    margin: bool,
    gravity: bool,
}

fn rows(grid: &Grid) -> Vec<Vec<Colour>> {
    grid.rows().map(<[_]>::to_vec).collect()
}

/// A board is saved as `board` (its rows, top row first), `rules` (their name) and `score`.
impl Serialize for samegame::Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let board = rows(&self.to_grid());
        let rules = self.rules().name().to_owned();
        SameGame { board, rules, score: self.score() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for samegame::Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SameGame { board, rules: name, score } = SameGame::deserialize(deserializer)?;
        let grid = Grid::from_rows(board).map_err(D::Error::custom)?;
        let position = Position::new(grid).map_err(D::Error::custom)?;
        let Some(&rules) = samegame::Rules::ALL.iter().find(|rules| rules.name() == name) else {
            return Err(D::Error::invalid_value(Unexpected::Str(&name), &"a rule set's name"));
        };
        if !(-SCORE_LIMIT..SCORE_LIMIT).contains(&score) {
            return Err(D::Error::invalid_value(Unexpected::Signed(score), &"a game's score"));
        }
        Ok(Self::new(&position).with_rules(rules).with_score(score))
    }
}

/// A board is saved as `board` (its rows, top row first), `margin` and `gravity`. Its history is
/// left out, so a loaded board has nothing to undo.
impl Serialize for shisen::Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let shisen::Rules { margin, gravity, .. } = self.rules();
        Shisen { board: rows(self.grid()), margin, gravity }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for shisen::Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Shisen { board, margin, gravity } = Shisen::deserialize(deserializer)?;
        let grid = Grid::from_rows(board).map_err(D::Error::custom)?;
        let rules = shisen::Rules::default().with_margin(margin).with_gravity(gravity);
        Ok(Self::new(&shisen::Deal::new(grid, rules).map_err(D::Error::custom)?))
    }
}

/// A field is saved as the 78 characters that it prints as.
impl Serialize for tsu::Field {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl<'de> Deserialize<'de> for tsu::Field {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
