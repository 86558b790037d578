//! The inputs of a stress test, for any problem.

use crate::game::Game;
use crate::problem::{Problem, Scope, schedule};
use crate::registry::{Input, ProblemId, Registered, with_problem};

/// An endless sequence of inputs: tiny ones first, and then ordinary ones with the corners of the
/// statement's ranges among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Schedule {
    problem: ProblemId,
    /// The problem's game. Setting another one chooses that game's own problem.
    pub game: Game,
    /// Together with its number, this fixes each input within one release.
    pub seed: u64,
    /// Whether to go beyond the statement.
    pub scope: Scope,
    /// Whether to keep to tiny inputs throughout.
    pub small: bool,
}

impl ProblemId {
    /// Returns the sequence of inputs that keep to the statement's promises.
    pub fn schedule(self, seed: u64) -> Schedule {
        Schedule { problem: self, game: self.game(), seed, scope: Scope::Statement, small: false }
    }
}

impl Schedule {
    pub(super) fn problem(&self) -> ProblemId {
        if self.problem.game() == self.game { self.problem } else { self.game.into() }
    }

    /// Returns the number of inputs in a default run, which passes every corner.
    pub fn default_length(&self) -> u64 {
        with_problem!(self.problem(), P => P::STRESS_INPUTS)
    }

    /// Makes the input with this number, from 0.
    pub fn input(&self, number: u64) -> Input {
        with_problem!(self.problem(), P => P::wrap(self.input_of::<P>(number)))
    }

    pub(super) fn input_of<P: Problem>(&self, number: u64) -> P::Input {
        schedule::input::<P>(self.seed, self.scope, self.small, number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::registry::with_input;

    fn is_promised(input: &Input) -> bool {
        with_input!(input, P, input => Scope::Statement.allows::<P>(input))
    }

    #[test]
    fn default_inputs_keep_the_statement_s_promises() {
        for &problem in ProblemId::ALL {
            let schedule = problem.schedule(7);
            let needed = with_problem!(problem, P => schedule::inputs_to_pass_every_corner::<P>());
            assert!(needed <= schedule.default_length());
            for number in 0..200 {
                let input = schedule.input(number);
                assert!(is_promised(&input), "{problem} {number}");
                problem.validate(input.to_string().as_bytes()).unwrap();
            }
        }
    }

    #[test]
    fn wide_inputs_go_beyond_them() {
        use ProblemId::{Link, Mooyo, Popstar, Puyo, Uva710};
        for problem in [Popstar, Puyo, Link, Mooyo, Uva710] {
            let schedule = Schedule { scope: Scope::Wide, ..problem.schedule(7) };
            assert!((0..64).any(|number| !is_promised(&schedule.input(number))), "{problem}");
        }
    }

    #[test]
    fn setting_the_game_changes_the_problem() {
        let schedule = Schedule { game: Game::Link, ..ProblemId::Puyo.schedule(1) };
        assert_eq!(schedule.input(0).problem(), ProblemId::Link);
    }
}
