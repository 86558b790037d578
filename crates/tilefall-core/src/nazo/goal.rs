//! What a puzzle asks for.

use crate::tsu::{GARBAGE, Puyo};
use crate::{Colour, EMPTY};

/// The puyos that a goal is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Every puyo, garbage too.
    Any,
    /// Garbage only.
    Garbage,
    /// Every puyo but garbage.
    Coloured,
    /// One colour.
    Only(Puyo),
}

impl Kind {
    /// All eight kinds.
    pub const ALL: [Self; 8] = [
        Self::Any,
        Self::Garbage,
        Self::Coloured,
        Self::Only(Puyo::Red),
        Self::Only(Puyo::Green),
        Self::Only(Puyo::Blue),
        Self::Only(Puyo::Yellow),
        Self::Only(Puyo::Purple),
    ];

    /// Returns whether a cell of this colour holds such a puyo.
    #[inline]
    pub fn includes(self, colour: Colour) -> bool {
        match self {
            Self::Any => colour != EMPTY,
            Self::Garbage => colour == GARBAGE,
            Self::Coloured => colour != EMPTY && colour != GARBAGE,
            Self::Only(puyo) => colour == puyo as Colour,
        }
    }
}

/// Something that a goal counts. Garbage is never a colour or a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    /// The length of one move's chain.
    Chain,
    /// The colours that pop in one step of a chain.
    ColoursAtOnce,
    /// The puyos that pop in one step of a chain.
    PuyosAtOnce(Kind),
    /// The groups that pop in one step of a chain.
    GroupsAtOnce(Kind),
    /// The size of one group that pops.
    GroupSize(Kind),
    /// The different colours that have popped, over all moves.
    TotalColours,
    /// The puyos that have popped, over all moves.
    TotalPuyos(Kind),
}

impl Measure {
    /// Returns the seven measures. Those that are about some puyos are about this kind.
    pub fn all(kind: Kind) -> [Self; 7] {
        [
            Self::Chain,
            Self::ColoursAtOnce,
            Self::PuyosAtOnce(kind),
            Self::GroupsAtOnce(kind),
            Self::GroupSize(kind),
            Self::TotalColours,
            Self::TotalPuyos(kind),
        ]
    }

    /// Returns the puyos that it is about.
    pub fn kind(self) -> Kind {
        match self {
            Self::Chain | Self::ColoursAtOnce | Self::TotalColours => Kind::Any,
            Self::PuyosAtOnce(kind)
            | Self::GroupsAtOnce(kind)
            | Self::GroupSize(kind)
            | Self::TotalPuyos(kind) => kind,
        }
    }

    /// Returns its place in [`Measure::all`], which is its number in links.
    pub(super) fn index(self) -> usize {
        Self::all(self.kind()).iter().take_while(|&&other| other != self).count()
    }
}

/// How a measure is held against a goal's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "they are named for what they are")]
pub enum Comparison {
    Exactly,
    AtLeast,
}

/// A number that a measure must reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the fields are named for what they are")]
pub struct Target {
    pub measure: Measure,
    pub comparison: Comparison,
    pub number: u16,
}

/// A target, a kind of puyo to clear from the field, or both after the same step.
///
/// It prints in words, and parses from them.
///
/// # Examples
///
/// ```
/// use tilefall_core::nazo::Goal;
///
/// let goal: Goal = "5+ chain and clear red".parse()?;
/// assert_eq!(goal.to_string(), "make a chain of at least 5 and clear all red puyos");
/// # Ok::<(), tilefall_core::nazo::GoalError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    target: Option<Target>,
    clear: Option<Kind>,
}

/// The reason why something is not a goal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GoalError {
    /// It has neither a target nor puyos to clear.
    #[error("a goal that asks for nothing")]
    Empty,
    /// It counts groups of garbage.
    #[error("a goal about groups of garbage, which forms none")]
    GarbageGroups,
    /// Its number is over [`Goal::LARGEST_NUMBER`].
    #[error("a goal with a number over {}", Goal::LARGEST_NUMBER)]
    TooLarge,
    /// These words are no goal. They are safe to print.
    #[error(
        "{0}, which is no goal; write one like `chain of 5`, `chain of at least 5 and clear all`, \
        `clear red`, `3 colours at once`, `12 puyos at once`, `2 red groups at once`, \
        `group of 8`, `3 colours in all` or `20 garbage in all`"
    )]
    Words(String),
}

impl Goal {
    /// The largest number of a target.
    pub const LARGEST_NUMBER: u16 = 999;

    /// Creates a goal.
    ///
    /// # Errors
    ///
    /// Fails if it has neither part, if it counts groups of garbage, or if its number is too large.
    pub fn new(target: Option<Target>, clear: Option<Kind>) -> Result<Self, GoalError> {
        use Measure::{GroupSize, GroupsAtOnce};
        match target {
            None if clear.is_none() => Err(GoalError::Empty),
            Some(Target {
                measure: GroupsAtOnce(Kind::Garbage) | GroupSize(Kind::Garbage),
                ..
            }) => Err(GoalError::GarbageGroups),
            Some(target) if target.number > Self::LARGEST_NUMBER => Err(GoalError::TooLarge),
            _ => Ok(Self { target, clear }),
        }
    }

    /// Returns what must be counted.
    #[inline]
    pub fn target(self) -> Option<Target> {
        self.target
    }

    /// Returns the puyos of which none may be left, in row 13 either.
    #[inline]
    pub fn clear(self) -> Option<Kind> {
        self.clear
    }
}
