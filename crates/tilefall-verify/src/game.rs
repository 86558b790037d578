//! The names that the games are grouped under.

use std::str::FromStr;

use strum::VariantArray;

/// One of the games. Puyo Puyo Tsu and Mooyo Mooyo count under `Puyo`, and Shisen-Sho and paths
/// with any number of turns under `Link`.
///
/// A game is a set of rules that both engines play. A judge's format over a game is a
/// [problem](crate::judge::ProblemId).
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    strum::Display,
    strum::IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Game {
    /// PopStar.
    Popstar,
    /// SameGame.
    Samegame,
    /// Puyo Puyo.
    Puyo,
    /// Lianliankan.
    Link,
}

/// The error for a name that is not a game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the games are popstar, samegame, puyo and link")]
#[non_exhaustive]
pub struct UnknownGame;

impl Game {
    /// Every game.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Returns its name in commands and folders.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl FromStr for Game {
    type Err = UnknownGame;

    fn from_str(name: &str) -> Result<Self, UnknownGame> {
        Self::ALL.iter().copied().find(|game| game.name() == name).ok_or(UnknownGame)
    }
}
