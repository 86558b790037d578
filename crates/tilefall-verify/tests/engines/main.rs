//! The quick suite for both engines, which `cargo xtask mutants` runs on every mutant.

mod edges;
mod literal;

use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::Session;
use tilefall_verify::PROPERTIES;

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
        for property in PROPERTIES.iter().filter(|property| property.game.is_some()) {
            let mut session = Session::default();
            session.skips_shrinking = true;
            if let Err(failure) = (property.generated)(&mut Choices::seeded(2, case), &mut session)
            {
                let command = format!("cargo xtask verify --seed 2 --only {}", property.name);
                panic!("{failure}\nshrink it: {command} --case {case}");
            }
        }
    }
}
