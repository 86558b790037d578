//! Holds the literal reference against answers that the compiled originals once gave.
//!
//! The C++ is not part of this project, so without these a clone could never check the claim that
//! the reference follows it. `cargo xtask record` writes the files.

use tilefall_core::Game;
use tilefall_judge::{compare_with_literal, problem_named};
use tilefall_lockstep::harness::{Failure, Mismatch, Session};
use tilefall_reference::Erratum;

const INPUT_MARK: &str = "--- input\n";
const OUTPUT_MARK: &str = "--- output\n";
/// The coverage point that counts the runs, so that an empty recording fails.
const RUNS: &str = "recorded runs";

/// What one original printed on a number of inputs.
pub(crate) struct Recording {
    pub(crate) game: Game,
    text: &'static str,
    /// The errata that the inputs must set off.
    errata: &'static [Erratum],
}

/// A click off the board is missing from PopStar's errata, since the C++ is undefined there.
pub(crate) const RECORDINGS: &[Recording] = &[
    Recording {
        game: Game::Popstar,
        text: include_str!("../recorded/popstar.txt"),
        errata: &[Erratum::PopstarRowBound, Erratum::PopstarStaleBoard],
    },
    Recording { game: Game::Samegame, text: include_str!("../recorded/samegame.txt"), errata: &[] },
    Recording {
        game: Game::Puyo,
        text: include_str!("../recorded/puyo.txt"),
        errata: &[Erratum::PuyoColumnCount],
    },
    Recording { game: Game::Link, text: include_str!("../recorded/link.txt"), errata: &[] },
];

impl Recording {
    /// Lists the text of each run: an input, the mark, and the output.
    pub(crate) fn runs(&self) -> Vec<&'static str> {
        self.text.split(INPUT_MARK).skip(1).collect()
    }

    pub(crate) fn coverage_points(&self) -> Vec<&'static str> {
        self.errata.iter().map(|erratum| erratum.name()).chain([RUNS]).collect()
    }

    pub(crate) fn verify(&self, run: &str, session: &mut Session) -> Result<(), Box<Failure>> {
        let (input, output) = run.split_once(OUTPUT_MARK).unwrap_or((run, "no recorded output"));
        session.cover(RUNS);
        let problem = problem_named(self.game.name()).expect("each original solves a problem");
        let result = compare_with_literal(problem, input, || Ok(output.into()), session)
            .unwrap_or_else(|error| {
                Err(Mismatch::new("literal", "the run", "the recorded output", error))
            });
        result.map_err(|mismatch| {
            Box::new(Failure::new(self.game.name(), input.to_owned(), mismatch))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_change_to_a_recorded_output_is_noticed() {
        for recording in RECORDINGS {
            let run = recording.runs()[0];
            let passes = |run: &str| recording.verify(run, &mut Session::default()).is_ok();
            assert!(passes(run));
            assert!(!passes(&format!("{run}0\n")) && !passes(run.trim_end()));
            assert!(!passes(&run.replace(OUTPUT_MARK, "")));
        }
    }
}
