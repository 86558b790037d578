//! The quick suite for both engines, which `cargo xtask mutants` runs on every mutant.

mod edges;
mod literal;

use tilefall_verify::{Choices, ORACLES, Session};

#[test]
fn the_engines_agree() {
    // A mutant may fill a list for ever. Where this is refused, the timeout has to catch it.
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, setrlimit};
        let _ =
            setrlimit(Resource::Data, Rlimit { current: Some(2 << 30), maximum: Some(2 << 30) });
    }
    for case in 0..120 {
        for oracle in ORACLES.iter().filter(|oracle| oracle.game.is_some()) {
            if let Err(failure) =
                (oracle.generated)(&mut Choices::seeded(2, case), &mut Session::without_shrinking())
            {
                let name = oracle.name;
                panic!(
                    "{failure}\nshrink it: cargo xtask verify --seed 2 --only {name} --case {case}"
                );
            }
        }
    }
}
