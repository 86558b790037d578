//! The quick suite for both engines and the solvers' verdicts, which `cargo xtask mutants` runs on
//! every mutant.

mod deadlock;
mod edges;
mod exhaustive;
mod literal;
mod nazo;
mod nazo_solver;
mod samegame_solver;
mod shisen_solver;

use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::{AnyProperty, Session};
use tilefall_verify::PROPERTIES;

/// The generated cases of each property.
const CASES: u64 = 120;

#[test]
fn the_engines_agree() {
    // A mutant may fill a list for ever. Where this is refused, the timeout has to catch it.
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, setrlimit};
        let _ =
            setrlimit(Resource::Data, Rlimit { current: Some(2 << 30), maximum: Some(2 << 30) });
    }
    for case in 0..CASES {
        for property in PROPERTIES.iter().filter(|property| property.game.is_some()) {
            check(property, case);
        }
    }
}

fn check(property: &AnyProperty, case: u64) {
    let mut session = Session::default();
    session.skips_shrinking = true;
    if let Err(failure) = (property.generated)(&mut Choices::seeded(2, case), &mut session) {
        let command = format!("cargo xtask verify --seed 2 --only {}", property.name);
        panic!("{failure}\nshrink it: {command} --case {case}");
    }
}
