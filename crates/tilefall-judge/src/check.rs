//! Judges an output.

use tilefall_core::ReadError;
use tilefall_core::text::{Place, cut, escape, read_output};
use tilefall_lockstep::harness::{Failure, Mismatch, Session};

use crate::errors::{Rejection, RunError};
use crate::problem::{Description, Input, Problem};
use crate::run::Engine;

impl dyn Problem {
    /// Judges `output` as an answer to `input`. White space does not matter, and where several
    /// outputs are right, any of them is accepted.
    ///
    /// # Errors
    ///
    /// The outer error is for an input that is bad or has no case, and for a Puyo plan past the limit
    /// on falls. The inner one says what is wrong with the output.
    pub fn check(&self, input: &[u8], output: &[u8]) -> Result<Result<(), Rejection>, RunError> {
        let output = &match read_output(output) {
            Ok(output) => output,
            Err(error) => {
                self.read(input)?;
                let message = error.to_string();
                return Ok(Err(Rejection { malformed: true, message, wrong_move: None }));
            }
        };
        match self.description().checker {
            Some(checker) => checker(input, output),
            None => self.check_against_engine(input, output),
        }
    }

    /// Plays an input in lockstep, and then checks both the reference's output and the `known` one.
    ///
    /// # Errors
    ///
    /// It fails if the engines disagree with each other, or with the known output.
    pub fn verify_answer(
        &self,
        input: &dyn Input,
        known: &[u8],
        session: &mut Session,
    ) -> Result<(), Box<Failure>> {
        input.play_in_lockstep(session)?;
        let text = input.to_string();
        let mut printed = Vec::new();
        let by_reference = self.run(Engine::Reference, text.as_bytes(), &mut printed);
        let outputs = [("reference", by_reference.map(|_| &printed[..])), ("the file", Ok(known))];
        for (name, output) in outputs {
            let fault = match output.and_then(|output| self.check(text.as_bytes(), output)) {
                Ok(verdict) => verdict.err().map(|rejection| rejection.to_string()),
                Err(error) => Some(error.to_string()),
            };
            session.compared(fault.is_none());
            if let Some(fault) = fault {
                let mismatch = Mismatch::new(name, "the printed output", "the engine's", fault);
                return Err(Box::new(Failure::new(self.description().game.name(), text, mismatch)));
            }
        }
        Ok(())
    }

    /// Compares an output with the fast engine's, word by word.
    fn check_against_engine(
        &self,
        input: &[u8],
        output: &str,
    ) -> Result<Result<(), Rejection>, RunError> {
        let mut expected = Vec::new();
        self.run(Engine::Fast, input, &mut expected)?;
        // An empty output would be right for an input that is missing, and nothing would be checked.
        if expected.is_empty() && self.read(input)?.boards().is_empty() {
            let start = Place { line: 1, column: 1 };
            return Err(ReadError::at(start, "at least one case", "none").into());
        }
        let mut verdict =
            check_words(self.description(), &String::from_utf8_lossy(&expected), output);
        if let Err(rejection @ Rejection { malformed: false, .. }) = &mut verdict
            && !self.description().answers_each_move
        {
            let story = self.read(input)?.story(None, 0..0).ok();
            rejection.wrong_move = story.and_then(|story| story.moves().checked_sub(1));
        }
        Ok(verdict)
    }
}

/// Quotes a line of output, with room for the longest right one.
fn quote(line: &str) -> String {
    format!("`{}`", escape(&cut(line.trim(), 80)))
}

fn check_words(problem: &Description, expected: &str, output: &str) -> Result<(), Rejection> {
    let mut words = (1..)
        .zip(output.lines())
        .flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, line, word)));
    let mut moves = 0;
    let mut heading = None;
    for wanted in expected.lines().filter(|line| !line.is_empty()) {
        let is_heading = problem.heading.is_some_and(|word| wanted.starts_with(word));
        let is_move = problem.answers_each_move && !is_heading;
        for wanted_word in wanted.split(' ') {
            let (malformed, place, found) = match words.next() {
                Some((_, _, word)) if word == wanted_word => continue,
                Some((number, line, word)) => {
                    let malformed = !could_be_answer(problem, wanted_word, word);
                    (malformed, format!("line {number}"), quote(line))
                }
                None => (true, "the output ends early".to_owned(), "nothing".to_owned()),
            };
            let subject = match heading {
                _ if !is_move => String::new(),
                Some(heading) => format!(" in {heading}"),
                None => format!(" for {} {}", problem.move_name, moves + 1),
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
fn could_be_answer(problem: &Description, wanted: &str, word: &str) -> bool {
    let form = |word: &str| {
        let mut form: Vec<char> =
            (word.chars()).map(|c| if c.is_ascii_digit() || c == '-' { '0' } else { c }).collect();
        form.dedup_by(|a, b| (*a, *b) == ('0', '0'));
        String::from_iter(form)
    };
    let wanted = form(wanted);
    let word = form(word);
    let has_both = |set: &&[&str]| set.contains(&&*wanted) && set.contains(&&*word);
    wanted == word || problem.alternatives.iter().any(has_both)
}
