//! SameGame's scoring rules.

use std::fmt;
use std::str::FromStr;

use super::{Polynomial, PolynomialError};
use crate::text::quote;

/// No game under rules that fit its board scores more than this, or less than its negative.
const MOST_POINTS: u128 = 1 << 61;

/// Why rules are refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// No rule set has this name.
    #[error(
        "the rules {} are not known; there are {}",
        quote(.0),
        Vec::from_iter(Rules::ALL.iter().map(|rules| rules.name())).join(", ")
    )]
    Name(String),
    /// What follows the name is no option with its value, or repeats one.
    #[error(
        "expected --score, --clear-bonus or --leftover-penalty, each once and with a value, found {}",
        quote(.0)
    )]
    Option(String),
    /// The clear bonus is no number of 32 bits.
    #[error("a clear bonus is a whole number of up to nine digits, and not {}", quote(.0))]
    Bonus(String),
    /// A formula is wrong.
    #[error(transparent)]
    Polynomial(#[from] PolynomialError),
    /// The rules do not fit a board with this many tiles.
    #[error("under these rules the score could overflow on a board of {0} tiles")]
    Overflow(usize),
}

/// A rule set, which says how a game is scored. Below, n is the number of tiles that a move
/// removes.
///
/// Rules print and parse as their name, and then the options that change a part of them.
///
/// # Examples
///
/// ```
/// use tilefall_core::samegame::Rules;
///
/// assert_eq!("tatham-s1".parse(), Ok(Rules::TathamS1));
///
/// let own = Rules::Standard.with_score("n(n-1)".parse()?).with_clear_bonus(200);
/// assert_eq!(own.to_string(), "standard --score n^2-n --clear-bonus 200");
/// # Ok::<(), tilefall_core::samegame::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
    /// One of the others, with some of its parts replaced.
    Custom(Custom),
}

/// The parts that replace those of a named rule set. [`Rules::with_score`] and the like make one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Custom {
    /// The index of the named rule set in [`Rules::ALL`].
    base: u8,
    score: Option<Polynomial>,
    /// An `Option<i32>` would make the engine's board larger.
    clear_bonus: Option<[u8; 4]>,
    leftover_penalty: Option<Polynomial>,
}

impl Rules {
    /// Every named rule set.
    pub const ALL: &[Self] =
        &[Self::Standard, Self::Schadd, Self::Tatham, Self::TathamS1, Self::Popstar];

    /// Returns the name of the [base](Rules::base) on the command line, such as `tatham-s1`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Schadd => "schadd",
            Self::Tatham => "tatham",
            Self::TathamS1 => "tatham-s1",
            Self::Popstar => "popstar",
            Self::Custom(_) => self.base().name(),
        }
    }

    /// Returns the named rule set that these rules are, or whose parts they replace.
    pub fn base(self) -> Self {
        Self::ALL[usize::from(self.custom().base)]
    }

    fn custom(self) -> Custom {
        if let Self::Custom(custom) = self {
            return custom;
        }
        let base = Self::ALL.iter().take_while(|&&named| named != self).count() as u8;
        Custom { base, score: None, clear_bonus: None, leftover_penalty: None }
    }

    /// Returns these rules with other points for a move that removes n tiles.
    #[must_use]
    pub fn with_score(self, score: Polynomial) -> Self {
        Self::Custom(Custom { score: Some(score), ..self.custom() })
    }

    /// Returns these rules with other points for ending on a cleared board.
    #[must_use]
    pub fn with_clear_bonus(self, bonus: i32) -> Self {
        Self::Custom(Custom { clear_bonus: Some(bonus.to_ne_bytes()), ..self.custom() })
    }

    /// Returns these rules with a cost for ending with n > 0 tiles left. It replaces whatever they
    /// give or take for such an ending.
    #[must_use]
    pub fn with_leftover_penalty(self, penalty: Polynomial) -> Self {
        Self::Custom(Custom { leftover_penalty: Some(penalty), ..self.custom() })
    }

    /// Returns these rules with every part that `other` replaces.
    #[must_use]
    pub fn with_parts_of(self, other: Self) -> Self {
        let Self::Custom(parts) = other else { return self };
        let own = self.custom();
        Self::Custom(Custom {
            base: own.base,
            score: parts.score.or(own.score),
            clear_bonus: parts.clear_bonus.or(own.clear_bonus),
            leftover_penalty: parts.leftover_penalty.or(own.leftover_penalty),
        })
    }

    /// Returns the points of a move, if they replace those of the base.
    pub fn score(self) -> Option<Polynomial> {
        self.custom().score
    }

    /// Returns the points for a cleared board, if they replace those of the base.
    pub fn clear_bonus(self) -> Option<i32> {
        self.custom().clear_bonus.map(i32::from_ne_bytes)
    }

    /// Returns the cost of the tiles left, if it replaces that ending of the base.
    pub fn leftover_penalty(self) -> Option<Polynomial> {
        self.custom().leftover_penalty
    }

    /// Lists the parts that are replaced, each as its option and its value.
    pub fn options(self) -> impl Iterator<Item = (&'static str, String)> {
        let parts = [
            ("--score", self.score().map(|score| score.to_string())),
            ("--clear-bonus", self.clear_bonus().map(|bonus| bonus.to_string())),
            ("--leftover-penalty", self.leftover_penalty().map(|penalty| penalty.to_string())),
        ];
        parts.into_iter().filter_map(|(option, value)| Some((option, value?)))
    }

    /// Checks that no game on a board with this many tiles can overflow a score. The named rule sets
    /// fit every board.
    ///
    /// # Errors
    ///
    /// Returns [`RulesError::Overflow`] if one could.
    pub fn check_tiles(self, tiles: usize) -> Result<(), RulesError> {
        let mut most: u128 = 0;
        for polynomial in self.score().into_iter().chain(self.leftover_penalty()) {
            // The constant counts once for each move, and the other terms are largest in one move.
            for (coefficient, power) in polynomial.coefficients().into_iter().zip([1, 1, 2, 3]) {
                let power = (tiles as u128).saturating_pow(power);
                most = most.saturating_add(power.saturating_mul(coefficient.unsigned_abs().into()));
            }
        }
        if most <= MOST_POINTS { Ok(()) } else { Err(RulesError::Overflow(tiles)) }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        self.options().try_for_each(|(option, value)| write!(f, " {option} {value}"))
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let mut parts = text.split("--").map(str::trim);
        let name = parts.next().unwrap_or_default();
        let named = Self::ALL.iter().find(|rules| rules.name().eq_ignore_ascii_case(name));
        let mut rules = *named.ok_or_else(|| RulesError::Name(name.into()))?;
        for part in parts {
            let (option, value) = part.split_once([' ', '\t', '=']).unwrap_or_default();
            let value = value.trim().trim_matches(['\'', '"']);
            rules = match option {
                "score" if rules.score().is_none() => rules.with_score(value.parse()?),
                "clear-bonus" if rules.clear_bonus().is_none() => rules
                    .with_clear_bonus(value.parse().map_err(|_| RulesError::Bonus(value.into()))?),
                "leftover-penalty" if rules.leftover_penalty().is_none() => {
                    rules.with_leftover_penalty(value.parse()?)
                }
                _ => return Err(RulesError::Option(format!("--{part}"))),
            };
        }
        Ok(rules)
    }
}
