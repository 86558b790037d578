//! Any bytes at all get an answer or a proper error, and never a panic or a silent misread.

use std::fmt;

use tilefall_core::text::{Place, escape};
use tilefall_core::{Grid, ReadError};

use super::{Mess, any_input};
use crate::judge::{self, Engine, Input, RunError};
use crate::{Case, Dice, Game, Mismatch, Property, Session, shrink};

/// Words that parsers get wrong.
const SPLINTERS: &[&[u8]] = &[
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
];

/// Any bytes. In its text, `\xNN` stands for a byte that is not printable ASCII.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bytes(Vec<u8>);

/// The property that every reader copes with any bytes.
pub struct Parsers;

impl Property for Parsers {
    type Case = Bytes;
    const NAME: &'static str = "parsers";
    const GAME: Option<Game> = None;
    const CASES: u64 = 20_000;

    fn reach() -> Vec<&'static str> {
        let accepted = Game::ALL.iter().map(|game| game.name());
        accepted.chain(["refused", "refused after a finished case"]).collect()
    }

    fn generate(dice: &mut Dice<'_>) -> Bytes {
        let input = any_input(dice);
        let mut bytes = dice.pick(Mess::ALL).apply(input.game(), &input.to_string());
        for _ in 0..dice.below(3) {
            let start = dice.below(bytes.len());
            let end = bytes.len().min(start + dice.pick(&[0, 1, 2, 10, usize::MAX / 2]));
            let splinter = if dice.one_in(3) { &[] } else { dice.pick(SPLINTERS) };
            bytes.splice(start..end, splinter.iter().copied());
        }
        Bytes(bytes)
    }

    fn from_bytes(bytes: &[u8]) -> Bytes {
        Bytes(bytes.to_vec())
    }

    fn starting_bytes(dice: &mut Dice<'_>) -> Vec<u8> {
        Self::generate(dice).0
    }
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
        for &game in Game::ALL {
            self.check_game(game, session)?;
        }
        match String::from_utf8_lossy(&self.0).parse::<Grid>() {
            Ok(grid) if grid.width() > 1 && grid.to_string().parse().ok() != Some(grid.clone()) => {
                Err(Mismatch::new(
                    "the parser",
                    "a plain grid, printed and read again",
                    grid,
                    "another",
                ))
            }
            Ok(_) => Ok(()),
            Err(error) => self.check_error("a plain grid", &error),
        }
    }
}

impl Bytes {
    fn check_game(&self, game: Game, session: &mut Session) -> Result<(), Mismatch> {
        let run = |engine| {
            let mut output = Vec::new();
            let result = judge::run(game, engine, &self.0[..], &mut output);
            (result, output)
        };
        let ((result, output), (expected_result, expected)) =
            (run(Engine::Fast), run(Engine::Reference));
        let whole = Input::read(game, &self.0);
        session.tally.steps += 1;

        let errors = [result.as_ref().err(), expected_result.as_ref().err()]
            .map(|e| e.map(RunError::to_string));
        let due = whole.as_ref().err().map(ReadError::to_string);
        if errors.iter().any(|error| *error != due) {
            return Err(Mismatch::new(
                "run",
                format!("reading {game}"),
                format!("{due:?}"),
                format!("{errors:?}"),
            ));
        }
        let is_right = match (game, &whole) {
            (Game::Puyo, Ok(_)) => matches!(judge::check(game, &self.0, &output), Ok(Ok(()))),
            _ => output == expected,
        };
        if !is_right {
            let [expected, actual] = [expected, output].map(|text| text.escape_ascii().to_string());
            return Err(Mismatch::new("engine", format!("the output of {game}"), expected, actual));
        }
        match whole {
            Ok(input) => {
                session.meet_if(!output.is_empty(), game.name());
                match Input::read(game, input.to_string().as_bytes()) {
                    Ok(again) if again == input => Ok(()),
                    again => Err(Mismatch::new(
                        "the parser",
                        "reading it again",
                        input,
                        format!("{again:?}"),
                    )),
                }
            }
            Err(error) => {
                session.meet(if output.is_empty() {
                    "refused"
                } else {
                    "refused after a finished case"
                });
                self.check_error(game.name(), &error)
            }
        }
    }

    /// An error names a place in the text, and is safe to print.
    fn check_error(&self, format: &str, error: &ReadError) -> Result<(), Mismatch> {
        if let ReadError::Input(input) = error {
            let breaks = self.0.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count() as u64;
            let Place { line, column } = input.place;
            let is_inside =
                (1..=breaks + 1).contains(&line) && (1..=self.0.len() as u64 + 1).contains(&column);
            let is_plain = |text: &str| escape(text) == text;
            let quotes_well = (input.excerpt.iter()).all(|excerpt| {
                is_plain(&excerpt.text) && excerpt.text.get(excerpt.span.clone()).is_some()
            });
            if is_inside && quotes_well && is_plain(&input.to_string()) {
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
