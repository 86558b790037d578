//! The one list of games.

use std::str::FromStr;

use strum::{Display, IntoStaticStr, VariantArray};

/// A set of rules that both engines play. Every command names the games as this does.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Game {
    /// SameGame under PopStar's rules.
    Popstar,
    /// SameGame, under any rules.
    Samegame,
    /// Puyo on a judge's field, which has any width and no top.
    Puyo,
    /// Puyo Puyo Tsu.
    Tsu,
    /// Lianliankan and Shisen-Sho.
    Link,
}

/// The error for a name that is not a game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the games are popstar, samegame, puyo, tsu, and link or shisen")]
pub struct UnknownGame;

impl Game {
    /// Every game.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Returns its name in commands, requests and folders.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Returns the other names that it parses from.
    pub fn aliases(self) -> &'static [&'static str] {
        if self == Self::Link { &["shisen"] } else { &[] }
    }

    /// Whether verifying this game also verifies `other`, as Puyo does Tsu.
    pub fn includes(self, other: Self) -> bool {
        self == other || (self, other) == (Self::Puyo, Self::Tsu)
    }
}

impl FromStr for Game {
    type Err = UnknownGame;

    fn from_str(name: &str) -> Result<Self, UnknownGame> {
        let is_named = |game: &Self| game.name() == name || game.aliases().contains(&name);
        Self::ALL.iter().copied().find(is_named).ok_or(UnknownGame)
    }
}
