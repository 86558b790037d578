//! Tests a compiled original against the literal reference.

use std::io;
use std::time::Duration;

use tilefall_core::Game;
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::{Failure, Mismatch, Session, shrink};
use tilefall_process::{Ending, Program};

use crate::literal::compare_with_literal;
use crate::problem::{AnyInput, Problem};
use crate::spec::{InputSpec, Scope};

/// Runs a compiled original until it has been compared on `inputs` random inputs. Those on which the
/// C++ is undefined are counted, and passed over. A failure comes shrunk, with the number of its input.
///
/// # Errors
///
/// It fails if the program cannot start, or if nearly all the inputs are passed over.
pub fn test_original(
    problem: &(dyn Problem + 'static),
    program: &Program,
    seed: u64,
    inputs: u64,
    session: &mut Session,
) -> io::Result<Option<(u64, Failure)>> {
    let compare = |input: &AnyInput, session: &mut Session| -> io::Result<Option<Mismatch>> {
        let text = input.to_string();
        let mut error = None;
        let original = || match program.run(text.as_bytes()).map_err(|cause| error = Some(cause)) {
            Ok(run) if run.ending == Ending::Exited(0) => Ok(run.stdout),
            Ok(run) => Err(Mismatch::new("the original", "its end", "exit code 0", run.ending)),
            Err(()) => Ok(Vec::new()),
        };
        let verdict = compare_with_literal(problem, &text, original, session);
        session.cover_if(verdict.is_err(), "passed over as undefined");
        error.map_or(Ok(verdict.ok().and_then(Result::err)), Err)
    };
    let before = session.tally.cases;
    for case in 0..inputs.saturating_mul(100) {
        let choices = &mut Choices::seeded(seed, case);
        let boards = problem.description().has_many_boards.then(|| choices.pick(&[1, 1, 2, 3]));
        // That original clears its whole array for each query.
        let moves = (problem.description().game == Game::Link).then_some(8);
        let spec = InputSpec { scope: Scope::Wide, boards, moves, ..InputSpec::default() };
        let input = problem.generate(&spec, choices);
        if let Some(mismatch) = compare(&input, session)? {
            let (input, mismatch) = shrink::minimize(
                (input, mismatch),
                |input| input.smaller(),
                Duration::from_secs(20),
                |input| compare(input, &mut Session::default()).ok(),
            );
            return Ok(Some((case, Failure::new(problem.name(), input.to_string(), mismatch))));
        }
        if session.tally.cases - before == inputs {
            return Ok(None);
        }
    }
    let compared = session.tally.cases - before;
    Err(io::Error::other(format!("only {compared} of {inputs} inputs could be compared")))
}
