//! Checks that an input that is printed, messed up as people's files are, and read again is the same input.
//! Its boards are also written in some notation, and read as boards to solve.

use std::fmt;

use arbitrary::Unstructured;
use tilefall_core::text::Place;
use tilefall_core::{Game, ReadError};
use tilefall_judge::{AnyInput, PROBLEMS, Problem, Rows, problem_named};
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::generate::bytes::record;
use tilefall_lockstep::harness::coverage::BYTES;
use tilefall_lockstep::harness::{Case, Mismatch, Property, Session};

use super::mangling::{Mangling, Refusal, any_input};
use super::notation::Notation;

const STEP: &str = "reading it again";

/// An input, a mangling and a notation. Its text is the names of the problem and of those two on one
/// line, and then the clean input.
#[derive(Clone)]
pub struct MangledInput {
    pub(super) problem: &'static dyn Problem,
    pub(super) input: AnyInput,
    pub(super) mangling: Mangling,
    pub(super) notation: Notation,
}

/// The property that printing and reading give the input back, through any mangling.
pub struct RoundTrip;

impl Property for RoundTrip {
    type Case = MangledInput;
    const NAME: &'static str = "round-trip";
    const GAME: Option<Game> = None;
    const CASES: u64 = 20_000;
    const MOST_FUZZ_WORK: usize = 2_200;
    const GENERATE: fn(&mut Choices<'_>) -> MangledInput = generate;
    const FROM_BYTES: fn(&mut Unstructured<'_>) -> MangledInput = from_bytes;
    const STARTING_BYTES: fn(&mut Choices<'_>) -> Vec<u8> = starting_bytes;

    fn coverage_points() -> Vec<&'static str> {
        Mangling::ALL
            .iter()
            .map(|mangling| mangling.name)
            .chain(Notation::coverage_points())
            .collect()
    }
}

fn generate(choices: &mut Choices<'_>) -> MangledInput {
    let notation = Notation::numbered(choices.below(Notation::COUNT));
    let mangling = choices.pick(Mangling::ALL);
    let (problem, input) = any_input(choices);
    MangledInput { problem, input, mangling, notation }
}

/// Reads a byte each for the mangling, the problem and the notation, and then an input as that problem does.
fn from_bytes(bytes: &mut Unstructured<'_>) -> MangledInput {
    let [mangling, problem, notation] = record(bytes).unwrap_or_default().map(usize::from);
    let problem = PROBLEMS[problem % PROBLEMS.len()];
    MangledInput {
        mangling: Mangling::ALL[mangling % Mangling::ALL.len()],
        notation: Notation::numbered(notation),
        problem,
        input: problem.decode(bytes),
    }
}

fn starting_bytes(choices: &mut Choices<'_>) -> Vec<u8> {
    let header =
        [Mangling::ALL.len(), PROBLEMS.len(), Notation::COUNT].map(|count| choices.below(count));
    let input = PROBLEMS[header[1]].starting_bytes(choices);
    [header.map(|index| index as u8).to_vec(), input].concat()
}

impl Case for MangledInput {
    type Subject = ();
    const SHIPPED: &'static () = &();

    fn parse(text: &[u8]) -> Result<Self, ReadError> {
        let (first_line, rest) =
            text.split_at(text.iter().position(|&byte| byte == b'\n').unwrap_or(0));
        let names = String::from_utf8_lossy(first_line);
        let known = names.trim().split_once(' ').and_then(|(problem, rest)| {
            let (mangling, notation) = rest.split_once(' ').unzip();
            let mangling = mangling.unwrap_or(rest);
            Some((
                problem_named(problem)?,
                *Mangling::ALL.iter().find(|known| known.name == mangling)?,
                notation.map_or(Some(Notation::default()), Notation::named)?,
            ))
        });
        let unknown =
            || ReadError::at(Place { line: 1, column: 1 }, "a game and a mangling", "other words");
        let (problem, mangling, notation) = known.ok_or_else(unknown)?;
        Ok(Self { problem, input: problem.read(rest)?, mangling, notation })
    }

    fn shrinks(&self) -> impl Iterator<Item = Self> {
        self.input.smaller().map(|input| Self { input, ..*self })
    }

    fn compare(&self, (): &(), session: &mut Session) -> Result<(), Mismatch> {
        session.cover(self.mangling.name);
        let problem = self.problem;
        let text = self.mangling.apply(problem.description(), &self.input.to_string());
        session.cover_bits(BYTES, text.len());
        session.work += text.len();
        let read = problem.read(&text);
        let is_right = match (&read, self.mangling.refusal) {
            (Err(error), Refusal::Always(cause)) => error.to_string().contains(cause),
            (Err(_), Refusal::IfDrawn) => problem.description().rows == Rows::Drawn,
            (Err(_), Refusal::Never) => false,
            (Ok(_), Refusal::Always(_)) => text.is_empty(),
            (Ok(input), _) => **input == *self.input,
        };
        if session.compared(is_right) {
            return self.notation.check(&self.input.boards(), session);
        }
        Err(match self.mangling.refusal {
            Refusal::Always(cause) => {
                let actual = read.map_or_else(|error| error.to_string(), |_| "no error".to_owned());
                Mismatch::new("the parser", STEP, format!("an error that says {cause:?}"), actual)
            }
            _ => read_again(&self.input, read),
        })
    }
}

/// Reports an input that did not come back, by the first line in which its text differs.
pub(super) fn read_again(input: &AnyInput, again: Result<AnyInput, ReadError>) -> Mismatch {
    match again {
        Ok(again) if again.to_string() == input.to_string() => {
            Mismatch::of_values("the parser", STEP, input, &again)
        }
        Ok(again) => Mismatch::new("the parser", STEP, input, again),
        Err(error) => Mismatch::new("the parser", STEP, "the same input", error),
    }
}

impl fmt::Display for MangledInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.problem, self.mangling.name)?;
        if self.notation != Notation::default() {
            write!(f, " {}", self.notation)?;
        }
        write!(f, "\n{}", self.input)
    }
}
