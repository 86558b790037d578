//! Plays engines beside the reference, and compares them after every step.
//!
//! Each [`Property`](harness::Property) has a generator, a shrinker and one oracle, which is the
//! function that decides whether a case passes. The fuzz targets, the property tests, the exhaustive
//! sweeps, the snapshots, the regressions and the checks of other people's engines all call that oracle.
//!
//! ```
//! use tilefall_formats::popstar::Input;
//! use tilefall_lockstep::harness::{Case, Session};
//!
//! let case = Input::parse(b"2 1  1 2  1 2  1 1")?;
//! let mut session = Session::default();
//! assert!(case.verify("popstar", &mut session).is_ok());
//! assert_eq!(session.tally.coverage["column shift"], 1);
//! # Ok::<(), tilefall_core::ReadError>(())
//! ```

pub mod games;
pub mod generate;
pub mod harness;
