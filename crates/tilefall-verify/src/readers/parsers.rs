//! Checks that any bytes at all get an answer or a proper error, and never a panic or a silent misread.

use std::fmt;

use arbitrary::Unstructured;
use tilefall_core::samegame::{Puzzle, read_moves};
use tilefall_core::text::{Place, escape, read_text};
use tilefall_core::{Game, Grid, Position, ReadError, shisen, tsu};
use tilefall_judge::{Description, Engine, PROBLEMS, Problem, Rows, RunError};
use tilefall_lockstep::generate::{Choices, boards};
use tilefall_lockstep::harness::{Case, Mismatch, Property, Session, shrink};

use super::mangling::{Mangling, any_input};
use super::notation::Notation;
use super::round_trip::read_again;

const LONG_NUMBER: &str = "number of 9 digits or more";

/// Words that parsers tend to get wrong.
const TRICKY_WORDS: &[&[u8]] = &[
    b"0",
    b"-1",
    b"+2",
    b"1.5",
    b"4097",
    b"4294967296",
    b"99999999999999999999",
    b"x",
    b"R",
    b"\n",
    b" ",
    b"\r",
    b"\0",
    b"\x1a",
    b"\x1b[2J",
    b"\xff",
    b"\xc2\xa0",
    b"\xe2\x80\xae",
    b"Input\n",
    b",",
    b"\"",
    b"[",
    b"]",
    b"\n\n",
];

/// One text in each format that is not a judge's.
const NON_JUDGE_SAMPLES: &[&str] = &[
    "1 . .\n2 0 3\n",
    "RG.\nRGB\n",
    "3x2c3s2:1,0,0,2,2,3\n",
    "score: 4\nmoves: 0,0 12,3\n",
    "BRG...\nBBRGO.\nRRGG.P\n",
    "https://www.puyop.com/s/pg0ra09i0_1oda\n",
    "https://ishikawapuyo.net/simu/pe.html?pg0ra09i0\n",
    "https://puyonexus.com/chainsim/?w=6&h=12&chain=547000554700447700\n",
    "https://www.puyop.com/s/=120_1q]U5U70\n",
    "https://ips.karou.jp/simu/pn.html?~04.12603._cgmEq1__200\n",
    "https://puyonexus.com/chainsim/??(6,12)60000471050\n",
    "Field 1\n\" Y    \"\n\"RG@ B \"\n\n,Y,,,,\n",
    "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/samegame.html#2c3s2:1,2,1,3\n",
    ",0,1,2\n0,1,,\n1,1,2,2\n",
    "RG./RGB\n",
    "{\"testIn\": \"0 -1\\n0 1\"}\n",
    "http://www.inosendo.com/puyo/rensim/??60000471050\n",
    "https://www.pndsng.com/puyo/index.html?a67da4bea4\n",
    "// ..G\n// RRYB\n",
];

/// Any bytes. In its text, `\xNN` stands for a byte that is not printable ASCII.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bytes(pub(super) Vec<u8>);

/// The property that every reader copes with any bytes.
pub struct Parsers;

