//! Compares the literal reference with a compiled original, byte for byte.

use std::io;

use super::check::compare_outputs;
use super::run::run;
use super::{Engine, Problem, Recipe, RunNotes, Scope};
use crate::generate::Choices;
use crate::harness::{Failure, Mismatch, Session, shrink};
use crate::process::{Ending, Program};

/// The most runs of the program that shrinking a difference takes.
const SHRINK_RUNS: usize = 2000;

/// Runs `program` until it has been compared on `inputs` random inputs. Those on which the C++ is
/// undefined are counted, and passed over. A failure comes with the number of its input.
pub(crate) fn compare_with_literal<P: Problem>(
    program: &Program,
    seed: u64,
    inputs: u64,
    session: &mut Session,
) -> io::Result<Option<(u64, Failure)>> {
    let before = session.tally.cases;
    for case in (0..).take_while(|case| *case < inputs.saturating_mul(100)) {
        let choices = &mut Choices::seeded(seed, case);
        let boards = P::HAS_MANY_BOARDS.then(|| choices.pick(&[1, 1, 2, 3]));
        let moves = P::MOVES_FOR_ORIGINAL;
        let recipe = Recipe { scope: Scope::Wide, boards, moves, ..Recipe::default() };
        let input = P::generate(&recipe, choices);
        if let Some(mismatch) = compare::<P>(program, &input, session)? {
            let mut runs = 0..SHRINK_RUNS;
            let (input, mismatch) = shrink::minimize(
                (input, mismatch),
                |input| Box::new(P::shrinks(input)),
                |input| compare::<P>(program, input, &mut Session::default()).ok().flatten(),
                || runs.next().is_some(),
            );
            let failure = Failure::new(P::GAME.name(), input.to_string(), mismatch);
            return Ok(Some((case, failure)));
        }
        if session.tally.cases - before == inputs {
            return Ok(None);
        }
    }
    let compared = session.tally.cases - before;
    Err(io::Error::other(format!("only {compared} of {inputs} inputs could be compared")))
}

fn compare<P: Problem>(
    program: &Program,
    input: &P::Input,
    session: &mut Session,
) -> io::Result<Option<Mismatch>> {
    let text = input.to_string();
    let mut expected = Vec::new();
    let Ok(RunNotes { errata, .. }) =
        run::<P>(Engine::Literal, &mut text.as_bytes(), &mut expected)
    else {
        session.cover("passed over as undefined");
        return Ok(None);
    };
    session.begin_case();
    errata.iter().for_each(|erratum| session.cover(erratum.name()));

    let run = program.run(text.as_bytes())?;
    if run.ending != Ending::Exited(0) {
        return Ok(Some(Mismatch::new("the program", "its end", "exit code 0", run.ending)));
    }
    Ok(compare_outputs("the program", &expected, &run.stdout, session).err())
}
