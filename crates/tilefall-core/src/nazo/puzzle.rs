//! A puzzle and its steps.

use std::fmt;

use super::{Goal, Line, ishikawa, pon2};
use crate::text::{Place, letter_of, quote};
use crate::tsu::{Event, Layout, Move, Pair, WIDTH};
use crate::{Cell, Colour, EMPTY, ReadError, Tiles};

/// What falls next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// A pair, which the player places.
    Pair(Pair),
    /// This many garbage puyos in each column.
    Garbage([u8; WIDTH]),
}

/// A step prints as [`parse_steps`] reads it.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Pair(Pair { axis, child }) => {
                let letter = |puyo| letter_of(puyo as Colour).unwrap_or('?');
                write!(f, "{}{}", letter(axis), letter(child))
            }
            Self::Garbage(counts) => write!(f, "o{}o", counts.map(|n| n.to_string()).join("_")),
        }
    }
}

impl From<Event> for Step {
    fn from(event: Event) -> Self {
        match event {
            Event::Move(Move { pair, .. }) | Event::Unplaced(pair) => Self::Pair(pair),
            Event::Garbage(counts) => Self::Garbage(counts),
        }
    }
}

/// The error for a text that is no list of steps.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "expected two of the letters RGBYP for each pair, or garbage by column like o1_0_0_2_0_0o, \
    as in RG,BY; found {0}"
)]
pub struct StepsError(String);

/// Reads steps such as `RG,BY`, each pair with its axis first. Garbage is like `o1_0_0_2_0_0o`.
///
/// # Errors
///
/// Fails on anything else. Commas and spaces may separate steps.
pub fn parse_steps(text: &str) -> Result<Vec<Step>, StepsError> {
    let mut steps = Vec::new();
    for word in text.split(|c: char| c == ',' || c.is_whitespace()) {
        let events = pon2::decode_steps(&word.to_ascii_lowercase()).ok();
        let is_placed = |event: &Event| matches!(event, Event::Move(_));
        let events = events.filter(|events| !events.iter().any(is_placed));
        steps.extend(events.ok_or_else(|| StepsError(quote(word)))?.into_iter().map(Step::from));
    }
    Ok(steps)
}

/// A site whose links hold puzzles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Site {
    /// `ishikawapuyo.net`.
    #[default]
    Ishikawa,
    /// `24ik.github.io/pon2`.
    Pon2,
}

/// A field on which nothing floats, the steps that fall on it, and a goal. It parses from a link.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    layout: Layout,
    steps: Vec<Step>,
    goal: Goal,
}

/// The reason why something is not a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The puyo in this cell has nothing under it.
    #[error("a floating puyo in column {}, row {}", .0.column + 1, .0.row + 1)]
    Floating(Cell),
    /// Nothing falls.
    #[error("no pairs")]
    NoSteps,
    /// It has more than [`Puzzle::MOST_STEPS`].
    #[error("more than {} steps", Puzzle::MOST_STEPS)]
    TooManySteps,
}

impl Puzzle {
    /// The most steps of a puzzle.
    pub const MOST_STEPS: usize = 200;

    /// Creates a puzzle. Its field may have groups, which pop once the first pair has landed.
    ///
    /// # Errors
    ///
    /// Fails if a puyo floats, or if there are no steps or too many.
    pub fn new(layout: Layout, steps: Vec<Step>, goal: Goal) -> Result<Self, PuzzleError> {
        let floats =
            |cell: &Cell| cell.row > 0 && layout.get(Cell::new(cell.column, cell.row - 1)) == EMPTY;
        if let Some(cell) = layout.to_grid().tiles().find(floats) {
            return Err(PuzzleError::Floating(cell));
        }
        match steps.len() {
            0 => Err(PuzzleError::NoSteps),
            1..=Self::MOST_STEPS => Ok(Self { layout, steps, goal }),
            _ => Err(PuzzleError::TooManySteps),
        }
    }

    /// Returns the field at the start.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Returns the steps, in order.
    #[inline]
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Returns the goal.
    #[inline]
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// Reads moves as a [`Line`] does, and gives them to the pairs in order, so `..` may be left
    /// out. The line has an entry for every step, which is `None` for a pair that gets no move.
    ///
    /// # Errors
    ///
    /// Fails on a word that is no move, and if there are more moves than pairs.
    pub fn parse_line(&self, text: &str) -> Result<Line, ReadError> {
        let mut moves = text.parse::<Line>()?.0.into_iter().flatten();
        let choice = |step: &Step| if matches!(step, Step::Pair(_)) { moves.next() } else { None };
        let line = Line(self.steps.iter().map(choice).collect());
        match moves.count() {
            0 => Ok(line),
            extra => {
                let place = Place { line: 1, column: 1 };
                Err(ReadError::at(place, "a move for each pair", format!("{extra} too many")))
            }
        }
    }

    /// Returns every step as an event, with the pairs placed as far as the line goes.
    pub fn events(&self, line: &Line) -> Vec<Event> {
        let event = |(index, step): (usize, &Step)| match (*step, line.0.get(index)) {
            (Step::Pair(pair), Some(&Some(placement))) => Event::Move(Move { pair, placement }),
            (Step::Pair(pair), _) => Event::Unplaced(pair),
            (Step::Garbage(counts), _) => Event::Garbage(counts),
        };
        self.steps.iter().enumerate().map(event).collect()
    }

    /// Returns the link to the puzzle with this line filled in, which may be empty.
    ///
    /// Ishikawa's links cannot hold every goal or every fall of garbage. Such a puzzle gets pon2's.
    pub fn link(&self, site: Site, line: &Line) -> String {
        let events = self.events(line);
        let short = match site {
            Site::Ishikawa => ishikawa::encode(&self.layout, &events, self.goal),
            Site::Pon2 => None,
        };
        short.unwrap_or_else(|| pon2::encode(&self.layout, &events, self.goal))
    }
}
