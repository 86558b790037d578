//! SameGame's scoring rules.

use strum::{IntoStaticStr, VariantArray};

/// A rule set, which says how a game is scored. Below, n is the number of tiles that a move
/// removes.
///
/// # Examples
///
/// ```
/// use tilefall_core::samegame::Rules;
///
/// let named = Rules::ALL.iter().find(|rules| rules.name() == "tatham-s1");
/// assert_eq!(named, Some(&Rules::TathamS1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Rules {
    /// A move scores (n-2)², and clearing the board adds 1000.
    #[default]
    Standard,
    /// The scores are those of `Standard`, but each colour with c > 2 tiles left at the end costs
    /// (c-2)².
    Schadd,
    /// A move scores (n-2)², and nothing is added at the end. This is `s2` in Simon Tatham's game.
    Tatham,
    /// A move scores (n-1)², and nothing is added at the end. This is `s1` in Simon Tatham's game.
    TathamS1,
    /// A move scores 5n². Ending with r tiles left adds 2000 - 20r², if that is positive.
    Popstar,
}

impl Rules {
    /// Every rule set.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Returns the name of the rule set on the command line, such as `tatham-s1`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
