//! Puyo: the original's planner, and a simulator that replays any plan.

mod field;
mod plan;

pub use field::Field;
pub(crate) use field::groups_of_four;
pub use plan::plan;
