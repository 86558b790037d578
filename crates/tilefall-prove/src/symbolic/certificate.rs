//! This module checks the SAT solver's answers, so that the solver need not be trusted.
//!
//! "No counterexample" must come with a DRAT proof, which dratify checks. That crate shares no code
//! with the solver, and gets its clauses from our own [`Formula`].

use std::time::Instant;

use dratify::{Checker, Lit, neg, var_of};

use crate::verdict::Failure;

/// A question for the solver: can every clause be true while some goal is false?
///
/// Variable `v` has the literal `2 * v`, and its negation is `2 * v + 1`.
pub(crate) struct Formula {
    pub(super) variables: u32,
    pub(super) clauses: Vec<Vec<Lit>>,
    pub(super) goals: Vec<Lit>,
}

/// What the solver says of a formula. Nothing may rely on it before it is checked.
pub(crate) enum Answer {
    /// A value for each variable.
    Satisfiable(Vec<bool>),
    /// A DRAT proof, which ends with the empty clause.
    Unsatisfiable(Vec<Step>),
}

/// A line of a DRAT proof.
#[derive(Clone)]
pub(crate) enum Step {
    Add(Vec<Lit>),
    Delete(Vec<Lit>),
}

/// The number and size of the certificates that the checker accepted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Certificates {
    /// The DRAT proofs. A question that comes up again is not counted again.
    pub count: u64,
    /// The clauses that they derive, each of which was checked.
    pub lemmas: u64,
}

impl Formula {
    /// Returns the whole question as clauses. The last says that some goal is false.
    fn cnf(&self) -> Vec<Vec<Lit>> {
        let mut some_goal_fails = Vec::from_iter(self.goals.iter().copied().map(neg));
        // The checker takes a repeated literal of an input clause for two.
        some_goal_fails.sort_unstable();
        some_goal_fails.dedup();
        self.clauses.iter().cloned().chain([some_goal_fails]).collect()
    }

    /// Checks that the values make every clause true and some goal false.
    pub(super) fn check_model(&self, values: &[bool]) -> Result<(), Failure> {
        let is_true = |&lit: &Lit| values.get(var_of(lit) as usize) == Some(&(lit & 1 == 0));
        let is_model = values.len() == self.variables as usize
            && self.clauses.iter().all(|clause| clause.iter().any(is_true))
            && !self.goals.iter().all(is_true);
        if is_model {
            return Ok(());
        }
        Err(Failure::Unproved("the solver's model does not satisfy its formula".to_owned()))
    }

    /// Checks that a proof refutes this formula, and returns the number of its lemmas.
    pub(super) fn check_proof(&self, proof: &[Step], deadline: Instant) -> Result<u64, Failure> {
        // batsat needs only unit propagation (RUP). Without RAT every lemma follows from the formula,
        // so no deletion, applied or ignored, can let a false one through.
        let allows_rat = false;
        let applies_deletions = true;
        let mut checker = Checker::new(self.variables, &self.cnf(), allows_rat, applies_deletions);
        let mut lemmas = 0;
        for (number, step) in (1_u64..).zip(proof) {
            if Instant::now() >= deadline {
                return Err(Failure::OutOfTime);
            }
            let refuse =
                |fault: &str| refusal(&format!("step {number} of {} {fault}", proof.len()));
            let (Step::Add(clause) | Step::Delete(clause)) = step;
            // The checker would allocate room for every variable up to that one.
            if clause.iter().any(|&lit| var_of(lit) >= self.variables) {
                return Err(refuse("has a variable that the formula lacks"));
            }
            let is_deletion = matches!(step, Step::Delete(_));
            if !checker.check_step(is_deletion, clause) {
                return Err(refuse("does not follow from the formula and the steps before it"));
            }
            lemmas += u64::from(!is_deletion);
            if !is_deletion && clause.is_empty() {
                return Ok(lemmas);
            }
        }
        Err(refusal("it ends before it derives the empty clause"))
    }
}

fn refusal(fault: &str) -> Failure {
    Failure::Unproved(format!(
        "the solver found no counterexample, but its certificate is refused: {fault}"
    ))
}

#[cfg(test)]
mod tests;
