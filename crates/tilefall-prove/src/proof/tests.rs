//! Tests of the prover, on kernels with faults that no sample reaches.

use std::time::Duration;

use tilefall_engine::internals::{Bits, ColumnShifts, Plane};

use super::*;
use crate::symbolic::certificate::{Answer, Formula, Step};
use crate::symbolic::sat;
use crate::verdict::Counterexample;

const PATTERN: Bits =
    Bits([0x1234_5678_9ABC_DEF1, 0x0F1E_2D3C_4B5A_6978, 0x13, 0xFEDC_BA98_7654_3210]);

const RIGHT: u8 = 0;
const TESTS_FOR_PATTERN: u8 = 1;
const READS_PATTERN: u8 = 2;
const READS_BITS_HARMLESSLY: u8 = 3;
const LOOPS_ON_PATTERN: u8 = 4;
const WRONG_ON_A_COUNT: u8 = 5;
const ASSUMES_THE_IMPOSSIBLE: u8 = 6;
const CLAIMS_NOTHING: u8 = 7;
const OVERFLOWS_HARMLESSLY: u8 = 8;
const LACKS_A_CERTIFICATE: u8 = 9;

/// The kernel should return the board's first plane.
struct Toy<const FAULT: u8>;

impl<const FAULT: u8> Theorem for Toy<FAULT> {
    const HOLDS_BY_IDENTITY: bool = FAULT != LACKS_A_CERTIFICATE;

    fn kernel<I: ColumnShifts>(isa: I, [a, ..]: [I::Plane; 3], _: I::Plane) -> Vec<I::Plane> {
        let is_pattern = || (a ^ isa.load(&PATTERN)).is_empty();
        let goes_wrong = match FAULT {
            TESTS_FOR_PATTERN => is_pattern(),
            READS_PATTERN => a.bits() == PATTERN,
            READS_BITS_HARMLESSLY => isa.load(&a.bits()).count() > 256,
            LOOPS_ON_PATTERN => std::iter::repeat_with(is_pattern).all(|goes_on| goes_on),
            WRONG_ON_A_COUNT => a.count() == 255,
            OVERFLOWS_HARMLESSLY => is_pattern() && (a.plus(a) & a & !a).count() > 0,
            _ => false,
        };
        vec![if goes_wrong { !a } else { a }]
    }

    fn wrong<I: ColumnShifts>(_: I, [_, b, _]: [I::Plane; 3], _: I::Plane) -> Vec<I::Plane> {
        vec![b]
    }

    fn claims(input: &Input, output: &[Cells]) -> Vec<Claim> {
        if FAULT == ASSUMES_THE_IMPOSSIBLE && !input.is_constant() {
            let bit = Bit::unknown(0);
            [bit, !bit].into_iter().for_each(path::assume);
        }
        let expected = if FAULT == CLAIMS_NOTHING { output[0] } else { input.board.0[0] };
        vec![Claim::set("the first plane", output[0], expected)]
    }
}

fn later() -> Instant {
    Instant::now() + Duration::from_secs(3600)
}

fn outcome<const FAULT: u8>() -> Result<u64, Failure> {
    prove::<Toy<FAULT>>(later()).map(|(paths, _)| paths)
}

/// Says why a theorem fails with another SAT solver.
fn reason_with<T: Theorem>(sat: fn(&Formula, Instant) -> Result<Answer, Failure>) -> String {
    match prove_with::<T>(&mut Solver::using(sat, later())) {
        Err(Failure::Unproved(reason)) => reason,
        other => panic!("{other:?}"),
    }
}

fn counterexample<const FAULT: u8>() -> Counterexample {
    match outcome::<FAULT>() {
        Err(Failure::Refuted(found)) if found.confirmed_on.contains(&"portable") => found,
        other => panic!("{other:?}"),
    }
}

