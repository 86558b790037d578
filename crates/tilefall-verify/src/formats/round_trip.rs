//! Checks that an input that is printed, messed up as people's files are, and read again is the same input.
//! Its boards are also written in some notation, and read as boards to solve.

use std::fmt;

use arbitrary::Unstructured;
use tilefall_core::ReadError;
use tilefall_core::text::Place;

use super::any_input;
use super::notation::Notation;
use crate::game::Game;
use crate::generate::Choices;
use crate::generate::bytes::record;
use crate::harness::coverage::BYTES;
use crate::harness::{Case, Mismatch, Property, Session};
use crate::problem::{Problem, Rows};
use crate::registry::{Input, ProblemId, Registered, with_problem};

/// Something that copying or saving does to a text.
#[derive(Clone, Copy, Debug)]
pub struct Mangling {
    name: &'static str,
    change: fn(ProblemId, &str) -> Vec<u8>,
    /// Whether it would move the tiles of a format in which spaces are data. That reader may refuse
    /// such a text, but must never read it as another input.
    moves_drawn_tiles: bool,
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
        Self::new("commas", |_, text| text.replace(' ', ", ").into()).moving_drawn_tiles(),
        Self::new("no-break-spaces", |_, text| text.replace(' ', "\u{a0}").into()),
        Self::new("full-width-spaces", |_, text| text.replace(' ', "\u{3000}").into()),
        Self::new("padded-lines", |_, text| text.replace('\n', "  \n\n ").into())
            .moving_drawn_tiles(),
        Self::new("ctrl-z", |_, text| format!("{text}\x1a").into()),
        Self::new("no-final-newline", |_, text| text.trim_end().into()),
        Self::new("heading", |_, text| format!("Sample Input\n{text}").into()),
        Self::new("chinese-heading", |_, text| format!("输入样例 1：\n\n{text}").into()),
        Self::new("any-title", |_, text| [b"Stars\n\xb2\xe2\xca\xd4\n", text.as_bytes()].concat()),
        Self::new("code-fence", |_, text| format!("```\n{text}```\n").into()),
        Self::new("pasted-output", |_, text| format!("{text}Sample Output\nYES\n2\n").into()),
        Self::new("full-width-digits", |_, text| {
            let widen = |c: char| c.to_digit(10).and_then(|digit| char::from_u32(0xFF10 + digit));
            text.chars().map(|c| widen(c).unwrap_or(c)).collect::<String>().into()
        }),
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
        Self::new("trimmed-lines", |_, text| {
            text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect::<String>().into()
        }),
        Self::new("indented", |_, text| format!(" {}", text.replace('\n', "\n ")).into())
            .moving_drawn_tiles(),
        Self::new("blank-second-line", |_, text| text.replacen('\n', "\n\n", 1).into())
            .moving_drawn_tiles(),
    ];

    const fn new(name: &'static str, change: fn(ProblemId, &str) -> Vec<u8>) -> Self {
        Self { name, change, moves_drawn_tiles: false }
    }

    const fn moving_drawn_tiles(self) -> Self {
        Self { moves_drawn_tiles: true, ..self }
    }

    /// Messes up a clean input of the game's own problem.
    pub fn apply(self, game: Game, text: &str) -> Vec<u8> {
        self.apply_to(game.into(), text)
    }

    pub(super) fn apply_to(self, problem: ProblemId, text: &str) -> Vec<u8> {
        (self.change)(problem, text)
    }
}

/// An input, a mangling and a notation. Its text is the names of the problem and of those two on one
/// line, and then the clean input.
#[derive(Clone, Debug)]
pub struct MangledInput {
    pub(super) input: Input,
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

    fn coverage_points() -> Vec<&'static str> {
        Mangling::ALL
            .iter()
            .map(|mangling| mangling.name)
            .chain(Notation::coverage_points())
            .collect()
    }

    fn generate(choices: &mut Choices<'_>) -> MangledInput {
        let notation = Notation::numbered(choices.below(Notation::COUNT));
        MangledInput { mangling: choices.pick(Mangling::ALL), notation, input: any_input(choices) }
    }

    /// Reads a byte each for the mangling, the problem and the notation, and then an input as that problem does.
    fn from_bytes(bytes: &[u8]) -> MangledInput {
        let bytes = &mut Unstructured::new(bytes);
        let [mangling, problem, notation] = record(bytes).unwrap_or_default().map(usize::from);
        let problem = ProblemId::ALL[problem % ProblemId::ALL.len()];
        let input = with_problem!(problem, P => P::wrap(P::from_bytes(bytes)));
        MangledInput {
            mangling: Mangling::ALL[mangling % Mangling::ALL.len()],
            notation: Notation::numbered(notation),
            input,
        }
    }

    fn starting_bytes(choices: &mut Choices<'_>) -> Vec<u8> {
        let header = [Mangling::ALL.len(), ProblemId::ALL.len(), Notation::COUNT]
            .map(|count| choices.below(count));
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
        let known = names.trim().split_once(' ').and_then(|(problem, rest)| {
            let (mangling, notation) = rest.split_once(' ').unzip();
            let mangling = mangling.unwrap_or(rest);
            Some((
                problem.parse::<ProblemId>().ok()?,
                *Mangling::ALL.iter().find(|known| known.name == mangling)?,
                notation.map_or(Some(Notation::default()), Notation::named)?,
            ))
        });
        let unknown =
            || ReadError::at(Place { line: 1, column: 1 }, "a game and a mangling", "other words");
        let (problem, mangling, notation) = known.ok_or_else(unknown)?;
        Ok(Self { input: problem.read(rest)?, mangling, notation })
    }

    fn shrinks(&self) -> impl Iterator<Item = Self> {
        self.input.shrinks().map(|input| Self {
            input,
            mangling: self.mangling,
            notation: self.notation,
        })
    }

    fn compare(&self, (): &(), session: &mut Session) -> Result<(), Mismatch> {
        session.cover(self.mangling.name);
        let problem = self.input.problem();
        let text = self.mangling.apply_to(problem, &self.input.to_string());
        session.cover_bits(BYTES, text.len());
        session.work += text.len();
        let read = problem.read(&text);
        let may_refuse =
            self.mangling.moves_drawn_tiles && with_problem!(problem, P => P::ROWS == Rows::Drawn);
        if session.compared(read.as_ref().map_or(may_refuse, |input| *input == self.input)) {
            return self.notation.check(&self.input.boards(), session);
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
        write!(f, "{} {}", self.input.problem(), self.mangling.name)?;
        if self.notation != Notation::default() {
            write!(f, " {}", self.notation)?;
        }
        write!(f, "\n{}", self.input)
    }
}
