//! This module runs the SAT solver, batsat, and records its proof. Nothing here is trusted.

use std::time::Instant;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::certificate::{Answer, Formula, Step};
use crate::verdict::Failure;

struct Recorder {
    deadline: Instant,
    proof: Vec<Step>,
}

impl Callbacks for Recorder {
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        self.proof.push(Step::Add(literals(clause)));
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.proof.push(Step::Delete(literals(clause)));
    }

    fn stop(&self) -> bool {
        Instant::now() >= self.deadline
    }
}

fn literals(clause: &[Lit]) -> Vec<dratify::Lit> {
    // batsat's sign is true for a positive literal.
    clause.iter().map(|lit| 2 * lit.var().idx() + u32::from(!lit.sign())).collect()
}

/// Solves a formula a goal at a time, under the assumption that the goal is false.
///
/// What is learnt under an assumption follows from the clauses alone. So the searches add up to one
/// proof, in which each goal is a lemma.
pub(crate) fn solve(formula: &Formula, deadline: Instant) -> Result<Answer, Failure> {
    let mut sat = Solver::new(SolverOpts::default(), Recorder { deadline, proof: Vec::new() });
    let variables = Vec::from_iter((0..formula.variables).map(|_| sat.new_var_default()));
    let literal = |lit: dratify::Lit| Lit::new(variables[lit as usize / 2], lit & 1 == 0);
    for clause in &formula.clauses {
        sat.add_clause_reuse(&mut clause.iter().copied().map(literal).collect());
    }
    for &goal in &formula.goals {
        let answer = sat.solve_limited(&[!literal(goal)]);
        if answer == lbool::TRUE {
            let values = sat.get_model().iter().map(|&value| value == lbool::TRUE);
            return Ok(Answer::Satisfiable(values.collect()));
        }
        if answer != lbool::FALSE {
            return Err(Failure::OutOfTime);
        }
        // A goal that is proved helps with the next.
        sat.add_clause_reuse(&mut vec![literal(goal)]);
        sat.cb_mut().proof.push(Step::Add(vec![goal]));
    }
    let mut proof = std::mem::take(&mut sat.cb_mut().proof);
    proof.push(Step::Add(Vec::new()));
    Ok(Answer::Unsatisfiable(proof))
}