fn reason<const FAULT: u8>() -> String {
    match outcome::<FAULT>() {
        Err(Failure::Unproved(reason)) => reason,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_right_kernel_is_proved() {
    assert_eq!(outcome::<RIGHT>().unwrap(), 1);
}

#[test]
fn one_pattern_in_two_to_the_256_is_found_and_the_rest_is_shrunk_away() {
    let pattern = crate::picture::alone(&[PATTERN.into()]).replace('#', "1");
    for found in [counterexample::<TESTS_FOR_PATTERN>(), counterexample::<READS_PATTERN>()] {
        // The even colours, which are not in the first plane, hold up the pattern's tiles.
        assert_eq!(found.board.replace(['2', '4', '6'], "."), pattern);
    }
}

#[test]
fn a_branch_on_a_count_is_followed() {
    assert_eq!(counterexample::<WRONG_ON_A_COUNT>().board.matches('1').count(), 255);
}

#[test]
fn an_endless_loop_is_refuted() {
    assert!(
        counterexample::<LOOPS_ON_PATTERN>().difference.starts_with("The kernel does not end.")
    );
}

#[test]
fn what_cannot_be_followed_is_not_proved() {
    assert!(reason::<READS_BITS_HARMLESSLY>().contains("reads all of a plane's bits"));
    assert!(reason::<OVERFLOWS_HARMLESSLY>().contains("overflows a sum"));
}

#[test]
fn an_empty_proof_fails() {
    assert_eq!(reason::<ASSUMES_THE_IMPOSSIBLE>(), "no input meets its assumptions");
    assert_eq!(reason::<CLAIMS_NOTHING>(), "it also passes its wrong kernel");
}

#[test]
fn a_theorem_needs_a_certificate() {
    assert!(reason::<LACKS_A_CERTIFICATE>().starts_with("no certificate was checked"));
    let only = vec!["groups-of-three".to_owned()];
    let rows = crate::run(&crate::Options { only, ..crate::Options::default() }, |_, _| {});
    let Certificates { count, lemmas } = rows[0].certificates;
    assert!(rows[0].outcome.is_ok() && 0 < count && count < lemmas, "{rows:?}");
}

#[test]
fn a_solver_that_hides_a_counterexample_is_caught() {
    let reason = reason_with::<Toy<TESTS_FOR_PATTERN>>(|_, _| {
        Ok(Answer::Unsatisfiable(vec![Step::Add(Vec::new())]))
    });
    assert_eq!(
        reason,
        "the solver found no counterexample, but its certificate is refused: \
         step 1 of 1 does not follow from the formula and the steps before it"
    );
}

/// Otherwise a solver could make impossible assumptions look possible.
#[test]
fn a_solver_that_makes_up_a_model_is_caught() {
    let reason = reason_with::<Toy<ASSUMES_THE_IMPOSSIBLE>>(|_, _| {
        Ok(Answer::Satisfiable(vec![false, true]))
    });
    assert_eq!(reason, "the solver's model does not satisfy its formula");
}

#[test]
fn a_true_theorem_with_a_damaged_certificate_is_not_proved() {
    fn damaged<const IS_CUT: bool>(formula: &Formula, end: Instant) -> Result<Answer, Failure> {
        let mut answer = sat::solve(formula, end)?;
        if let Answer::Unsatisfiable(proof) = &mut answer {
            if IS_CUT {
                proof.truncate(proof.len() / 2);
            } else if let Step::Add(first) = &mut proof[0] {
                first[0] = dratify::neg(first[0]);
            }
        }
        Ok(answer)
    }
    assert!(reason_with::<theorems::GroupsOf<3>>(damaged::<true>).contains("ends before"));
    assert!(reason_with::<theorems::GroupsOf<3>>(damaged::<false>).contains("does not follow"));
}

/// Otherwise a theorem would leave out boards that the engine meets.
#[test]
fn every_board_at_rest_is_admitted() {
    let rng = &mut tilefall_core::Rng::new(1);
    for _ in 0..200 {
        let (_, input) = samples::random_input(rng);
        assert_eq!(theorems::Fall::<false>::admit(&input), input);
        assert_eq!(theorems::CellRound::admit(&input), input);
        let board = crate::spec::fall(&input.board, &input.marked);
        assert_eq!(theorems::CloseColumns::admit(&Input { board, ..input }).board, board);
        let field = samples::settled_grid(rng, 6, 13, 6);
        let input = Input::constant(|cell| (field.get(cell), false));
        assert_eq!(theorems::TsuStep::<false>::admit(&input), input);
    }
}
