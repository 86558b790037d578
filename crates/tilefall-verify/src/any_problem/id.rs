//! What can be asked of a problem.

use std::io::{Read, Write};
use std::str::FromStr;

use strum::VariantArray;
use tilefall_core::ReadError;
use tilefall_reference::Erratum;

use crate::game::Game;
use crate::generate::Choices;
use crate::problem::{
    BadRecipe, Engine, Problem, Recipe, Rejection, RunError, RunNotes, Scope, check, recipe, run,
    schedule, validate,
};
use crate::registry::{Input, ProblemId, Registered, with_problem};

/// The error for a name that is not a problem's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the problems are {}", Vec::from_iter(ProblemId::ALL.iter().map(|id| id.name())).join(", "))]
#[non_exhaustive]
pub struct UnknownProblem;

impl ProblemId {
    /// Every problem.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Returns its name in commands and folders.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Returns the other names that it parses from, such as `hdu1175` for `link`.
    pub fn aliases(self) -> &'static [&'static str] {
        with_problem!(self, P => P::ALIASES)
    }

    /// Returns `NAME`, if its judge has programs read `NAME.in` and write `NAME.out`.
    pub fn file_stem(self) -> Option<&'static str> {
        with_problem!(self, P => P::FILE_STEM)
    }

    /// Returns the game that it is played by.
    pub fn game(self) -> Game {
        with_problem!(self, P => P::GAME)
    }

    /// Returns what one of its moves is called, such as "click" or "query".
    pub fn move_name(self) -> &'static str {
        with_problem!(self, P => P::MOVE_NAME)
    }

    /// Whether every input has just one right output.
    pub fn has_one_answer(self) -> bool {
        with_problem!(self, P => P::HAS_ONE_ANSWER)
    }

    /// Reads an input, forgiving what copying and saving do to text.
    ///
    /// # Errors
    ///
    /// It fails, naming the place, if the text is not in the problem's format.
    pub fn read(self, text: &[u8]) -> Result<Input, ReadError> {
        with_problem!(self, P => P::read(text).map(P::wrap))
    }

    /// Writes the judge's output for an input, and returns the errata that changed a decision.
    ///
    /// # Errors
    ///
    /// It stops at bad input, at a failed write, or where the literal engine has no answer or does not
    /// exist. The cases that were finished before that have been written.
    pub fn run(
        self,
        engine: Engine,
        input: impl Read,
        output: impl Write,
    ) -> Result<Vec<Erratum>, RunError> {
        self.run_with_notes(engine, input, output).map(|notes| notes.errata)
    }

    /// Works like [`ProblemId::run`], and also says what was left out of the input.
    ///
    /// # Errors
    ///
    /// It fails where [`ProblemId::run`] does.
    pub fn run_with_notes(
        self,
        engine: Engine,
        mut input: impl Read,
        mut output: impl Write,
    ) -> Result<RunNotes, RunError> {
        with_problem!(self, P => run::run::<P>(engine, &mut input, &mut output))
    }

    /// Judges `output` as an answer to `input`. White space does not matter, and where several
    /// outputs are right, any of them is accepted.
    ///
    /// # Errors
    ///
    /// The outer error is for an input that is bad or has no case, and for a Puyo plan that would take
    /// too long to judge. The inner one says what is wrong with the output.
    pub fn check(self, input: &[u8], output: &[u8]) -> Result<Result<(), Rejection>, RunError> {
        with_problem!(self, P => check::check::<P>(input, output))
    }

    /// Checks that a text is in the judge's format, to the byte, and within the statement's limits.
    ///
    /// # Errors
    ///
    /// It names the first place where the text is not.
    pub fn validate(self, text: &[u8]) -> Result<(), ReadError> {
        with_problem!(self, P => validate::validate::<P>(text))
    }

    /// Makes an input in the problem's format. A size or a count that the recipe gives is followed
    /// even beyond the statement's limits.
    ///
    /// # Errors
    ///
    /// It fails if the format cannot hold what the recipe asks for.
    pub fn generate(self, recipe: &Recipe, choices: &mut Choices<'_>) -> Result<Input, BadRecipe> {
        with_problem!(self, P => recipe::generate::<P>(recipe, choices).map(P::wrap))
    }

    /// Makes an input as `tilefall gen` does. With [`Scope::Statement`] it always passes
    /// [`ProblemId::validate`], and a recipe with no size gives a small, typical example.
    ///
    /// # Errors
    ///
    /// It fails if the format cannot hold what the recipe asks for, or if its scope rules that out.
    pub fn example(self, recipe: &Recipe, choices: &mut Choices<'_>) -> Result<Input, BadRecipe> {
        with_problem!(self, P => recipe::example::<P>(recipe, choices).map(P::wrap))
    }

    /// Makes a test set: tiny inputs, ordinary ones and every corner, each with the name of its kind.
    pub fn suite(self, seed: u64, scope: Scope) -> impl Iterator<Item = (&'static str, Input)> {
        let tests: Box<dyn Iterator<Item = _> + Send + Sync> = with_problem!(self, P => {
            Box::new(schedule::suite::<P>(seed, scope).map(|(kind, input)| (kind, P::wrap(input))))
        });
        tests
    }
}

