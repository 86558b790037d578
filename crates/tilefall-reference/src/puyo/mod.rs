//! Puyo: the original's planner, and a simulator that replays any plan.

mod field;
mod plan;

pub use field::Field;
pub use plan::plan;
