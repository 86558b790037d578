//! Holds the literal reference against a compiled original, byte for byte.

use std::io;

use super::{Ending, Program};
use crate::campaign::Finding;
use crate::judge::{self, Engine, Input, Recipe, Scope};
use crate::{Dice, Failure, Game, Mismatch, Session, shrink};

/// The most runs of the program that shrinking a difference takes.
const SHRINK_RUNS: usize = 2000;

/// Runs `program` until it has been compared on `inputs` random inputs. Those on which the C++ is
/// undefined are counted, and passed over.
pub fn compare_with_literal(
    program: &Program,
    game: Game,
    seed: u64,
    inputs: u64,
    session: &mut Session,
) -> io::Result<Option<Finding>> {
    for case in (0..).take_while(|case| *case < 100 * inputs) {
        let dice = &mut Dice::seeded(seed, case);
        let boards = (game != Game::Puyo).then(|| dice.pick(&[1, 1, 2, 3]));
        // The link original clears its whole array for each query.
        let moves = (game == Game::Link).then_some(8);
        let recipe = Recipe { scope: Scope::Wide, boards, moves, ..Recipe::default() };
        let input = recipe.make(game, dice).map_err(io::Error::other)?;
        if let Some(mismatch) = compare(program, &input, session)? {
            let mut runs = 0..SHRINK_RUNS;
            let (input, mismatch) = shrink::minimize(
                (input, mismatch),
                Input::shrinks,
                |input| compare(program, input, &mut Session::default()).ok().flatten(),
                || runs.next().is_some(),
            );
            let failure = Failure::new(game.name(), input.to_string(), mismatch);
            return Ok(Some(Finding::new(format!("original-{game}"), case, failure)));
        }
        if session.tally.cases == inputs {
            break;
        }
    }
    Ok(None)
}

fn compare(
    program: &Program,
    input: &Input,
    session: &mut Session,
) -> io::Result<Option<Mismatch>> {
    let (text, mut expected) = (input.to_string(), Vec::new());
    let Ok(errata) = judge::run(input.game(), Engine::Literal, text.as_bytes(), &mut expected)
    else {
        session.meet("passed over as undefined");
        return Ok(None);
    };
    session.begin_case();
    session.tally.steps += 1;
    errata.iter().for_each(|erratum| session.meet(erratum.name()));

    let run = program.run(text.as_bytes())?;
    if run.ending != Ending::Exited(0) {
        return Ok(Some(Mismatch::new("the program", "its end", "exit code 0", run.ending)));
    }
    let lines = |text: &[u8]| -> Vec<String> {
        let lines = text.split_inclusive(|&byte| byte == b'\n');
        lines.map(|line| line.escape_ascii().to_string()).chain(["no line".to_owned()]).collect()
    };
    let pairs = (1..).zip(lines(&expected).into_iter().zip(lines(&run.stdout)));
    Ok(pairs.into_iter().find(|(_, (literal, actual))| literal != actual).map(
        |(number, (literal, actual))| {
            Mismatch::new("the program", format!("line {number} of the output"), literal, actual)
        },
    ))
}