impl Property for Parsers {
    type Case = Bytes;
    const NAME: &'static str = "parsers";
    const GAME: Option<Game> = None;
    const CASES: u64 = 20_000;
    const MOST_FUZZ_WORK: usize = 2_600;
    const GENERATE: fn(&mut Choices<'_>) -> Bytes = generate;
    const FROM_BYTES: fn(&mut Unstructured<'_>) -> Bytes = from_bytes;
    const STARTING_BYTES: fn(&mut Choices<'_>) -> Vec<u8> = starting_bytes;

    fn coverage_points() -> Vec<&'static str> {
        let accepted = PROBLEMS.iter().map(|problem| problem.name());
        let others = [
            "a plain grid",
            "a board to solve",
            "a Shisen-Sho board",
            "a line of moves",
            "a Tsu field",
        ];
        accepted
            .chain(others)
            .chain([
                "refused",
                "refused by a related problem",
                "refused after a finished case",
                LONG_NUMBER,
            ])
            .collect()
    }
}

fn generate(choices: &mut Choices<'_>) -> Bytes {
    let (problem, input) = any_input(choices);
    let text = match choices.below(4) {
        0 => Some(choices.pick(NON_JUDGE_SAMPLES).to_owned()),
        1 => {
            let boards = Vec::from_iter(input.boards().into_iter().map(Grid::renumbered));
            Notation::numbered(choices.below(Notation::COUNT)).write(&boards)
        }
        _ => None,
    };
    let text = text.unwrap_or_else(|| input.to_string());
    if choices.one_in(4) {
        return Bytes(with_other_numbers(choices, &text).into());
    }
    let mut bytes = choices.pick(Mangling::ALL).apply(problem.description(), &text);
    for _ in 0..choices.below(3) {
        let start = choices.below(bytes.len());
        let end = bytes.len().min(start + choices.pick(&[0, 1, 2, 10, usize::MAX / 2]));
        let word = if choices.one_in(3) { &[] } else { choices.pick(TRICKY_WORDS) };
        bytes.splice(start..end, word.iter().copied());
    }
    Bytes(bytes)
}

fn from_bytes(bytes: &mut Unstructured<'_>) -> Bytes {
    Bytes(bytes.bytes(bytes.len()).unwrap_or_default().to_vec())
}

fn starting_bytes(choices: &mut Choices<'_>) -> Vec<u8> {
    generate(choices).0
}

/// Replaces a few words with numbers of any length, or writes them with a sign or leading zeros.
pub(super) fn with_other_numbers(choices: &mut Choices<'_>, text: &str) -> String {
    let mut words: Vec<String> = text.split_inclusive([' ', '\n']).map(str::to_owned).collect();
    for _ in 0..choices.within(1..=3) {
        let index = boards::coordinate(choices, words.len());
        let Some(word) = words.get_mut(index) else { break };
        let (number, separator) = word.split_at(word.trim_end().len());
        *word = match (choices.below(5), number.parse::<u128>()) {
            (0, _) => format!("{}{word}", "0".repeat(choices.within(1..=24))),
            (1, _) => format!("{}{word}", choices.pick(&["+", "-"])),
            // This would read as the same number in an integer that wraps round.
            (2, Ok(number)) => {
                format!("{}{separator}", number + (1 << choices.pick(&[8, 16, 32, 64])))
            }
            _ => format!("{}{separator}", choices.magnitude()),
        };
    }
    words.concat()
}

impl Case for Bytes {
    type Subject = ();
    const SHIPPED: &'static () = &();

    fn parse(mut text: &[u8]) -> Result<Self, ReadError> {
        let mut bytes = Vec::new();
        while let [first, rest @ ..] = text {
            let code = match text {
                [b'\\', b'x', digits @ ..] => {
                    digits.get(..2).and_then(|digits| str::from_utf8(digits).ok())
                }
                _ => None,
            };
            let code = code.and_then(|digits| u8::from_str_radix(digits, 16).ok());
            bytes.push(code.unwrap_or(*first));
            text = if code.is_some() { &text[4..] } else { rest };
        }
        Ok(Self(bytes))
    }

    fn shrinks(&self) -> impl Iterator<Item = Self> {
        shrink::sublists(&self.0).map(Self)
    }

    fn compare(&self, (): &(), session: &mut Session) -> Result<(), Mismatch> {
        session.work += 10 * self.0.len();
        for &problem in PROBLEMS {
            self.check_problem(problem, session)?;
        }
        self.check_format("a plain grid", session, read_grid, print_grid)?;
        self.check_format("a board to solve", session, read_boards, |boards| {
            boards.iter().map(|board| print_grid(board.grid())).collect()
        })?;
        self.check_format("a Shisen-Sho board", session, read_shisen_boards, |boards| {
            boards.iter().map(print_grid).collect()
        })?;
        self.check_format("a line of moves", session, read_moves, |moves| {
            moves.iter().map(|cell| format!("{},{} ", cell.column, cell.row)).collect()
        })?;
        self.check_format("a Tsu field", session, read_fields, |fields| {
            let urls = fields.iter().map(|(_, _, url)| format!("{url}\n"));
            urls.collect()
        })
    }
}

/// A line such as `---` is a title. This drops those before the first number, and the next one with
/// all that is under it. A text with no number stays whole, since it is not an input.
fn without_titles(text: &str) -> String {
    let has_number = |line: &&str| line.contains(|c: char| c.is_ascii_digit());
    if !has_number(&text) {
        return text.to_owned();
    }
    let lines = text.split_inclusive(['\r', '\n']).filter(|line| !line.trim().is_empty());
    lines.skip_while(|line| !has_number(line)).take_while(has_number).collect()
}

fn read_grid(text: &[u8]) -> Result<Grid, ReadError> {
    String::from_utf8_lossy(text).parse()
}

/// Prints a grid in a form that has one reading: its size, and then a nested list.
fn print_grid(grid: &Grid) -> String {
    let cell = |&colour: &u32| if colour == 0 { ".,".to_owned() } else { format!("{colour},") };
    let rows = grid.rows().map(|row| format!("[{}]\n", row.iter().map(cell).collect::<String>()));
    format!("{}x{}\n[{}]\n", grid.width(), grid.height(), rows.collect::<String>())
}

fn read_boards(text: &[u8]) -> Result<Vec<Position>, ReadError> {
    Ok(Puzzle::read_all(text, None)?.into_iter().map(|puzzle| puzzle.position).collect())
}

fn read_shisen_boards(text: &[u8]) -> Result<Vec<Grid>, ReadError> {
    Ok(shisen::Puzzle::read_all(text, None)?.into_iter().map(|puzzle| puzzle.grid).collect())
}

fn read_fields(text: &[u8]) -> Result<Vec<(tsu::Layout, Vec<tsu::Move>, String)>, ReadError> {
    let mut reader = tsu::Reader::new(text)?;
    let entries = std::iter::from_fn(|| reader.next_entry().transpose());
    entries
        .map(|entry| entry.map(|entry| (entry.layout, entry.moves.clone(), entry.puyop_url())))
        .collect()
}

impl Bytes {
    /// What is read must come back the same once it is printed.
    fn check_format<T: PartialEq + fmt::Debug>(
        &self,
        format: &'static str,
        session: &mut Session,
        read: impl Fn(&[u8]) -> Result<T, ReadError>,
        print: impl Fn(&T) -> String,
    ) -> Result<(), Mismatch> {
        let value = match read(&self.0) {
            Ok(value) => value,
            Err(error) => return self.check_error(format, &error, session),
        };
        session.cover(format);
        match read(print(&value).as_bytes()) {
            again if !session.compared(again.as_ref().ok() == Some(&value)) => {
                let step = format!("{format}, printed and read again");
                Err(Mismatch::of_values("the parser", step, &Ok::<_, ReadError>(value), &again))
            }
            _ => Ok(()),
        }
    }

    /// Both engines and the reader of whole inputs must accept or refuse the bytes alike.
    fn check_problem(
        &self,
        problem: &'static dyn Problem,
        session: &mut Session,
    ) -> Result<(), Mismatch> {
        let run = |engine| {
            let mut output = Vec::new();
            let result = problem.run(engine, &self.0[..], &mut output);
            (result, output)
        };
        let (result, output) = run(Engine::Fast);
        let (expected_result, expected) = run(Engine::Reference);
        let whole = problem.read(&self.0);

        let errors = [result.as_ref().err(), expected_result.as_ref().err()]
            .map(|e| e.map(RunError::to_string));
        let expected_error = whole.as_ref().err().map(ReadError::to_string);
        if !session.compared(errors.iter().all(|error| *error == expected_error)) {
            return Err(Mismatch::new(
                "run",
                format!("reading {problem}"),
                format!("{expected_error:?}"),
                format!("{errors:?}"),
            ));
        }
        let is_right = match problem.has_one_answer() || whole.is_err() {
            true => output == expected,
            false => matches!(problem.check(&self.0, &output), Ok(Ok(()))),
        };
        if !session.compared(is_right) {
            let [expected, actual] = [expected, output].map(|text| Self(text).to_string());
            return Err(Mismatch::new(
                "engine",
                format!("the output of {problem}"),
                expected,
                actual,
            ));
        }
        match whole {
            Ok(input) => {
                session.cover_if(!output.is_empty(), problem.name());
                let printed = input.to_string();
                self.check_numbers(problem.description(), &printed, session)?;
                match problem.read(printed.as_bytes()) {
                    Ok(again) if session.compared(*again == *input) => Ok(()),
                    again => Err(read_again(&input, again)),
                }
            }
            Err(error) => {
                session.cover(match output.is_empty() {
                    _ if !problem.description().has_original => "refused by a related problem",
                    true => "refused",
                    false => "refused after a finished case",
                });
                self.check_error(problem.name(), &error, session)
            }
        }
    }

    /// Both engines share the reader, so they would agree on a misread number. Where a text is only
    /// numbers, the standard library reads it too, and must find the numbers that were `printed`.
    fn check_numbers(
        &self,
        problem: &Description,
        printed: &str,
        session: &mut Session,
    ) -> Result<(), Mismatch> {
        let is_plain = self
            .0
            .iter()
            .all(|byte| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b' ' | b'\t' | b'\r' | b'\n'));
        if !is_plain || problem.rows == Rows::Packed {
            return Ok(());
        }
        let numbers = |text: &str| {
            Vec::from_iter(text.split_ascii_whitespace().map(|word| word.parse::<i128>().ok()))
        };
        let text = without_titles(&String::from_utf8_lossy(&self.0));
        let mut expected = numbers(&text);
        let actual = numbers(printed);
        if expected.len() < actual.len() {
            expected.extend(numbers(problem.terminator));
        }
        session.cover_if(
            expected.iter().flatten().any(|number| number.abs() >= 100_000_000),
            LONG_NUMBER,
        );
        session.expect_equal(
            "the parser",
            format_args!("the numbers of {}", problem.name),
            &expected,
            &actual,
        )
    }

    /// An error names a place in the text, and is safe to print.
    fn check_error(
        &self,
        format: &str,
        error: &ReadError,
        session: &mut Session,
    ) -> Result<(), Mismatch> {
        if let ReadError::Input(input) = error {
            let breaks = self.0.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count() as u64;
            let Place { line, column } = input.place;
            // Columns count normalized characters, of which a ligature may give several.
            let normalized = || read_text(&self.0[..]).map_or(0, |text| text.len());
            let is_within = |length: usize| (1..=length as u64 + 1).contains(&column);
            let is_inside = (1..=breaks + 1).contains(&line)
                && (is_within(self.0.len()) || is_within(normalized()));
            let is_printable = |text: &str| text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
            let is_plain = |text: &str| is_printable(text) || escape(text) == text;
            let quotes_well = (input.excerpt.iter()).all(|excerpt| {
                is_plain(&excerpt.text) && excerpt.text.get(excerpt.span.clone()).is_some()
            });
            if session.compared(is_inside && quotes_well && is_plain(&input.to_string())) {
                return Ok(());
            }
        }
        let expected = "a printable error at a place in the text";
        Err(Mismatch::new(
            "the parser",
            format!("reading {format}"),
            expected,
            format!("{error:?}"),
        ))
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&byte| match byte {
            b'\n' | b' '..=b'~' if byte != b'\\' => write!(f, "{}", char::from(byte)),
            _ => write!(f, "\\x{byte:02x}"),
        })
    }
}
