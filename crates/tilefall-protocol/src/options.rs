//! Which game is checked, and the limits that its cases keep to.

use std::io;
use std::time::Duration;

use tilefall_core::samegame::Rules;
use tilefall_core::shisen::{self, Direction};
use tilefall_core::{Game, tsu};
use tilefall_lockstep::generate::Bounds;

/// The longest side that may be asked for, except in link. The reference is slow beyond it.
const LONGEST_SIDE: usize = 256;
const TSU_SIZE: (usize, usize) = (tsu::WIDTH, tsu::HEIGHT);

/// Why a check has no verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// No case could keep to the options.
    #[error("{0}")]
    Options(String),
    /// A saved request is not valid.
    #[error("line {0}: {1}")]
    Request(usize, String),
    /// The engine's replies had no key that could be compared. The text names the keys that they had.
    #[error("nothing was compared: {0}")]
    NothingCompared(String),
    /// The engine could not be started or watched.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The cases to play. Shrunk cases keep to the same limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The game.
    pub game: Game,
    /// The width and height of every board.
    pub size: Option<(usize, usize)>,
    /// The most columns and rows. In Puyo, either size also keeps the drops from stacking higher.
    pub max_size: Option<(usize, usize)>,
    /// The fewest columns and rows.
    pub min_size: Option<(usize, usize)>,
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
    /// The side towards which they then fall.
    pub direction: Direction,
    /// Whether boards in link have walls. Their colour is the one after the highest.
    pub walls: bool,
    /// Whether Tsu fields have no garbage.
    pub no_garbage: bool,
    /// What pops in Tsu, and how it scores.
    pub tsu_rules: tsu::Rules,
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
    pub fn new(game: Game) -> Self {
        Self {
            game,
            size: None,
            max_size: None,
            min_size: None,
            colours: None,
            full: false,
            legal: false,
            rules: None,
            margin: game == Game::Link,
            gravity: false,
            direction: Direction::Down,
            walls: false,
            no_garbage: false,
            tsu_rules: tsu::Rules::default(),
            seed: 1,
            cases: None,
            time: None,
        }
    }

    /// Says why no case could keep to these options, if none could.
    pub(crate) fn validate(&self) -> Result<(), CheckError> {
        let game = self.game;
        let is_puyo = matches!(game, Game::Tsu | Game::Puyo);
        let takes_rules = |rules: Rules| {
            game == Game::Samegame || game == Game::Popstar && rules.base() == Rules::Popstar
        };
        for (flag, applies) in [
            ("--rules", self.rules.is_none_or(takes_rules)),
            ("--margin", !self.margin || game == Game::Link),
            ("--gravity", !self.gravity || game == Game::Link),
            ("--walls", !self.walls || game == Game::Link),
            ("--no-garbage", !self.no_garbage || is_puyo),
            (&self.tsu_rules.to_string(), self.tsu_rules.is_standard() || game == Game::Tsu),
            ("--full", !self.full || !is_puyo),
        ] {
            require(applies, format!("{flag} does not apply to {game}"))?;
        }
        require(self.gravity || self.direction == Direction::Down, "a direction needs --gravity")?;
        if game == Game::Tsu {
            let is_field = self.size.is_none_or(|size| size == TSU_SIZE);
            let holds_field = self.max_size.is_none_or(|most| fits(TSU_SIZE, most));
            let is_reached = self.min_size.is_none_or(|least| fits(least, TSU_SIZE));
            require(
                is_field && holds_field && is_reached,
                "a Tsu board is always 6x13, with its hidden row",
            )?;
        }
        let longest = if game == Game::Link { shisen::MAX_SIDE } else { LONGEST_SIDE };
        for size in self.size.into_iter().chain(self.max_size).chain(self.min_size) {
            let is_possible = fits((1, 1), size) && fits(size, (longest, longest));
            require(is_possible, format!("a side in {game} is from 1 to {longest}"))?;
        }
        if let (Some(size), Some(most)) = (self.size, self.max_size) {
            require(fits(size, most), "--size is larger than --max-size")?;
        }
        if let (Some(least), Some(most)) = (self.min_size, self.size.or(self.max_size)) {
            require(fits(least, most), "--min-size is larger than --size or --max-size")?;
        }
        let (width, height) = self.bounds().largest;
        let fits_rules = self.samegame_rules().check_tiles(width * height);
        fits_rules.map_err(|error| CheckError::Options(error.to_string()))?;
        let least = if game == Game::Puyo { 2 } else { 1 };
        let most = match game {
            Game::Tsu => tsu::Puyo::ALL.len() as u32,
            _ => u32::MAX - u32::from(self.walls),
        };
        let is_possible = self.colours.is_none_or(|colours| (least..=most).contains(&colours));
        require(is_possible, format!("--colours in {game} is from {least} to {most}"))
    }

    pub(crate) fn samegame_rules(&self) -> Rules {
        let own = if self.game == Game::Popstar { Rules::Popstar } else { Rules::Standard };
        self.rules.unwrap_or(own)
    }

    pub(crate) fn link_rules(&self) -> shisen::Rules {
        shisen::Rules::default()
            .with_margin(self.margin)
            .with_gravity_towards(self.gravity.then_some(self.direction))
            .with_wall(self.walls.then(|| self.bounds().colours + 1))
    }

    /// Returns the limits on boards. The defaults are wide enough to pass 16 cells a side and 16 bits
    /// of score, and keep to numbers that any language holds.
    pub(crate) fn bounds(&self) -> Bounds {
        let (largest, colours) = match self.game {
            Game::Samegame | Game::Popstar => ((20, 20), 7),
            Game::Tsu => (TSU_SIZE, 5),
            Game::Puyo => ((20, 20), 6),
            Game::Link => ((18, 18), 42),
        };
        let smallest = self.min_size.unwrap_or((1, 1));
        let largest = (smallest.0.max(largest.0), smallest.1.max(largest.1));
        Bounds {
            size: self.size,
            smallest,
            largest: self.size.or(self.max_size).unwrap_or(largest),
            colours: self.colours.unwrap_or(colours),
            is_full: self.full,
        }
    }
}

/// Whether a board of the first size fits into one of the second.
fn fits(inner: (usize, usize), outer: (usize, usize)) -> bool {
    inner.0 <= outer.0 && inner.1 <= outer.1
}

fn require(holds: bool, rule: impl Into<String>) -> Result<(), CheckError> {
    if holds { Ok(()) } else { Err(CheckError::Options(rule.into())) }
}
