//! Tests that a real certificate is accepted, and that a damaged or false one is not.

use std::time::Duration;

use tilefall_core::Rng;

use super::*;
use crate::symbolic::sat;

const HOLES: u32 = 7;

fn later() -> Instant {
    Instant::now() + Duration::from_secs(3600)
}

/// No two pigeons share a hole. The one goal is that the last pigeon is not in the last hole.
fn pigeonhole(pigeons: u32) -> Formula {
    let sits = |pigeon: u32, hole: u32| 2 * (pigeon * HOLES + hole);
    let mut clauses = Vec::new();
    for pigeon in 0..pigeons {
        clauses.push((0..HOLES).map(|hole| sits(pigeon, hole)).collect());
        for other in 0..pigeon {
            let apart = |hole| vec![neg(sits(pigeon, hole)), neg(sits(other, hole))];
            clauses.extend((0..HOLES).map(apart));
        }
    }
    let goals = vec![neg(sits(pigeons - 1, HOLES - 1))];
    Formula { variables: pigeons * HOLES, clauses, goals }
}

fn proved() -> (Formula, Vec<Step>) {
    let formula = pigeonhole(HOLES + 1);
    let Ok(Answer::Unsatisfiable(proof)) = sat::solve(&formula, later()) else {
        panic!("there are more pigeons than holes");
    };
    (formula, proof)
}

fn fault(formula: &Formula, proof: &[Step]) -> String {
    match formula.check_proof(proof, later()) {
        Err(Failure::Unproved(reason)) if reason.contains("certificate is refused") => reason,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_real_certificate_is_accepted_with_all_its_lemmas() {
    let (formula, proof) = proved();
    let lemmas = proof.iter().filter(|step| matches!(step, Step::Add(_))).count();
    assert!(100 < lemmas && lemmas < proof.len(), "it has many lemmas and some deletions");
    assert_eq!(formula.check_proof(&proof, later()).unwrap(), lemmas as u64);
}

#[test]
fn a_truncated_certificate_is_refused() {
    let (formula, proof) = proved();
    for length in [0, 1, proof.len() / 2, proof.len() - 1] {
        assert!(fault(&formula, &proof[..length]).contains("ends before"));
    }
    let mended = [&proof[..proof.len() / 2], &[Step::Add(Vec::new())]].concat();
    assert!(fault(&formula, &mended).contains(&format!("step {0} of {0} does", mended.len())));
}

#[test]
fn a_flipped_literal_is_refused() {
    let (formula, mut proof) = proved();
    let Step::Add(first) = &mut proof[0] else { panic!("there is nothing to delete yet") };
    first[0] = neg(first[0]);
    assert!(fault(&formula, &proof).contains("does not follow"));
}

#[test]
fn a_certificate_for_another_formula_is_refused() {
    let (mut formula, proof) = proved();
    assert!(fault(&pigeonhole(2), &proof).contains("a variable that the formula lacks"));
    // The first pigeon now needs no hole, so the others fit.
    formula.clauses.remove(0);
    assert!(fault(&formula, &proof).contains("does not follow"));
}

#[test]
fn a_certificate_must_cover_every_goal() {
    let mut formula = Formula { variables: 2, clauses: vec![vec![0]], goals: vec![0, 0] };
    let proof = [Step::Add(vec![0]), Step::Add(Vec::new())];
    assert_eq!(formula.check_proof(&proof, later()).unwrap(), 2);
    formula.goals.push(2);
    assert!(fault(&formula, &proof).contains("step 2 of 2 does not follow"));
}

#[test]
fn a_deletion_proves_nothing() {
    let formula = Formula { variables: 3, clauses: vec![vec![0, 2]], goals: vec![4] };
    assert!(fault(&formula, &[Step::Delete(Vec::new())]).contains("ends before"));
    // RAT would allow this unit, since no clause has its negation.
    let proof = [Step::Delete(vec![0, 2]), Step::Add(vec![1]), Step::Add(Vec::new())];
    assert!(fault(&formula, &proof).contains("step 2 of 3 does not follow"));
}

#[test]
fn a_certificate_that_is_not_checked_in_time_is_no_proof() {
    let (formula, proof) = proved();
    assert!(matches!(formula.check_proof(&proof, Instant::now()), Err(Failure::OutOfTime)));
}

/// This holds the checker against truth tables. Each proof takes every random step that it allows.
#[test]
fn no_steps_refute_a_formula_that_has_a_model() {
    const VARIABLES: u32 = 5;
    let rng = &mut Rng::new(1);
    let clause = |rng: &mut Rng, length: usize| {
        Vec::from_iter((0..length).map(|_| rng.below(2 * VARIABLES as usize) as Lit))
    };
    let mut verdicts = [0; 2];
    for _ in 0..300 {
        let clauses = Vec::from_iter((0..20).map(|_| clause(rng, 3)));
        let formula = Formula { variables: VARIABLES, clauses, goals: clause(rng, 2) };
        let values = |row: u32| Vec::from_iter((0..VARIABLES).map(|n| row >> n & 1 == 1));
        let has_model = (0..1 << VARIABLES).any(|row| formula.check_model(&values(row)).is_ok());
        let mut proof = Vec::new();
        for _ in 0..40 {
            let length = 1 + rng.below(2);
            proof.push(match rng.below(20) {
                0 => Step::Delete(formula.clauses[rng.below(formula.clauses.len())].clone()),
                _ => Step::Add(clause(rng, length)),
            });
            if fault(&formula, &proof).contains("does not follow") {
                proof.pop();
            }
        }
        proof.push(Step::Add(Vec::new()));
        let is_accepted = formula.check_proof(&proof, later()).is_ok();
        assert!(!(is_accepted && has_model));
        verdicts[usize::from(is_accepted)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 30), "{verdicts:?}");
}

#[test]
fn a_model_must_meet_the_clauses_and_break_a_goal() {
    let formula = Formula { variables: 2, clauses: vec![vec![0]], goals: vec![2] };
    assert!(formula.check_model(&[true, false]).is_ok());
    for values in [&[false, false][..], &[true, true], &[true]] {
        assert!(formula.check_model(values).is_err(), "{values:?}");
    }
}
