//! Judges an output.

use std::io::Read;

use tilefall_core::ReadError;
use tilefall_core::text::{Place, escape, to_utf8};

use super::run::run;
use super::{Engine, Problem, RunError, show};
use crate::harness::{Failure, Mismatch, Session};

/// A message quotes this many characters of a line.
const QUOTED: usize = 80;

/// What is wrong with an output.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Rejection {
    /// Whether it is not even in the form of an answer.
    pub malformed: bool,
    /// The first wrong line or drop, and why. It is safe to print.
    pub message: String,
    /// The number of the move that is wrong, from 0 through the whole input, if one is.
    pub wrong_move: Option<usize>,
}

/// Decodes `output`, and judges it as an answer to `input`. This fails only if the input is bad.
pub(crate) fn check<P: Problem>(
    input: &[u8],
    output: &[u8],
) -> Result<Result<(), Rejection>, RunError> {
    let mut decoded = Vec::new();
    to_utf8(Box::new(output))
        .and_then(|mut text| text.read_to_end(&mut decoded))
        .map_err(ReadError::Io)?;
    let output = String::from_utf8_lossy(&decoded);
    P::check(input, output.trim_end_matches(|c: char| c.is_whitespace() || c == '\x1a'))
}

/// Plays an input in lockstep, and then checks both the reference's output and the `known` one.
pub(crate) fn verify_answer<P: Problem>(
    input: &P::Input,
    known: &[u8],
    session: &mut Session,
) -> Result<(), Box<Failure>> {
    P::verify(input, session)?;
    let text = input.to_string();
    let mut printed = Vec::new();
    let by_reference = run::<P>(Engine::Reference, &mut text.as_bytes(), &mut printed);
    let outputs = [("reference", by_reference.map(|_| &printed[..])), ("the file", Ok(known))];
    for (name, output) in outputs {
        let fault = match output.and_then(|output| check::<P>(text.as_bytes(), output)) {
            Ok(verdict) => verdict.err().map(|rejection| rejection.to_string()),
            Err(error) => Some(error.to_string()),
        };
        if let (false, Some(fault)) = (session.compared(fault.is_none()), fault) {
            let mismatch = Mismatch::new(name, "the printed output", "the engine's", fault);
            return Err(Box::new(Failure::new(P::GAME.name(), text, mismatch)));
        }
    }
    Ok(())
}

/// Compares an output with the fast engine's, word by word.
pub(super) fn against_engine<P: Problem>(
    mut input: &[u8],
    output: &str,
) -> Result<Result<(), Rejection>, RunError> {
    let mut expected = Vec::new();
    let text = input;
    run::<P>(Engine::Fast, &mut input, &mut expected)?;
    // An empty output would be right for an input that is missing, and nothing would be checked.
    if expected.is_empty() && P::is_empty(&P::read(text)?) {
        return Err(ReadError::at(Place { line: 1, column: 1 }, "at least one case", "none").into());
    }
    let mut verdict = check_words::<P>(&String::from_utf8_lossy(&expected), output);
    if let (false, Err(rejection @ Rejection { malformed: false, .. })) =
        (P::ANSWERS_EACH_MOVE, &mut verdict)
    {
        let story = show::story::<P>(&P::read(text)?, None, 0..0).ok();
        rejection.wrong_move = story.and_then(|story| story.moves().checked_sub(1));
    }
    Ok(verdict)
}

/// Compares what a program printed with the literal reference's output, byte for byte.
pub(crate) fn compare_outputs(
    program: &str,
    literal: &[u8],
    actual: &[u8],
    session: &mut Session,
) -> Result<(), Mismatch> {
    fn lines(text: &[u8]) -> impl Iterator<Item = String> {
        let lines = text.split_inclusive(|&byte| byte == b'\n');
        lines.map(|line| line.escape_ascii().to_string()).chain(["no line".to_owned()])
    }
    let mut pairs = (1..).zip(lines(literal).zip(lines(actual)));
    match pairs.find(|(_, (literal, actual))| !session.compared(literal == actual)) {
        Some((number, (literal, actual))) => {
            Err(Mismatch::new(program, format!("line {number} of the output"), literal, actual))
        }
        None => Ok(()),
    }
}

/// Quotes the start of a line so that it is safe to print.
pub(crate) fn quote(line: &str) -> String {
    let line = line.trim();
    let shown: String = line.chars().take(QUOTED).collect();
    format!("`{}{}`", escape(&shown), if shown.len() < line.len() { "..." } else { "" })
}

fn check_words<P: Problem>(expected: &str, output: &str) -> Result<(), Rejection> {
    let mut words = (1..)
        .zip(output.lines())
        .flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, line, word)));
    let mut moves = 0;
    let mut heading = None;
    for wanted in expected.lines().filter(|line| !line.is_empty()) {
        let is_move = P::ANSWERS_EACH_MOVE && !P::is_heading(wanted);
        for (position, wanted_word) in wanted.split(' ').enumerate() {
            let (malformed, place, found) = match words.next() {
                Some((_, _, word)) if word == wanted_word => continue,
                Some((number, line, word)) => {
                    let malformed = !could_be_answer::<P>(position, wanted_word, word);
                    (malformed, format!("line {number}"), quote(line))
                }
                None => (true, "the output ends early".to_owned(), "nothing".to_owned()),
            };
            let subject = match heading {
                _ if !is_move => String::new(),
                Some(heading) => format!(" in {heading}"),
                None => format!(" for {} {}", P::MOVE_NAME, moves + 1),
            };
            let message = format!("{place}: expected `{wanted}`{subject}, found {found}");
            return Err(Rejection { malformed, message, wrong_move: is_move.then_some(moves) });
        }
        match is_move {
            true => moves += 1,
            false => heading = Some(wanted.trim_end_matches(':').to_lowercase()),
        }
    }
    words.next().map_or(Ok(()), |(number, line, _)| {
        let message =
            format!("line {number}: expected the end of the output, found {}", quote(line));
        Err(Rejection { malformed: true, message, wrong_move: None })
    })
}

/// Whether `word` could stand, in the answer to some other input, where `wanted` stands here.
fn could_be_answer<P: Problem>(position: usize, wanted: &str, word: &str) -> bool {
    let form = |word: &str| {
        let mut form: Vec<char> =
            (word.chars()).map(|c| if c.is_ascii_digit() || c == '-' { '0' } else { c }).collect();
        form.dedup_by(|a, b| (*a, *b) == ('0', '0'));
        String::from_iter(form)
    };
    let others = P::interchangeable_words(position);
    let wanted = form(wanted);
    let word = form(word);
    wanted == word || others.contains(&&*wanted) && others.contains(&&*word)
}
