//! The [`Problem`] trait, and the judge's tools, which are generic over it.
//!
//! | File | Command |
//! | --- | --- |
//! | `run` | `tilefall run` |
//! | `check` | `tilefall check` |
//! | `validate` | `tilefall validate` |
//! | `recipe`, `schedule` | `tilefall gen`, and the inputs of `tilefall stress` |
//! | `show` | `tilefall show` |
//! | `stress` | `tilefall stress` |
//! | `original` | `cargo xtask verify --original` |

pub(crate) mod check;
#[cfg(unix)]
pub(crate) mod original;
pub(crate) mod recipe;
pub(crate) mod run;
pub(crate) mod schedule;
pub(crate) mod show;
#[cfg(unix)]
pub(crate) mod stress;
pub(crate) mod validate;

use std::fmt::Display;
use std::io::Read;

use arbitrary::Unstructured;
pub use check::Rejection;
pub use recipe::{BadRecipe, Recipe};
pub(crate) use run::Output;
pub use run::{Engine, RunError, RunNotes, TooManyFalls};
pub use show::StoryError;
use tilefall_core::{Grid, ReadError};
use tilefall_reference::{Erratum, Mode};
pub(crate) use validate::LineCursor;
pub use validate::Scope;

use crate::game::Game;
use crate::generate::Choices;
use crate::harness::{Failure, Session};

/// How a format writes the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rows {
    /// A number each, with white space between them.
    Numbers,
    /// A character each, with nothing between them.
    Packed,
    /// A character each, and a space for an empty one. So spaces and blank lines are data.
    Drawn,
}

