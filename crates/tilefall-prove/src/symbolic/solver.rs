//! This module asks the SAT solver whether some bits are always true, and has its answer checked.

use std::time::Instant;

use foldhash::{HashMap, HashSet};

use super::certificate::{Answer, Certificates, Formula};
use super::circuit::{Bit, Gate};
use super::sat;
use crate::verdict::Failure;

/// A value for every unknown, as the set of those that are true.
pub(crate) struct Model(HashSet<Bit>);

impl Model {
    pub(crate) fn value(&self, unknown: Bit) -> bool {
        self.0.contains(&unknown)
    }
}

/// A SAT solver, which takes a deadline.
pub(crate) type Sat = fn(&Formula, Instant) -> Result<Answer, Failure>;

pub(crate) struct Solver {
    sat: Sat,
    deadline: Instant,
    /// The queries whose certificates were accepted.
    proved: HashSet<Query>,
    lemmas: u64,
}

impl Solver {
    pub(crate) fn new(deadline: Instant) -> Self {
        Self::using(sat::solve, deadline)
    }

    pub(crate) fn using(sat: Sat, deadline: Instant) -> Self {
        Self { sat, deadline, proved: HashSet::default(), lemmas: 0 }
    }

    /// Returns what the checker has accepted so far.
    pub(crate) fn certificates(&self) -> Certificates {
        Certificates { count: self.proved.len() as u64, lemmas: self.lemmas }
    }

    pub(crate) fn check_time(&self) -> Result<(), Failure> {
        if Instant::now() < self.deadline { Ok(()) } else { Err(Failure::OutOfTime) }
    }

    /// Looks for values that make every condition true and some goal false. `None` is a proof that
    /// there are none: the goals are the constant true, or a certificate was accepted.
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

        let formula = query.formula();
        match (self.sat)(&formula, self.deadline)? {
            Answer::Satisfiable(values) => {
                formula.check_model(&values)?;
                copies.retain(|_, copy| values[copy.index()]);
                Ok(Some(Model(copies.into_keys().map(Bit::of_gate).collect())))
            }
            Answer::Unsatisfiable(proof) => {
                self.lemmas += formula.check_proof(&proof, self.deadline)?;
                self.proved.insert(query);
                Ok(None)
            }
        }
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

    /// Returns the Tseitin encoding of the gates, with the conditions and the goals.
    fn formula(&self) -> Formula {
        let literals = |bits: &[Bit]| Vec::from_iter(bits.iter().copied().map(Bit::literal));
        let mut clauses = Vec::new();
        for (index, &gate) in self.gates.iter().enumerate() {
            let out = Bit::of_gate(index);
            let definition: &[&[Bit]] = match gate {
                Gate::False => &[&[!out]],
                Gate::Unknown => &[],
                Gate::And(a, b) => &[&[!out, a], &[!out, b], &[out, !a, !b]],
                Gate::Xor(a, b) => &[&[!out, a, b], &[!out, !a, !b], &[out, !a, b], &[out, a, !b]],
            };
            clauses.extend(definition.iter().copied().map(literals));
        }
        clauses.extend(self.conditions.iter().map(|&condition| literals(&[condition])));
        Formula { variables: self.gates.len() as u32, clauses, goals: literals(&self.goals) }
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
        assert!(solver.certificates().count > 100, "{:?}", solver.certificates());
    }

    #[test]
    fn running_out_of_time_is_no_proof() {
        let [a, b, c] = [0; 3].map(Bit::unknown);
        let tautology = (a & (b ^ c)).equals((a & b) ^ (a & c));
        let answer = Solver::new(Instant::now()).refute(&[], &[tautology]);
        assert!(matches!(answer, Err(Failure::OutOfTime)));
    }
}
