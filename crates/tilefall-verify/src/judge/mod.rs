//! The four problems as a judge sees them: whole inputs, whole outputs, and the statements' limits.

mod check;
mod input;
mod limits;
mod recipe;
mod run;
mod schedule;

pub use check::{Rejection, check};
pub use input::{Input, StoryError};
pub use limits::{Scope, validate};
pub use recipe::{BadRecipe, Recipe};
pub use run::{Engine, RunError, run};
pub use schedule::{Schedule, suite};
