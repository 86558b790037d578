//! This module serializes the boards. What is saved is the same on every back end, and what is
//! loaded goes through the checks of any other input.

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::shisen::Direction;
use crate::{Colour, EMPTY, Grid, Position, Tiles, samegame, shisen, tsu};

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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    direction: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    wall: Option<Colour>,
}

/// The form for binary formats. Those may know a field only by its place, so a new one would keep old
/// files from opening. If there is a direction or a wall, `board` starts with an empty row and then a
/// row of two numbers: the index of the direction, and the colour of the wall or 0.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Shisen")]
struct CompactShisen {
    board: Vec<Vec<Colour>>,
    margin: bool,
    gravity: bool,
}

impl TryFrom<CompactShisen> for Shisen {
    type Error = &'static str;

    fn try_from(compact: CompactShisen) -> Result<Self, Self::Error> {
        let CompactShisen { mut board, margin, gravity } = compact;
        let mut direction = None;
        let mut wall = None;
        if let [first, second, ..] = &board[..]
            && let ([], &[index, colour]) = (&first[..], &second[..])
        {
            direction = Some(Direction::ALL.get(index as usize).ok_or("no direction")?.to_string());
            wall = (colour != EMPTY).then_some(colour);
            board.drain(..2);
        }
        Ok(Self { board, margin, gravity, direction, wall })
    }
}

fn rows(grid: &Grid) -> Vec<Vec<Colour>> {
    grid.rows().map(<[_]>::to_vec).collect()
}

/// A board is saved as `board` (its rows, top row first), `rules` (as they print) and `score`.
impl Serialize for samegame::Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let board = rows(&self.to_grid());
        let rules = self.rules().to_string();
        SameGame { board, rules, score: self.score() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for samegame::Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SameGame { board, rules, score } = SameGame::deserialize(deserializer)?;
        let grid = Grid::from_rows(board).map_err(D::Error::custom)?;
        let position = Position::new(grid).map_err(D::Error::custom)?;
        let rules = rules.parse().map_err(D::Error::custom)?;
        if !(-SCORE_LIMIT..SCORE_LIMIT).contains(&score) {
            return Err(D::Error::invalid_value(Unexpected::Signed(score), &"a game's score"));
        }
        Ok(Self::new(&position).try_with_rules(rules).map_err(D::Error::custom)?.with_score(score))
    }
}

/// A board is saved as `board` (its rows, top row first), `margin` and `gravity`, with `direction` if
/// tiles fall another way than down, and `wall` if a colour stands for one. Its history is left out,
/// so a loaded board has nothing to undo.
impl Serialize for shisen::Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let shisen::Rules { margin, gravity, wall, .. } = self.rules();
        let direction = gravity.filter(|&direction| direction != Direction::Down);
        let gravity = gravity.is_some();
        let mut board = rows(self.grid());
        if serializer.is_human_readable() {
            let direction = direction.map(|direction| direction.to_string());
            return Shisen { board, margin, gravity, direction, wall }.serialize(serializer);
        }
        if direction.is_some() || wall.is_some() {
            let numbers = vec![direction.unwrap_or_default() as Colour, wall.unwrap_or(EMPTY)];
            board.splice(..0, [Vec::new(), numbers]);
        }
        CompactShisen { board, margin, gravity }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for shisen::Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Shisen { board, margin, gravity, direction, wall } = if deserializer.is_human_readable()
        {
            Shisen::deserialize(deserializer)?
        } else {
            CompactShisen::deserialize(deserializer)?.try_into().map_err(D::Error::custom)?
        };
        let grid = Grid::from_rows(board).map_err(D::Error::custom)?;
        let name = direction.as_deref().unwrap_or(Direction::Down.name());
        let direction = name.parse().map_err(|_| {
            D::Error::invalid_value(Unexpected::Str(name), &"down, up, left or right")
        })?;
        let rules = shisen::Rules::default().with_margin(margin).with_wall(wall);
        let rules = rules.with_gravity_towards(gravity.then_some(direction));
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
