//! This module proves a kernel of the engine for every board.
//!
//! # The idea
//!
//! A kernel is generic over `Plane`, and never learns what a plane is made of. Here each of a
//! plane's 256 cells is a formula over the unknown bits of a board. Running the shipped function on
//! such planes therefore returns its answer for all 8^256 boards at once, as a circuit. A
//! [specification](crate::spec) says the same thing a cell at a time, which makes a second circuit.
//! A SAT solver then looks for a board on which they differ. If there is none, it writes a DRAT
//! proof of that, which an independent [checker](crate::symbolic::certificate) must accept.
//!
//! A kernel also branches: it asks whether a plane is empty, or for its bottom row. Such a question
//! has no single answer, so the kernel is run once for each, and every run notes what its answers
//! assume. These runs are the [paths](crate::symbolic::path). Every board takes exactly one, and the
//! claim is proved on each under its own conditions. So a loop is proved as it is written, with its
//! test, its bound and any special case.
//!
//! # Why it is enough
//!
//! A loop has finitely many paths only if it ends, and each shows that in its own way.
//!
//! - A fall has a bound on its passes. The path that goes past the bound is shown to be impossible.
//!   It gets its result by induction: each round leads to the same end as the last.
//! - Closing columns branches only on which columns are empty. On each of those 65,536 paths the
//!   loop simply runs to its end, with the tiles still unknown.
//! - A flood fill is too deep for the solver, and needs induction. The solver proves that a round
//!   keeps its cells, adds their equal neighbours, and stays within their groups. So a set that a
//!   round leaves unchanged is exactly the groups, and 256 rounds reach one. What remains is to see
//!   that each path of the loop returns the result of some number of rounds, having found it
//!   unchanged by one more. Equal formulas are shared, so that is a comparison of names. A path
//!   that does anything else goes to the solver whole.
//!
//! A proof can also be empty, by assuming too much or claiming too little. So the assumptions must
//! be satisfiable, and each theorem keeps a wrong kernel that the solver must refute. A
//! counterexample counts only once a real back end has gone wrong on it. A theorem needs at least one
//! certificate, unless it says that its two circuits are the same one. Anything short of a proof
//! is a failure, and that includes a refused certificate and running out of time.
//!
//! # What it cannot see
//!
//! - The operations of a real back end. The symbolic plane stands in for them, and
//!   [enumeration](crate::enumerate) holds both to the same definitions.
//! - Code that takes the bits out of a plane, since 2^256 paths are too many. A kernel that does so
//!   fails as unproved. Scoring does, and is enumerated.
//! - The code that calls the kernels, such as a click, a playout or a whole chain. Verify tests it.
//! - A kernel that finds out its plane's type, or keeps state between calls, and so does on a real
//!   back end what it did not do here.
//! - A mistake in a specification, the checker, the compiler or this crate.

pub(crate) mod claim;
mod counterexample;
mod real;
#[cfg(test)]
mod tests;
pub(crate) mod theorems;

use std::time::Instant;

use self::claim::{Claim, Kernel, Theorem, cells};
use crate::cells::{Board, Cells, Input};
use crate::samples;
use crate::symbolic::certificate::Certificates;
use crate::symbolic::path::{self, Stop};
use crate::symbolic::{Bit, Model, Solver, Symbolic, all};
use crate::verdict::{Failure, expect_refuted};

/// Proves a theorem. Returns the number of paths through its kernel, and their certificates.
pub(crate) fn prove<T: Theorem>(deadline: Instant) -> Result<(u64, Certificates), Failure> {
    prove_with::<T>(&mut Solver::new(deadline))
}

fn prove_with<T: Theorem>(solver: &mut Solver) -> Result<(u64, Certificates), Failure> {
    for sample in samples::inputs() {
        if let Some(failure) = counterexample::report::<T>(Kernel::Shipped, &sample) {
            return Err(failure);
        }
    }
    let paths = prove_every_path::<T>(Kernel::Shipped, solver)?;
    // Those for the wrong kernel are no part of the proof.
    let certificates = solver.certificates();
    expect_refuted(prove_every_path::<T>(Kernel::Wrong, solver))?;
    if certificates.count == 0 && !T::HOLDS_BY_IDENTITY {
        return Err(Failure::Unproved(
            "no certificate was checked, and it is not marked `HOLDS_BY_IDENTITY`".to_owned(),
        ));
    }
    Ok((paths, certificates))
}

fn prove_every_path<T: Theorem>(kernel: Kernel, solver: &mut Solver) -> Result<u64, Failure> {
    let unknown =
        Input { board: Board([(); 3].map(|()| Cells::unknown())), marked: Cells::unknown() };
    let claims_of_path = || {
        let input = T::admit(&unknown);
        let plane =
            |cells: Cells| if T::IS_NARROW { cells.plane().narrow() } else { cells.plane() };
        let board = input.board.0.map(plane);
        let marked = plane(input.marked);
        let follows_by_induction = T::induction(board, marked);
        let output = kernel.run::<T, _>(Symbolic, board, marked);
        if follows_by_induction(&output) { Vec::new() } else { T::claims(&input, &cells(&output)) }
    };

    let mut paths = 0;
    let mut is_possible = false;
    let mut unproved = None;
    for (ending, conditions) in path::explore(T::LOOP_BOUND, claims_of_path) {
        paths += 1;
        let model = match refute_path::<T>(solver, &ending, &conditions) {
            Ok(model) => model,
            Err(failure) => return Err(unproved.unwrap_or(failure)),
        };
        let Some(model) = model else {
            is_possible = is_possible
                || ending.is_ok() && solver.refute(&conditions, &[Bit::FALSE])?.is_some();
            continue;
        };
        let value = |cells: Cells| Cells::from_fn(|cell| model.value(cells.has(cell)).into());
        let input =
            Input { board: Board(unknown.board.0.map(value)), marked: value(unknown.marked) };
        match counterexample::report::<T>(kernel, &input) {
            Some(refuted @ Failure::Refuted(_)) => return Err(refuted),
            // The theorem has failed, but another path may still give a board.
            other => unproved = unproved.or(other).or_else(|| Some(explain(ending.err()))),
        }
    }
    match unproved {
        Some(failure) => Err(failure),
        None if !is_possible => Err(Failure::Unproved("no input meets its assumptions".to_owned())),
        None => Ok(paths),
    }
}

/// Looks for an input that takes a path and breaks a claim. A path that stopped must be impossible.
fn refute_path<T: Theorem>(
    solver: &mut Solver,
    ending: &Result<Vec<Claim>, Stop>,
    conditions: &[Bit],
) -> Result<Option<Model>, Failure> {
    solver.check_time()?;
    let goals: Vec<Vec<Bit>> = match ending {
        // A path that the induction does not cover is probably wrong somewhere. Asking about the
        // whole board at once finds that place, where proving a right column first could take hours.
        Ok(claims) if T::IS_INDUCTIVE => {
            vec![vec![all(claims.iter().flat_map(Claim::goals).flatten())]]
        }
        Ok(claims) => claims.iter().flat_map(Claim::goals).collect(),
        Err(Stop::PastBound(_, ends)) => ends.iter().map(|&end| vec![end]).collect(),
        Err(_) => vec![vec![Bit::FALSE]],
    };
    goals.iter().find_map(|goals| solver.refute(conditions, goals).transpose()).transpose()
}

/// Says why a path that some input takes has no proof, though the kernel is right on that input.
fn explain(stop: Option<Stop>) -> Failure {
    Failure::Unproved(match stop {
        Some(stop) => format!("the kernel {stop}"),
        None => "the solver's counterexample is none when it is run".to_owned(),
    })
}
