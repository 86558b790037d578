//! Which game is checked, and the limits that its cases keep to.

use std::time::Duration;

use strum::VariantArray;
use tilefall_core::samegame::Rules;
use tilefall_core::{shisen, tsu};

use crate::game::Game;
use crate::generate::Bounds;

/// The longest side that may be asked for, except in link. The reference is slow beyond it.
const LONGEST_SIDE: usize = 256;

/// A game of the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Variant {
    /// SameGame, under any rules.
    Samegame,
    /// SameGame under the `popstar` rules.
    Popstar,
    /// Puyo Puyo Tsu.
    Tsu,
    /// Puyo on the judge's field, which has any width and no top.
    Puyo,
    /// Lianliankan and Shisen-Sho.
    Link,
}

impl Variant {
    /// Every game.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Returns its name in commands.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// Gives the game under which our own engine is verified on this one.
impl From<Variant> for Game {
    fn from(variant: Variant) -> Self {
        match variant {
            Variant::Samegame => Self::Samegame,
            Variant::Popstar => Self::Popstar,
            Variant::Tsu | Variant::Puyo => Self::Puyo,
            Variant::Link => Self::Link,
        }
    }
}

/// The cases to play. Shrunk cases keep to the same limits.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The game.
    pub variant: Variant,
    /// The width and height of every board.
    pub size: Option<(usize, usize)>,
    /// The most columns and rows. In Puyo, either size also keeps the drops from stacking higher.
    pub max_size: Option<(usize, usize)>,
    /// The highest colour.
    pub colours: Option<u32>,
    /// Whether a board starts with no empty cell.
    pub full: bool,
    /// Whether every click is a move, every query names two equal tiles, and every Tsu pair fits.
    pub legal: bool,
    /// The SameGame rules, if they are not the game's own.
    pub rules: Option<Rules>,
    /// Whether a path in link may run one cell outside the board. By default it may.
    pub margin: bool,
    /// Whether tiles fall in link.
    pub gravity: bool,
    /// Whether Tsu fields have no garbage.
    pub no_garbage: bool,
    /// Fixes the cases, within one release.
    pub seed: u64,
    /// The number of games. Without it there are [`Options::CASES`], or as many as `time` allows.
    pub cases: Option<u64>,
    /// The time after which no further game is started.
    pub time: Option<Duration>,
}

impl Options {
    /// The games in a default run.
    pub const CASES: u64 = 2000;

    /// Returns the options that limit nothing.
    pub fn new(variant: Variant) -> Self {
        Self {
            variant,
            size: None,
            max_size: None,
            colours: None,
            full: false,
            legal: false,
            rules: None,
            margin: variant == Variant::Link,
            gravity: false,
            no_garbage: false,
            seed: 1,
            cases: None,
            time: None,
        }
    }

    /// Says why no case could keep to these options, if none could.
    pub(super) fn validate(&self) -> Result<(), String> {
        use Variant::{Link, Popstar, Puyo, Samegame, Tsu};
        let variant = self.variant;
        let other_rules = self.rules.is_some_and(|rules| rules != Rules::Popstar);
        let misplaced = [
            (
                "--rules",
                other_rules && variant == Popstar
                    || self.rules.is_some() && !matches!(variant, Samegame | Popstar),
            ),
            ("--margin", self.margin && variant != Link),
            ("--gravity", self.gravity && variant != Link),
            ("--no-garbage", self.no_garbage && !matches!(variant, Tsu | Puyo)),
            ("--full", self.full && matches!(variant, Tsu | Puyo)),
        ];
        if let Some((flag, _)) = misplaced.into_iter().find(|&(_, is_misplaced)| is_misplaced) {
            return Err(format!("{flag} does not apply to {variant}"));
        }
        let longest = if variant == Link { shisen::MAX_SIDE } else { LONGEST_SIDE };
        let (least, most) = match variant {
            Tsu => (1, tsu::Puyo::ALL.len() as u32),
            Puyo => (2, u32::MAX),
            _ => (1, u32::MAX),
        };
        let sizes = || self.size.into_iter().chain(self.max_size);
        let holds_field = |(width, height)| width >= tsu::WIDTH && height >= tsu::HEIGHT;
        if variant == Tsu
            && (self.size.is_some_and(|size| size != (tsu::WIDTH, tsu::HEIGHT))
                || !sizes().all(holds_field))
        {
            Err("a Tsu board is always 6x13, with its hidden row".into())
        } else if sizes()
            .any(|(width, height)| width.min(height) == 0 || width.max(height) > longest)
        {
            Err(format!("a side in {variant} is from 1 to {longest}"))
        } else if self
            .size
            .zip(self.max_size)
            .is_some_and(|(size, most)| size.0 > most.0 || size.1 > most.1)
        {
            Err("--size is larger than --max-size".into())
        } else if self.colours.is_some_and(|colours| !(least..=most).contains(&colours)) {
            Err(format!("--colours in {variant} is from {least} to {most}"))
        } else {
            Ok(())
        }
    }

    pub(super) fn samegame_rules(&self) -> Rules {
        self.rules.unwrap_or(if self.variant == Variant::Popstar {
            Rules::Popstar
        } else {
            Rules::Standard
        })
    }

    pub(super) fn link_rules(&self) -> shisen::Rules {
        shisen::Rules::default().with_margin(self.margin).with_gravity(self.gravity)
    }

    /// Returns the limits on boards. The defaults are wide enough to pass 16 cells a side and 16 bits
    /// of score, and keep to numbers that any language holds.
    pub(super) fn bounds(&self) -> Bounds {
        let (largest, colours) = match self.variant {
            Variant::Samegame | Variant::Popstar => ((20, 20), 7),
            Variant::Tsu => ((tsu::WIDTH, tsu::HEIGHT), 5),
            Variant::Puyo => ((20, 20), 6),
            Variant::Link => ((18, 18), 42),
        };
        Bounds {
            size: self.size,
            largest: self.size.or(self.max_size).unwrap_or(largest),
            colours: self.colours.unwrap_or(colours),
            is_full: self.full,
        }
    }
}
