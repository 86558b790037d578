//! Compares the literal reference with an original program, byte for byte.

use tilefall_lockstep::harness::{Mismatch, Session};

use crate::errors::RunError;
use crate::problem::Problem;
use crate::run::Engine;

/// Compares what the original printed for an input with the literal reference's output. `original`
/// is asked for that output only if the C++ is defined on the input.
///
/// # Errors
///
/// The outer error says why the literal reference has no answer, and the inner one where the outputs differ.
pub fn compare_with_literal(
    problem: &(dyn Problem + 'static),
    input: &str,
    original: impl FnOnce() -> Result<Vec<u8>, Mismatch>,
    session: &mut Session,
) -> Result<Result<(), Mismatch>, RunError> {
    let mut literal = Vec::new();
    let notes = problem.run(Engine::Literal, input.as_bytes(), &mut literal)?;
    session.begin_case();
    notes.errata.iter().for_each(|erratum| session.cover(erratum.name()));
    Ok(original().and_then(|actual| {
        for (number, (literal, actual)) in (1..).zip(lines(&literal).zip(lines(&actual))) {
            if !session.compared(literal == actual) {
                let place = format!("line {number} of the output");
                return Err(Mismatch::new("the original", place, literal, actual));
            }
        }
        Ok(())
    }))
}

fn lines(text: &[u8]) -> impl Iterator<Item = String> {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| line.escape_ascii().to_string()).chain(["no line".to_owned()])
}
