//! The judge's Puyo problem, which asks for a list of drops that builds a given field.
//!
//! [`plan`] is the original program. The original only prints its drops and never plays them, so
//! [`Field`] adds a simulator on which any plan can be replayed.

mod field;
mod groups;
mod original;

pub use field::Field;
pub(crate) use groups::{groups_of_at_least, groups_of_four};
pub use original::plan;
