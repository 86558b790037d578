//! The four games, by name.

use std::fmt;
use std::str::FromStr;

/// One of the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Game {
    /// PopStar.
    Popstar,
    /// SameGame: POJ 1027 and UVa 758.
    Samegame,
    /// Puyo Puyo: Codeforces Gym 101806 P and Baekjoon 15769.
    Puyo,
    /// Lianliankan: HDU 1175.
    Link,
}

/// A name that is not a game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the games are popstar, samegame, puyo and link")]
#[non_exhaustive]
pub struct UnknownGame;

impl Game {
    /// Every game.
    pub const ALL: &[Self] = &[Self::Popstar, Self::Samegame, Self::Puyo, Self::Link];

    /// Its name in commands and folders.
    pub fn name(self) -> &'static str {
        match self {
            Self::Popstar => "popstar",
            Self::Samegame => "samegame",
            Self::Puyo => "puyo",
            Self::Link => "link",
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Game {
    type Err = UnknownGame;

    fn from_str(name: &str) -> Result<Self, UnknownGame> {
        Self::ALL.iter().copied().find(|game| game.name() == name).ok_or(UnknownGame)
    }
}
