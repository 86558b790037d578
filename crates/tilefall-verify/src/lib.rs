//! Holds Tilefall's engine, or anyone's, against the reference.
//!
//! [`campaign`] verifies our own engine, and [`protocol`] checks yours. To put a single function
//! of your own under one of our oracles, see the example `catch_a_bug`.

pub mod campaign;
mod dealers;
pub mod nazo;
mod properties;
pub mod readers;
mod recorded;
mod served;
pub mod solvers;

pub use properties::{PROPERTIES, property_named};
pub use tilefall_lockstep::games::puyo;
pub use tilefall_lockstep::generate::Choices;
pub use tilefall_lockstep::harness::{Case, Failure, Property, quiet_caught_panics};
#[doc(inline)]
pub use tilefall_protocol as protocol;
