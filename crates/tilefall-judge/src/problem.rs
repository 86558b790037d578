//! What a problem must have. The judge's tools are methods of `dyn Problem`, a file for each.

use std::any::Any;
use std::fmt;
use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use arbitrary::Unstructured;
use tilefall_core::{Game, Grid, ReadError};
use tilefall_draw::Story;
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::{Failure, Session};
use tilefall_reference::Mode;

use crate::errors::{Rejection, RunError, StoryError};
use crate::lines::LineCursor;
use crate::output::Output;
use crate::spec::{BadSpec, InputSpec, Kind, Scope};

/// A judge's input and output format over a game.
pub trait Problem: Sync {
    /// Returns its names, its format and its limits.
    fn description(&self) -> &Description;

    /// Reads a whole input, forgiving what copying and saving do to text.
    ///
    /// # Errors
    ///
    /// It fails, naming the place, if the text is not in the format.
    fn read(&self, text: &[u8]) -> Result<AnyInput, ReadError>;

    /// Answers an input as it is read, with the reference in the given mode, or with the fast
    /// engine if there is none.
    ///
    /// # Errors
    ///
    /// It stops at bad input, at a failed write, or where the literal reference has no answer.
    fn solve(
        &self,
        mode: Option<Mode>,
        input: &mut dyn Read,
        out: &mut Output<'_>,
    ) -> Result<(), RunError>;

    /// Checks that an input can be made to a specification that keeps to its [`Description`].
    ///
    /// # Errors
    ///
    /// It fails if the format cannot hold such an input, or if the specification's scope rules it out.
    fn check_spec(&self, spec: &InputSpec) -> Result<(), BadSpec>;

