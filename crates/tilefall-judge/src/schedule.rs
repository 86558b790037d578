//! The order in which a program meets its inputs. The smallest come first, so that a failure is
//! easy to read. Ordinary ones follow, with the corners of the statement's ranges and the directed
//! inputs among them.

use tilefall_lockstep::generate::Choices;

use crate::problem::{AnyInput, Problem};
use crate::spec::{InputSpec, Kind, Scope};

/// The number of inputs at the start that are kept tiny.
const TINY: u64 = 48;
/// After those, one input in this many is a corner, until each corner has had its turn.
const CORNER_EVERY: u64 = 6;
/// The directed inputs come this long after each of those, until they run out.
const DIRECTED_AFTER: u64 = 3;
/// From then on, one input in this many is.
const LATER_CORNER_EVERY: u64 = 100;

/// An endless sequence of a problem's inputs.
#[derive(Clone, Copy)]
pub struct Schedule {
    /// The problem.
    pub problem: &'static dyn Problem,
    /// Together with its number, this fixes each input within one release.
    pub seed: u64,
    /// Whether to go beyond the statement.
    pub scope: Scope,
    /// Whether to keep to tiny inputs throughout.
    pub small: bool,
}

impl Schedule {
    /// Returns the sequence of inputs that keep to the statement's promises.
    pub fn new(problem: &'static dyn Problem, seed: u64) -> Self {
        Self { problem, seed, scope: Scope::Statement, small: false }
    }

    /// Makes the input with this number, from 0.
    pub fn input(&self, number: u64) -> AnyInput {
        let Some(later) = number.checked_sub(TINY).filter(|_| !self.small) else {
            let place = number % TINY;
            let extra = (place * 3 / TINY) as usize;
            return self.of_kind(Kind::Tiny { number: place, extra }, number);
        };
        if later % CORNER_EVERY == DIRECTED_AFTER
            && let Some(input) = self.directed(later / CORNER_EVERY)
        {
            return input;
        }
        let corners = self.problem.corners();
        let is_first_turn = later / CORNER_EVERY < corners.len() as u64;
        let every = if is_first_turn { CORNER_EVERY } else { LATER_CORNER_EVERY };
        if !later.is_multiple_of(every) {
            return self.of_kind(Kind::Ordinary, number);
        }
        let corner = corners[(later / every) as usize % corners.len()];
        self.generate(corner, &mut Choices::seeded(self.seed, number))
    }

    /// Makes a test set: tiny inputs, ordinary ones, every corner and the directed ones, each with the
    /// name of its kind.
    pub fn suite(self) -> impl Iterator<Item = (&'static str, AnyInput)> {
        let tiny = (0..TINY).step_by(4).map(move |number| ("tiny", self.input(number)));
        let ordinary =
            (TINY..TINY + 24).map(move |number| ("ordinary", self.of_kind(Kind::Ordinary, number)));
        let corners = (100..).zip(self.problem.corners()).map(move |(number, spec)| {
            ("corner", self.generate(spec, &mut Choices::seeded(self.seed, number)))
        });
        let directed = (0..).map_while(move |number| Some(("directed", self.directed(number)?)));
        tiny.chain(ordinary).chain(corners).chain(directed)
    }

    fn directed(&self, number: u64) -> Option<AnyInput> {
        self.problem.directed(number.try_into().ok()?, &mut Choices::seeded(self.seed, number))
    }

    fn of_kind(&self, kind: Kind, number: u64) -> AnyInput {
        let choices = &mut Choices::seeded(self.seed, number);
        self.generate(self.problem.spec(kind, self.scope, choices), choices)
    }

    fn generate(&self, spec: InputSpec, choices: &mut Choices<'_>) -> AnyInput {
        self.problem.generate(&InputSpec { scope: self.scope, ..spec }, choices)
    }
}

#[cfg(test)]
mod tests {
    use std::any::Any;

    use tilefall_formats::link;
    use tilefall_lockstep::games::chain::Field;
    use tilefall_reference::link::is_joined;

    use super::*;
    use crate::{PROBLEMS, problem_named};

    #[test]
    fn default_inputs_keep_the_statement_s_promises() {
        for &problem in PROBLEMS {
            let needed = TINY + CORNER_EVERY * problem.corners().len() as u64;
            assert!(needed <= problem.description().stress_inputs);
            for number in 0..200 {
                let input = Schedule::new(problem, 7).input(number);
                assert!(Scope::Statement.allows(&*input), "{problem} {number}");
                problem.validate(input.to_string().as_bytes()).unwrap();
            }
        }
    }

    /// Lists the directed inputs of a default `stress`, which must be those of the suite too.
    fn directed(name: &str, seed: u64) -> Vec<AnyInput> {
        let schedule = Schedule::new(problem_named(name).unwrap(), seed);
        let inputs = Vec::from_iter((0..).map_while(|number| schedule.directed(number)));
        for (number, input) in (0..).zip(&inputs) {
            let place = TINY + DIRECTED_AFTER + number * CORNER_EVERY;
            assert!(place < schedule.problem.description().stress_inputs);
            assert_eq!(schedule.input(place).to_string(), input.to_string());
        }
        inputs
    }

    #[test]
    fn chains_of_every_length_come_for_every_seed() {
        let steps = |input: &AnyInput, min_group| {
            Field { grid: input.boards()[0].clone(), min_group }.resolve(None).0
        };
        for seed in 1..=3 {
            let lengths = directed("boj11559", seed).into_iter().map(|input| steps(&input, 4));
            assert!(lengths.eq(1..=18));
            let groups = [4; 19].into_iter().chain([3, 2]);
            let inputs = directed("mooyo", seed).into_iter().zip(groups);
            let lengths = inputs.map(|(input, min_group)| steps(&input, min_group));
            assert!(lengths.eq((1..=18).chain([25, 33, 50])));
        }
        let suite = Schedule::new(problem_named("boj11559").unwrap(), 1).suite();
        assert_eq!(suite.filter(|&(kind, _)| kind == "directed").count(), 18);
    }

    #[test]
    fn each_shape_of_path_is_open_and_blocked_on_each_edge() {
        let inputs = directed("link", 1);
        assert_eq!(inputs.len(), 4);
        for input in inputs {
            let link::Input(cases) = (&*input as &dyn Any).downcast_ref().unwrap();
            let open = cases.iter().filter(|case| is_joined(&case.grid, case.queries[0]));
            // The two paths in the margin are not allowed here.
            assert_eq!((open.count(), cases.len()), (28, 2 * 28 + 2));
        }
    }

    #[test]
    fn wide_inputs_go_beyond_them() {
        for name in ["popstar", "puyo", "link", "mooyo", "uva710"] {
            let schedule = Schedule::new(problem_named(name).unwrap(), 7);
            let schedule = Schedule { scope: Scope::Wide, ..schedule };
            let is_promised = |number| Scope::Statement.allows(&*schedule.input(number));
            assert!(!(0..64).all(is_promised), "{name}");
        }
    }
}
