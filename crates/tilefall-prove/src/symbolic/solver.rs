//! This module asks the SAT solver, batsat, whether some bits are always true.

use std::time::Instant;

use batsat::{BasicCallbacks, BasicSolver, Lit, SolverInterface, SolverOpts, lbool};
use foldhash::{HashMap, HashSet};

use super::circuit::{Bit, Gate};
use crate::verdict::Failure;

/// A value for every unknown, as the set of those that are true.
pub(crate) struct Model(HashSet<Bit>);

impl Model {
    pub(crate) fn value(&self, unknown: Bit) -> bool {
        self.0.contains(&unknown)
    }
}

pub(crate) struct Solver {
    deadline: Instant,
    proved: HashSet<Query>,
}

impl Solver {
    pub(crate) fn new(deadline: Instant) -> Self {
        Self { deadline, proved: HashSet::default() }
    }

    pub(crate) fn check_time(&self) -> Result<(), Failure> {
        if Instant::now() < self.deadline { Ok(()) } else { Err(Failure::OutOfTime) }
    }

    /// Looks for values that make every condition true and some goal false. `None` is a proof that
    /// there are none.
    pub(crate) fn refute(
        &mut self,
        conditions: &[Bit],
        goals: &[Bit],
    ) -> Result<Option<Model>, Failure> {
        if goals.iter().all(|&goal| goal == Bit::TRUE) {
            return Ok(None);
        }
        // What holds under fewer conditions holds under all. Those on the goals' own columns are
        // usually enough, and they make the query small.
        let columns = goals.iter().fold(0, |columns, goal| columns | goal.columns());
        let mut near = conditions.to_vec();
        near.retain(|condition| condition.columns() & !columns == 0);
        match self.solve(&near, goals)? {
            Some(_) if near.len() < conditions.len() => self.solve(conditions, goals),
            answer => Ok(answer),
        }
    }

    fn solve(&mut self, conditions: &[Bit], goals: &[Bit]) -> Result<Option<Model>, Failure> {
        let mut query = Query::default();
        let mut copies = HashMap::default();
        query.goals = goals.iter().map(|&bit| query.copy(bit, &mut copies)).collect();
        query.conditions = conditions.iter().map(|&bit| query.copy(bit, &mut copies)).collect();
        if self.proved.contains(&query) {
            return Ok(None);
        }

        let mut callbacks = BasicCallbacks::new();
        let deadline = self.deadline;
        callbacks.set_stop(move || Instant::now() >= deadline);
        let mut sat = BasicSolver::new(SolverOpts::default(), callbacks);
        let variables: Vec<_> = query.gates.iter().map(|_| sat.new_var_default()).collect();
        let literal = |bit: Bit| Lit::new(variables[bit.index()], !bit.is_negated());
        query.for_each_clause(|clause| {
            sat.add_clause_reuse(&mut clause.iter().copied().map(literal).collect());
        });
        for &goal in &query.goals {
            let answer = sat.solve_limited(&[literal(!goal)]);
            if answer == lbool::TRUE {
                copies.retain(|_, copy| sat.value_lit(literal(*copy)) == lbool::TRUE);
                return Ok(Some(Model(copies.into_keys().map(Bit::of_gate).collect())));
            }
            if answer != lbool::FALSE {
                return Err(Failure::OutOfTime);
            }
            // A goal that is proved helps with the next.
            sat.add_clause_reuse(&mut vec![literal(goal)]);
        }
        self.proved.insert(query);
        Ok(None)
    }
}

/// The part of the circuit that one question depends on, numbered afresh. Most columns of a board
/// give equal queries, so each is solved once.
#[derive(Default, PartialEq, Eq, Hash)]
struct Query {
    gates: Vec<Gate>,
    conditions: Vec<Bit>,
    goals: Vec<Bit>,
}

impl Query {
    /// Copies a bit and all that it depends on. `copies` has the gates that are already here.
    fn copy(&mut self, bit: Bit, copies: &mut HashMap<usize, Bit>) -> Bit {
        if !copies.contains_key(&bit.index()) {
            let gate = match bit.gate() {
                Gate::And(a, b) => Gate::And(self.copy(a, copies), self.copy(b, copies)),
                Gate::Xor(a, b) => Gate::Xor(self.copy(a, copies), self.copy(b, copies)),
                leaf @ (Gate::False | Gate::Unknown) => leaf,
            };
            copies.insert(bit.index(), Bit::of_gate(self.gates.len()));
            self.gates.push(gate);
        }
        copies[&bit.index()].negated_if(bit.is_negated())
    }

    /// Gives the conditions, and the Tseitin encoding of the gates.
    fn for_each_clause(&self, mut add: impl FnMut(&[Bit])) {
        for (index, &gate) in self.gates.iter().enumerate() {
            let out = Bit::of_gate(index);
            let clauses: &[&[Bit]] = match gate {
                Gate::False => &[&[!out]],
                Gate::Unknown => &[],
                Gate::And(a, b) => &[&[!out, a], &[!out, b], &[out, !a, !b]],
                Gate::Xor(a, b) => &[&[!out, a, b], &[!out, !a, !b], &[out, !a, b], &[out, a, !b]],
            };
            clauses.iter().for_each(|clause| add(clause));
        }
        self.conditions.iter().for_each(|&condition| add(&[condition]));
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use tilefall_core::Rng;

    use super::*;

    /// This covers the folding, the sharing, the encoding, the choice of conditions and the cache.
    #[test]
    fn agrees_with_the_truth_tables_of_random_formulas() {
        let rng = &mut Rng::new(1);
        let mut answers = [0; 2];
        let mut solver = Solver::new(Instant::now() + Duration::from_secs(3600));
        for _ in 0..3000 {
            let unknowns = [0, 1, 2].map(Bit::unknown);
            let mut pool = Vec::from_iter(unknowns.into_iter().zip([0xAA_u8, 0xCC, 0xF0]));
            pool.push((Bit::FALSE, 0));
            for _ in 0..12 {
                let [(a, x), (b, y)] = [(); 2].map(|()| pool[rng.below(pool.len())]);
                pool.push([(a & b, x & y), (a | b, x | y), (a ^ b, x ^ y), (!a, !x)][rng.below(4)]);
            }
            let [condition, first, second] = [(); 3].map(|()| pool[rng.below(pool.len())]);
            let refuting_rows = condition.1 & !(first.1 & second.1);
            let model = solver.refute(&[condition.0], &[first.0, second.0]).unwrap();
            answers[usize::from(model.is_some())] += 1;
            match model {
                None => assert_eq!(refuting_rows, 0),
                Some(model) => {
                    let row: u8 = (0..3).map(|n| u8::from(model.value(unknowns[n])) << n).sum();
                    assert_eq!(refuting_rows >> row & 1, 1);
                }
            }
        }
        assert!(answers.iter().all(|&count| count > 500), "{answers:?}");
    }

    #[test]
    fn running_out_of_time_is_no_proof() {
        let [a, b, c] = [0; 3].map(Bit::unknown);
        let tautology = (a & (b ^ c)).equals((a & b) ^ (a & c));
        let answer = Solver::new(Instant::now()).refute(&[], &[tautology]);
        assert!(matches!(answer, Err(Failure::OutOfTime)));
    }
}