    /// Makes an input to a specification that the format can hold.
    fn generate(&self, spec: &InputSpec, choices: &mut Choices<'_>) -> AnyInput;

    /// Chooses the specification for an input of some kind.
    fn spec(&self, kind: Kind, scope: Scope, choices: &mut Choices<'_>) -> InputSpec;

    /// Lists specifications for the ends of every range in the statement: sizes, values and counts.
    fn corners(&self) -> Vec<InputSpec>;

    /// Makes the directed input with this number, from 0, if there are so many. Each reaches
    /// something that random inputs may miss, whatever the choices are.
    fn directed(&self, _number: usize, _choices: &mut Choices<'_>) -> Option<AnyInput> {
        None
    }

    /// Reads an input from a fuzzer's bytes, a cell and a move at a time.
    fn decode(&self, bytes: &mut Unstructured<'_>) -> AnyInput;

    /// Makes bytes for [`Problem::decode`] to start a fuzzer from.
    fn starting_bytes(&self, choices: &mut Choices<'_>) -> Vec<u8>;
}

/// A whole input of some problem. It prints exactly as the judge would write it.
pub trait Input: DynEq + fmt::Debug + fmt::Display + Send + Sync {
    /// Lists its boards, as they stand before any move.
    fn boards(&self) -> Vec<&Grid>;

    /// Checks it against the statement's limits, moving `lines` along to name the place.
    ///
    /// # Errors
    ///
    /// It names the first limit that is broken.
    fn check_limits(&self, lines: &mut LineCursor) -> Result<(), ReadError>;

    /// Whether it avoids all that the statement leaves open.
    fn is_unambiguous(&self) -> bool {
        true
    }

    /// Whether each of its boards asks for some output. Shrinking keeps this true.
    fn asks_for_output(&self) -> bool {
        true
    }

    /// Lists smaller inputs that the format can hold, with the boldest change first.
    fn smaller(&self) -> Box<dyn Iterator<Item = AnyInput> + '_>;

    /// Plays it in both engines, with the oracle of its game.
    ///
    /// # Errors
    ///
    /// If they disagree, the input is shrunk and returned with its first difference.
    fn play_in_lockstep(&self, session: &mut Session) -> Result<(), Box<Failure>>;

    /// Plays it for a session that draws, with one call of [`Session::draw_board`] for each board.
    /// Where several outputs are right, the moves are those of `output`, if that is given.
    ///
    /// # Errors
    ///
    /// It fails if that output cannot be drawn, or if the engines disagree.
    fn draw(&self, output: Option<&[u8]>, session: &mut Session) -> Result<(), StoryError>;
}

impl dyn Input {
    /// Draws the moves with these numbers, from 0. Where several outputs are right, as with Puyo's
    /// plans, the moves are those of `plan` if that is given, and otherwise the engine's.
    ///
    /// # Errors
    ///
    /// It fails if the plan is malformed or its tiles fall too often, or if the engines disagree.
    pub fn story(&self, plan: Option<&[u8]>, moves: Range<usize>) -> Result<Story, StoryError> {
        let mut session = Session::drawing(moves);
        self.draw(plan, &mut session).map(|()| session.into_story())
    }
}

/// An input of any problem.
pub type AnyInput = Arc<dyn Input>;

/// Hides the type of an input.
pub(crate) fn any(input: impl Input) -> AnyInput {
    Arc::new(input)
}

/// Equality between values whose types are hidden.
pub trait DynEq: Any {
    fn dyn_eq(&self, other: &dyn Any) -> bool;
}

impl<T: Any + PartialEq> DynEq for T {
    fn dyn_eq(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl PartialEq for dyn Input {
    fn eq(&self, other: &Self) -> bool {
        self.dyn_eq(other)
    }
}

/// How a format writes the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rows {
    /// A number each, with white space between them.
    Numbers,
    /// A character each, with nothing between them.
    Packed,
    /// A character each, and a space for an empty one. So spaces and blank lines are data.
    Drawn,
}

/// A function that judges an output as an answer to an input. It fails only if it can give no verdict.
type Checker = fn(&[u8], &str) -> Result<Result<(), Rejection>, RunError>;

/// The facts of a problem.
#[derive(Debug)]
pub struct Description {
    /// Its name in commands and folders.
    pub name: &'static str,
    /// The other names that commands take for it, which are the judges' own.
    pub aliases: &'static [&'static str],
    /// The game that it is played by.
    pub game: Game,
    /// What messages call one move, such as "click".
    pub move_name: &'static str,
    /// Whether the reference follows an original program for it, and so has a literal mode.
    pub has_original: bool,

    /// The width of every board, if the format fixes it.
    pub width: Option<usize>,
    /// The height of every board, if the format fixes it.
    pub height: Option<usize>,
    /// How its rows are written.
    pub rows: Rows,
    /// Whether an input gives the size of a group that pops.
    pub has_min_group: bool,
    /// Whether an input may hold more than one board.
    pub has_many_boards: bool,
    /// The line that closes an input, which the reader must also do without.
    pub terminator: &'static str,
    /// Whether some copies of the judge's data put a count of whole inputs first.
    pub allows_leading_count: bool,

    /// Its checker, if several outputs are right. Without one, an output must have the fast engine's words.
    pub checker: Option<Checker>,
    /// Whether the output has a line for each move. If not, it is about the last move alone.
    pub answers_each_move: bool,
    /// The word that starts a line of output that opens a board, and so answers no move.
    pub heading: Option<&'static str>,
    /// Sets of words that stand in the same place of a line, with `0` for any number. The wrong one
    /// of a set is a wrong answer, and not a malformed one.
    pub alternatives: &'static [&'static [&'static str]],

    /// The number of inputs in a default stress test. It must be enough to pass every corner.
    pub stress_inputs: u64,
    /// The default time limit. It is looser than the judge's, so that every language can pass.
    pub seconds: u64,
    /// The default memory limit, which is loose for the same reason.
    pub megabytes: u64,
    /// `NAME`, if its judge has programs read `NAME.in` and write `NAME.out`.
    pub file_stem: Option<&'static str>,
}

impl Description {
    /// Describes a problem that is like most: many boards of numbers, and a line of output for each move.
    pub(crate) const fn new(name: &'static str, game: Game, move_name: &'static str) -> Self {
        Self {
            name,
            aliases: &[],
            game,
            move_name,
            has_original: false,
            width: None,
            height: None,
            rows: Rows::Numbers,
            has_min_group: false,
            has_many_boards: true,
            terminator: "",
            allows_leading_count: false,
            checker: None,
            answers_each_move: true,
            heading: None,
            alternatives: &[],
            stress_inputs: 1000,
            seconds: 5,
            megabytes: 512,
            file_stem: None,
        }
    }

    /// Returns the size that is nearest to a square with this side, among those that the format has.
    pub fn size_near(&self, side: usize) -> (usize, usize) {
        (self.width.unwrap_or(side), self.height.unwrap_or(side))
    }
}

impl dyn Problem {
    /// Returns its name in commands and folders.
    pub fn name(&self) -> &'static str {
        self.description().name
    }

    /// Whether every input has just one right output.
    pub fn has_one_answer(&self) -> bool {
        self.description().checker.is_none()
    }
}

impl fmt::Display for dyn Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
