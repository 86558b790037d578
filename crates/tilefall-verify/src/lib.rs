//! The machinery that holds Tilefall's engine, or anyone's program, against the reference.
//!
//! Each [`Property`] has a generator, a shrinker and one oracle. The fuzz targets, the property
//! tests, the exhaustive sweeps, the snapshots and the regressions all call that oracle.
//!
//! ```
//! use tilefall_verify::{Case, Session, popstar};
//!
//! let case = popstar::Input::parse(b"2 1  1 2  1 2  1 1")?;
//! let mut session = Session::default();
//! assert!(case.verify("popstar", &mut session).is_ok());
//! assert_eq!(session.tally.events["column shift"], 1);
//! # Ok::<(), tilefall_core::ReadError>(())
//! ```

mod boards;
pub mod campaign;
mod dice;
mod exhaustive;
mod game;
pub mod judge;
pub mod link;
pub mod lockstep;
mod mismatch;
mod panics;
pub mod popstar;
pub mod program;
mod property;
pub mod puyo;
pub mod samegame;
mod session;
pub mod shisen;
mod shrink;
pub mod story;
pub mod text;
pub mod tsu;

pub use boards::Shape;
pub use dice::Dice;
pub use game::{Game, UnknownGame};
pub use mismatch::{Failure, Mismatch};
pub use panics::quiet_caught_panics;
pub use property::{Case, Fuzzed, ORACLES, Oracle, Property};
pub use session::{Session, Tally};
