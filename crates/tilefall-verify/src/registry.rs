//! The one list of judge problems, and the two enums that are made from it.

use strum::VariantArray;
use tilefall_core::puyo::Target;

use crate::game::Game;
use crate::games::{chain, link, popstar, puyo, samegame, segments};

/// Defines [`ProblemId`] and [`Input`], and two macros that call generic code for a value of either.
macro_rules! registry {
    ($($name:ident($input:ty) => $problem:ty, $about:literal;)*) => {
        /// One of the judge problems. A problem is a judge's input and output format over a [`Game`].
        ///
        /// # Examples
        ///
        /// ```
        /// use tilefall_verify::judge::ProblemId;
        ///
        /// let link: ProblemId = "link".parse()?;
        /// let input = b"1 2\n7 7\n1\n1 1 1 2\n0 0\n";
        /// link.validate(input)?;
        /// assert!(link.check(input, b"YES\n")?.is_ok());
        /// assert!(link.check(input, b"NO\n")?.is_err());
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, strum::Display, strum::IntoStaticStr, VariantArray)]
        #[serde(rename_all = "lowercase")]
        #[strum(serialize_all = "lowercase")]
        #[non_exhaustive]
        pub enum ProblemId {
            $(#[doc = $about] $name,)*
        }

        /// A judge's input. It prints in the judge's format, exactly.
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Input {
            $(#[doc = $about] $name($input),)*
        }

        impl Input {
            /// Returns the problem that it is an input of.
            pub fn problem(&self) -> ProblemId {
                match self {
                    $(Self::$name(_) => ProblemId::$name,)*
                }
            }
        }

        $(impl Registered for $problem {
            fn wrap(input: $input) -> Input {
                Input::$name(input)
            }
        })*

        /// The type that implements each problem, under the name of its variant.
        pub(crate) mod types {
            use super::*;
            $(pub(crate) type $name = $problem;)*
        }

        /// Evaluates `$body` with `$P` as the type of the problem `$id`.
        macro_rules! with_problem {
            ($id:expr, $P:ident => $body:expr) => {
                match $id {
                    $($crate::registry::ProblemId::$name => {
                        type $P = $crate::registry::types::$name;
                        $body
                    })*
                }
            };
        }

        /// Evaluates `$body` with `$P` as the type of an input's problem, and `$inner` as its value.
        macro_rules! with_input {
            ($any:expr, $P:ident, $inner:ident => $body:expr) => {
                match $any {
                    $($crate::registry::Input::$name($inner) => {
                        type $P = $crate::registry::types::$name;
                        $body
                    })*
                }
            };
        }

        pub(crate) use {with_input, with_problem};
    };
}

// A problem's name in commands is its name here, in lower case.
registry! {
    Popstar(popstar::Input) => popstar::Popstar, "PopStar, in the original program's format.";
    Samegame(samegame::Games) => samegame::Poj1027, "The Same Game: POJ 1027 and UVa 758.";
    Puyo(Target) => puyo::Gym101806P, "Puyo Puyo: Codeforces Gym 101806 P and Baekjoon 15769.";
    Link(link::Input) => link::Hdu1175, "Lianliankan: HDU 1175.";
    Boj11559(chain::boj11559::Input) => chain::boj11559::Boj11559, "Puyo Puyo: Baekjoon 11559.";
    Mooyo(chain::mooyo::Input) => chain::mooyo::Mooyo, "Mooyo Mooyo: USACO and Baekjoon 16768.";
    Uva710(segments::Input) => segments::uva710::Uva710, "The Game: UVa 710 and POJ 1101.";
}

/// A problem that is in the registry.
pub(crate) trait Registered: crate::problem::Problem {
    /// Puts one of its inputs into the enum that holds any problem's.
    fn wrap(input: Self::Input) -> Input;
}

/// Gives the problem that the game's original program solves.
impl From<Game> for ProblemId {
    fn from(game: Game) -> Self {
        match game {
            Game::Popstar => Self::Popstar,
            Game::Samegame => Self::Samegame,
            Game::Puyo => Self::Puyo,
            Game::Link => Self::Link,
        }
    }
}