/// All that is particular to one judge's format over a game.
///
/// Each implementation is one file in its game's folder, and has one line in the registry.
pub(crate) trait Problem: Sized + 'static {
    /// A whole input. It must print exactly as the judge would write it.
    type Input: Clone + Display + Send;

    /// The game that it is played by.
    const GAME: Game;
    /// The other names that commands take for it, which are the judges' own.
    const ALIASES: &'static [&'static str] = &[];
    /// Whether the reference follows an original program for it, and so has a literal mode.
    const HAS_ORIGINAL: bool = false;
    /// What messages call one move, such as "click".
    const MOVE_NAME: &'static str;

    // Reading and answering.

    /// The size of every board, if the format fixes it.
    const FIXED_SIZE: Option<(usize, usize)> = None;
    /// The width of every board, if the format fixes that alone.
    const FIXED_WIDTH: Option<usize> = None;
    /// How its rows are written.
    const ROWS: Rows = Rows::Numbers;
    /// Whether an input gives the size of a group that pops.
    const HAS_MIN_GROUP: bool = false;
    /// Whether an input may hold more than one board.
    const HAS_MANY_BOARDS: bool = true;
    /// The line that closes an input, which the reader must also do without.
    const TERMINATOR: &'static str = "";
    /// Whether some copies of the judge's data put a count of whole inputs first.
    const ALLOWS_LEADING_COUNT: bool = false;

    /// Reads a whole input, forgiving what copying and saving do to text.
    fn read(text: &[u8]) -> Result<Self::Input, ReadError>;

    /// Answers an input as it is read, with the reference in the given mode, or with the fast
    /// engine if there is none. Returns the errata that changed a decision.
    fn run(
        mode: Option<Mode>,
        input: &mut dyn Read,
        out: &mut Output<'_>,
    ) -> Result<Vec<Erratum>, RunError>;

    // Checking an output.

    /// Whether every input has just one right output. If not, override `check`.
    const HAS_ONE_ANSWER: bool = true;
    /// Whether the output has a line for each move. If not, it is about the last move alone.
    const ANSWERS_EACH_MOVE: bool = true;

    /// Judges an output. By default it must have the same words as the fast engine's.
    fn check(input: &[u8], output: &str) -> Result<Result<(), Rejection>, RunError> {
        check::against_engine::<Self>(input, output)
    }

    /// Lists the words that may stand in for each other at this index of an output line, with `0`
    /// for any number. One of them in the wrong place is a wrong answer, and not a malformed one.
    fn interchangeable_words(_index: usize) -> &'static [&'static str] {
        &[]
    }

    /// Whether a line of the right output opens a board, and so is not the answer to a move.
    fn is_heading(_line: &str) -> bool {
        false
    }

    // The statement's promises.

    /// Checks an input against the statement's limits, moving `lines` along to name the place.
    fn check_limits(input: &Self::Input, lines: &mut LineCursor) -> Result<(), ReadError>;

    /// Whether an input avoids all that the statement leaves open.
    fn is_unambiguous(_input: &Self::Input) -> bool {
        true
    }

    /// Whether an input has no board at all.
    fn is_empty(_input: &Self::Input) -> bool {
        false
    }

    /// Whether every board of an input asks for some output. Shrinking keeps this true.
    fn asks_for_output(_input: &Self::Input) -> bool {
        true
    }

    // Generating inputs.

    /// Refuses a recipe that the format cannot hold.
    fn check_recipe(_recipe: &Recipe) -> Result<(), BadRecipe> {
        Ok(())
    }

    /// Refuses a recipe that the format can hold, but whose input could break the statement's limits.
    fn check_recipe_limits(_recipe: &Recipe) -> Result<(), BadRecipe> {
        Ok(())
    }

    /// Returns the recipe of an input that is small enough to read, and shows the game at work.
    fn example_recipe() -> Recipe;

    /// Makes an input from a recipe that has been checked.
    fn generate(recipe: &Recipe, choices: &mut Choices<'_>) -> Self::Input;

    /// Reads an input from a fuzzer's bytes, a cell and a move at a time.
    fn from_bytes(bytes: &mut Unstructured<'_>) -> Self::Input;

    /// Makes bytes for [`Problem::from_bytes`] to start a fuzzer from.
    fn starting_bytes(choices: &mut Choices<'_>) -> Vec<u8>;

    /// Chooses the recipe for one of the tiny inputs that a stress test starts with.
    fn tiny_recipe(number: u64, scope: Scope, choices: &mut Choices<'_>) -> Recipe;

    /// Chooses the recipe for an ordinary input.
    fn ordinary_recipe(scope: Scope, choices: &mut Choices<'_>) -> Recipe;

    /// Lists recipes for the ends of every range in the statement: sizes, values and counts.
    fn corner_recipes() -> Vec<Recipe>;

    /// Lists smaller inputs that the format can hold, with the boldest change first.
    fn shrinks(input: &Self::Input) -> impl Iterator<Item = Self::Input>;

    // Testing outside programs.

    /// The number of inputs in a default stress test. It must be enough to pass every corner.
    const STRESS_INPUTS: u64;
    /// The default time limit. It is looser than the judge's, so that every language can pass.
    const TIME_LIMIT_SECONDS: u64 = 5;
    /// The default memory limit, which is loose for the same reason.
    const MEMORY_LIMIT_MEGABYTES: u64 = 512;
    /// `NAME`, if its judge has programs read `NAME.in` and write `NAME.out`.
    const FILE_STEM: Option<&'static str> = None;
    /// The moves on each board of an input for the original program, if it is slow on many.
    const MOVES_FOR_ORIGINAL: Option<usize> = None;

    // Lockstep.

    /// Plays an input in both engines, with the oracle of its game.
    fn verify(input: &Self::Input, session: &mut Session) -> Result<(), Box<Failure>>;

    /// Lists the boards of an input, as they stand before any move.
    fn boards(input: &Self::Input) -> Vec<&Grid>;

    /// Plays an input for a session that draws, with one call of [`Session::draw_board`] for each
    /// board. Where several outputs are right, the moves are those of `output`, if that is given.
    fn play_for_drawing(
        input: &Self::Input,
        output: Option<&[u8]>,
        session: &mut Session,
    ) -> Result<(), StoryError>;
}