impl FromStr for ProblemId {
    type Err = UnknownProblem;

    fn from_str(name: &str) -> Result<Self, UnknownProblem> {
        let is_named = |problem: &Self| problem.name() == name || problem.aliases().contains(&name);
        Self::ALL.iter().copied().find(is_named).ok_or(UnknownProblem)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::generate::Shape;

    #[test]
    fn an_example_within_the_statement_is_valid_or_refused() {
        let sizes = [(1, 1), (1, 2), (4, 4), (5, 5), (20, 20), (4, 20), (15, 10), (299, 299)];
        let sizes = sizes.into_iter().chain([(999, 1), (1000, 1), (1, 1000), (1, 1001)]);
        let sizes = sizes.chain([(6, 12), (10, 1), (10, 100), (10, 101), (75, 75), (76, 1)]);
        let sizes = Vec::from_iter(sizes.map(Some).chain([None; 10]));
        let colours = [1, 2, 3, 6, 7, i32::MAX as u32, 1 << 31, u32::MAX].map(Some);
        for &problem in ProblemId::ALL {
            let mut made = 0;
            for number in 0..600 {
                let choices = &mut Choices::seeded(1, number);
                let recipe = Recipe {
                    size: choices.pick(&sizes),
                    colours: choices.pick(&colours).filter(|_| choices.one_in(2)),
                    shape: Some(choices.pick(Shape::ALL)).filter(|_| choices.one_in(2)),
                    moves: Some(choices.pick(&[0, 1, 49, 50])).filter(|_| choices.one_in(3)),
                    boards: Some(choices.pick(&[1, 2])).filter(|_| choices.one_in(3)),
                    min_group: Some(choices.pick(&[1, 10, 11, 1001])).filter(|_| choices.one_in(8)),
                    ..Recipe::default()
                };
                let Ok(input) = problem.example(&recipe, choices) else { continue };
                let verdict = problem.validate(input.to_string().as_bytes());
                assert!(verdict.is_ok(), "{problem} {recipe:?}: {verdict:?}");
                made += 1;
            }
            assert!(made > 50, "{problem}: {made}");
        }
    }

    #[test]
    fn the_default_example_fits_a_screen_and_has_varied_answers() {
        for (&problem, seed) in ProblemId::ALL.iter().flat_map(|id| (1..=20).map(move |n| (id, n)))
        {
            let input = problem.example(&Recipe::default(), &mut Choices::seeded(seed, 0)).unwrap();
            let board = input.boards()[0];
            let answer = input.answer().unwrap();
            let fewest_colours = if problem == ProblemId::Uva710 { 1 } else { 2 };
            assert!(board.tile_count() >= 10, "{input}");
            assert!(board.colour_counts().len() >= fewest_colours, "{input}");
            assert!(input.to_string().lines().count() <= 30, "{input}");
            match with_problem!(problem, P => P::ANSWERS_EACH_MOVE) {
                true => assert!(BTreeSet::from_iter(answer.lines()).len() >= 2, "{input}{answer}"),
                false => assert!(input.story(None, 0..0).unwrap().moves() >= 3, "{input}"),
            }
        }
    }

    #[test]
    fn every_name_and_alias_is_one_problem_s() {
        for &problem in ProblemId::ALL {
            for name in problem.aliases().iter().chain([&problem.name()]) {
                assert_eq!(name.parse(), Ok(problem));
            }
        }
    }
}
