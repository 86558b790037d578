//! Checks that an input that is printed, messed up as people's files are, and read again is the same input.

use std::fmt;

use arbitrary::Unstructured;
use tilefall_core::ReadError;
use tilefall_core::text::Place;

use super::any_input;
use crate::game::Game;
use crate::generate::Choices;
use crate::generate::bytes::record;
use crate::harness::coverage::BYTES;
use crate::harness::{Case, Mismatch, Property, Session};
use crate::problem::Problem;
use crate::registry::{Input, ProblemId, Registered, with_problem};

/// Something that copying or saving does to a text.
#[derive(Clone, Copy, Debug)]
pub struct Mangling {
    name: &'static str,
    change: fn(ProblemId, &str) -> Vec<u8>,
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

impl Mangling {
    /// Every mangling that the readers forgive.
    pub const ALL: &[Self] = &[
        Self::new("clean", |_, text| text.into()),
        Self::new("crlf", |_, text| text.replace('\n', "\r\n").into()),
        Self::new("cr", |_, text| text.replace('\n', "\r").into()),
        Self::new("byte-order-mark", |_, text| format!("\u{feff}{text}").into()),
        Self::new("utf-16le", |_, text| utf16(&format!("\u{feff}{text}"), u16::to_le_bytes)),
        Self::new("utf-16be", |_, text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes)),
        Self::new("utf-16-unmarked", |_, text| utf16(text, u16::to_le_bytes)),
        Self::new("tabs", |_, text| text.replace(' ', "\t").into()),
        Self::new("commas", |_, text| text.replace(' ', ", ").into()),
        Self::new("no-break-spaces", |_, text| text.replace(' ', "\u{a0}").into()),
        Self::new("full-width-spaces", |_, text| text.replace(' ', "\u{3000}").into()),
        Self::new("padded-lines", |_, text| text.replace('\n', "  \n\n ").into()),
        Self::new("ctrl-z", |_, text| format!("{text}\x1a").into()),
        Self::new("no-final-newline", |_, text| text.trim_end().into()),
        Self::new("heading", |_, text| format!("Sample Input\n{text}").into()),
        Self::new("chinese-heading", |_, text| format!("输入样例 1：\n\n{text}").into()),
        Self::new("lower-case", |_, text| text.to_lowercase().into()),
        Self::new("spaced-letters", |_, text| text.replace('R', "R ").replace('G', " g").into()),
        Self::new("no-closing-zeros", |problem, text| {
            text.strip_suffix(with_problem!(problem, P => P::TERMINATOR)).unwrap_or(text).into()
        }),
        Self::new("block-count", |problem, text| {
            match with_problem!(problem, P => P::ALLOWS_LEADING_COUNT) {
                true => format!("1\n\n{text}").into(),
                false => text.into(),
            }
        }),
    ];

    const fn new(name: &'static str, change: fn(ProblemId, &str) -> Vec<u8>) -> Self {
        Self { name, change }
    }

    /// Messes up a clean input of the game's own problem.
    pub fn apply(self, game: Game, text: &str) -> Vec<u8> {
        self.apply_to(game.into(), text)
    }

    pub(super) fn apply_to(self, problem: ProblemId, text: &str) -> Vec<u8> {
        (self.change)(problem, text)
    }
}

/// An input and a mangling. Its text is the problem and the mangling on one line, then the clean input.
#[derive(Clone, Debug)]
pub struct MangledInput {
    pub(super) input: Input,
    pub(super) mangling: Mangling,
}

/// The property that printing and reading give the input back, through any mangling.
pub struct RoundTrip;

impl Property for RoundTrip {
    type Case = MangledInput;
    const NAME: &'static str = "round-trip";
    const GAME: Option<Game> = None;
    const CASES: u64 = 20_000;
    const MOST_FUZZ_WORK: usize = 1_500;

    fn coverage_points() -> Vec<&'static str> {
        Mangling::ALL.iter().map(|mangling| mangling.name).collect()
    }

    fn generate(choices: &mut Choices<'_>) -> MangledInput {
        MangledInput { mangling: choices.pick(Mangling::ALL), input: any_input(choices) }
    }

    /// Reads a byte for the mangling and one for the problem, and then an input as that problem does.
    fn from_bytes(bytes: &[u8]) -> MangledInput {
        let bytes = &mut Unstructured::new(bytes);
        let [mangling, problem] = record(bytes).unwrap_or_default().map(usize::from);
        let problem = ProblemId::ALL[problem % ProblemId::ALL.len()];
        let input = with_problem!(problem, P => P::wrap(P::from_bytes(bytes)));
        MangledInput { mangling: Mangling::ALL[mangling % Mangling::ALL.len()], input }
    }

    fn starting_bytes(choices: &mut Choices<'_>) -> Vec<u8> {
        let header = [Mangling::ALL.len(), ProblemId::ALL.len()].map(|count| choices.below(count));
        let input = with_problem!(ProblemId::ALL[header[1]], P => P::starting_bytes(choices));
        [header.map(|index| index as u8).to_vec(), input].concat()
    }
}

impl Case for MangledInput {
    type Subject = ();
    const SHIPPED: &'static () = &();

    fn parse(text: &[u8]) -> Result<Self, ReadError> {
        let (first_line, rest) =
            text.split_at(text.iter().position(|&byte| byte == b'\n').unwrap_or(0));
        let names = String::from_utf8_lossy(first_line);
        let known = names.trim().split_once(' ').and_then(|(problem, mangling)| {
            Some((
                problem.parse::<ProblemId>().ok()?,
                *Mangling::ALL.iter().find(|known| known.name == mangling)?,
            ))
        });
        let unknown =
            || ReadError::at(Place { line: 1, column: 1 }, "a game and a mangling", "other words");
        let (problem, mangling) = known.ok_or_else(unknown)?;
        Ok(Self { input: problem.read(rest)?, mangling })
    }

    fn shrinks(&self) -> impl Iterator<Item = Self> {
        self.input.shrinks().map(|input| Self { input, mangling: self.mangling })
    }

    fn compare(&self, (): &(), session: &mut Session) -> Result<(), Mismatch> {
        session.cover(self.mangling.name);
        let problem = self.input.problem();
        let text = self.mangling.apply_to(problem, &self.input.to_string());
        session.cover_bits(BYTES, text.len());
        session.work += text.len();
        let read = problem.read(&text);
        if session.compared(read.as_ref().is_ok_and(|input| *input == self.input)) {
            return Ok(());
        }
        let actual = match read {
            Ok(input) => format!("{:?}", input.to_string()),
            Err(error) => error.to_string(),
        };
        Err(Mismatch::new("the parser", "reading it again", "the same input", actual))
    }
}

impl fmt::Display for MangledInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}\n{}", self.input.problem(), self.mangling.name, self.input)
    }
}
